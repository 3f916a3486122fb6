"""The sheet with 200 things that have long texts, beside one with as many entries and no things.

It runs the screens in CPython, without a browser.
"""

import asyncio
import gc
from collections import defaultdict
from random import Random
from statistics import median
from time import perf_counter

from app.journal import documents
from app.services import characters
from app.services.event.grants import offered
from app.services.event.things import tags
from app.services.thing_facts.gift import Gift
from rules.bapa.facts import Points
from rules.core.possessions import MAX_HELD
from rules.core.things import Kind, Lot, Thing
from tests.app.services.event import world
from tests.bench.row import Row, rounds
from tests.ui.hand import Hand

KINDS = (Kind.PLAIN, Kind.WEAPON, Kind.ARMOUR, Kind.CONSUMABLE, Kind.ABILITY)
TARGET = 1.2


async def laden(staff):
    """Each thing comes by a tag of its own, with the longest public and holder's texts."""
    repo, id = await world.player(staff, 10)
    luck = Random(1)
    for number in range(MAX_HELD):
        kind, text, secret = KINDS[number % 5], luck.randbytes(250).hex(), luck.randbytes(250).hex()
        uses = 3 * (kind is Kind.ABILITY)
        thing = Thing(str(number), f"Relic {number}", kind, "", text, has_secret=True, uses=uses)
        gift = Gift((Lot(thing),), secrets={thing.mark: secret})
        offer = offered(staff, gift, luck.randbytes(8))
        await tags.take(repo, tags.Tag(staff.event_id, gift, offer), id)
    return Hand(repo)


async def bare(staff):
    repo, id = await world.player(staff, 11)
    for _ in range(MAX_HELD):
        await characters.act(repo, id, lambda _: Points(1, "Quest"))
    return Hand(repo)


async def timed(hand, button):
    """From the tap to the screen's controls."""
    on_click = hand._on_click(button)
    start = perf_counter()
    await on_click()
    await hand.settle()
    hand._framer.draw()
    return 1000 * (perf_counter() - start)


async def played(times):
    staff = await world.organiser()
    hands, figures = [await laden(staff), await bare(staff)], defaultdict(lambda: ([], []))
    gc.disable()
    for number in range(times):
        for side, hand in enumerate(hands):  # in turn, so that they meet the same load
            disk = hand.repo.store._disk
            if number % 10 == 0:
                hand.restart()
                documents._verified.cache_clear()
                figures["first"][side].append(await timed(hand, "Grim"))
                await hand.tap("Back")
            figures["open"][side].append(await timed(hand, "Grim"))
            await hand.tap("Take a hit")
            before = disk.files
            figures["hit"][side].append(await timed(hand, "Apply hit"))
            written = (len(raw) for name, raw in disk.files.items() if raw is not before.get(name))
            figures["written"][side].append(sum(written) / 1000)
            await hand.tap("Undo", "Back")
    gc.enable()
    return {what: [median(side) for side in sides] for what, sides in figures.items()}


def measure():
    figures = asyncio.run(played(rounds(60)))
    for key, what, unit, target in (
        ("hit", "A hit, with 200 things beside none", "ms", TARGET),
        ("open", "Opening the sheet", "ms", TARGET),
        ("first", "Opening it for the first time after a start", "ms", None),
    ):
        yield Row(what, figures[key][0], unit, figures[key][1], target)
    yield Row("What that hit writes to the disk", figures["written"][0], "kB", at_most=10)
