"""Deleted characters and fights, kept for a while so that they can come back."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from app.journal.parcel import Parcel, pack, unpack
from app.journal.stream import Stream
from app.services import fights
from app.services.errors import Refusal
from app.services.pocket import notes_database
from app.services.repository import Repository
from app.services.stream_kinds import kind_named
from app.services.transaction import Transaction

KEPT_DAYS = 30
DAY = 86400
_DATABASE = "deleted"


class Deleted(Struct, frozen=True, array_like=True):
    id: bytes
    kind: str
    name: str
    when: int  # Unix seconds
    # A clock can jump by years, so the days on which the app was started are counted as well.
    last_day: int
    days_seen: int = 0

    def recent(self, now: float) -> bool:
        return now - self.when < KEPT_DAYS * DAY


def _database(stream_id: bytes) -> str:
    return f"{_DATABASE}-{stream_id.hex()}"


def _kept(repo: Repository, stream_id: bytes) -> Stream | None:
    raw = repo.store.database(_database(stream_id)).get("parcel")
    return None if raw is None else unpack(msgspec.msgpack.decode(raw, type=Parcel), None, None)


def _drop(transaction: Transaction, stream_id: bytes) -> None:
    transaction.put(_DATABASE, stream_id.hex(), None)
    transaction.writes[_database(stream_id)] = None


def listed(repo: Repository) -> list[Deleted]:
    """The last deleted first. One that was scanned back is left out, if that brought all of it."""

    def missed(stream_id: bytes) -> bool:
        if stream_id not in repo.rows:
            return True
        held, kept = repo.stream(stream_id), _kept(repo, stream_id)
        return not (held and kept and all(map(held.holds, kept.heads)))

    found = (each for each in repo.get_all(_DATABASE, Deleted).values() if missed(each.id))
    return sorted(found, key=lambda each: -each.when)


async def delete(repo: Repository, stream_id: bytes) -> None:
    async with repo.transaction() as transaction:
        history, now = transaction.history(stream_id), int(repo.now())
        stream = history.stream
        name = kind_named(stream.kind).summarise(history).name
        if earlier := _kept(repo, stream_id):
            stream = stream.merged(earlier)
        transaction.put(_database(stream_id), "parcel", pack(stream))
        transaction.put(
            _DATABASE, stream_id.hex(), Deleted(stream_id, stream.kind, name, now, now // DAY)
        )
        transaction.remove(stream_id)


async def bring_back(repo: Repository, stream_id: bytes) -> None:
    """It merges with any copy that has been scanned since."""
    async with repo.transaction() as transaction:
        if (stream := _kept(repo, stream_id)) is None:
            raise Refusal("That is gone from this device. Scan it, or restore a backup.")
        transaction.merge(stream)
        fights.catch_up(repo, transaction, [stream_id])
        _drop(transaction, stream_id)


def _discard(repo: Repository, transaction: Transaction, stream_id: bytes) -> None:
    """A character's notes wait for it, and go only when it has gone for good."""
    _drop(transaction, stream_id)
    if stream_id not in repo.rows:
        transaction.writes[notes_database(stream_id)] = None


async def discard(repo: Repository, stream_id: bytes) -> None:
    async with repo.transaction() as transaction:
        _discard(repo, transaction, stream_id)


async def expire(repo: Repository) -> None:
    """Count today, and discard what is past its time both by that count and by the clock."""
    now = repo.now()
    today = int(now) // DAY
    async with repo.transaction() as transaction:
        for each in repo.get_all(_DATABASE, Deleted).values():
            if each.last_day == today:
                continue
            if each.days_seen >= KEPT_DAYS and not each.recent(now):
                _discard(repo, transaction, each.id)
            else:
                older = replace(each, last_day=today, days_seen=each.days_seen + 1)
                transaction.put(_DATABASE, each.id.hex(), older)
