"""A BAPA fight between this release and the last."""

from app.services import characters
from tests.releases.test_released import reads, sends

WREN = "Wren of the Hollow"


async def wren_fights(phone):
    """She is hit for 1 after armour, and is left with 4 of 5 Hit Points."""
    await phone.tap("Try a sample character", "Back", "BAPA", "New fight")
    await phone.tap("Add fighter", WREN, "Add")
    await strikes(phone)


async def strikes(phone):
    await phone.tap(WREN, "Take a hit", "Damage 2", "Apply hit", "Close")


async def hands(giver, taker):
    await giver.tap("Fight menu")
    await sends(giver, taker)
    await taker.tap("Accept")


async def takes_back(owner, other):
    await owner.tap("Back", "Back")
    await hands(other, owner)


async def test_a_fight_goes_to_the_last_release_and_its_blows_come_back(old, hand):
    ann, ref = hand(), old()
    await wren_fights(ann)
    await hands(ann, ref)
    ref.see("4 of 5 HP · 5 CP · Armour 1 · Major Fatigue · Knife")
    ref.not_see("newer")
    await strikes(ref)
    await takes_back(ann, ref)
    ann.see("3 of 5 HP · 5 CP · Armour 1 · Major Fatigue · Knife")
    assert characters.listed(ann.repo)[0].summary.hit_points == 3


async def test_the_last_releases_fight_is_played_on_and_collected_there(old, hand):
    ann, ref = old(), hand()
    await wren_fights(ann)
    await hands(ann, ref)
    await strikes(ref)
    ref.see("3 of 5 HP · 5 CP · Armour 1 · Major Fatigue · Knife")
    await ref.tap("Fight menu", "End the fight", "Show the result")
    await ann.tap("Back", "Back", "Scan")
    await reads(ann, ref, "Accept")
    ann.see("Hit Points 3 of 5")


async def test_the_last_release_says_that_it_leaves_out_a_change_on_a_sheet(old, hand):
    ann, ref = hand(), old()
    await wren_fights(ann)
    await ann.tap("Back", "Back", WREN, "Take a hit", "Damage 3", "Apply hit", "Back", "Fight 1")
    ann.see("2 of 5 HP · 5 CP · Armour 1 · Major Fatigue · Knife")
    await hands(ann, ref)
    ref.see("4 of 5 HP · 5 CP · Armour 1 · Major Fatigue · Knife")
    ref.see("Some of this fight needs a newer Tabard, and is left out here.")
