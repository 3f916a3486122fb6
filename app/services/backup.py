"""A backup file: characters, fights, owner keys, saved fighters, house rules and pockets."""

from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from app.codes.errors import CodeError, Problem
from app.journal.crypto import SEED_SIZE
from app.journal.documents import STAFF, Signed
from app.journal.feed import UNREADABLE
from app.journal.parcel import Parcel
from app.services import fights, newer_data, payloads, preferences, sync
from app.services.collector import uncollected
from app.services.event.plan import Invitation
from app.services.games import GAMES, with_sheets
from app.services.payloads import CodeKind
from app.services.pocket import contents, notes
from app.services.preferences import ATTENDING, Preferences
from app.services.repository import Repository
from app.services.transaction import Transaction

Seed = Annotated[bytes, Meta(min_length=SEED_SIZE, max_length=SEED_SIZE)]
Databases = dict[str, dict[str, Raw]]
Value = tuple[str, str, Raw]  # database, name and value


class _Settings(Struct, frozen=True, array_like=True):
    preferences: Preferences
    attending: Signed | None


class Backup(Struct, frozen=True, array_like=True):
    made: Annotated[int, Meta(ge=0, le=2**37)]
    parcels: list[Parcel]
    seeds: list[Seed]
    databases: Databases
    settings: _Settings | None = None  # only on a move from a Safari tab to the installed app
    pockets: Databases = {}  # apart, since the first release refuses a database that it lacks

    @property
    def values(self) -> list[Value]:
        return _values(self.databases) + _values(self.pockets)


@dataclass(frozen=True)
class Restoration:
    backup: Backup
    arrivals: list[sync.Arrival]
    new_seeds: list[bytes]
    new_values: list[Value]

    @property
    def needs_newer_app(self) -> bool:
        return not all(_is_understood(*value) for value in self.backup.values)

    @property
    def changes_nothing(self) -> bool:
        same = all(arrival.changes_nothing for arrival in self.arrivals)
        return same and not self.new_seeds and not self.new_values


@uncollected()
def make(repo: Repository, *, moving: bool = False) -> bytes:
    """Staff keys and the staff-only stream stay out: staff devices enrol again instead."""
    stream_ids = [id for id in repo.rows if not newer_data.is_for_staff(repo, id)]
    databases = _kept(repo)
    for database in (preferences.HOUSE_DATABASE, *map(fights.fighters_database, GAMES)):
        databases[database] = databases.get(database, {}) | _stored(repo, database)
    names = (*contents.databases(repo), *notes.databases(repo))
    pockets = {name: stored for name in names if (stored := _stored(repo, name))}
    parcels, seeds = sync.parcels(repo, stream_ids), repo.keys.seeds()
    backup = Backup(int(repo.now()), parcels, seeds, databases, pockets=pockets)
    if moving:
        settings = _Settings(preferences.current(repo), repo.get("device", ATTENDING, Signed))
        backup = replace(backup, settings=settings)
    return payloads.encode(CodeKind.BACKUP, backup)


@uncollected()
def read(repo: Repository, body: bytes) -> Restoration:
    """Check all of a backup. Where this device has its own setting, it keeps that."""
    backup = payloads.decode(body, Backup)
    if any(parcel.bases or parcel.kind == STAFF for parcel in backup.parcels):
        raise CodeError(Problem.DAMAGED)
    if backup.settings and backup.settings.attending:
        Invitation.checked(backup.settings.attending, repo.crypto)
    seeds = [seed for seed in backup.seeds if repo.crypto.public_key(seed) not in repo.keys]
    kept = _kept(repo)
    new_values = [
        (database, name, raw)
        for database, name, raw in backup.values
        if name not in kept.get(database, {})
        and not (_shape(database, name) and repo.store.database(database).get(name))
    ]
    return Restoration(backup, sync.receive(repo, backup.parcels), seeds, new_values)


def _stored(repo: Repository, database: str) -> dict[str, Raw]:
    return {name: Raw(raw) for name, raw in repo.store.database(database).all().items()}


def _values(databases: Databases) -> list[Value]:
    return [
        (database, name, raw)
        for database, stored in databases.items()
        for name, raw in stored.items()
    ]


def _kept(repo: Repository) -> Databases:
    return repo.get_all(newer_data.KEPT_VALUES, dict[str, Raw])


def _shape(database: str, name: str) -> Any:
    games = {fights.fighters_database(id): game for id, game in GAMES.items()}
    if database in games:
        return games[database].tracker.stats
    lists = {preferences.weapons_name(id): id for id in with_sheets()}
    if database == preferences.HOUSE_DATABASE and name in lists:
        return preferences.weapons_shape(lists[name])
    if database == preferences.HOUSE_DATABASE and name in GAMES:
        return GAMES[name].house
    return notes.shape_of(database) or contents.shape_of(database, name)


def _is_understood(database: str, name: str, raw: Raw) -> bool:
    if (shape := _shape(database, name)) is None:
        return False
    try:
        msgspec.msgpack.decode(raw, type=shape)
    except UNREADABLE:
        return False
    return True


def _put_understood(transaction: Transaction, values: list[Value]) -> Databases:
    """Gives those that it does not understand. In their own databases they could be anything."""
    rest: Databases = {}
    for database, name, raw in values:
        if not _is_understood(database, name, raw):
            rest.setdefault(database, {})[name] = raw
        elif transaction.get(database, name, Raw) is None:
            transaction.put(database, name, raw)
    return rest


async def take_up_kept(repo: Repository) -> None:
    """Put in their databases the values that an earlier release could only keep."""
    async with repo.transaction() as transaction:
        kept = _kept(repo)
        rest = _put_understood(transaction, _values(kept))
        for database in kept:
            if rest.get(database) != kept[database]:
                transaction.put(newer_data.KEPT_VALUES, database, rest.get(database))


async def restore(repo: Repository, restoration: Restoration) -> None:
    async with repo.transaction() as transaction:
        for seed in restoration.new_seeds:
            transaction.keep_key(seed)
        kept = _kept(repo)
        for database, values in _put_understood(transaction, restoration.new_values).items():
            transaction.put(newer_data.KEPT_VALUES, database, values | kept.get(database, {}))
        if settings := restoration.backup.settings:
            for name, value in (
                ("preferences", settings.preferences),
                (ATTENDING, settings.attending),
            ):
                if transaction.get("device", name, Raw) is None:
                    transaction.put("device", name, value)
        for arrival in restoration.arrivals:
            sync.merge(transaction, arrival)
        fights.catch_up(repo, transaction, (each.stream.id for each in restoration.arrivals))
