"""One-picture codes at an event where some devices run the last release."""

import re

import pytest

from tests.releases.test_released import reads
from tests.releases.test_released_staff import file_sync

UPDATE = "This code comes from a newer version of Tabard. Update the app and try again."


async def joins(phone, boss, name):
    await boss.tap("Event code")
    await phone.tap("Scan")
    await reads(phone, boss, "Accept")
    phone.fill("Character's name", name)
    await phone.tap("Next", "Next", "Create character", "Show code")
    await boss.tap("Done", "Desk")
    await reads(boss, phone, re.compile("^Approve"))
    await phone.tap("Scan theirs")
    await reads(phone, boss, "Accept")
    await boss.tap("Back")
    return phone


@pytest.fixture
async def mixed(staff, updated, hand):
    """An updated organiser, a desk that is not, and an updated phone with 3 CP."""
    boss, _, desk = staff
    boss = await updated(boss, 1)
    return boss, desk, await joins(hand(), boss, "Vex")


async def test_older_staff_say_to_update_and_can_still_be_shown_everything(mixed):
    _, desk, ann = mixed
    await ann.tap("Show code")
    await desk.tap("Referee")
    await reads(desk, ann)
    desk.see(UPDATE)
    await ann.tap("Everything")
    await reads(desk, ann, "Award", "2 CP", "Quest done", "Show result")
    await ann.tap("Scan theirs")
    await reads(ann, desk, "Accept")
    ann.see("Character Points 5")


async def test_an_older_desk_passes_a_history_with_a_glance_and_an_award_to_several(mixed):
    boss, desk, ann = mixed
    await ann.tap("Take a hit", "Damage 2", "Apply hit", "Show code")
    await boss.tap("Referee", "Award several")
    await reads(boss, ann, "Award 2 CP", "Quest done")
    await ann.tap("Scan theirs")
    await reads(ann, boss)
    await boss.tap("Done", "Back")
    await file_sync(boss, desk)
    await desk.tap("Accept", "Back", "Desk")
    await ann.tap("Show code", "For the desk")
    await reads(desk, ann)
    desk.see("Legal build", "Points add up", "No unverified awards", re.compile("5 CP"))


async def test_an_older_phone_gets_an_answer_that_it_can_read(mixed, old):
    boss, *_ = mixed
    bob = await joins(old(), boss, "Moth")
    await boss.tap("Referee")
    await bob.tap("Show code")
    await reads(boss, bob, "Award 2 CP", "Quest done")
    await bob.tap("Scan theirs")
    await reads(bob, boss, "Accept")
    bob.see("Character Points 5")

    await boss.tap("Done", "Award several", "Moth", "Award 1 CP", "Costume")
    await bob.tap("Scan")
    await reads(bob, boss)
    bob.see(UPDATE)
    await boss.tap("Done")
    await bob.tap("Back", "Show code")
    await reads(boss, bob, "Show result")
    await bob.tap("Scan theirs")
    await reads(bob, boss, "Accept")
    bob.see("Character Points 6")
