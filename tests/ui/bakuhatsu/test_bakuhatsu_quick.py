"""Odds here are worked out by hand: a die is a Mark one time in three, and Grade C rolls six."""

import pytest

from app.ui.bakuhatsu.screens import SCREENS
from tests.rules.bakuhatsu.dice import counted


@pytest.fixture
async def ann(hand):
    device = hand()
    await device.tap("Resolve a fight", "Bakuhatsu Gakuen")
    return device


async def roll(device, button, *marks, faces=()):
    device.app.dice = counted(marks, faces)
    await device.tap(button)
    assert not device.app.dice.left


@pytest.mark.parametrize("title", [each.title for each in SCREENS.resolvers])
async def test_every_resolver_has_its_rules_one_tap_away(ann, title):
    await ann.tap(title, "Rules")
    ann.see("House rulings")


async def test_a_test_shows_its_dice_working_and_odds(ann):
    await ann.tap("Test", "D+", "More Grade penalty", "Standard 2")
    ann.see("Passes 25.9%")  # 7 in 27
    ann.will_roll(5, 1, 6)
    await ann.tap("Roll")
    ann.see("Passed", "2 Marks", "Dice: Grade (D+) 4, Penalty (to D) −1 = 3")


async def test_real_dice_are_counted_or_tapped_in(ann):
    await ann.tap("Test", "D−", "Use real dice", "Roll")
    ann.see("Roll 2d6", "How many Marks? A die counts from 5.")
    await ann.tap("2 Marks")
    ann.see("1 Mark to spare", "Counted on real dice")
    await ann.tap("Again", "Tap in faces", "Rolled 4", "Rolled 1")
    ann.see("Failed")


async def test_house_rules_change_the_odds(ann):
    await ann.tap("House rules", "Less Lowest face that is a Mark", "Back", "Test", "F")
    ann.see("Passes 50%")


async def test_an_opposed_tie_changes_nothing(ann):
    await ann.tap("Opposed Test", "Challenger: C", "F", "Done", "Defender: C", "F", "Done")
    ann.see("Challenger 22.2%", "Tie 55.6%")
    await roll(ann, "Roll", 1, 1)
    ann.see("A tie: nothing changes")
    await roll(ann, "Again", 0, 1)
    ann.see("Defender wins by 1")


async def test_science_is_the_worse_way_to_spot(ann):
    await ann.tap("Hide and spot", "Science", "The hider is an animal")
    ann.see("Dice: Science (C) 6, Searching by Science −3 = 3", "The hider uses Hunting")
    await roll(ann, "Look", 2, 2)
    ann.see("Still hidden")
    await ann.tap("Done", "Hard to see")
    await roll(ann, "Look", 3)
    ann.see("Spotted", "Difficult needs 3 Marks")


async def test_a_focus_steadies_a_long_shot(ann):
    await ann.tap("Attack", "Basic Unarmed", "Handgun", "Metres away: 0", "3", "1", "Done")
    ann.see("Dice 1")
    await ann.tap("Range")
    ann.see("Dice 4")
    await roll(ann, "Roll", 3)
    ann.see("3 Jabbing damage", "7 of 10 Hit Points left.")


async def test_a_throw_is_refused_beyond_its_range(ann):
    await ann.tap("Attack", "Basic Unarmed", "Spear", "Metres away: 0", "6", "Done")
    ann.see("In Attacker's hands, Spear reaches 5 m. Move closer.")
    await ann.tap("Higher Gym")
    ann.see("Hits 94.1%")  # 1 − (2/3)^7


async def test_a_smaller_target_is_launched(ann):
    await ann.tap("Attack", "Basic Unarmed", "Sword/Axe", "Size", "Small", "Done")
    ann.see("Dice 4")
    await roll(ann, "Roll", 2, 0)
    ann.see("6 Sharp damage", "Launched 5 m. 4 of 10 Hit Points left.")


async def test_a_mob_tramples_and_is_blasted(ann):
    await ann.tap("Attack", "Basic Unarmed", "Mob trample", "People in the mob: 30", *"60", "Done")
    ann.see("Dice 6", "Least damage 2")
    await ann.tap("Mob trample", "Bazooka", "Mob")
    ann.see("To hurt Target, an attack must catch at least 3 of them.")
    await ann.tap("Half (Target)")
    await roll(ann, "Roll", 2)
    ann.see("5 Fire and Blunt damage", "To each one caught. Perhaps 6 fall: the GM decides.")


async def test_a_power_is_edited(ann):
    await ann.tap("Attack", "Basic Unarmed", "Power", "Change the Power", "More Base damage")
    await ann.tap("Done", "Higher Science")
    ann.see("Dice 7", "Least damage 3")


async def test_a_shove_by_three_goes_the_whole_way(ann):
    await ann.tap("Tricky Move", "Shove")
    await roll(ann, "Roll", 4, 1)
    ann.see("Attacker shoves Target 5 m, to land Prone")


async def test_damage_against_a_material_and_a_weakness(ann):
    await ann.tap("Damage", "Damage dealt: 4", "9", "Done", "Sharp", "Solid", "Metal")
    ann.see("Takes 2. 3 of 5 Hit Points left.")
    await ann.tap("Character", "Resistances", "Sharp", "Resists Sharp", "Done")
    ann.see("Takes 18. They are knocked out.")
    await ann.tap("Half is of another type", "Fire (other half)")
    ann.see("Dealt 9, Weakness to Sharp +5 = 14")


async def test_a_debate_runs_over_turns_and_a_restart(ann):
    await ann.tap("Debate", "Make it 2 turns, the Group Size", "For fame")
    await roll(ann, "Speak", 3, 1)
    ann.see("Turn 1 of 2", "3 votes")
    ann.restart()
    await ann.tap("Resolve a fight", "Bakuhatsu Gakuen", "Debate")
    await roll(ann, "Speak", 1, 3)
    ann.see("A tie: nobody wins")
    await ann.tap("Done", "Undo")
    await roll(ann, "Speak", 2, 2)
    ann.see("First wins by 2", "They gain a Fanbase, or raise theirs: +1 Rating.")


async def test_an_added_speaker_takes_a_name_that_is_free(ann):
    await ann.tap("Debate", "Rename First")
    await ann.submit("Speaker", "Third")
    await ann.tap("Add a speaker", "More Fanbase here (First)")
    ann.see("Fanbase here (First): 1", "Fanbase here (Third): 0")


async def test_beating_an_idol_offers_an_attack_on_their_fans(ann):
    await ann.tap("Assassination", "Debate instead", "For fame")
    await roll(ann, "Speak", 5, 1)
    ann.see("Attacker wins by 2", "They may take a lesser Fanbase, of Rating 1, or instead:")
    await ann.tap("Attack the Fanbase of Idol", "More Relevant Traits")
    ann.see("Needs 3 Marks")
    await roll(ann, "Speak", 3)
    ann.see("The Fanbase drops to Rating 1")


async def test_an_argument_that_both_win_goes_to_seniority(ann):
    await ann.tap("Argument", "More Seniority (First)", "More Absurdity (First)")
    await roll(ann, "Argue", 2, 1, 3, 0)
    ann.see("Each persuades the other", "Dice: Language Studies (C) 6, Absurd point −1 = 5")
    await ann.tap("Seniority")
    ann.see("First wins on Seniority.")


async def test_defending_fans_may_drive_the_attackers_off(ann):
    await ann.tap("Fan direction")
    await roll(ann, "Clash", 0, 2)
    ann.see("The attacking Fanbase is destroyed")
    await ann.tap("Drive them off instead")
    ann.see("The attackers are driven off, unharmed")


async def test_each_kind_of_healing(ann):
    await ann.tap("Healing", "Burning", "Afraid")
    await roll(ann, "Heal", 3)
    ann.see("2 Hit Points back, no longer Burning or Afraid")
    await ann.tap("Done", "Surgery")
    await roll(ann, "Heal", 3, faces=(1, 2, 4))
    ann.see("7 Hit Points back, no longer Burning")
    await ann.tap("Done", "Neurosurgery")
    await roll(ann, "Heal", 5)
    ann.see("10 Hit Points back")
    await ann.tap("Done", "Nursing", "More Hours of rest", "More Hours active")
    await roll(ann, "Heal", 1)
    ann.see("5 Hit Points back")
    await ann.tap("Done", "Rest", "Heal")
    ann.see("3 Hit Points back")


async def test_waking(ann):
    await ann.tap("Knocked out", "Left alone")
    await roll(ann, "Roll", faces=[4])
    ann.see("Awake within 4 hours")


async def test_groups_and_sizes(ann):
    await ann.tap("Groups and sizes", "People: 30", *"1001", "Done")
    await ann.tap("Height in cm: 160", *"5000", "Done")
    ann.see("Group Size 13", "1,001 to 2,000 people", "Tramples with 10 dice, base damage 3")
    ann.see("Massive")
