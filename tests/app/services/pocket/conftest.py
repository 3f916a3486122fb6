import pytest

from tests.app.services.event import world


@pytest.fixture
async def boss():
    return await world.organiser(roster=None)


@pytest.fixture
async def referee(boss):
    return await world.enrolled(boss, 2, "Referee 1")


@pytest.fixture
async def grim(boss):
    """A phone and its character, checked in."""
    repo, id = await world.player(boss, 10)
    await world.check_in(boss, repo, id)
    return repo, id
