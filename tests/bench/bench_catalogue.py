"""A catalogue of 1,000 entries beside one of 30, under CPython."""

import asyncio
from collections import defaultdict
from random import Random
from statistics import median
from time import process_time

from app.services.event.things import catalogue
from tests.app.services.event import world
from tests.bench.row import Row, rounds
from tests.ui.hand import Hand

SIZES = (1000, 30)
WORDS = "old iron moss bone ash raven silver crypt oath thorn salt ember hollow grey fen".split()  # noqa: SIM905


def spreadsheet(size):
    pick = Random(1)

    def words(count):
        return " ".join(pick.choices(WORDS, k=count))

    rows = (f"Relic {n} {words(2)},Potion,{words(20)},{words(10)},2" for n in range(size))
    return "\n".join(["Name,Kind,Description,Secret,Heals", *rows]).encode()


async def timed(times, what, tablet, step):
    start = process_time()
    await step()
    tablet.text()
    times[what].append(1000 * (process_time() - start))


async def prepared(size):
    staff, times = await world.organiser(roster=None), defaultdict(list)
    await world.check_in(staff, *await world.player(staff, 2))
    tablet, file = Hand(staff.repo, tablet=True), spreadsheet(size)
    await tablet.tap("Thornwood", "Things and lore", "Catalogue", "Spreadsheet")

    async def imports():
        await tablet.pick("Import", "things.csv", file)
        await tablet.tap("Import")

    await timed(times, "Importing it", tablet, imports)
    assert len(catalogue.listed(staff)) == size
    await tablet.tap("Back", "Back")
    return tablet, catalogue.listed(staff)[0].thing.name, times


async def one_round(tablet, name, times):
    async def search():
        tablet.fill("Search by name", name)

    await tablet.tap("Things and lore")
    await timed(times, "Opening the catalogue", tablet, lambda: tablet.tap("Catalogue"))
    await timed(times, "The first search in it", tablet, search)
    await tablet.tap(name, "Edit", "More Heals")
    await timed(times, "Saving an entry", tablet, lambda: tablet.tap("Save"))
    await tablet.tap("Back", "Back", "Back", "Referee", "Grim", "Give", name)
    await timed(times, "Giving a thing", tablet, lambda: tablet.tap("Give and show"))
    await tablet.tap("Done", "Back")


async def rows():
    events = [await prepared(size) for size in SIZES]
    for _ in range(rounds(9)):
        for event in events:
            await one_round(*event)
    (*_, many), (*_, few) = events
    return [
        Row(f"{what}, 1,000 entries beside 30", median(many[what]), "ms", median(few[what]))
        for what in many
    ]


def measure():
    yield from asyncio.run(rows())
