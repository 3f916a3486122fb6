import pytest

from rules.core.things import Lot
from tests.app.services.event import world
from tests.app.services.things.market import trader
from tests.app.services.things.props import GOLD, POTION, SWORD, stock


@pytest.fixture
async def boss():
    staff = await world.organiser(roster=None)
    await stock(staff)
    return staff


@pytest.fixture
async def ann(boss):
    return await trader(boss, 10, "Ann", SWORD, POTION, Lot(GOLD, 10))


@pytest.fixture
async def bob(boss):
    return await trader(boss, 11, "Bob")


@pytest.fixture
async def cy(boss):
    return await trader(boss, 12, "Cy")
