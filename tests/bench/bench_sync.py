"""A whole event, from one staff device to an empty one."""

import asyncio
import gc
from statistics import median
from time import process_time

from app.services.event import sync_file
from tests.app.services.event import world
from tests.bench.bench_crowd import SIZES, by_turns
from tests.bench.crowd import crowded
from tests.bench.row import Row

SYNCS = 6


async def whole_sync(staff, number):
    """Under CPython: kilobytes, and milliseconds to make, check and save them."""
    other = await world.enrolled_only(staff, 2 + number, f"Desk {number}")
    gc.collect()
    gc.freeze()  # or the collector's time depends on what else this process holds
    start = process_time()
    payload = await sync_file.whole_event(staff)
    await sync_file.accept(sync_file.read(other.repo, world.body(payload)))
    return len(payload) / 1024, 1000 * (process_time() - start)


def measure():
    crowds = [asyncio.run(crowded(size)) for size in SIZES]
    syncs = by_turns(lambda crowd, n: asyncio.run(whole_sync(crowd[0], n)), crowds, SYNCS)
    (size, time), (small, quick) = (map(median, zip(*each, strict=True)) for each in syncs)
    yield Row("A whole event's sync file, 3,000 beside 300", size, "KB", small, 10)
    yield Row("Time to sync each KB of it", time / size, "ms", quick / small, 1.1)
