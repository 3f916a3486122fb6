"""The last release, shown the codes of an event that has limits."""

import re

import pytest

from app.codes.text import to_text
from tests.app.services.event import world
from tests.samples.test_limits_version_2 import scan
from tests.ui.event.test_event_gear import sets_gear


@pytest.mark.parametrize("sample", ["capped", "welcome"])
async def test_a_cap_makes_it_ask_for_an_update(old, sample):
    await scan(ann := old(), sample)
    ann.see(re.compile("newer version of Tabard. Update"))
    assert ann.disk() == {}


async def test_it_joins_an_event_with_a_ready_list_and_no_cap(old, hand):
    staff = await world.organiser()
    boss = hand(staff.repo)
    await boss.tap("Thornwood")
    await sets_gear(boss, "Fantasy", "Cap armour")
    await (ann := old()).tap("Scan")
    await ann.sight(to_text(staff.event.invitation.payload()))
    ann.see(re.compile("^Weapons: Knife, Staff, Sword"))
    await ann.tap("Accept")
    ann.see(re.compile("^Joined Thornwood"))
