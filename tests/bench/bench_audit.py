"""A desk at which everyone has things, tags and deals: 3,000 people beside 300, under CPython."""

import asyncio
import re
from statistics import mean
from time import process_time

from app.journal.documents import sign
from app.journal.stream import Draft
from app.journal.vocabulary import Granted
from app.services.event import grants, inbox
from app.services.thing_facts import deals
from app.services.thing_facts.gift import Gift
from rules.core.possessions import Gained
from rules.core.things import Lot, Thing
from tests.app.services.event import world
from tests.app.services.things.props import GOLD, stock
from tests.bench.bench_crowd import SIZES
from tests.bench.crowd import ROUNDS, crowded, forget_garbage, in_turns, seed_of
from tests.bench.row import Row
from tests.ui.hand import Hand

KIT = (Lot(GOLD, 20), *(Lot(Thing(f"{n:010}", f"Thing {n}")) for n in range(5)))
GIFTS = 2  # that each makes, so each has twice as many deals


def gift(staff, giver, taker):
    crypto, (by, to) = staff.repo.crypto, (deals.Party(None, n, 1, b"") for n in (giver, taker))
    terms = deals.Terms(by, "bapa", staff.event_id[:4], 0, taker[-4:].encode(), (Lot(GOLD),))
    offer = deals.Offer(sign(terms, seed_of(giver), crypto), terms)
    acceptance = sign(deals.Acceptance(offer.mark, to), seed_of(taker), crypto)
    return deals.checked_deal(deals.Dealt(offer.signed, acceptance), crypto)


async def stocked(size):
    """One pair in a hundred took the same single tag."""
    staff, _, codes = await crowded(size, ROUNDS)
    await stock(staff)
    ids, drafts = {c.summary.name: c.id for c in staff.characters()}, {}
    for number in range(size):
        tag = b"%08d" % (number - (number % 100 == 1))
        offer = grants.offered(staff, Gift((Lot(GOLD),), single=True), tag)
        drafts[ids[f"Hero {number}"]] = [Draft([Gained(KIT)]), Draft([Granted(offer.code.grant)])]
    for number in range(size * GIFTS):
        giver, step = divmod(number, GIFTS)
        deal = gift(staff, f"Hero {giver}", f"Hero {(giver + step + 1) % size}")
        for side in deal.sides:
            drafts[side.character].append(Draft(deal.content(side), action=deal.id))
    async with staff.repo.transaction() as transaction:
        for id, written in drafts.items():
            transaction.append(id, written, staff.signing_key())
    again = await world.reopened(staff)
    assert again.records.people and again.characters()
    forget_garbage()
    start = process_time()
    assert inbox.inbox(again).count == size // 100
    first = 1000 * (process_time() - start)
    tablet = Hand(again.repo, tablet=True)
    await tablet.tap("Thornwood")
    return tablet, codes, first, mean(len(c.summary.account) for c in again.characters())


async def one_round(tablet, code, _number, timed):
    await tablet.tap("Desk")
    await timed("Scan to a verdict", tablet.sight(code), "Legal build")
    await timed("Approve to the answer", tablet.tap(re.compile("^Approve")), "Next")
    await timed("Back to the first screen", tablet.tap("Back"), re.compile("to settle"))


async def plain(size):
    staff, _, codes = await crowded(size, ROUNDS)
    tablet = Hand(staff.repo, tablet=True)
    await tablet.tap("Thornwood")
    return tablet, codes


async def rows():
    (*many, slow, size), (*few, quick, _) = [await stocked(each) for each in SIZES]
    many, few, without = await in_turns([many, few, await plain(SIZES[0])], one_round)
    crowd, things = "with things, 3,000 people beside 300", "at 3,000, with things beside without"
    return [
        *(Row(f"{what} {crowd}", many[what], "ms", few[what]) for what in many),
        *(Row(f"{what} {things}", many[what], "ms", without[what], 1.3) for what in many),
        Row(f"The first count of flags after a start {crowd}", slow, "ms", quick, 13),
        Row("What each of them adds to the index", size, "bytes"),
    ]


def measure():
    yield from asyncio.run(rows())
