"""The index: a summary of every stream, in sixteen parts so that a save rewrites little."""

from collections.abc import Iterable, Mapping

import msgspec
from msgspec import Raw, Struct

from app import release
from app.journal.documents import EVENT
from app.journal.feed import SHORT, digest
from app.journal.history import History
from app.journal.stream import Stream
from app.journal.vocabulary import Revoked, Trusted, Undone
from app.services.stream_kinds import kind_named
from app.store.store import Store

_PARTS = "0123456789abcdef"


class _Lasting(Struct, frozen=True, array_like=True):
    """How a row starts in every release. The time cannot be rebuilt from the stream."""

    kind: str
    touched: int  # when this device last changed it, or received a change


class Row(_Lasting, frozen=True, array_like=True):
    owners: tuple[bytes, ...] = ()
    summary: Raw = Raw()  # empty if the stream could not be folded
    release: bytes = b""  # the fingerprint of the code that made it
    # A revocation, or a change in which events are trusted, alters streams that did not themselves
    # change. An event's row counts those in it, and any other row counts those on the device when
    # it was made.
    revocations: int = 0
    fingerprint: bytes = b""  # of its heads, so that a staff sync need not open every stream


def part_for(stream_id: bytes) -> str:
    return f"index-{stream_id.hex()[0]}"


def read_rows(store: Store, stream_ids: Iterable[bytes]) -> dict[bytes, Row]:
    """The rows that the index has for these streams, stale or not."""
    stored: dict[str, bytes] = {}
    for part in _PARTS:
        stored |= store.database(f"index-{part}").all()
    decoder = msgspec.msgpack.Decoder(Row)

    def decode(raw: bytes) -> Row:
        try:
            return decoder.decode(raw)
        except msgspec.ValidationError:  # another release's shape
            lasting = msgspec.msgpack.decode(raw, type=_Lasting)
            return Row(lasting.kind, lasting.touched)

    return {id: decode(raw) for id in stream_ids if (raw := stored.get(id.hex()))}


def revocations_in(rows: Mapping[bytes, Row]) -> int:
    return sum(row.revocations for row in rows.values() if row.kind == EVENT)


def stale(rows: Mapping[bytes, Row]) -> list[bytes]:
    ours, revocations = release.fingerprint(), revocations_in(rows)
    return [
        id
        for id, row in rows.items()
        if row.release != ours or (row.revocations != revocations and row.kind != EVENT)
    ]


def fingerprint_of(stream: Stream) -> bytes:
    return digest("tabard.heads", *sorted(head.id for head in stream.heads))[:SHORT]


def row_for(history: History, touched: int, revocations: int) -> Row:
    """`revocations` is how many the device held when `history` was read."""
    kind = history.stream.kind
    if kind == EVENT:
        revocations = sum(
            isinstance(f, Revoked | Trusted | Undone) for a in history.actions for f in a.facts
        )
    summary = Raw(msgspec.msgpack.encode(kind_named(kind).summarise(history)))
    owners, heads = tuple(sorted(history.trust.owners)), fingerprint_of(history.stream)
    return Row(kind, touched, owners, summary, release.fingerprint(), revocations, heads)
