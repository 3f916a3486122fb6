"""A character with a long history, put on a phone the way a player would: from a backup."""

import asyncio

from app.codes.text import to_text
from app.services import backup, characters
from rules.bapa import facts
from tests.app.services.play import create, earn, hit, spend
from tests.fakes import new_repo


async def _backup(entries):
    repo = new_repo(1)
    id = await create(repo, "Brannoc")
    rules = [earn(2), spend(1), hit(2), lambda _: [facts.Healed(2), facts.Rested()]]
    for number in range(entries):
        await characters.act(repo, id, rules[number % len(rules)])
    return to_text(backup.make(repo)).encode()


def backup_of(entries):
    """Call it before starting any phone: Playwright runs an event loop of its own."""
    return asyncio.run(_backup(entries))


def open_veteran(phone, saved):
    phone.tap("Settings")
    phone.pick("Restore a backup", "backup.txt", saved)
    phone.tap("Accept")
    phone.tap("Brannoc")
    phone.see("Hit Points 5 of 5")
