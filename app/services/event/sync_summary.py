"""Exactly what a staff device holds of a whole event, feed by feed."""

import struct
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from app.journal.feed import Head, digest
from app.journal.parcel import Parcel, pack
from app.journal.stream import Stream

_MARK = struct.Struct(">4sI2s")  # a feed's name, its length, and a check on its last entry


class SyncSummary(Struct, frozen=True, array_like=True):
    """Ten bytes a feed. The salt is new each time, so a clash of short hashes does not last."""

    salt: bytes
    marks: bytes

    def __post_init__(self) -> None:
        if len(self.marks) % _MARK.size:
            raise ValueError("A mark is cut")

    @classmethod
    def of(cls, streams: Iterable[Stream], salt: bytes) -> "SyncSummary":
        short = cls(salt, b"")._short
        feeds = (feed for stream in streams for feed in stream.feeds)
        marks = (_MARK.pack(short(f.root), len(f.entries), short(f.head.id)) for f in feeds)
        return cls(salt, b"".join(sorted(marks)))

    def _short(self, name: bytes) -> bytes:
        return digest("tabard.mark", self.salt, name)[:4]

    def lacks(self, streams: Iterable[Stream]) -> Iterator[Parcel]:
        marks: dict[bytes, list[tuple[int, bytes]]] = {}
        for name, length, check in _MARK.iter_unpack(self.marks):
            marks.setdefault(name, []).append((length, check))
        for stream in streams:
            theirs = []
            for feed in stream.feeds:
                for length, check in marks.get(self._short(feed.root), ()):
                    if length > len(feed.entries):
                        theirs.append(Head(feed.tag, length, b""))
                    elif length and self._short(feed.entries[length - 1].id).startswith(check):
                        theirs.append(feed.entries[length - 1].head)
            if (parcel := pack(stream, theirs)).segments:
                yield replace(parcel, omitted=())


NOTHING = SyncSummary(b"", b"")
