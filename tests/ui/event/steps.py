"""What people do again and again at an event."""

import re

from app.services import characters
from tests.app.services.event.world import PASSPHRASE, PIN

SEARCH = "Player, character or ticket"
TO_APPLY = ("Run an event", "Join the staff")


async def reads(reader, shower, *then):
    await reader.film(shower)
    await reader.tap(*then)


async def scans(reader, shower, *then):
    await reader.tap("Scan")
    await reads(reader, shower, *then)


def types_passphrase(boss):
    for label in ("Passphrase", "Once more"):
        boss.fill(label, PASSPHRASE)


async def creates(boss):
    """From the plan to the event's first screen. Gives the key's file."""
    await boss.tap("Create the event", *PIN, *PIN)
    types_passphrase(boss)
    await boss.tap("Save the file")
    return boss.files.saved.popitem()


async def enrols(boss, phone, role="Referee 1"):
    await phone.tap(*TO_APPLY)
    await boss.tap("Staff", "Enrol a device")
    await reads(boss, phone, f"Enrol as {role}")
    await reads(phone, boss, *PIN, *PIN)
    await boss.tap("Next: send the event")
    await reads(phone, boss, "Done")
    phone.see(role, re.compile("^In play"))
    await boss.tap("Back", "Back")
    return phone


async def syncs(one, other, each_way=False):
    """From their events' first screens and back. Gives the frames in each code that is scanned.

    With `each_way`, they go on until both have been told that they are up to date.
    """
    for phone in (one, other):
        await phone.tap("Sync with staff")
    frames, until = [], all if each_way else any
    while not until("Done" in phone.buttons() for phone in (one, other)):
        frames.append(one.frames.needed)
        await other.film(one)
        one, other = other, one
        assert len(frames) < 9, one.text()
    for phone in (one, other):
        await phone.tap("Back")
    return frames


def own(phone):
    (listed,) = characters.listed(phone.repo)
    return listed.id


async def shows(phone, scanner):
    """With the history too, if a desk asks for it."""
    await phone.tap("Show code")
    await scanner.film(phone)
    if "The desk needs their history" in scanner.text():
        await phone.tap("Scan theirs")
        await phone.film(scanner)
        await scanner.film(phone)
    await phone.tap("Done")


async def checks_in(phone, boss):
    await boss.tap("Desk")
    await shows(phone, boss)
    await boss.tap(re.compile(r"^Approve(, \+\d+ CP)?$"))
    await scans(phone, boss, "Accept")
    await boss.tap("Back")
