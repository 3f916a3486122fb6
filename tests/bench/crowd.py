"""A desk's tablet in the middle of an event, with everyone checked in."""

import gc
from collections import defaultdict
from hashlib import sha256
from random import Random
from statistics import median
from time import process_time

from app.codes.text import to_text
from app.device.sodium import Sodium
from app.journal.stream import Draft, Stream
from app.services import sync
from app.services.character import Approved
from app.services.event import people
from app.services.event.staff_records import Arrived
from rules.bapa import facts
from tests.app.services.event import world
from tests.bench.row import rounds
from tests.fakes import CRYPTO

TURN = 6
ROUNDS = TURN * rounds(4)


def word(luck):
    return "".join(luck.choice("bdgklmnrstvw") + luck.choice("aeiou") for _ in range(3)).title()


def seed_of(name):
    return sha256(name.encode()).digest()


async def crowded(size, latecomers=0):
    """The staff device, its players' names, and the codes of some who are still to check in."""
    luck = Random(1)
    rows = [(f"{word(luck)} {word(luck)}", f"Hero {n}", f"T{n}") for n in range(size + latecomers)]
    roster = "\n".join(["Player,Character,Ticket", *map(",".join, rows)]).encode()
    staff = await world.organiser(roster=roster, crypto=Sodium())
    arrivals = []
    async with staff.repo.transaction() as transaction:
        for _, name, _ in rows[:size]:
            seed = seed_of(name)
            lived = (*world.creation(name), staff.event.invitation.joining, facts.Hit(1, 1))
            stream = Stream("character", CRYPTO.public_key(seed))
            transaction.merge(
                stream.written_many([Draft([f]) for f in lived], seed, b"", CRYPTO)[0]
            )
            staff.write(transaction, stream.id, [facts.Points(3, "Starting points")])
            approval = staff.write(transaction, stream.id, [Approved()])
            (person,) = people.expecting(staff.records, name)
            arrivals.append(transaction.draft([Arrived(person.id, stream.id, name, (approval,))]))
        staff.record_many(transaction, arrivals)
    codes = []
    for number, (_, name, _) in enumerate(rows[size:]):
        repo, id = await world.player(staff, 100 + number, name)
        codes.append(to_text(sync.code_for(repo, [id])))
    return staff, [row[0] for row in rows], codes


async def crowded_and_new(size):
    """That device, and a desk that it has only just enrolled."""
    staff, _, _ = await crowded(size)
    return staff, await world.enrolled_only(staff, 2, "Desk 1", crypto=Sodium())


def forget_garbage():
    """Or what is timed next would pay for sweeping all that made the crowd."""
    gc.collect()
    gc.freeze()


async def in_turns(desks, one_round):
    """For each tablet and its codes, the median milliseconds of each step that a round times.

    The desks share this process's caches, so a turn has several rounds, and its first fills them.
    """
    forget_garbage()
    results = [defaultdict(list) for _ in desks]
    for start in range(0, ROUNDS, TURN):
        for (tablet, codes), times in zip(desks, results, strict=True):
            for number in range(start, start + TURN):
                timed = _timer(tablet, times if number > start else defaultdict(list))
                await one_round(tablet, codes[number], number, timed)
    return [{what: median(each) for what, each in times.items()} for times in results]


def _timer(tablet, times):
    async def timed(what, step, shows):
        start = process_time()
        await step
        tablet.see(shows)
        times[what].append(1000 * (process_time() - start))

    return timed


def install(phone, staff):
    """Put the device's databases in a phone's storage."""
    files = {name: raw.hex() for name, raw in staff.repo.store._disk.files.items()}
    phone.page.evaluate(
        """async (files) => {
          const disk = await (await import("./disk.js")).openDisk();
          await disk.commit(Object.entries(files).map(([n, hex]) => [n, Uint8Array.fromHex(hex)]));
        }""",
        files,
    )
