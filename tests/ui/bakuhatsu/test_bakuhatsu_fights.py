from pathlib import Path

import pytest

from tests.rules.bakuhatsu.dice import counted
from tests.ui.monkey import play_a_fight, seeds

# A fight's code, as the first release wrote it. Every later release must open it.
FROZEN = Path(__file__).with_name("frozen-fight.txt")
SWORD = ("Basic Unarmed", "Sword/Axe")


async def add(device, name, *choices):
    await device.tap("Add fighter")
    device.fill("Fighter's name", name)
    await device.tap(*choices, "Add")


async def play(device, *taps, marks=(), faces=()):
    device.app.dice = counted(marks, faces)
    await device.tap(*taps)
    assert not device.app.dice.left


async def open_card(device, name):
    """Their card is the last button with their name."""
    await device.tap(name, nth=-1)


@pytest.fixture
async def ann(hand):
    device = hand()
    await device.tap("Resolve a fight", "Bakuhatsu Gakuen", "New fight")
    return device


@pytest.fixture
async def trio(ann):
    """Aya, with a sword, then Ren, then Mio. All have Grade C and 10 Hit Points."""
    await add(ann, "Aya", *SWORD)
    await add(ann, "Ren")
    await add(ann, "Mio")
    await play(ann, "Begin", marks=(3, 2, 1))
    return ann


async def test_the_rulebooks_ambush_and_a_late_joiner(ann):
    for name in "ABCDEFG":
        speed = ["More Enhanced Speed"] * {"A": 1, "E": 1, "G": 3}.get(name, 0)
        await add(ann, name, "Side A" if name < "D" else "Side B", *speed)
    await play(ann, "Side A", "Begin", marks=(1, 2, 4, 3))
    ann.see("Order: A, C, B, G, E, D, F")
    await ann.tap("Fight menu")
    await add(ann, "H", "More Enhanced Speed", "More Enhanced Speed")
    ann.see("Order: H, A, C, B, G, E, D, F", "A's turn")


async def test_fighters_who_tie_fall_together(ann):
    await add(ann, "Aya", *SWORD)
    await add(ann, "Ren", *SWORD)
    await play(ann, "Begin", "Attack", "Roll", marks=(2, 2, 10))
    ann.see("Falls after this turn")
    await play(ann, "End turn", "Attack", "Roll", "End turn", marks=[10])
    ann.see("Nobody is left standing")


async def test_a_hit_is_undone_and_rolled_again_on_real_dice(trio):
    await play(trio, "Attack", "Roll", marks=[3])
    trio.see("Aya hits Ren for 4 (Sword/Axe)", "Damage (Sharp): Sword/Axe 2, Extra Marks +2 = 4")
    trio.see("Major: Attack")
    await trio.tap("Undo", "Attack", "Mio", "Mio: unaware", "Use real dice", "Roll", "0 Marks")
    trio.restart()
    await trio.tap("Fight 1")
    trio.see("Aya hits Mio for 2 (Sword/Axe)", "Hit Points 8 of 10 · Gym C · Basic Unarmed")
    trio.not_see("Hit Points 6 of 10")


async def test_the_newest_move_shows_its_dice(trio):
    await play(trio, "Attack", "Roll", faces=(5, 1, 6, 2, 3, 4))
    trio.see("Aya, Gym: 2 Marks\n5\n1\n6\n2\n3\n4\nDice: Gym (C) 6")
    await open_card(trio, "Aya")
    await play(trio, "Blocked", "Apply", "End turn", faces=[4])
    trio.see("Aya needs a 6 to stop being Blocked\n4")
    await open_card(trio, "Ren")
    await play(trio, "Heal", "Surgery", "Heal", marks=[3], faces=(1, 2, 4))
    trio.see("Health: 3 Marks [counted]. Dice: Health (C) 6. Difficult needs 3 Marks: passed")
    trio.see("A d6 a Mark\n1\n2\n4\n7, Already full −4 = 3")


async def test_a_turn_that_only_passes_is_announced_once(trio):
    await trio.tap("End turn")
    assert trio.text().count("Ren's turn") == 1


async def test_a_typed_condition_means_the_chip_of_that_name(trio):
    await open_card(trio, "Aya")
    await trio.tap("Add a condition")
    await trio.submit("Condition", "prone")
    trio.see("Aya is Prone")


async def test_a_swap_and_a_focus_compete_for_the_minor_action(trio):
    await trio.tap("Attack", "Sword/Axe", "Handgun", "Metres away: 0", *"20", "Done", "Range")
    trio.see("Aya has used this turn's Minor Action: Focus.")
    await play(trio, "No Focus", "Roll", marks=[1])
    trio.see("Aya, Gym: 1 Mark [counted]. Dice: Gym (C) 6, Range −2 = 4", "Minor: Pick up or swap")
    trio.see("Hit Points 10 of 10 · Gym C · Handgun")


async def test_a_defend_needs_a_focus_and_a_project_forbids_one(trio):
    await trio.tap("Actions", "Major: Defend", "Focus", "Aya", "End turn")
    await open_card(trio, "Ren")
    await trio.tap("Start a project")
    await trio.submit("Dedicated Project", "Robot")
    await trio.tap("Attack")
    trio.see("Aya is Defended, so the attack needs a Focus on getting past a Defend.")
    await trio.tap("Past a Defend")
    trio.see("Ren cannot Focus without abandoning their project: Robot.")
    await trio.back()
    await open_card(trio, "Ren")
    await trio.tap("End project", "Abandon it", "Attack", "Past a Defend")
    trio.see("Dice 3", "Marks to hit 3", "Hits 3.7%")  # 1 in 27


async def test_guard_shadow_and_assist(trio):
    await trio.tap("Actions", "Major: Guard", "Mio", "Actions", "Minor: Shadow", "Ren", "End turn")
    await trio.tap("Actions", "Major: Move", "Move 40 m")
    trio.see("Aya keeps pace")
    await trio.tap("Aya guards Mio", "Major: Assist", "Mio", "End turn")
    trio.not_see("Aya guards Mio")
    await trio.tap("Attack")
    trio.see("Dice 7")


async def test_a_grab_holds_and_a_shove_floors(trio):
    await play(trio, "Actions", "Major: Tricky Move", "Roll", "End turn", marks=[1])
    await play(trio, "Actions", "Minor: Move", "Move 10 m", marks=(2, 2))
    trio.see("Ren cannot break free of Aya")
    await play(trio, "Actions", "Major: Tricky Move", "Shove", "Mio", "Roll", marks=(2, 1))
    trio.see("Ren, Gym: 2 Marks [counted]. Dice: Gym (C) 6, Distracted (to D) −3 = 3")
    trio.see("Ren shoves Mio 1 m, to land Prone")
    await trio.tap("End turn", "Actions", "Minor: Stand up")
    trio.see("Mio is no longer Prone")


async def test_burning_ticks_until_first_aid(trio):
    await open_card(trio, "Aya")
    await play(trio, "Burning", "Apply", "End turn", marks=[0])
    trio.see("Aya burns for 1 damage", "Hit Points 9 of 10 · Gym C · Sword/Axe", "Distracted")
    await play(trio, "Actions", "Major: First Aid", "Aya", "Heal", marks=[1])
    trio.see("First Aid for Aya: 1 Hit Point back, no longer Burning")
    trio.not_see("Distracted")


async def test_an_affliction_has_one_chip_which_ends_what_it_caused(trio):
    await open_card(trio, "Aya")
    await play(trio, "Burning", "Apply", marks=[0])
    await open_card(trio, "Aya")
    assert trio.text().splitlines().count("Burning") == 1
    await trio.tap("Burning")
    trio.see("Aya is no longer Burning or Distracted")


async def test_the_odds_of_a_confused_attack_count_its_test_and_penalty(trio):
    await open_card(trio, "Aya")
    await trio.tap("Confused", "Apply", "Attack")
    trio.see("As meant 10%", "Dice 5", "Then hits 86.8%")  # 73 in 729, and 1 − (2/3)^5
    await trio.tap("Confusion")
    trio.see("As meant 91.2%")
    await play(trio, "Ren: Dear", "Roll", marks=(0, 1))
    trio.see("Confusion turns Aya on Mio")
    await play(trio, "End turn", faces=[6])
    trio.see("Aya is no longer Confused")


async def test_fear_a_block_and_bonds(trio):
    await open_card(trio, "Aya")
    await play(trio, "Afraid", "They may resist", "Apply", "Attack", marks=[0])
    trio.see("Aya is Afraid, so the attack needs a Focus on facing their fear.")
    await trio.back()
    await open_card(trio, "Aya")
    await trio.tap("Fear's source gone")
    await open_card(trio, "Aya")
    await trio.tap("Blocked", "Apply", "Actions", "Minor: Focus", "The block")
    await play(trio, "End turn", faces=(1, 6))
    trio.see("Aya is no longer Blocked", "Focused on clearing the block · Afraid for 5 more turns")
    await open_card(trio, "Ren")
    await play(trio, "Immobile", "Apply", "Actions", "Major: Escape bonds", marks=[3])
    trio.see("Ren escapes")


async def test_a_blast_reaches_a_mob_and_a_door(ann):
    await add(ann, "Aya", "Basic Unarmed", "Bazooka")
    await add(ann, "Fans", "Mob")
    await add(ann, "Door", "Object", "Sturdy", "Metal")
    await play(ann, "Aya", "Begin", "Attack", "Door", "All (Fans)", "Roll", marks=[2])
    ann.see("Aya hits Fans for 5, Door for 4 (Bazooka)", "Destroyed", "Perhaps 13. The GM decides")
    await ann.tap("Count the casualties of Fans", "People down: 13", *"20", "Done", "Confirm")
    await ann.tap("End turn")
    ann.see("10 of 30 people · Group Size 1")
    await ann.tap("Attack")
    ann.see("Mob trample", "Dice 2")


async def test_the_knocked_out_are_woken_and_rested_after_the_fight(trio):
    await play(trio, "Attack", "Roll", marks=[10])
    await open_card(trio, "Mio")
    await trio.tap("Damage", "Damage dealt: 1", *"11", "Done", "Take 11", "End the fight")
    await open_card(trio, "Mio")
    await trio.tap("Wake, or worse", "Wake now")
    await open_card(trio, "Mio")
    await trio.tap("Heal", "Rest", "More Hours of rest", "Heal")
    trio.see("Victory for Aya", "Hit Points 3 of 10 · Gym C · Basic Unarmed")
    trio.see("Hit Points −1 of 10 · Gym C · Basic Unarmed")


async def test_a_saved_fighter_brings_their_power(ann):
    power = ("Attack Powers", "Add a Power", "Power 1", "More Base damage", "Done", "Done")
    await add(ann, "Aya", *power, "Save for later fights")
    await ann.tap("Back", "New fight", "Add fighter", "Aya", "Add")
    await add(ann, "Ren", "Resistances", "Shock", "Done")
    await play(ann, "Aya", "Begin", "Attack", "Basic Unarmed", "Power 1", "Roll", marks=[3])
    ann.see("Damage (Shock): Power 1 3, Extra Marks +2, Resistance to Shock −3 = 2")


async def test_a_stored_fight_opens_and_plays_on(hand):
    ann = hand()
    await ann.tap("Scan")
    await ann.sight(FROZEN.read_text().strip())
    await ann.tap("Accept")
    ann.see("Ren's turn", "Aya guards Door", "Guarding Door · Shadowing Ren")
    ann.see("17 of 30 people · Group Size 2", "Destroyed")
    await play(ann, "End turn")
    ann.see("Ren burns for 1 damage", "Hit Points 4 of 10 · Gym C+ · Basic Unarmed · Speed 1")
    ann.see("Focused on defending · Defending themselves · Burning for 1 more turn")
    await ann.tap("Aya guards Door", "Major: Attack", "Sword/Axe", "Power 1")
    ann.see("Ren is Defended, so the attack needs a Focus on getting past a Defend.", "Dice 3")


@pytest.mark.parametrize("seed", seeds(4))
async def test_taps_and_undos_in_any_order_never_crash(trio, seed):
    favour = ("Begin", "Roll", "Attack", "Done", "Close")
    await play_a_fight(trio, seed, 20, favour)


@pytest.mark.parametrize("ended", [True, False])
async def test_a_roll_before_or_after_the_fight_is_shown(ann, ended):
    await add(ann, "Aya", *["Less Hit Points"] * 9)
    await open_card(ann, "Aya")
    await ann.tap("Damage", "More Damage dealt", "More Damage dealt", "Take 3")
    if ended:
        await ann.tap("Fight menu", "End the fight")
    await open_card(ann, "Aya")
    await play(ann, "Wake, or worse", "Attend to them", faces=(4,))
    ann.see("Aya will wake within 4 minutes")
    if ended:
        ann.see("Wakes within 4 minutes")
