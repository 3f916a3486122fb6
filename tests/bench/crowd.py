"""A desk's tablet in the middle of an event, with everyone checked in."""

from hashlib import sha256
from random import Random

from app.codes.text import to_text
from app.device.sodium import Sodium
from app.journal.stream import Draft, Stream
from app.services import sync
from app.services.character import Approved
from app.services.event import people
from app.services.event.staff_records import Arrived
from rules.bapa import facts
from tests.app.services.event import world
from tests.fakes import CRYPTO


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
