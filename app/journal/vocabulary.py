"""The facts that the journal itself understands, and the reading of facts from bytes."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

import msgspec
from msgspec import Raw

from app.journal.documents import Signed
from app.journal.feed import FORMAT, UNREADABLE, Entry, Head
from app.journal.parcel import Key
from app.journal.stream import Body
from rules.core.fact import Fact, Name


class JournalFact(Fact, frozen=True):
    pass


class Undone(JournalFact, frozen=True, tag="undo"):
    action: bytes


class Settled(JournalFact, frozen=True, tag="settle"):
    """A person looked at this flag and lets things stand."""

    flag: bytes


class Linked(JournalFact, frozen=True, tag="link"):
    """The same action is in these streams too."""

    streams: tuple[bytes, ...]


class Witnessed(JournalFact, frozen=True, tag="witness"):
    """At an event only staff can undo this action: another device took part, or it is a death."""


class Granted(JournalFact, frozen=True, tag="grant"):
    grant: Signed


class Trusted(JournalFact, frozen=True, tag="trust"):
    """In an event: what the staff of this organiser's event awarded or approved is good here."""

    organiser: Key
    name: Name


class TrustFact(JournalFact, frozen=True):
    """Says who may write. Others rely on it from then on, so undo passes it by."""


class OwnerAdded(TrustFact, frozen=True, tag="owner"):
    key: bytes


class Accepted(TrustFact, frozen=True, tag="accept"):
    heads: tuple[Head, ...]


class Joined(TrustFact, frozen=True, tag="join"):
    organiser: bytes
    name: Name


class Left(TrustFact, frozen=True, tag="leave"):
    organiser: bytes


class Certified(TrustFact, frozen=True, tag="certify"):
    certificate: Signed


class Revoked(TrustFact, frozen=True, tag="revoke"):
    revocation: Signed


class Carded(TrustFact, frozen=True, tag="card"):
    checkpoint: Signed


class Erased(TrustFact, frozen=True, tag="erase"):
    bodies: tuple[bytes, ...]


_OWN = (Undone, Settled, Linked, Witnessed, Granted, Trusted, *TrustFact.__subclasses__())


class Vocabulary:
    """The facts of one kind of stream."""

    def __init__(self, *facts: type[Fact]) -> None:
        self._decoder = msgspec.msgpack.Decoder(reduce(or_, (*_OWN, *facts)))

    def read(self, raws: Iterable[Raw]) -> tuple[Fact, ...] | None:
        """All of them, or None: half an action would be worse than none."""
        try:
            return tuple(self._decoder.decode(raw) for raw in raws)
        except UNREADABLE:
            return None

    def of_entry(self, entry: Entry) -> tuple[Fact, ...] | None:
        if entry.facts is None and entry.record.version == FORMAT:
            entry.facts = self.read(entry.record.facts)
        return entry.facts

    def of_body(self, body: bytes) -> tuple[Fact, ...] | None:
        try:
            return self.read(msgspec.msgpack.decode(body, type=Body).facts)
        except UNREADABLE:
            return None
