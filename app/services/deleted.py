"""Deleted characters and fights, kept for a while so that they can come back."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from app.journal.parcel import Parcel, pack, unpack
from app.journal.stream import Stream
from app.services import fights
from app.services.change import Change
from app.services.core import Core
from app.services.errors import Refusal
from app.services.kinds import kind_named

KEPT_DAYS = 30
DAY = 86400
_SHELF = "deleted"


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
    return f"{_SHELF}-{stream_id.hex()}"


def _kept(core: Core, stream_id: bytes) -> Stream | None:
    raw = core.store.database(_database(stream_id)).get("parcel")
    return None if raw is None else unpack(msgspec.msgpack.decode(raw, type=Parcel), None, None)


def _drop(change: Change, stream_id: bytes) -> None:
    change.put(_SHELF, stream_id.hex(), None)
    change.writes[_database(stream_id)] = None


def listed(core: Core) -> list[Deleted]:
    """The last deleted first. One that was scanned back is left out, if that brought all of it."""

    def missed(stream_id: bytes) -> bool:
        if stream_id not in core.rows:
            return True
        held, kept = core.stream(stream_id), _kept(core, stream_id)
        return not (held and kept and all(map(held.holds, kept.heads)))

    found = (each for each in core.shelf(_SHELF, Deleted).values() if missed(each.id))
    return sorted(found, key=lambda each: -each.when)


async def delete(core: Core, stream_id: bytes) -> None:
    async with core.change() as change:
        history, now = change.history(stream_id), int(core.now())
        stream = history.stream
        name = kind_named(stream.kind).summarise(history).name
        if earlier := _kept(core, stream_id):
            stream = stream.merged(earlier)
        change.put(_database(stream_id), "parcel", pack(stream))
        change.put(_SHELF, stream_id.hex(), Deleted(stream_id, stream.kind, name, now, now // DAY))
        change.remove(stream_id)


async def bring_back(core: Core, stream_id: bytes) -> None:
    """It merges with any copy that has been scanned since."""
    async with core.change() as change:
        if (stream := _kept(core, stream_id)) is None:
            raise Refusal("That is gone from this device. Scan it, or restore a backup.")
        change.merge(stream)
        fights.catch_up(core, change, [stream_id])
        _drop(change, stream_id)


async def discard(core: Core, stream_id: bytes) -> None:
    async with core.change() as change:
        _drop(change, stream_id)


async def expire(core: Core) -> None:
    """Count today, and discard what is past its time both by that count and by the clock."""
    now = core.now()
    today = int(now) // DAY
    async with core.change() as change:
        for each in core.shelf(_SHELF, Deleted).values():
            if each.last_day == today:
                continue
            if each.days_seen >= KEPT_DAYS and not each.recent(now):
                _drop(change, each.id)
            else:
                older = replace(each, last_day=today, days_seen=each.days_seen + 1)
                change.put(_SHELF, each.id.hex(), older)
