"""Entries, and the numbered, hash-chained, signed feeds that hold them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from rules.core.fact import Fact

FORMAT = 1
MAX_CLOCK = 2**48
SHORT = 8  # bytes in an action's id, a feed's tag, and a reference to an entry that was seen
ASIDE = b"glance"  # begins the installation of a feed that holds only the glances that it scanned

Time = Annotated[int, Meta(ge=0, le=2**37)]  # by a phone's own clock: display only


def digest(label: str, *parts: bytes) -> bytes:
    """16 bytes of BLAKE2b. The label keeps one use of the hash from passing for another."""
    return blake2b(b"".join(parts), digest_size=16, person=label.encode()).digest()


class Record(Struct, frozen=True, array_like=True):
    """The bytes of an entry. Every version will start with `version` and `clock`."""

    version: int
    clock: Annotated[int, Meta(ge=0, le=MAX_CLOCK)]
    time: Time = 0
    facts: tuple[Raw, ...] = ()
    seen: tuple[bytes, ...] = ()  # newest entries of other feeds that this one follows
    action: bytes = b""  # set when other entries record the same action
    private: bytes = b""  # digest of a detachable body


class _Start(Struct, array_like=True):
    version: int
    clock: Annotated[int, Meta(ge=0, le=MAX_CLOCK)]


_RECORD = msgspec.msgpack.Decoder(Record)
UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


def _record(raw: bytes) -> Record:
    try:
        record = _RECORD.decode(raw)
        if record.version == FORMAT:
            return record
    except UNREADABLE:
        pass
    try:
        return Record(0, msgspec.msgpack.decode(raw, type=_Start).clock)
    except UNREADABLE:
        return Record(0, 0)


class Head(Struct, frozen=True, array_like=True):
    """A feed up to some position."""

    tag: bytes
    length: Annotated[int, Meta(ge=1, le=MAX_CLOCK)]
    id: bytes


@dataclass(slots=True, eq=False)
class Entry:
    id: bytes  # chains in every earlier entry of the feed
    previous: bytes
    key: bytes
    tag: bytes
    position: int  # from 1
    clock: int
    raw: bytes
    record: Record  # of version 0 if this app cannot read it
    facts: tuple[Fact, ...] | None = field(default=None, repr=False)  # decoded on first use

    @property
    def head(self) -> Head:
        return Head(self.tag, self.position, self.id)


@dataclass(frozen=True, slots=True)
class Feed:
    """What one installation wrote in one stream with one key."""

    key: bytes
    installation: bytes
    root: bytes  # where the chain starts, which ties it to its stream and its name
    entries: tuple[Entry, ...] = ()
    signature: bytes = b""

    @classmethod
    def empty(cls, stream_id: bytes, key: bytes, installation: bytes) -> "Feed":
        return cls(key, installation, digest("tabard.feed", stream_id, key, installation))

    @property
    def tag(self) -> bytes:
        return self.root[:SHORT]

    @property
    def head(self) -> Head:
        return self.entries[-1].head

    @property
    def aside(self) -> bool:
        """Such a feed is not sent to owners, and no other feed builds on it."""
        return self.installation.startswith(ASIDE)

    @property
    def signed_message(self) -> bytes:
        return b"tabard.feed" + self.entries[-1].id

    def holds(self, head: Head) -> bool:
        return head.length <= len(self.entries) and self.entries[head.length - 1].id == head.id

    def cut(self, length: int) -> "Feed":
        return replace(self, entries=self.entries[:length], signature=b"")

    def extended(self, raws: Iterable[bytes], signature: bytes = b"") -> "Feed":
        entries, tag = list(self.entries), self.tag
        previous, clock = (entries[-1].id, entries[-1].clock) if entries else (self.root, 0)
        for raw in raws:
            record = _record(raw)
            # Whatever clock an entry claims, it follows the one before it.
            clock = max(clock + 1, record.clock)
            id = digest("tabard.entry", previous, raw)
            entries.append(Entry(id, previous, self.key, tag, len(entries) + 1, clock, raw, record))
            previous = id
        return replace(self, entries=tuple(entries), signature=signature)
