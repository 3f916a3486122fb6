"""A stream as it travels: whole, or only what the other device lacks."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from app.journal.crypto import Crypto
from app.journal.feed import Feed, Head
from app.journal.stream import Stream, body_id, stream_id

# Of one stream, when it arrives. What a device already holds opens whatever its size.
MAX_FEEDS = 1000
MAX_ENTRIES = 100_000

Key = Annotated[bytes, Meta(min_length=32, max_length=32)]
Heads = Annotated[tuple[Head, ...], Meta(max_length=MAX_FEEDS)]


class BadSignature(Exception):
    """Entries that their key did not sign."""


class MissingBase(Exception):
    """A reply that builds on entries which this device lacks."""


class TooLarge(Exception):
    """A parcel that would take its stream past the limits."""


class Segment(Struct, frozen=True, array_like=True):
    """The end of a feed."""

    key: Key | None  # None is the stream's founding key
    installation: Annotated[bytes, Meta(max_length=16)]
    entries: Annotated[tuple[bytes, ...], Meta(min_length=1)]
    signature: bytes
    base: Head | None = None  # None: these are all its entries

    @property
    def length(self) -> int:
        """Of the whole feed."""
        return len(self.entries) + (self.base.length if self.base else 0)


class Parcel(Struct, frozen=True, array_like=True):
    kind: Annotated[str, Meta(max_length=32)]
    founder: Key
    segments: tuple[Segment, ...]
    bodies: tuple[bytes, ...] = ()
    omitted: Heads = ()  # feeds that the sender holds and left out whole

    @property
    def id(self) -> bytes:
        return stream_id(self.kind, self.founder)

    @property
    def bases(self) -> list[Head]:
        return [*self.omitted, *(segment.base for segment in self.segments if segment.base)]


def pack(stream: Stream, theirs: Sequence[Head] = ()) -> Parcel:
    """Everything that a device holding `theirs` lacks."""
    segments, omitted, bodies = [], [], []
    for feed in stream.feeds:
        versions = [head for head in theirs if head.tag == feed.tag]
        start = max((head.length for head in versions if feed.holds(head)), default=0)
        rewritten = sum(other.root == feed.root for other in stream.feeds) > 1
        ahead = not rewritten and any(head.length > len(feed.entries) for head in versions)
        if ahead or start == len(feed.entries):
            omitted.append(feed.head)
            continue
        entries = feed.entries[start:]
        bodies += [stream.bodies.get(entry.record.private) for entry in entries]
        segments.append(
            Segment(
                key=None if feed.key == stream.founder else feed.key,
                installation=feed.installation,
                entries=tuple(entry.raw for entry in entries),
                signature=feed.signature,
                base=feed.entries[start - 1].head if start else None,
            )
        )
    attached = tuple(dict.fromkeys(filter(None, bodies)))
    return Parcel(stream.kind, stream.founder, tuple(segments), attached, tuple(omitted))


def check_size(lengths: Sequence[int]) -> None:
    """Of a stream whose feeds have these lengths."""
    if len(lengths) > MAX_FEEDS or sum(lengths) > MAX_ENTRIES:
        raise TooLarge


def unpack(parcel: Parcel, held: Stream | None, crypto: Crypto | None) -> Stream:
    """The parcel's feeds, made whole from `held`. Only our own storage may skip `crypto`."""
    stream = Stream(parcel.kind, parcel.founder)
    held = held or stream
    if not all(held.holds(head) for head in parcel.bases):
        raise MissingBase
    feeds = []
    for segment in parcel.segments:
        feed = Feed.empty(stream.id, segment.key or parcel.founder, segment.installation)
        if base := segment.base:
            start = next(each for each in held.feeds if each.holds(base))
            if start.root != feed.root:
                raise BadSignature
            feed = start.cut(base.length)
        feed = feed.extended(segment.entries, segment.signature)
        if crypto and not crypto.verify(feed.key, feed.signed_message, feed.signature):
            raise BadSignature
        feeds.append(feed)
    bodies = {body_id(body): body for body in parcel.bodies}
    if bodies and not bodies.keys() <= {e.record.private for f in feeds for e in f.entries}:
        raise BadSignature
    return stream.with_feeds(feeds, bodies)


def held_heads(held: Stream | None, refused: Parcel | None = None) -> tuple[Head, ...]:
    """What to tell a sender we hold. A feed whose two versions differ is asked for whole."""
    if held is None:
        return ()
    lacking = [head for head in refused.bases if not held.holds(head)] if refused else []
    return tuple(
        ours
        for ours in held.heads
        if not any(head.tag == ours.tag and head.length <= ours.length for head in lacking)
    )
