"""Choosing an event's weapons and armour, and meeting them as a player."""

import re

from tests.ui.event.steps import scans, shows

FOUR = "Armour 4 is above the event's cap of 3."


async def sets_gear(boss, *taps):
    await boss.tap(
        "More", re.compile("^Change the (plan|event rules)"), "Weapons and armour", *taps
    )
    await boss.tap("Done", re.compile("^Save"), "Back")


async def test_a_player_is_warned_at_every_step_and_then_the_desk(boss, hand):
    await sets_gear(boss, "Fantasy")
    await boss.tap("Event code")
    await scans(ann := hand(), boss)
    ann.see("Armour: Leather 1, Mail 2, Plate 3", "Armour is capped at 3")
    await ann.tap("Accept")
    ann.fill("Character's name", "Grim")
    await ann.tap("Next", "Next", "Sword", "Plate 3")
    ann.not_see("above")
    await ann.tap("More Armour")
    ann.see(f"{FOUR} Only its staff can allow that.")
    await ann.tap("Create character")
    ann.see(FOUR)
    await boss.tap("Done", "Desk")
    await shows(ann, boss)
    boss.see("Not a legal build", FOUR, "Approve anyway, +5 CP")
    await ann.tap("Gear", "Mail 2", "Back")
    ann.not_see("above")
    await shows(ann, boss)
    boss.see("Legal build")


async def test_a_walk_in_meets_the_same_cap(boss):
    await sets_gear(boss, "Cap armour", *["Less Highest armour"] * 3)
    await boss.tap("Desk", "Walk-in", "Save")
    boss.fill("Character's name", "Pip")
    await boss.tap("Next", "Next", "More Armour")
    boss.see("Armour 1 is above the event's cap of 0. Only its staff can allow that.")


async def test_a_weapon_off_the_list_is_marked_on_the_phone(player):
    ann = await player("Grim")
    await ann.tap("Gear", "Another weapon")
    ann.fill("Weapon", "Doom")
    await ann.tap("Save", "Knife")
    ann.see("Doom\n1 + Strength · not on the event's list", "Knife\n1 + Strength")


async def test_a_ready_list_can_be_changed_and_taken_back(hand):
    boss = hand()
    await boss.tap("Run an event", "Create an event", "Weapons and armour", "Modern")
    boss.see("Fantasy and Modern are house rules, and are not in the rulebook.", "Shotgun")
    await boss.tap("Undo")
    boss.not_see("Shotgun")
    boss.not_see("Highest armour")
    await boss.tap("Modern", "Less Highest armour", "Leathers 1", "Remove", "Name an armour")
    boss.fill("Armour's name", "Riot shield")
    await boss.tap("Save")
    boss.see("Plated vest 3, above the cap")
    await boss.tap("Done")
    boss.see("Armour: Soft vest 2, Riot shield 1", "Armour is capped at 2")
