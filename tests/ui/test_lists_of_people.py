"""Adding characters to a fight, and finding someone in any long list."""

import re

import pytest

from app.services import characters
from rules.bapa.facts import Points
from tests.fakes import show
from tests.ui.bapa.table import add_npcs, character, new_fight

SEARCH = "Search by name"


def fighters(device):
    return [(each.name, each.side) for each in device.app.top.session.fight.participants]


@pytest.fixture
async def ref(hand):
    """Holds Zoë, who is too far down to be on any list's first page."""
    ref = hand()
    for name in ("Zoë Müller", *(f"Extra {n}" for n in range(20))):
        await character(ref, name)
        ref.repo.now.now += 1
    return ref


async def test_anyone_on_the_device_is_found_and_joins_with_one_tap(ref):
    await new_fight(ref)
    await ref.tap("Add fighter", "Extra 19", "Side B")
    ref.not_see("Zoë")
    ref.fill(SEARCH, "zoe")
    await ref.tap("Zoë Müller", "Extra 18")
    ref.see("Extra 18 joins Side B")
    await ref.tap("Undo", "Extra 19")
    ref.see("Extra 19 is in this fight already.")
    await ref.tap("Done")
    assert fighters(ref) == [("Extra 19", "Side A"), ("Zoë Müller", "Side B")]


async def test_a_test_finds_an_opponent_and_a_stand_in_among_everyone(ref):
    await ref.tap("Test", "Choose an opponent")
    ref.fill(SEARCH, "muller")
    await ref.tap("Zoë Müller")
    ref.see("Zoë Müller: Strength 2")
    await ref.tap(re.compile("^Extra 19.*Test Value"))
    await ref.tap("Search all 20")
    ref.fill(SEARCH, "extra 0")
    await ref.tap("Extra 0")
    ref.see("Extra 0: Strength 2", "Zoë Müller: Strength 2")


async def test_a_large_fight_and_its_targets_can_be_searched(hand):
    await new_fight(ref := hand())
    await add_npcs(ref, "Ada", "Side A", "More Dexterity")
    await add_npcs(ref, "Goblin", "Side B", copies=11)
    assert ref.fields() == []
    await add_npcs(ref, "Troll", "Side B")
    ref.fill(SEARCH, "trol")
    ref.see("Troll")
    ref.not_see("Goblin 2\n")
    ref.fill(SEARCH, "")
    await ref.tap("Begin", "More targets")
    ref.fill(SEARCH, "trol")
    assert ref.buttons() == ["Back", next(b for b in ref.buttons() if b.startswith("Troll"))]


async def test_a_code_that_stays_in_view_adds_one_fighter_and_another_kind_adds_none(hand):
    ann, ref, other = hand(), hand(), hand()
    await character(ann, "Ada")
    await ann.tap("Show code")
    await new_fight(other)
    await other.tap("Fight menu", "Show code")
    await new_fight(ref)
    await ref.tap("Add fighter", "Scan players")
    for _ in range(2):
        await ref.film(ann)
    ref.see("1 player in: Ada")
    ref.not_see("already")
    await ref.film(other)
    ref.see("That is not a character. Ask them to open their sheet and tap Show code.")
    await ref.tap("Done")
    assert fighters(ref) == [("Ada", "Side A")]


async def test_a_scan_that_would_change_ones_own_character_still_asks(hand):
    ann, bob = hand(), hand()
    await show(ann.repo, bob.repo, ada := await character(ann, "Ada"))
    await characters.act(bob.repo, ada, lambda _: Points(9, "A gift"))
    await bob.tap("Other people's characters", "Ada", "Show code")
    await new_fight(ann)
    await ann.tap("Add fighter", "Scan players")
    await ann.film(bob)
    assert characters.get(ann.repo, ada).sheet.points == 0
    await ann.tap("Accept")
    ann.see("1 player in: Ada")
    assert characters.get(ann.repo, ada).sheet.points == 9


async def test_a_group_tests_sides_can_be_searched(hand):
    await new_fight(ref := hand())
    await add_npcs(ref, "Ada", "Side A")
    await add_npcs(ref, "Goblin", "Side B", copies=6)
    await add_npcs(ref, "Troll", "Side B")
    await ref.tap("Group test")
    ref.fill(SEARCH, "trol")
    ref.not_see("Goblin 2")
    await ref.tap("Troll as Representative")
    ref.see("Troll is the Representative")


async def test_a_group_tests_helpers_and_damage_can_be_searched(hand):
    await new_fight(ref := hand())
    await add_npcs(ref, "Ada", "Side A")
    await add_npcs(ref, "Goblin", "Side B", copies=7)
    await add_npcs(ref, "Troll", "Side B")
    await ref.tap("Group test", "Representatives", "Won", "Won", "Lost", "Helpers")
    ref.fill(SEARCH, "trol")
    ref.not_see("Goblin 3")
    await ref.tap("Troll: Waiting", "Won")
    ref.see("Troll: Won", "Goblin 3: Waiting")
    await ref.tap("Skip the rest")
    ref.fill(SEARCH, "trol")
    ref.not_see("Goblin 3")
    await ref.tap("Troll takes 0, 5 HP left")
    ref.see("Troll takes 1, 4 HP left")
    ref.fill(SEARCH, "dragon")
    ref.see("Nobody by that name.")


async def test_a_representative_for_initiative_can_be_searched_for(hand):
    await new_fight(ref := hand())
    await add_npcs(ref, "Goblin", "Side A", copies=12)
    await add_npcs(ref, "Troll", "Side A")
    await add_npcs(ref, "Ada", "Side B")
    await ref.tap("Initiative", "Representatives", "Search all 13")
    ref.fill(SEARCH, "trol")
    await ref.tap("Troll")
    fight = ref.app.top.session.fight
    assert "Troll" in [fight.fighters[id].name for id in fight.table.representatives.values()]


async def test_the_winner_of_a_large_tie_can_be_searched_for(hand):
    await new_fight(ref := hand())
    for armour, name in enumerate(("Ada", "Bea", "Cy", "Dov", "Eve", "Fay", "Gus")):
        await add_npcs(ref, name, "Side B" if armour else "Side A", *["More Armour"] * armour)
    await ref.tap("Begin")
    ref.fill(SEARCH, "fay")
    ref.not_see("Ada")
    await ref.tap("Fay")
    ref.see("So far: Fay", "Ada")
