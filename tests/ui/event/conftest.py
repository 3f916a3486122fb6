import pytest

from tests.app.services.event.world import ROSTER
from tests.ui.event.steps import creates, enrols, scans


@pytest.fixture
async def boss(hand):
    boss = hand(tablet=True)
    await boss.tap("Run an event", "Create an event", "Add a session", "Save")
    boss.fill("Event name", "Thornwood")
    await boss.tap(*["More Starting points"] * 3)
    await creates(boss)
    await boss.pick("Import the roster", "players.csv", ROSTER)
    await boss.tap("Import")
    return boss


@pytest.fixture
async def referee(boss, hand):
    return await enrols(boss, hand())


@pytest.fixture
def player(boss, hand):
    async def make(name):
        phone = hand()
        await boss.tap("Event code")
        await scans(phone, boss, "Accept")
        await boss.tap("Done")
        phone.fill("Character's name", name)
        await phone.tap("Next", "Next", "Create character")
        return phone

    return make
