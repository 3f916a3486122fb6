"""A desk with ticks, medical details and a roll call: 3,000 people beside 300, under CPython."""

import asyncio
from statistics import median
from time import process_time

from app.services.event import roll_call
from tests.app.services.event import safety, world
from tests.bench.bench_crowd import SEARCH, SIZES
from tests.bench.crowd import ROUNDS, crowded, forget_garbage, in_turns
from tests.bench.row import Row
from tests.ui.hand import Hand


async def unlocking(staff):
    forget_garbage()
    start = process_time()
    again = await world.reopened(staff)
    assert again.records.people and again.records.safety
    return 1000 * (process_time() - start)


async def prepared(size):
    """Half of them have been ticked off. Also gives the time to unlock, before and after."""
    staff, names, codes = await crowded(size, ROUNDS)
    before = median([await unlocking(staff) for _ in range(3)])
    rows = (f"{name},T{n},no,Asthma,Kim 07700 9{n:05}" for n, name in enumerate(names))
    await safety.imports(staff, "\n".join(["Player,Ticket,Paid,Allergies,Next of kin", *rows]))
    after = median([await unlocking(staff) for _ in range(3)])
    call = await roll_call.begin(staff)
    async with staff.repo.transaction() as transaction:
        half = roll_call.on_site(staff)[size // 2 :]
        ticks = [transaction.draft([roll_call.Counted(call, each.id)]) for each in half]
        staff.record_many(transaction, ticks)
    tablet = Hand(staff.repo, tablet=True)
    await tablet.tap("Thornwood")
    return tablet, codes, (after, before)


async def one_round(tablet, code, number, timed):
    await tablet.tap("Desk")
    tablet.fill(SEARCH, "T1")  # the two share this process, and with it one index of names
    tablet.see("Hero 1 · ticket T1")
    tablet.fill(SEARCH, "")
    await timed("Scan to a verdict with a tick outstanding", tablet.sight(code), "1 outstanding")
    await timed("Ticking it", tablet.tap("Paid: outstanding"), "Nothing outstanding")
    await timed("Opening their medical details", tablet.tap("Medical and emergency"), "Asthma")
    await tablet.tap("Done", "Back", "Roll call")
    tablet.see(SEARCH)
    await timed("Ticking off a ticket in a roll call", tablet.sight(f"T{number}"), "Undo")
    await tablet.tap("Back")


async def rows():
    (*many, (after, before)), (*few, _) = [await prepared(size) for size in SIZES]
    many, few = await in_turns([many, few], one_round)

    def compared(what):
        target = None if what.startswith("Ticking") else 1.3  # a save, as approving is
        return Row(f"{what}, 3,000 people beside 300", many[what], "ms", few[what], target)

    return [
        *map(compared, many),
        Row("Unlocking with 3,000 people's columns, beside none", after, "ms", before),
    ]


def measure():
    yield from asyncio.run(rows())
