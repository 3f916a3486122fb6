"""This release beside the last one, whose real code runs in another process."""

import re

from app import release
from app.codes import envelope
from app.codes.text import to_text
from tests.app.services.event import world
from tests.app.services.event.world import PIN, ROSTER
from tests.fakes import MemoryDisk, new_repo
from tests.releases import released
from tests.ui.event.steps import TO_APPLY, types_passphrase

OLDER = "The other device has an older Tabard. Update it when there is signal."


async def reads(reader, shower, *then):
    if isinstance(shower, released.OldHand):
        texts = shower.frames()
    else:
        frames = shower.frames
        texts = map(frames.text, range(frames.needed))
    for text in texts:
        await reader.sight(text)
    await reader.tap(*then)


async def sends(giver, taker):
    await giver.tap("Show code")
    await taker.tap("Scan")
    await reads(taker, giver)
    await giver.tap("Done")


async def plans(boss):
    await boss.tap("Settings", "Run an event", "Create an event")
    boss.fill("Event name", "Thornwood")
    await boss.tap(*["More Starting points"] * 3, "Create the event")
    await boss.pick("Import the roster", "players.csv", ROSTER)
    await boss.tap("Import")


async def starts_a_fight(phone):
    await phone.tap("SBURBVIVOR", "New fight", "Willful Murder")
    for name in ("Ana", "Bo"):
        await phone.tap("Add fighter")
        phone.fill("Fighter's name", name)
        await phone.tap("Add")


def test_the_edition_is_above_the_last_releases():
    file = released.source() / "app/release.py"
    last = re.search(r"^EDITION = (\d+)", file.read_text(), re.M)[1] if file.exists() else 1
    assert int(last) < release.EDITION


async def test_a_character_goes_back_and_forth_and_the_older_device_is_named(old, hand):
    ann, bob = old(), hand()
    await ann.tap("Try a sample character", "Take a hit", "Damage 2", "Apply hit")
    await sends(ann, bob)
    bob.see("A new character", OLDER)
    await bob.tap("Accept", "Take a hit", "Damage 3", "Apply hit")
    await sends(bob, ann)
    await ann.tap("Accept")
    for phone in (ann, bob):
        phone.see("Hit Points 2 of 5")
    ann.not_see("newer")
    cat = hand()
    await sends(bob, cat)
    cat.not_see("older")


async def test_each_restores_the_others_backup(old, hand):
    ann, bob, cat = old(), hand(), old()
    await starts_a_fight(ann)
    ann.restart()
    await ann.tap("Try a sample character", "Back", "Settings", "Back up to a file")
    await bob.tap("Settings")
    await bob.pick("Restore a backup", *ann.saved().popitem())
    await bob.tap("Accept", "Wren of the Hollow", "Take a hit", "Damage 2", "Apply hit", "Back")
    await bob.tap("Settings", "Back up to a file")
    await cat.tap("Settings")
    await cat.pick("Restore a backup", *bob.files.saved.popitem())
    await cat.tap("Accept")
    cat.see("4/5 HP", "Fight 1", "SBURBVIVOR · Not begun · 2 fighters")


async def test_the_last_release_asks_to_be_updated_for_a_new_kind_of_code(old):
    ann = old()
    await ann.tap("Scan")
    await ann.sight(to_text(envelope.pack(99, b"")))
    ann.see("This code comes from a newer version of Tabard. Update the app and try again.")


async def test_an_updated_desk_keeps_its_event_and_serves_a_phone_that_is_not(old, hand):
    before, ann = old(), old()
    await plans(before)
    disk = MemoryDisk()
    disk.files = before.disk()
    desk = hand(new_repo(1, disk))
    await desk.tap("Thornwood", *PIN, *PIN)
    types_passphrase(desk)
    await desk.tap("Save the file", "Event code")
    await ann.tap("Scan")
    await reads(ann, desk, "Accept")
    ann.fill("Character's name", "Grim")
    await ann.tap("Next", "Next", "Create character", "Show code")
    await desk.tap("Done", "Desk")
    await reads(desk, ann)
    desk.see("Zoë Müller", OLDER)
    await desk.tap("Approve, +5 CP")
    await ann.tap("Scan theirs")
    await reads(ann, desk, "Accept")
    ann.see("Character Points 5")


async def test_an_organiser_that_is_not_updated_enrols_a_device_that_is(old, hand):
    boss, referee = old(), hand()
    await plans(boss)
    await referee.tap(*TO_APPLY)
    await boss.tap("Staff", "Enrol a device")
    await reads(boss, referee, "Referee 1", "Enrol")
    await reads(referee, boss, *PIN, *PIN)
    await boss.tap("Scan their answer")
    await reads(boss, referee, "Accept")
    await referee.tap("Scan theirs")
    await reads(referee, boss, "Accept")
    referee.see("Up to date with Organiser.", "Expected 3")


async def test_an_updated_organiser_enrols_a_device_that_is_not(old, hand):
    boss, referee = hand((await world.organiser()).repo), old()
    await referee.tap("Settings", "Run an event", "Join the staff")
    await boss.tap("Thornwood", "Staff", "Enrol a device")
    await reads(boss, referee, "Enrol as Referee 1")
    await referee.tap("Scan their answer")
    await reads(referee, boss, "Accept")
    await boss.tap("Scan theirs")
    await reads(boss, referee)
    await referee.tap("Scan their answer")
    await reads(referee, boss, "Accept")
    referee.see("In step with Organiser.", "Expected 3")
