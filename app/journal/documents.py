"""Signed documents that stand on their own, wherever they are carried."""

from functools import lru_cache
from typing import TypeVar

import msgspec
from msgspec import Raw, Struct

from app.journal.crypto import Crypto
from app.journal.feed import UNREADABLE, Head, digest
from app.journal.stream import stream_id
from rules.core.fact import Name

EVENT = "event"  # the kind of an event's public stream
STAFF = "staff"  # and of its staff-only one; the organiser's key founds both
PARTY_MARK = 6  # bytes of a stream's id


def event_id(organiser: bytes) -> bytes:
    return stream_id(EVENT, organiser)


class Document(Struct, frozen=True, array_like=True):
    """Tagged, so that a signature on one kind of document is worthless on another."""


class Certificate(Document, frozen=True, tag="certificate"):
    """Signed by an organiser: this key is staff of their event."""

    key: bytes
    name: Name  # of the role, such as "Desk 1". It can never be erased.


class Revocation(Document, frozen=True, tag="revocation"):
    """Signed by an organiser: of all that this key signed, only these stand."""

    key: bytes
    heads: tuple[Head, ...]
    grants: tuple[bytes, ...]  # their marks


class Grant(Document, frozen=True, tag="grant"):
    """Signed by staff, for a character's own feed to embed. It counts once for its id."""

    event: bytes
    id: bytes
    audience: bytes  # a stream's id; empty for anyone, or for a party
    facts: tuple[Raw, ...]
    party: bytes = b""  # the start of each of their ids

    def admits(self, stream: bytes) -> bool:
        marks = (self.party[at : at + PARTY_MARK] for at in range(0, len(self.party), PARTY_MARK))
        return stream[:PARTY_MARK] in marks if self.party else self.audience in (b"", stream)

    @property
    def addressed(self) -> bool:
        return bool(self.audience or self.party)


class Checkpoint(Document, frozen=True, tag="checkpoint"):
    """Signed by staff: facts that stand in for a stream's history up to these heads."""

    stream: bytes
    heads: tuple[Head, ...]
    clock: int
    facts: tuple[Raw, ...]
    due: int | None = None  # if it was signed before check-in, the points that check-in adds


class Signed(Struct, frozen=True, array_like=True):
    key: bytes
    document: bytes
    signature: bytes

    @property
    def mark(self) -> bytes:
        """Names these very words. An id would not: a thief could sign new ones under it."""
        return digest("tabard.paper", self.document)


D = TypeVar("D", bound=Document)
_PURPOSE = b"tabard.paper"


def sign(document: Document, seed: bytes, crypto: Crypto) -> Signed:
    raw = msgspec.msgpack.encode(document)
    return Signed(crypto.public_key(seed), raw, crypto.sign(seed, _PURPOSE + raw))


def is_genuine(signed: Signed, crypto: Crypto) -> bool:
    return crypto.verify(signed.key, _PURPOSE + signed.document, signed.signature)


def verified(signed: Signed, shape: type[D], crypto: Crypto) -> D | None:
    """The document, if it is of this kind and `signed.key` really signed it."""
    document = _verified(signed, shape, crypto)
    return document if isinstance(document, shape) else None


@lru_cache(maxsize=2048)
def _verified(signed: Signed, shape: type[Document], crypto: Crypto) -> Document | None:
    if not is_genuine(signed, crypto):
        return None
    try:
        return msgspec.msgpack.decode(signed.document, type=shape)
    except UNREADABLE:
        return None
