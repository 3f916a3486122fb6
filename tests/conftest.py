from itertools import count

import pytest

from tests.fakes import new_repo
from tests.ui.hand import Hand


@pytest.fixture
def hand(caplog):
    """Makes devices, and fails the test if any screen or handler crashed on one."""
    seeds = count(1)
    yield lambda repo=None, **options: Hand(repo or new_repo(next(seeds)), **options)
    crashes = [record.exc_info[1] for record in caplog.get_records("call") if record.exc_info]
    if crashes:
        raise crashes[0]
