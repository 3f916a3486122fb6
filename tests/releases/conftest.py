from itertools import count

import pytest

from app.services.event.staff import staff_roles
from tests.app.services.event.world import PIN
from tests.fakes import MemoryDisk, new_repo
from tests.releases import released
from tests.releases.test_released import plans, reads
from tests.ui.event.steps import types_passphrase


@pytest.fixture(scope="session")
def process():
    started = released.Process()
    yield started
    started.close()


@pytest.fixture
def old(process):
    """Makes devices that run the last release."""
    seeds = count(100)
    return lambda: released.OldHand(process, next(seeds))


@pytest.fixture
async def staff(old):
    """An organiser and two desks, in step. The first desk then erases Zoë."""
    boss, *desks = old(), old(), old()
    await plans(boss)
    for desk in desks:
        await desk.tap("Settings", "Run an event", "Join the staff")
        await boss.tap("Staff", "Enrol a device")
        await reads(boss, desk, "Enrol")
        for reader, shower in ((desk, boss), (boss, desk), (desk, boss)):
            await reader.tap("Scan their answer")
            await reads(reader, shower, "Accept")
        await boss.tap("Done", "Back")
    await desks[0].tap("People", "Zoë Müller", "Erase their details", "Erase for good", "Back")
    return boss, *desks


@pytest.fixture
def updated(hand):
    async def update(before, seed):
        disk = MemoryDisk()
        disk.files = before.disk()
        phone = hand(new_repo(seed, disk))
        await phone.tap("Choose a PIN, to lock players' details", *PIN, *PIN)
        if staff_roles(phone.repo)[0].organises:
            types_passphrase(phone)
            await phone.tap("Save the file")
        assert b"Sam Lee" not in b"".join(disk.files.values())
        return phone

    return update
