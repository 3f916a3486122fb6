from pathlib import Path

import pytest

from app.services import preferences
from app.ui.form import replace
from rules.alma_mater import Health, House
from rules.core.fight import Move
from tests.ui.monkey import play_a_fight, seeds

# A fight's code, as the first release wrote it. Every later release must open it.
FROZEN = Path(__file__).with_name("frozen-fight.txt")
MISS = 10


async def add(device, name, *taps):
    """Courage 5, Coordination 6 and Constitution 12, unless the taps change them."""
    await device.tap("Add fighter")
    device.fill("Fighter's name", name)
    await device.tap(*taps, "Add")


async def begun(device, **fighters):
    await device.tap("Resolve a fight", "Alma Mater", "New fight")
    for name, taps in fighters.items():
        await add(device, name, *taps)
    await device.tap("Begin")
    return device


@pytest.fixture
async def duel(hand):
    """Viv has a switchblade of +4. Nobody had the first strike."""
    knife = ["Give a weapon", "Switchblade", *["More Damage modifier"] * 4, "Keep"]
    device = await begun(hand(), Viv=knife, Rex=[])
    await device.tap("Compare Courage")
    return device


async def declare(device, name, *choices):
    await device.tap(f"I am {name}", *choices, "Lock in and hide")


async def rolling(device, faces, *names):
    """Tap, and check that exactly these faces were rolled."""
    device.will_roll(*faces)
    await device.tap(*names)
    assert not device.app.dice.left


async def stab(duel):
    """Leaves Rex at −1 and bleeding, with the turn cut short."""
    await declare(duel, "Viv", "Switchblade", "Switchblade")
    await declare(duel, "Rex", "Wait", "Wait")
    await rolling(duel, [1, 6], "Reveal option 1", "Head")


async def test_a_first_strike_stuns_into_the_first_turn(hand):
    ann = await begun(hand(), Viv=[], Rex=["More Courage"])
    ann.see("Rex would strike first")
    await ann.tap("Rex: Must turn around −4", "Compare Courage", "Choose the attack")
    await rolling(ann, [3, 2, 13, 7], "Bite", "Aim: Head −3", "Strike")
    ann.see("Viv: Bite at Rex’s head hits", "Constitution 7 of 12", "Stunned: 1 option", "Fallen")
    await declare(ann, "Viv", "Wait", "Wait")
    await ann.tap("I am Rex")
    ann.not_see("Run & Dodge")
    await ann.tap("Stand up", "Lock in and hide", "Reveal option 1")
    ann.see("Rex is stunned, and loses the option")
    await ann.tap("Reveal option 2")
    ann.not_see("Fallen")


async def test_the_first_strike_can_be_passed_up(hand):
    ann = await begun(hand(), Viv=["More Courage"], Rex=[])
    await ann.tap("Compare Courage", "Pass")
    ann.see("Turn 1 · declaring")


async def test_a_declaration_stays_secret_until_its_option_is_revealed(duel):
    await declare(duel, "Viv", "Elbow", "Retreat")
    duel.restart()
    await duel.tap("Fight 1", "Viv has declared", "Copy as text")
    duel.not_see("Elbow")
    await duel.tap("Back", "Undo", "I am Viv")
    assert duel.text().count("Not chosen") == 2
    duel.not_see("Same as last turn")
    await duel.tap("Elbow", "Retreat", "Lock in and hide", "I am Rex")
    duel.not_see("Elbow at")
    await duel.tap("Wait", "Block", "Lock in and hide")
    duel.not_see("Elbow")
    await rolling(duel, [MISS], "Reveal option 1")
    duel.see("Viv: Elbow at Rex misses")
    duel.not_see("Retreat")
    duel.not_see("Block")


async def test_a_turn_is_two_options_which_can_be_changed(duel):
    await duel.tap("I am Viv", "Kick", "Lock in and hide")
    duel.see("Choose two options, or one movement. Wait does nothing for an option.")
    await duel.tap("Slap", "Claw")
    duel.see("Both options are chosen. Tap one to change or remove it.")
    await duel.tap("Kick at Rex", "Remove", "Claw")
    duel.see("Option 1 · 60%\nClaw at Rex", "Slap at Rex")
    await duel.tap("Move", "Remove")
    assert duel.text().count("Not chosen") == 2


async def test_defences_come_first_and_a_turn_can_be_repeated(duel):
    await declare(duel, "Viv", "Punch", "Knee")
    await declare(duel, "Rex", "Block", "Wait", "Block one attack", "Two at −1", "Done")
    await rolling(duel, [6, 6], "Reveal option 1")
    duel.see("Viv: Punch at Rex misses\nd10 6 against Coordination 6, Block −1 = 5")
    await rolling(duel, [5, 1], "Reveal option 2", "Foot")
    duel.see("Rex takes 0 type A (foot)", "Turn 2 · declaring")
    await duel.tap("I am Viv", "Same as last turn")
    duel.see("Punch at Rex", "Knee at Rex")


async def test_run_and_dodge_takes_the_turn_and_hinders_every_attack(duel):
    await preferences.set_house_rules(duel.repo, "alma_mater", House(run_and_dodge=-1))
    await duel.tap("Use this device's")
    await declare(duel, "Viv", "Head", "Pick a weapon", "Orange", "Keep")
    await declare(duel, "Rex", "Run & Dodge", "More Distance", "Less To be hit", "Done")
    await rolling(duel, [5], "Reveal option 1")
    duel.see("Rex: Run & Dodge, distance 1, −2 to be hit", "Viv: Head at Rex misses")
    await rolling(duel, [5], "Reveal option 2")
    duel.see("Viv: Orange at Rex at short range misses")
    duel.see("d10 5 against Coordination 6, Run & Dodge −2 = 4")


async def test_retreat_and_advance(duel):
    await declare(duel, "Viv", "Punch", "Wait")
    await declare(duel, "Rex", "Retreat", "Dodge")
    await rolling(duel, [1], "Reveal option 1")
    duel.see("Viv: Punch at Rex is void: out of reach", "Out of reach of Rex")
    await rolling(duel, [1], "Reveal option 2", "I am Viv", "Advance", "Punch", "Punch at Rex")
    duel.see("Out of reach: this is void until someone Advances.")
    await duel.tap("Done", "Lock in and hide")
    await declare(duel, "Rex", "Wait", "Wait")
    await rolling(duel, [1], "Reveal option 1")
    duel.not_see("Out of reach")


async def test_a_hold_is_broken_at_the_house_modifier_or_let_go(duel):
    await preferences.set_house_rules(duel.repo, "alma_mater", House(escape_modifier=-2))
    await duel.tap("Use this device's")
    await declare(duel, "Viv", "Grab", "Wait", "Grab Rex (wrestling hold)", "Limb", "Done")
    await declare(duel, "Rex", "Wait", "Wait")
    await rolling(duel, [6], "Reveal option 1", "Reveal option 2")
    await declare(duel, "Viv", "Wait", "Wait")
    await declare(duel, "Rex", "Break free", "Other manoeuvre")
    await rolling(duel, [5], "Reveal option 1")
    duel.see("Rex: Break free fails")
    await duel.tap("Held by Viv: limb", "Viv lets go")
    duel.not_see("Held by")


async def test_real_dice_are_asked_for_one_by_one(duel):
    await declare(duel, "Viv", "Punch", "Wait")
    await declare(duel, "Rex", "Wait", "Wait")
    await duel.tap("Fight menu", "Use real dice", "Reveal option 1", "Rolled 6", "Chest")
    await duel.tap("Rolled 5")
    duel.see("Rex: stun check")
    await duel.tap("Rolled 15", "Rolled 6")
    duel.see("Rex is stunned for 3 options", "Rex stays up")


async def test_the_bleeding_clock_runs_to_death(duel):
    await stab(duel)
    duel.see("Victory for Viv", "Dies in 48 min without First Aid")
    await duel.tap("Let time pass", "How long: 1", "4", "7", "Done", "Pass 47 min")
    duel.see("Constitution −4 of 12", "Dies in 1 min without First Aid")
    await duel.tap("Let time pass", "Pass 1 min")
    duel.see("Rex is dead")


async def test_first_aid_and_rest_after_the_fight(duel):
    await stab(duel)
    await duel.tap("End the fight", "First Aid for Rex", "More Extra points a day", "It worked")
    duel.see("Wakes in 1 day", "Fully healed in 7 days")
    await duel.tap("Let time pass", "Days", "Pass 1 day")
    duel.see("Constitution 1 of 12")
    await duel.tap("Let time pass", "Days", "Rex is strenuously active")
    duel.see("Nobody’s Constitution changes")


async def test_in_a_brawl_targets_are_picked_and_a_blow_can_be_held_back(hand):
    frail = ["Constitution: 12", "4", "Done"]
    ann = await begun(hand(tablet=True), Viv=[], Rex=[], Kit=frail)
    await ann.tap("Compare Courage", "Someone else")
    await declare(ann, "Kit", "Wait", "Wait")
    await declare(ann, "Viv", "Kick", "Kit", "Done", "Kick", "Kit", "Done")
    await declare(ann, "Rex", "Wait", "Wait")
    await rolling(ann, [1, 4], "Reveal option 1", "Leg")
    await rolling(ann, [], "Viv holds back", "Reveal option 2")
    ann.see("Constitution 0 of 4", "Turn 2 · declaring")


async def test_a_saved_fighter_keeps_weapons_but_not_wounds(hand):
    ann = hand()
    await ann.tap("Resolve a fight", "Alma Mater", "New fight")
    armed = ["Give a weapon", "Yardstick", "Keep", "Give a weapon", "Door", "Keep"]
    await add(
        ann, "Viv", *armed, "Yardstick", "Drop it", "More Type B damage", "Save for later fights"
    )
    ann.see("1 type B")
    await ann.tap("Back", "New fight", "Add fighter", "Viv", "Add", "Viv")
    ann.see("Courage 5 · Coordination 6 · Strength +0 · Door", "Unhurt")


async def test_a_stored_fight_opens_and_plays_on(hand):
    ann = hand()
    await ann.tap("Scan")
    await ann.sight(FROZEN.read_text().strip())
    await ann.tap("Accept")
    ann.see("Turn 1 · option 1", "Where does Viv hit Rex?", "Block −1")
    await rolling(ann, [1, 12, 6], "Arm")
    ann.see("Rex takes 5 type B (arm)")
    await rolling(ann, [1, MISS], "Reveal option 2")
    ann.see("Held by Viv: limb", "Rex: Punch at Viv’s head misses")


@pytest.mark.parametrize("seed", seeds(4))
async def test_taps_and_undos_in_any_order_never_crash(duel, seed):
    favour = ("I am", "Lock in", "Reveal", "Done", "Chest", "Begin", "Punch", "Switchblade")
    await play_a_fight(duel, seed, 20, favour, keep=2)


@pytest.mark.parametrize("leaver", ["Viv", "Rex"])
async def test_a_hit_that_waits_for_its_location_is_void_once_either_is_out(hand, leaver):
    ann = await begun(hand(), Viv=["More Courage"], Rex=[], Zed=[])
    await rolling(ann, [1], "Compare Courage", "Choose the attack", "Strike")
    screen = ann.app.top
    await ann.tap(next(name for name in ann.buttons() if name.startswith(f"{leaver}\n")), "Leaves")
    ann.see(f"{leaver} is out of the fight, so the hit is void")
    await rolling(ann, [], "Go on")
    ann.see(f"Viv’s hit is void: {leaver} is out of the fight", "Turn 1 · declaring")
    assert [fighter.stats.health.left for fighter in screen.session.fight.participants] == [
        12,
        12,
        12,
    ]


async def test_a_crowds_courage_and_standing_can_be_searched(hand):
    ann = await begun(hand(), **{f"Extra {n}": [] for n in range(6)}, Viv=["More Courage"])
    ann.see("Viv would strike first")
    ann.fill("Whose Courage?", "viv")
    ann.not_see("Extra 0: Must turn around")
    await ann.tap("Viv: Must turn around −4", "Compare Courage", "I am Extra 0")
    ann.fill("Search by name", "viv")
    assert ann.text().count("Constitution 12 of 12") == 1


async def test_many_who_are_hurt_can_be_searched(hand):
    def hurt_all(fight, _):
        health = Health(12, damage_a=2)
        hurt = (replace(f, stats=replace(f.stats, health=health)) for f in fight.participants)
        return Move(fight.with_fighters(*hurt))

    ann = await begun(hand(), Viv=[], **{f"Extra {n}": [] for n in range(6)})
    await ann.app.top.session.play(hurt_all)
    await ann.tap("Fight menu", "End the fight")
    ann.fill("Search the hurt", "viv")
    ann.see("Viv is hurt")
    ann.not_see("Extra 0 is hurt")
    await ann.tap("Let time pass")
    ann.fill("Search by name", "viv")
    ann.not_see("Extra 0 is strenuously")
    await ann.tap("Viv is strenuously active", "Pass 1 h")
    ann.see("Constitution 10 of 12", "Constitution 11 of 12")
