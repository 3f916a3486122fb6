from itertools import count

import pytest

from tests.releases import released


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
