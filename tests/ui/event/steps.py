"""What people do again and again at an event."""

import re

from app.services import characters
from tests.app.services.event.world import PASSPHRASE, PIN

SEARCH = "Player, character or ticket"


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


async def enrols(boss, referee):
    await referee.tap("Run an event", "Join the staff")
    await boss.tap("Staff", "Enrol a device")
    await reads(boss, referee, "Referee 1", "Enrol")
    await referee.tap("Scan their answer")
    await reads(referee, boss, "Accept", *PIN, *PIN)
    for reader, shower in ((boss, referee), (referee, boss)):
        await reader.tap("Scan their answer")
        await reads(reader, shower, "Accept")
    referee.see("In step with Organiser.", "Expected 3")
    await boss.tap("Done", "Back")
    return referee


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
