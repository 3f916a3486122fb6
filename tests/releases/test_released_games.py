"""The last release, shown the codes of a game that it does not have."""

import re

import pytest

from tests.sixth_game.test_formats import scan


@pytest.mark.parametrize(
    ("sample", "said"),
    [("invitation", "tampered"), ("card", "tampered"), ("grant", "None of your characters")],
)
async def test_it_takes_none_of_them_for_bapas(old, sample, said):
    await scan(ann := old(), sample)
    ann.see(re.compile(said))
    assert ann.disk() == {}
