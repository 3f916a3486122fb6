"""Reading a long character as a desk does: ten times the entries should cost ten times as much."""

import asyncio
import gc
import tracemalloc
from contextlib import suppress
from dataclasses import replace
from time import process_time

import msgspec

from app.codes.errors import CodeError
from app.journal.feed import FORMAT, SHORT, Feed, Record
from app.journal.parcel import pack
from app.journal.stream import encoded
from app.journal.vocabulary import Accepted, Undone
from app.services import sync
from app.services.character import Approved, Character
from app.services.event import verdict
from rules.bapa import facts
from tests.app.services.event import world
from tests.bench.row import Row, rounds
from tests.fakes import CRYPTO

SIZES = (25_000, 2_500)
RUNS = rounds(9)
PLAY = (
    [facts.Points(2, "Quest")],
    [facts.Points(-1, "Bid")],
    [facts.Hit(2, 2), facts.Fatigued(None)],
    [facts.Healed(2), facts.Rested()],
)


def long_character(staff, stream, owner_seed, size):
    """Its owner, a guest and a desk take turns, each having seen the last, with some undos."""
    seeds = (owner_seed, b"g" * 32, staff.staff_key.seed)
    feeds = [Feed.empty(stream.id, CRYPTO.public_key(seed), b"long") for seed in seeds]
    written, last = ([], [], []), stream.entries[-1]
    for number in range(size):
        turn, told = number % 3, PLAY[number % len(PLAY)]
        if turn == 2 and number % 5 == 0:
            told = [Approved()]
        elif turn == 0 and number % 7 == 6:
            told = [Accepted((written[1][-1].head,))]
        elif turn == 1 and number % 5 == 0:
            told = [Undone(last.id[:SHORT])]
        record = Record(FORMAT, last.clock + 1, 0, encoded(told), (last.id[:SHORT],))
        tip = replace(feeds[turn], entries=tuple(written[turn][-1:]))
        last = tip.extended([msgspec.msgpack.encode(record)]).entries[-1]
        last.position = len(written[turn]) + 1
        written[turn].append(last)
    signed = []
    for feed, entries, seed in zip(feeds, written, seeds, strict=True):
        whole = replace(feed, entries=tuple(entries))
        signed.append(replace(whole, signature=CRYPTO.sign(seed, whole.signed_message)))
    return msgspec.msgpack.encode([pack(stream.with_feeds(signed, {}))])


async def bodies(sizes):
    staff = await world.organiser()
    repo, id = await world.player(staff, 10)
    stream, (seed,) = repo.history(id).stream, repo.keys.seeds()
    return staff, [long_character(staff, stream, seed, size) for size in sizes]


def judge(staff, body):
    (arrival,) = sync.read(staff.repo, body)
    return verdict.judge(Character(arrival.after), staff.event)


def refuse(staff, body):
    with suppress(CodeError):
        sync.read(staff.repo, body)
        raise AssertionError("it was within the limits")


def milliseconds(work, *arguments):
    """With the collector paused, since its time depends on what else is held."""
    gc.collect()
    gc.disable()
    start = process_time()
    work(*arguments)
    spent = process_time() - start
    gc.enable()
    return 1000 * spent


def megabytes(work, *arguments):
    tracemalloc.start()
    work(*arguments)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 2**20


def measure():
    staff, (long, short, too_long) = asyncio.run(bodies([*SIZES, sync.MAX_SHOWN_ENTRIES]))
    jobs = ((judge, long), (judge, short), (refuse, too_long))
    runs = [[milliseconds(work, staff, body) for work, body in jobs] for _ in range(RUNS)]
    slow, quick, refusal = map(min, zip(*runs, strict=True))
    yield Row("Code to verdict, 25,000 entries beside 2,500", slow, "ms", quick, 13)
    large, small = (megabytes(judge, staff, body) for body in (long, short))
    yield Row("Peak memory for it", large, "MB", small, 13)
    yield Row("Refusing one past the limit, beside reading 2,500", refusal, "ms", quick, 0.2)
