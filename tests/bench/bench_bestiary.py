"""Taps on a full bestiary, beside the same on one of 20 monsters, under CPython."""

import asyncio
from collections import defaultdict
from statistics import median
from time import process_time

from tests.app.services.event.monsters import stocked, variant
from tests.bench.row import Row, rounds
from tests.ui.hand import Hand

BRIEFING = "Shamble, groan, and go for whoever carries the light. " * 27


async def prepared(size):
    horde = (variant(BRIEFING, id=f"m{n}", name=f"Beast {n}") for n in range(size))
    boss = Hand((await stocked(*horde)).repo)
    await boss.tap("Thornwood", "Referee", "New fight", "Done")
    return boss


async def six_join(boss):
    start = process_time()
    await boss.tap("Add fighter", "Bestiary")
    boss.fill("Search by name", "Beast 17")
    await boss.tap("Beast 17", "Add 6")
    boss.see("6 fighters")
    taken = 1000 * (process_time() - start)
    await boss.tap("Undo", nth=-1)
    return taken


async def timed():
    hands, times = {size: await prepared(size) for size in (500, 20)}, defaultdict(list)
    for _ in range(rounds(15)):
        for size, boss in hands.items():
            times[size].append(await six_join(boss))
    return map(median, times.values())


def measure():
    full, small = asyncio.run(timed())
    yield Row("Six monsters join a fight, from 500 against 20", full, "ms", small, at_most=2)
