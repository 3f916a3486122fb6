import pytest

from app.services import characters, preferences
from app.services.bapa import sheets
from rules.bapa.combat import apply_test
from rules.bapa.facts import Healed
from rules.bapa.house import House
from rules.bapa.state import sheet_of
from rules.core.errors import RuleError
from tests.fakes import show
from tests.ui.bapa.table import add_npcs, character, new_fight, recruit, scan, sheet


def damage(device):
    fight = device.app.top.session.fight
    return {fighter.name: sheet_of(fight, fighter).damage for fighter in fight.participants}


async def ada_against_a_thug(device):
    await new_fight(device)
    await recruit(device, "Ada", "Side A")
    await add_npcs(device, "Thug", "Side B", "More Dexterity")


async def test_the_bar_fight_from_the_first_tap_to_ten_sheets(hand):
    ref = hand()
    await new_fight(ref)
    weak = ("Less Strength", "More Willpower")
    await add_npcs(ref, "Blade", "Side A", *weak, "Knife", copies=3)
    await add_npcs(ref, "Mate", "Side A", *weak, copies=2)
    await add_npcs(ref, "Shiv", "Side B", *weak, "Knife", copies=2)
    await add_npcs(ref, "Sot", "Side B", *weak, copies=3)
    await ref.tap("Group test", "The unarmed strike too")
    ref.see("Base damage 6", "Base damage 4")
    await ref.tap("Representatives", "Won", "Won", "Won", "Won", "Lost", "Helpers")
    await ref.tap("Won", "Tied", "Won", "Won")
    ref.restart()
    await ref.tap("Fight 1", "A group test is under way", "Lost", "Won", "Lost", "Lost", "Lost")
    ref.see("Group Effect 2 for Side A")
    await ref.tap("Damage")
    ref.see("Damage to Side B: 9", "Damage to Side A: 4")
    ref.see("4 to tap, by Shiv", "4 to tap, by Blade")
    ref.not_see("Apply")
    for name in ("Blade", "Blade 2", "Blade 3", "Mate"):
        await ref.tap(f"{name} takes 0, 5 HP left")
    for name in ("Shiv", "Shiv 2", "Sot", "Sot 2"):
        await ref.tap(f"{name} takes 1, 4 HP left")
    await ref.tap("Apply")
    assert list(damage(ref).values()) == [1, 1, 1, 1, 0, 2, 2, 2, 2, 1]
    ref.see("Victory for Side A over Side B: 9 damage against 4")
    await ref.tap("Undo")
    assert set(damage(ref).values()) == {0}


async def test_a_blow_lands_on_the_stored_sheet_and_one_undo_takes_it_back(hand):
    ref = hand()
    ada = await character(ref, "Ada")
    await ada_against_a_thug(ref)
    await ref.tap("Begin", "Attack Ada", "Won", "Won", "Won", "Stop here", "Apply")
    ref.see("Ada's turn", "6 of 6 HP · fighting Ada")
    ref.see("Thug hits Ada (3–0 at Difficulty 2, Critical): 2 damage")
    assert sheet(ref, ada).damage == 2
    await ref.tap("Undo")
    ref.see("Thug's turn")
    assert sheet(ref, ada).damage == damage(ref)["Ada"] == 0


async def test_the_fight_follows_changes_made_on_the_sheet(hand):
    ref = hand()
    ada = await character(ref, "Ada")
    await ada_against_a_thug(ref)
    await ref.tap("Ada", "Take a hit", "Damage 3", "Apply hit", "Close")
    await characters.act(ref.repo, ada, lambda _: Healed(2))
    assert damage(ref)["Ada"] == 1
    await ref.tap("Ada", "Take a hit", "Damage 4", "Apply hit", "Revive", "Revive", "Close")
    assert sheet(ref, ada).damage == damage(ref)["Ada"] == 4


async def test_a_fight_is_handed_over_and_its_result_collected_once(hand):
    ann, first, second = hand(), hand(), hand()
    ada = await character(ann, "Ada", (2, 1, 5, 5))
    await new_fight(first)
    await ann.tap("Show code")
    await first.tap("Add fighter", "Scan players")
    await first.film(ann)
    await first.tap("Done")
    await add_npcs(first, "Thug", "Side B", "More Dexterity")
    await first.tap("Begin", "Attack Ada", "Won", "Won", "Won", "Stop here", "Apply")
    await first.tap("Fight menu", "Show code")
    await scan(second, first)
    await second.tap("Accept", "Next turn", "Attack Ada", "Won", "Won", "Won", "Stop here", "Apply")
    await second.tap("Fight menu", "End the fight", "Show result")

    await scan(ann, second)
    await ann.tap("Accept")
    await scan(ann, second)
    ann.see("Ada has nothing more to collect.")
    await show(first.repo, ann.repo, ada)
    assert sheet(ann, ada).damage == 4
    assert not characters.get(ann.repo, ada).flags
    await scan(first, second)
    first.see("None of your characters was in Fight 1. Nothing was changed.")


async def test_ties_go_to_a_trait_and_then_to_throws(hand):
    ref = hand()
    await character(ref, "Ada")
    await new_fight(ref)
    await add_npcs(ref, "Thug", "Side B")
    await add_npcs(ref, "Boss", "Side B", "Knife")
    await recruit(ref, "Ada", "Side A")
    await ref.tap("Begin", "Ada: Keen", "Boss")
    assert list(damage(ref)) == ["Ada", "Boss", "Thug"]
    await ref.tap("Attack Boss", "Ada's Trait: none")
    ref.see("Deft +1")
    ref.not_see("Keen +1")


async def test_a_sides_identical_npcs_throw_as_one_against_a_player(hand):
    ref = hand()
    await character(ref, "Ada")
    await new_fight(ref)
    await recruit(ref, "Ada", "Side A")
    await add_npcs(ref, "Thug", "Side B", copies=3)
    await ref.tap("Begin")
    ref.see("Throw for it, then tap the winner\nAda\nThug", "Ada: Keen")
    assert "Thug 2" not in ref.buttons()
    await ref.tap("Thug")
    assert list(damage(ref)) == ["Thug", "Thug 2", "Thug 3", "Ada"]


async def test_the_app_throws_between_identical_npcs_of_two_sides(hand):
    ref = hand()
    await new_fight(ref)
    await add_npcs(ref, "Guard", "Side A", copies=2)
    await add_npcs(ref, "Thug", "Side B", copies=2)
    ref.will_roll(2)
    await ref.tap("Begin")
    assert list(damage(ref)) == ["Thug", "Thug 2", "Guard", "Guard 2"]
    ref.see("Thug's turn")


async def test_surprise_and_representatives(hand):
    ref = hand()
    await character(ref, "Ada")
    await ada_against_a_thug(ref)
    await preferences.set_house_rules(ref.repo, "bapa", House(surprise_with=0))
    await ref.tap("Use this device's")
    await ref.tap("Initiative", "Representatives", "Side A creeps up")
    ref.see("Ada: Test Value 2, needs 2 of 3", "Thug: Test Value 1, needs 2 of 3")
    await ref.tap("Won", "Won", "Won", "Stop here", "Apply")
    ref.see("Side A has surprise. Initiative goes by Representatives.")
    await ref.tap("Begin")
    ref.see("Ada's turn")


async def test_five_more_come_unhurt_and_beyond_the_limits_of_creation(hand):
    ref = hand()
    await new_fight(ref)
    await add_npcs(ref, "Ogre", "Side B", "Veteran", *["More Strength"] * 4)
    await ref.tap("Ogre", "Take a hit", "Damage 2", "Apply hit", "Five more")
    assert list(damage(ref).values()) == [2, 0, 0, 0, 0, 0]
    ref.see("15 of 15 HP")


async def test_the_house_rules_screen_offers_every_setting(hand):
    ref = hand()
    await ref.tap("Resolve a fight", "BAPA", "House rules", "Willpower", "Battle of Traits", nth=0)
    assert sheets.house(ref.repo) == House(surprise_with=2, battle_of_traits=True)


async def test_a_group_test_with_an_absentee_a_minimal_and_points_against_the_damage(hand):
    ref = hand()
    ada = await character(ref, "Ada", points=2, armour=1)
    await new_fight(ref)
    await recruit(ref, "Ada", "Side A")
    await add_npcs(ref, "Thug", "Side B", copies=3)
    await ref.tap("Group test", "Thug 2 as Representative", "Thug 3", "Representatives")
    await ref.tap("Won", "Lost", "Won")
    ref.see("In a group test, that counts as a loss.")
    await ref.tap("Take the Minimal success", "Helpers", "Skip the rest")
    ref.see("Damage to Side A: 4", "Damage to Side B: 3")
    await ref.tap("Thug takes 1, 4 HP left", "2 CP", "Apply")
    assert damage(ref) == {"Ada": 1, "Thug": 2, "Thug 2": 1, "Thug 3": 0}
    assert (sheet(ref, ada).damage, sheet(ref, ada).points) == (1, 0)


async def test_a_half_done_attack_waits_in_its_own_fight(hand):
    ref = hand(tablet=True)
    await character(ref, "Ada")
    await ada_against_a_thug(ref)
    ref.will_roll(*(1, 2) * 3)
    await ref.tap("Begin", "Attack Ada", "App throws")
    ref.restart()
    await ada_against_a_thug(ref)
    ref.not_see("A test is under way")
    ref.app.go_home()
    await ref.tap("Fight 1", "Attack Ada")
    ref.see("Finish this test first, or drop it.", "Thug misses")
    await ref.tap("Drop this test")
    ref.see("Thug against Ada: dropped after the app had thrown", "Thug's turn")


async def test_only_a_fighters_own_test_holds_up_buying_fatigue_down(hand):
    ref = hand()
    ada = await character(ref, "Ada", (2, 1, 3, 3), points=2)
    await ref.tap("Take a hit", "Apply hit", "Back", "Resolve a fight", "BAPA", "Test")
    await ref.tap("Player has 2", "Opponent has 2", "Won")
    await ada_against_a_thug(ref)
    await ref.tap("Ada", "Heal", "Buy down to Minor for 1 CP", "Close", "Close")
    await ref.tap("Begin", "Attack Ada", "Won", "Back")
    await ref.tap("Side A", "Heal", "Buy off Intelligence for 1 CP")
    ref.see("Ada is in the middle of a test. Finish it or drop it first.")
    assert sheet(ref, ada).points == 1


async def two_against_three(device):
    await new_fight(device)
    await add_npcs(device, "Guard", "Side A", copies=2)
    await add_npcs(device, "Thug", "Side B", copies=3)


async def test_back_goes_one_step_back_in_a_group_test_and_keeps_the_choices(hand):
    ref = hand()
    await two_against_three(ref)
    await ref.tap("Group test", "More Thug 3", "Representatives")
    await ref.back()
    ref.see("1 of 4 · Sides", "Base damage 7")
    await ref.tap("Representatives", "Won", "Won", "Lost", "Helpers", "Won", "Back", "Take back")
    ref.restart()
    await ref.tap("Fight 1", "A group test is under way")
    ref.see("2 of 4 · Representatives", "Throw 3 of 3: how did Thug do?")
    await ref.tap("Lost", "Helpers")
    ref.see("Thug 2: Won")


async def test_leftover_points_can_go_to_the_fittest(hand):
    ref = hand()
    await two_against_three(ref)
    await ref.tap("Thug", "Take a hit", "Apply hit", "Close")
    await ref.tap("Group test", "Representatives", "Won", "Won", "Lost")
    await ref.tap("Helpers", "Skip the rest", "Place 1 on the fittest", "Apply")
    assert damage(ref) == {"Guard": 3, "Guard 2": 3, "Thug": 1 + 1, "Thug 2": 2, "Thug 3": 1}


async def test_dropping_a_group_test_after_the_app_threw_for_helpers_is_logged(hand):
    ref = hand()
    await two_against_three(ref)
    await ref.tap("Group test", "Representatives", "Won", "Won", "Lost", "Helpers", "App throws")
    await ref.tap("Drop this test", "Fight menu", "Log")
    ref.see("Thug against Guard: dropped after the app had thrown")


async def test_every_foe_of_a_crowd_can_be_attacked(hand):
    ref = hand()
    await new_fight(ref)
    await add_npcs(ref, "Hero", "Side A", "More Dexterity")
    await add_npcs(ref, "Rat", "Side B", copies=14)
    await ref.tap("Begin", "More targets", "Rat 14")
    ref.see("Rat 14: Test Value 1, needs 2 of 3")


async def test_a_slip_in_an_initiative_tie_is_taken_back(hand):
    ref = hand()
    await two_against_three(ref)
    await add_npcs(ref, "Boss", "Side B", "Knife")
    await ref.tap("Begin", "Thug")
    ref.see("So far: Thug, Thug 2, Thug 3")
    await ref.tap("Start again", "Guard", "Boss")
    assert list(damage(ref)) == ["Guard", "Guard 2", "Boss", "Thug", "Thug 2", "Thug 3"]


async def test_a_tablet_shows_the_group_damage_grow_as_helpers_throw(hand):
    ref = hand(tablet=True)
    await two_against_three(ref)
    await ref.tap("Group test", "Representatives", "Won", "Won", "Lost", "Helpers")
    ref.see("Damage from Side B\n6", "Damage from Side A\n4")
    await ref.tap("Won")
    ref.see("Damage from Side B\n7")


async def test_a_helpers_tie_says_which_way_the_house_gave_it(hand):
    ref = hand()
    await preferences.set_house_rules(ref.repo, "bapa", House(ties_to_challenger=True))
    await new_fight(ref)
    await add_npcs(ref, "Guard", "Side A", "More Strength", copies=2)
    await add_npcs(ref, "Thug", "Side B", copies=3)
    await ref.tap("Group test", "Representatives", "Won", "Won", "Lost")
    await ref.tap("Helpers", "Tied", "Tied", "Tied")
    ref.see("Guard 2: Tie won", "Thug 2: Tie lost")


async def test_a_fighter_is_the_same_on_every_phone_that_the_fight_is_handed_to(hand):
    ann, first, second = hand(), hand(), hand()
    ada = await character(ann, "Ada", (2, 1, 5, 5))
    await show(ann.repo, second.repo, ada)
    await ann.tap("Take a hit", "Damage 4", "Apply hit")
    await show(ann.repo, first.repo, ada)
    await ada_against_a_thug(first)
    await first.tap("Ada", "Take a hit", "Damage 2", "Apply hit", "Close")
    first.not_see("out of date")
    await first.tap("Fight menu", "Show code")

    await scan(second, first)
    await second.tap("Accept")
    second.see("7 of 13 HP · Major Fatigue · Knife", "Their sheet on this device is out of date")
    await scan(ann, first)
    ann.see("From the fight, on Ada's sheet", "9 → 7")
    assert sheet(ann, ada).hit_points == 9
    await ann.tap("Accept")
    ann.see("7 of 13 HP · Major Fatigue · Knife")
    assert sheet(ann, ada).hit_points == 7
    await ann.tap("Undo")
    assert sheet(ann, ada).hit_points == 9


async def test_a_collected_fight_follows_undos_on_either_phone(hand):
    ann, ref = hand(), hand()
    ada = await character(ann, "Ada")
    await show(ann.repo, ref.repo, ada)
    await ada_against_a_thug(ref)
    await ref.tap("Ada", "Take a hit", "Damage 2", "Apply hit", "Close")
    await ref.tap("Fight menu", "End the fight", "Show result")
    await scan(ann, ref)
    await ann.tap("Accept", "History", "Undo: Hit for 2: took 2 damage")
    await scan(ann, ref)
    ann.see("Some of this fight was undone on Ada's sheet. Accept puts it back.")
    await ann.tap("Accept")
    assert sheet(ann, ada).damage == 2

    await ref.tap("Done", "Log", "Undo: Ada: Hit for 2: took 2 damage; Major Fatigue", "Back")
    await ref.tap("Show result")
    await scan(ann, ref)
    ann.see("The referee has undone or redone some of this fight.", "3 → 5")
    await ann.tap("Accept")
    assert sheet(ann, ada).damage == 0


def card(device, name):
    return next(each for each in device.buttons() if each.startswith(f"{name}\n"))


@pytest.mark.parametrize("who", ["Thug", "Ada"])
@pytest.mark.parametrize(
    ("taps", "reason"),
    [
        (
            ("Take a hit", "Damage 6", "Apply hit", "Close"),
            "has been incapacitated since this test began",
        ),
        (("Leaves",), "is no longer in the fight"),
    ],
)
async def test_a_half_done_attack_does_not_land_once_either_side_is_out(hand, who, taps, reason):
    ref = hand()
    await character(ref, "Ada")
    await ada_against_a_thug(ref)
    await ref.tap("Begin", "Attack Ada", "Won", "Won", "Won", "Stop here", "Back")
    await ref.tap(card(ref, who), *taps)
    screen, hurt = ref.app.top, damage(ref)
    await ref.tap("A test is under way")
    ref.see(f"{who} {reason}. Drop the test, or go back and undo that to finish it.")
    ref.not_see("Apply")
    with pytest.raises(RuleError, match=reason):
        apply_test(screen.session.fight, ref.app.top.form.read(), ref.app.dice)
    await ref.tap("Drop the test")
    assert damage(ref) == hurt


async def test_a_half_done_group_test_waits_for_a_fallen_helper(hand):
    ref = hand()
    await two_against_three(ref)
    await ref.tap("Group test", "Representatives", "Won", "Won", "Lost", "Back", "Back")
    await ref.tap(card(ref, "Thug 3"), "Take a hit", "Damage 6", "Apply hit", "Close")
    await ref.tap("A group test is under way")
    ref.see(
        "Thug 3 has been incapacitated since this test began. Drop the test, or go back and "
        "undo that to finish it."
    )
    ref.see("Drop the test")
    await ref.tap("Back", "Undo", "A group test is under way", "Helpers")
    ref.see("3 of 4 · Helpers")


async def test_a_tie_is_shown_again_if_beginning_cannot_be_saved(hand):
    ref = hand()
    await ref.tap("Resolve a fight", "BAPA", "New fight", "Add fighter", "New fighter", "Add")
    await ref.tap("Add fighter", "New fighter", "Knife", "Add", "Begin")
    ref.repo.store._disk.full = True
    await ref.tap("Fighter 2")
    ref.see("Tied for initiative")
    ref.repo.store._disk.full = False
    await ref.tap("Fighter 2")
    ref.see("Fighter 2's turn")
