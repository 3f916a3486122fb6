"""A backup file: characters, fights, owner keys, saved fighters and house rules."""

from dataclasses import dataclass
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from app.codes.errors import CodeError, Problem
from app.journal.crypto import SEED_SIZE
from app.journal.feed import UNREADABLE
from app.journal.papers import STAFF, Signed
from app.journal.parcel import Parcel
from app.services import fights, newer, payloads, preferences, sync
from app.services.change import Change
from app.services.core import Core
from app.services.event.plan import Invitation
from app.services.games import GAMES
from app.services.payloads import CodeKind
from app.services.preferences import ATTENDING, Preferences
from rules.bapa.sheet import Weapon

Seed = Annotated[bytes, Meta(min_length=SEED_SIZE, max_length=SEED_SIZE)]
Shelves = dict[str, dict[str, Raw]]
Value = tuple[str, str, Raw]  # shelf, name and value


class _Settings(Struct, frozen=True, array_like=True):
    preferences: Preferences
    attending: Signed | None


class Backup(Struct, frozen=True, array_like=True):
    made: Annotated[int, Meta(ge=0, le=2**37)]
    parcels: list[Parcel]
    seeds: list[Seed]
    shelves: Shelves
    settings: _Settings | None = None  # only on a move from a Safari tab to the installed app


@dataclass(frozen=True)
class Restoration:
    backup: Backup
    arrivals: list[sync.Arrival]
    new_seeds: list[bytes]
    new_values: list[Value]

    @property
    def needs_newer_app(self) -> bool:
        return not all(_is_understood(*value) for value in _values(self.backup.shelves))

    @property
    def changes_nothing(self) -> bool:
        same = all(arrival.changes_nothing for arrival in self.arrivals)
        return same and not self.new_seeds and not self.new_values


def make(core: Core, *, moving: bool = False) -> bytes:
    """Staff keys and the staff-only stream stay out: staff devices enrol again instead."""
    stream_ids = [id for id in core.rows if not newer.is_for_staff(core, id)]
    shelves = _kept(core)
    for shelf in (preferences.HOUSE_SHELF, *map(fights.fighters_shelf, GAMES)):
        stored = core.store.database(shelf).all()
        shelves[shelf] = shelves.get(shelf, {}) | {name: Raw(raw) for name, raw in stored.items()}
    backup = Backup(int(core.now()), sync.parcels(core, stream_ids), core.keys.seeds(), shelves)
    if moving:
        settings = _Settings(preferences.current(core), core.get("device", ATTENDING, Signed))
        backup = replace(backup, settings=settings)
    return payloads.encode(CodeKind.BACKUP, backup)


def read(core: Core, body: bytes) -> Restoration:
    """Check all of a backup. Where this device has its own setting, it keeps that."""
    backup = payloads.decode(body, Backup)
    if any(parcel.bases or parcel.kind == STAFF for parcel in backup.parcels):
        raise CodeError(Problem.DAMAGED)
    if backup.settings and backup.settings.attending:
        Invitation.checked(backup.settings.attending, core.crypto)
    seeds = [seed for seed in backup.seeds if core.crypto.public_key(seed) not in core.keys]
    kept = _kept(core)
    new_values = [
        (shelf, name, raw)
        for shelf, name, raw in _values(backup.shelves)
        if name not in kept.get(shelf, {})
        and not (_shape(shelf, name) and core.store.database(shelf).get(name))
    ]
    return Restoration(backup, sync.receive(core, backup.parcels), seeds, new_values)


def _values(shelves: Shelves) -> list[Value]:
    return [(shelf, name, raw) for shelf, stored in shelves.items() for name, raw in stored.items()]


def _kept(core: Core) -> Shelves:
    return core.shelf(newer.KEPT_VALUES, dict[str, Raw])


def _shape(shelf: str, name: str) -> type | None:
    games = {fights.fighters_shelf(id): game for id, game in GAMES.items()}
    if shelf in games:
        return games[shelf].tracker.stats
    if (shelf, name) == (preferences.HOUSE_SHELF, preferences.WEAPONS):
        return tuple[Weapon, ...]
    if shelf == preferences.HOUSE_SHELF and name in GAMES:
        return GAMES[name].house
    return None


def _is_understood(shelf: str, name: str, raw: Raw) -> bool:
    if (shape := _shape(shelf, name)) is None:
        return False
    try:
        msgspec.msgpack.decode(raw, type=shape)
    except UNREADABLE:
        return False
    return True


def _shelve(change: Change, values: list[Value]) -> Shelves:
    """Gives those that it does not understand. On their own shelves they could be anything."""
    rest: Shelves = {}
    for shelf, name, raw in values:
        if not _is_understood(shelf, name, raw):
            rest.setdefault(shelf, {})[name] = raw
        elif change.get(shelf, name, Raw) is None:
            change.put(shelf, name, raw)
    return rest


async def take_up_kept(core: Core) -> None:
    """Put on their shelves the values that an earlier release could only keep."""
    async with core.change() as change:
        kept = _kept(core)
        rest = _shelve(change, _values(kept))
        for shelf in kept:
            if rest.get(shelf) != kept[shelf]:
                change.put(newer.KEPT_VALUES, shelf, rest.get(shelf))


async def restore(core: Core, restoration: Restoration) -> None:
    async with core.change() as change:
        for seed in restoration.new_seeds:
            change.keep_key(seed)
        kept = _kept(core)
        for shelf, values in _shelve(change, restoration.new_values).items():
            change.put(newer.KEPT_VALUES, shelf, values | kept.get(shelf, {}))
        if settings := restoration.backup.settings:
            for name, value in (
                ("preferences", settings.preferences),
                (ATTENDING, settings.attending),
            ):
                if change.get("device", name, Raw) is None:
                    change.put("device", name, value)
        for arrival in restoration.arrivals:
            change.merge(arrival.stream)
        fights.catch_up(core, change, (each.stream.id for each in restoration.arrivals))
