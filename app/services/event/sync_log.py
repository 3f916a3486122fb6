"""A vector clock over everything that staff sync, so that a few bytes say what a device holds.

When it syncs, a device stamps the entries that are new to it with its next revision. Stamps travel
with their entries. A device whose clock has reached a stamp holds that entry, and so all before it
in its feed. The log is only a shortcut: a digest says whether two devices really hold the same.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from app.journal.feed import SHORT, digest
from app.journal.parcel import Parcel, pack
from app.journal.stream import Stream
from app.services.event import synced_streams
from app.services.event.staff import Staff
from app.services.index import fingerprint_of
from app.services.transaction import Transaction

DEVICE_SIZE = 3
_ENTRY_SIZE = 6
_STREAM_SIZE = 4

Revision = Annotated[int, Meta(ge=0, lt=2**32)]
Clock = Mapping[bytes, int]  # by device, the revision up to which all that it stamped is held


class Stamp(Struct, frozen=True, array_like=True):
    device: bytes
    revision: Revision
    entry: bytes  # the start of its id

    def reached_by(self, clock: Clock) -> bool:
        return self.revision <= clock.get(self.device, 0)


Stamps = dict[bytes, list[Stamp]]  # by the start of their stream's id


class _Logged(Struct, array_like=True):
    fingerprint: bytes = b""
    entries: int = 0
    stamps: list[Stamp] = field(default_factory=list)


class SyncLog(Struct, array_like=True):
    device: bytes  # not the staff key, which two of the organiser's devices can share
    clock: dict[bytes, int]
    streams: dict[bytes, _Logged] = field(default_factory=dict)  # in the order that they are sent
    passed_on: int = 0  # this device's revision when it last met another

    @property
    def digest(self) -> bytes:
        fingerprints = sorted(each.fingerprint for each in self.streams.values())
        return digest("tabard.holds", *fingerprints)[:SHORT]

    @property
    def entries(self) -> int:
        return sum(each.entries for each in self.streams.values())

    @property
    def revision(self) -> int:
        return self.clock[self.device]

    def has_reached(self, clock: Clock) -> bool:
        return all(revision <= self.clock.get(device, 0) for device, revision in clock.items())

    def stamps_past(self, clock: Clock, ids: Iterable[bytes]) -> Stamps:
        found: Stamps = {}
        for id in ids:
            if past := [each for each in self.streams[id].stamps if not each.reached_by(clock)]:
                found.setdefault(id[:_STREAM_SIZE], []).extend(past)
        return found

    def news_for(self, staff: Staff, clock: Clock) -> Iterator[Parcel]:
        """What a device with this clock is not known to hold. Few streams need to be opened."""
        for id, logged in self.streams.items():
            if all(each.reached_by(clock) for each in logged.stamps):
                continue
            if stream := staff.repo.stream(id):
                held = {each.entry for each in logged.stamps if each.reached_by(clock)}
                theirs = [entry.head for entry in stream.entries if entry.id[:_ENTRY_SIZE] in held]
                if (parcel := pack(stream, theirs)).segments:
                    yield replace(parcel, omitted=())

    def learn(self, arrived: list[Stream], stamps: Stamps, clock: Clock) -> None:
        """`clock` is another device's, if this one now holds all that the other did."""
        for stream in arrived:
            self.streams.setdefault(stream.id, _Logged())
        for id, logged in self.streams.items():
            if more := stamps.get(id[:_STREAM_SIZE]):
                logged.stamps = list(dict.fromkeys((*logged.stamps, *more)))
        for device, revision in clock.items():
            if revision > self.clock.get(device, 0):
                self.clock[device] = revision
        self.stamp(arrived)

    def stamp(self, changed: Iterable[Stream]) -> None:
        """Stamp the newest entry of each feed, unless the clock accounts for it already."""
        revision = self.revision + 1
        for stream in changed:
            logged = self.streams[stream.id]
            logged.fingerprint = fingerprint_of(stream)
            logged.entries = sum(len(feed.entries) for feed in stream.feeds)
            known = {each.entry for each in logged.stamps if each.reached_by(self.clock)}
            for head in stream.heads:
                if (entry := head.id[:_ENTRY_SIZE]) not in known:
                    logged.stamps.append(Stamp(self.device, revision, entry))
                    self.clock[self.device] = revision


def database(event_id: bytes) -> str:
    return f"staff-log-{event_id.hex()}"


def _stored(staff: Staff) -> SyncLog | None:
    return staff.repo.get(database(staff.event_id), "log", SyncLog)


def device_of(staff: Staff) -> bytes | None:
    log = _stored(staff)
    return log.device if log else None


def current(staff: Staff) -> SyncLog:
    """The log, with every change stamped. No other device may hear of it until it is saved."""
    repo, log = staff.repo, _stored(staff)
    if log is None:
        device = repo.random.randbytes(DEVICE_SIZE)
        log = SyncLog(device, {device: 0})
    before, log.streams, changed = log.streams, {}, []
    for id in synced_streams.ids(staff):
        logged, row = before.get(id) or _Logged(), repo.rows.get(id)
        if row and row.fingerprint and row.fingerprint == logged.fingerprint:
            log.streams[id] = logged
        elif stream := repo.stream(id):
            log.streams[id] = logged
            changed.append(stream)
    log.stamp(changed)
    return log


def save(staff: Staff, transaction: Transaction, log: SyncLog) -> None:
    if log != _stored(staff):
        transaction.put(database(staff.event_id), "log", log)


def drop(staff: Staff, transaction: Transaction) -> None:
    transaction.put(database(staff.event_id), "log", None)


async def saved(staff: Staff, *, passing_on: bool = False) -> SyncLog:
    async with staff.repo.transaction() as transaction:
        log = current(staff)
        if passing_on:
            log.passed_on = log.revision
        save(staff, transaction, log)
    return log
