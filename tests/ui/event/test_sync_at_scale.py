"""Frames and scans at an event of 3,000 people, through the real screens."""

import re

import pytest

from tests.app.services.event import world
from tests.bench.crowd import crowded
from tests.ui.event.steps import syncs

pytestmark = pytest.mark.slow
APPROVE = re.compile("^Approve")


async def test_a_sync_takes_as_few_frames_as_its_news_needs(hand):
    staff, _, latecomers = await crowded(3000, latecomers=15)
    others = [await world.enrolled_only(staff, 2 + n, f"Desk {n}") for n in (1, 2)]
    for other in (*others, others[0]):
        await world.synced(other, staff, room=None)
    boss, first, second = phones = [hand(each.repo) for each in (staff, *others)]
    for phone in phones:
        await phone.tap("Thornwood")

    async def check_in(phone, count):
        await phone.tap("Desk")
        for _ in range(count):
            await phone.sight(latecomers.pop())
            await phone.tap(APPROVE, "Next")
        await phone.tap("Back")

    # These two have never met, and learn of each other's first stamps here.
    assert await syncs(first, second, each_way=True) == [1, 1]

    await check_in(first, 5)
    frames = await syncs(boss, first)
    assert len(frames) == 2
    assert sum(frames) <= 8
    frames = await syncs(boss, second)  # passed on, and by the longer way
    assert len(frames) == 3
    assert sum(frames) <= 8
    assert await syncs(first, second, each_way=True) == [1, 1]

    await check_in(first, 3)
    await check_in(second, 2)
    second.restart()
    await second.tap("Thornwood", *world.PIN)
    assert sum(await syncs(first, second)) <= 8
    assert await syncs(second, first, each_way=True) == [1, 1]

    # The last code is never scanned, and the two start again.
    await syncs(boss, first)
    await check_in(first, 5)
    for phone in (boss, first):
        await phone.tap("Sync with staff")
    await first.film(boss)
    for phone in (boss, first):
        await phone.tap("Back")
    assert sum(await syncs(first, boss)) <= 8
    assert await syncs(boss, first, each_way=True) == [1, 1]
    boss.see("In play 3015")
