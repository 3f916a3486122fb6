from pathlib import Path

import pytest

from app.services import preferences
from app.ui.warz.referee import BlastPanel
from rules.warz import House
from tests.ui.monkey import play_a_fight, seeds

# A fight's code, as the first release wrote it. Every later release must open it.
FROZEN = Path(__file__).with_name("frozen-fight.txt")


async def set_up(device, *names):
    await device.tap("Resolve a fight", "Anime WarZ", "New fight")
    for name in names:
        await device.tap("Add fighter")
        device.fill("Fighter's name", name)
        await device.tap("Add")


@pytest.fixture
async def duel(hand):
    """Ren, who goes first, on 4x6, next to Kaito."""
    device = hand()
    await set_up(device, "Ren", "Kaito")
    await device.tap("Ren", "Map: 7 by 7", "Ren", "4x6", "Done", "Begin")
    return device


async def wait(device, turns=1):
    await device.tap(*["Check", "Commit"] * turns)


async def attack(device, *choices):
    await device.tap("Attack", *choices, "Add to the turn", "Check", "Commit")


async def test_damage_is_hidden_until_the_answer_and_a_post_can_be_taken_back(duel):
    await attack(duel, "Damage: 10", "2", "7", "Done")
    duel.see("Kaito must answer Ren")
    duel.not_see("27")
    await duel.tap("Undo")
    duel.see("Remove step 1")
    await wait(duel)
    await duel.tap("Block", "Commit to the block")
    duel.see("Kaito takes 17 damage (Damage 27, Stopped −10 = 17). Punch: casting 1, damage 10")
    duel.see("Genki 23 of 40", "Speed 9/10")


async def test_damage_named_later_replaces_the_guess(duel):
    await attack(duel)
    await duel.tap("Correct its damage", "3", "Done", "Take the hit")
    duel.see("Genki 37 of 40")


async def test_a_half_written_turn_survives_a_restart(duel):
    await duel.tap("2x6", "More", "Another action")
    duel.fill("What they do", "Crouches")
    await duel.tap("More Speed cost", "Add to the turn")
    duel.restart()
    await duel.tap("Fight 1")
    duel.see("Ren on 2x6, genki 40", "Crouches", "Speed 7/10")
    await duel.tap("Remove step 1")
    duel.see("Ren on 4x6, genki 40", "Speed 9/10")


async def test_an_obstacle_is_walked_round(duel):
    await duel.tap("Fight menu", "Map", "4x5", "Done", "Obstacle on 4x5")
    duel.see("There is no way to 4x5. Pick an open square.")
    await duel.tap("4x4")
    duel.see("Moves from 4x6 to 4x4 (4 speed)")


async def test_a_saved_technique_brings_its_effects(hand):
    ann = hand()
    await set_up(ann, "Kaito")
    await ann.tap("Add fighter", "New technique", "Keep")
    ann.see("Give the technique a name.")
    ann.fill("Technique's name", "Gale")
    await ann.tap("Ki", "Range: 1", "6", "Done", "More Power", "More Knockback", "More Speed")
    await ann.tap("Keep", "Save for later fights")
    ann.fill("Fighter's name", "Ren")
    await ann.tap("Add", "Back", "New fight", "Add fighter", "Ren", "Add", "Add fighter", "Add")
    await ann.tap("Ren", "Map: 7 by 7", "Fighter", "4x4", "Done", "Begin")
    await attack(ann, "Gale")
    await ann.tap("Take the hit")
    ann.see("Fighter on 4x5, genki 39", "Speed 9/9", "Genki 39 of 40")


async def test_a_broken_limb_shows_on_the_body_and_in_the_forecast(duel):
    await attack(duel, "Ki Wave", "Aim at a limb", "Left leg 0/50")
    await duel.tap("Take the hit", "Left leg broken")
    duel.see("Left leg Broken", "Speed 5", "Genki 40 of 40")
    await duel.tap("Penalties", "More Poison", "Less Focus", "Apply")
    duel.see("Poison 1", "Focus 4")
    await duel.tap("Healing")
    duel.see("Limbs are whole on day 12.")


async def test_a_struggle_is_won_with_boosters(duel):
    await attack(duel, "Ki Wave")
    await duel.tap("Counter", "Power-up", "Commit to the struggle")
    await wait(duel)
    await duel.tap("Boost", "Surge")
    duel.see("Ren 60", "Kaito 54")
    await wait(duel)
    await duel.tap("Check")
    duel.see("Ending the turn without a booster loses the struggle.")
    await duel.tap("Commit")
    duel.see("Genki 34 of 40")


async def test_a_struggle_counts_the_focus_that_its_boosters_cost(duel):
    await attack(duel, "Ki Wave")
    await duel.tap("Counter", "Surge")
    duel.see("Damage: 59", "59 damage, for 1\xa0speed, 5\xa0stamina, 2\xa0Focus.")
    await duel.tap("Commit to the struggle", "Check")
    duel.see("- Uses Surge, for 1 Focus")


async def test_an_attack_too_fast_to_dodge_says_so_and_the_map_shows_the_hit(duel):
    await duel.tap("Genki 40 of 40", nth=0)
    await duel.tap("Penalties", "More Speed", "Apply", "Close")
    await attack(duel, "Cast with all 11 speed")
    duel.see("Too fast: needs 11")
    await duel.tap("Take the hit")
    duel.see("Kaito on 4x7, genki 30")


async def test_the_flip_of_the_offence_and_the_carry_over_are_announced(duel):
    await wait(duel, 9)
    duel.see("Last turn of the round: attack stamina carries over")
    await duel.tap("Attack", "Add to the turn", "Check")
    duel.see("Speed, range and every cost add up. 9 speed is left unused.")
    await duel.tap("Commit")
    duel.see("New round: Kaito controls the offence", "Stamina 14/19")


async def test_a_map_wider_than_the_screen_says_so(duel):
    duel.not_see("Swipe")
    await duel.tap("Fight menu", "Map", "More Columns", "Done")
    duel.see("Swipe sideways for all 8 columns")


async def test_an_unfinished_fight_leads_the_games_page(duel):
    await duel.tap("Back")
    assert duel.text().index("Fight 1") < duel.text().index("Check a turn")
    await duel.tap("Fight 1", "Fight menu", "End the fight", "Back")
    assert duel.text().index("Fight 1") > duel.text().index("Check a turn")


async def test_a_round_ends_in_a_blast_and_a_toll(duel):
    await duel.tap("More", "Another action", "Stamina cost: 0", "2", "2", "Done")
    duel.fill("What they do", "Sprints")
    await duel.tap("Add to the turn")
    await wait(duel, 8)
    await attack(duel, "Ki Wave")
    await duel.tap("Counter", "Commit to the struggle")
    await duel.tap("Check")
    duel.see("- The struggle is undecided, and detonates")
    await duel.tap(
        "Commit", "Settle the blast", "More Ren", "Apply the blast", "Set the fatigue toll"
    )
    await duel.tap("House formula: −2 to each", "Take these off")
    duel.see("Round 2, turn 11 · Kaito", "Genki 39 of 40")
    duel.see("Ren's fatigue toll: −2 Strength, −2 Speed, −2 Stamina, −2 Ki Control, −2 Focus")
    duel.see("Stamina 19/19")


@pytest.mark.parametrize(("fate", "shown"), [("Kill", "Dead"), ("Spare", "Genki −19 of 40")])
async def test_a_death_is_confirmed(duel, fate, shown):
    await attack(duel, "Damage: 10", "6", "0", "Done")
    await duel.tap("Take the hit", fate, "End the fight")
    duel.see("Victory for Ren", shown)


async def test_the_house_line_of_death_is_used(duel):
    await preferences.set_house_rules(duel.repo, "warz", House(death_beyond=True))
    await duel.tap("Use this device's")
    await attack(duel, "Damage: 10", "6", "0", "Done")
    await duel.tap("Take the hit", "End the fight", "Kaito's healing")
    duel.see("Full genki in 8 days")


async def test_a_brawl_goes_to_the_target_and_ends_in_retreat(hand):
    ann = hand(tablet=True)
    await set_up(ann, "Ren", "Kaito", "Mio")
    ann.will_roll(1, 2)
    await ann.tap("Begin", "Mio on 1x4, genki 40", "Attack Mio", "Move to 1x3 first (5 speed)")
    await ann.tap("Add to the turn")
    await wait(ann)
    ann.see("Round 1, turn 1 of 5 · Mio")
    await ann.tap("Dodge", "More", "Retreat")
    await wait(ann)
    await ann.tap("More", "Surrender")
    await wait(ann)
    ann.see("Retreated", "Surrendered", "Victory for Ren")


async def test_a_stored_fight_opens_and_plays_on(hand):
    ann = hand()
    await ann.tap("Scan")
    await ann.sight(FROZEN.read_text().strip())
    await ann.tap("Accept")
    ann.see("Round 1, turn 5 · Ren", "Obstacle on 1x1", "Ren 60", "Kaito 54", "Crouches")
    await wait(ann, 2)
    ann.see("Genki 34 of 40")


@pytest.mark.parametrize("seed", seeds(4))
async def test_taps_and_undos_in_any_order_never_crash(duel, seed):
    favour = ("Attack", "Add to the turn", "Check", "Commit", "Take the hit", "Begin", "Close")
    await play_a_fight(duel, seed, 30, favour, keep=4)


async def test_the_first_turn_and_the_healing_find_one_of_many_by_name(hand):
    device = hand()
    await set_up(device, *(f"Extra {n}" for n in range(11)), "Ren")
    await device.tap("Search all 13")
    device.fill("Search by name", "ren")
    await device.tap("Ren", "Begin")
    assert device.app.top.session.fight.current.name == "Ren"
    await device.tap("Fight menu", "End the fight")
    device.fill("Whose healing?", "ren")
    assert [name for name in device.buttons() if "healing" in name] == ["Ren's healing"]


async def test_a_blast_finds_one_of_many_by_name(hand):
    device = hand()
    await set_up(device, *(f"Extra {n}" for n in range(6)), "Ren")
    await device.tap("Begin")
    device.app.open(BlastPanel(device.app.top.session))
    device.fill("Search by name", "ren")
    device.not_see("Extra")
    await device.tap("More Ren")
    device.fill("Search by name", "extra 5")
    device.see("Extra 5: 0")
    device.fill("Search by name", "")
    device.see("Ren: 1")
