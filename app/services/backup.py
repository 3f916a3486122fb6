"""A backup file: characters, fights, owner keys, saved fighters and house rules."""

from dataclasses import dataclass
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from app.codes.errors import CodeError, Problem
from app.journal.crypto import SEED_SIZE
from app.journal.papers import STAFF
from app.journal.parcel import Parcel
from app.services import payloads, preferences, sync
from app.services.core import Core
from app.services.fights import fighters_shelf
from app.services.games import GAMES
from app.services.payloads import CodeKind
from rules.bapa.sheet import Weapon

Seed = Annotated[bytes, Meta(min_length=SEED_SIZE, max_length=SEED_SIZE)]


class Backup(Struct, frozen=True, array_like=True):
    made: Annotated[int, Meta(ge=0, le=2**37)]
    parcels: list[Parcel]
    seeds: list[Seed]
    shelves: dict[str, dict[str, Raw]]


@dataclass(frozen=True)
class Restoration:
    backup: Backup
    arrivals: list[sync.Arrival]
    new_seeds: list[bytes]
    new_values: list[tuple[str, str, Raw]]  # shelf, name and value

    @property
    def changes_nothing(self) -> bool:
        same = all(arrival.changes_nothing for arrival in self.arrivals)
        return same and not self.new_seeds and not self.new_values


def make(core: Core) -> bytes:
    """Staff keys and the staff-only stream stay out: staff devices enrol again instead."""
    stream_ids = [id for id, row in core.rows.items() if row.kind != STAFF]
    shelves = {
        shelf: {name: Raw(raw) for name, raw in core.store.database(shelf).all().items()}
        for shelf in (preferences.HOUSE_SHELF, *map(fighters_shelf, GAMES))
    }
    backup = Backup(int(core.now()), sync.parcels(core, stream_ids), core.keys.seeds(), shelves)
    return payloads.encode(CodeKind.BACKUP, backup)


def read(core: Core, body: bytes) -> Restoration:
    """Check all of a backup. Where this device has its own setting, it keeps that."""
    backup = payloads.decode(body, Backup)
    if any(parcel.bases or parcel.kind == STAFF for parcel in backup.parcels):
        raise CodeError(Problem.DAMAGED)
    seeds = [seed for seed in backup.seeds if core.crypto.public_key(seed) not in core.keys]
    values = [
        (shelf, name, _checked(shelf, name, raw))
        for shelf, stored in backup.shelves.items()
        for name, raw in stored.items()
    ]
    new_values = [v for v in values if core.store.database(v[0]).get(v[1]) is None]
    return Restoration(backup, sync.receive(core, backup.parcels), seeds, new_values)


def _checked(shelf: str, name: str, raw: Raw) -> Raw:
    games = {fighters_shelf(id): game for id, game in GAMES.items()}
    shape: type
    if shelf in games:
        shape = games[shelf].tracker.stats
    elif (shelf, name) == (preferences.HOUSE_SHELF, preferences.WEAPONS):
        shape = tuple[Weapon, ...]
    elif shelf == preferences.HOUSE_SHELF and name in GAMES:
        shape = GAMES[name].house
    else:
        raise CodeError(Problem.NEWER)
    payloads.decode(msgspec.msgpack.encode(raw), shape)
    return raw


async def restore(core: Core, restoration: Restoration) -> None:
    async with core.change() as change:
        for seed in restoration.new_seeds:
            change.keep_key(seed)
        for shelf, name, value in restoration.new_values:
            change.put(shelf, name, value)
        for arrival in restoration.arrivals:
            change.merge(arrival.stream)
