"""BAPA's fights, duels and healing between this release and the last."""

import pytest

from app.services import characters
from tests.releases.test_released import reads, sends
from tests.ui.bapa.table import character, scan
from tests.ui.hand import Hand

WREN = "Wren of the Hollow"


async def wren_fights(phone):
    """She is hit for 1 after armour, and is left with 4 of 5 Hit Points."""
    await phone.tap("Try a sample character", "Back")
    await phone.tap(*["Resolve a fight"] * isinstance(phone, Hand), "BAPA", "New fight")
    await phone.tap("Add fighter", WREN, "Done" if isinstance(phone, Hand) else "Add")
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
    await ref.tap("Fight menu", "End the fight", "Show result")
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


@pytest.mark.parametrize(
    "taps", [("Test", "Start a duel"), ("Hit Points 5 of 5", "Revive another player")]
)
async def test_the_last_release_says_to_update_for_a_duel_or_a_healer(old, hand, taps):
    ann, bob = old(), hand()
    await character(bob, "Bram")
    await bob.tap(*taps)
    await ann.tap("Scan")
    await reads(ann, bob)
    ann.see("This code comes from a newer version of Tabard. Update the app and try again.")


async def test_a_player_on_the_last_release_duels_on_a_newer_phone(old, hand):
    ann, bob = old(), hand()
    await character(bob, "Bram", (2, 3, 1, 1))
    await ann.tap("Try a sample character", "Show code")
    await bob.tap("Test", "Start a duel", "Run it here")
    await reads(bob, ann)
    bob.see("Their phone has an older Tabard")
    await bob.tap("Begin", f"Attack {WREN}", "Won", "Won", "Lost", "Apply", "Settle up")
    await ann.tap("Scan theirs")
    await reads(ann, bob, "Accept")
    ann.see("Hit Points 3 of 5")


async def test_the_last_release_counts_what_a_healer_gave(old, hand):
    ann, meg, ref = hand(), hand(), old()
    await character(meg, "Mira")
    await meg.tap("Hit Points 5 of 5", "Heal another player by 2")
    await character(ann, "Ada")
    await ann.tap("Take a hit", "Damage 3", "Apply hit")
    await scan(ann, meg)
    await ann.tap("Accept")
    await sends(ann, ref)
    await ref.tap("Accept")
    ref.see("Hit Points 4 of 5")
