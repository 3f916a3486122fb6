"""A glance: an owner's signed word for the present state, and for the history behind it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Annotated, Protocol

from msgspec import Meta, Struct

from app.journal.documents import Document
from app.journal.feed import MAX_CLOCK, SHORT, Entry, Head, Time
from app.journal.parcel import Key
from app.journal.stream import Stream

# How many bytes of each kind of id a glance keeps.
FEED_MARK = 3
ACTION_MARK = 2
EVENT_MARK = 4
_MOST_TIPS = 3

_Clock = Annotated[int, Meta(ge=0, le=MAX_CLOCK)]
_Marks = Annotated[bytes, Meta(max_length=256)]


class Recorded(Protocol):
    """An action, as far as a glance is concerned."""

    id: bytes
    entry: Entry


def split(joined: bytes, size: int) -> list[bytes]:
    return [joined[at : at + size] for at in range(0, len(joined), size)]


class Reach(Struct, frozen=True, array_like=True, dict=True):
    """Which entries a copy holds, in a few bytes however long it is.

    Each list has only the newest. What is older than its horizon is taken to be held.
    """

    tips: Annotated[bytes, Meta(min_length=SHORT, max_length=SHORT * _MOST_TIPS)]
    feeds: _Marks  # the first feed and the first tip are those of the owners' newest entry
    lengths: Annotated[tuple[_Clock, ...], Meta(min_length=1)]
    feed_horizon: _Clock
    actions: _Marks  # those that another device may have recorded too
    action_horizon: _Clock

    @cached_property
    def listed(self) -> dict[bytes, int]:
        return dict(zip(split(self.feeds, FEED_MARK), self.lengths, strict=False))

    @cached_property
    def _shared(self) -> set[bytes]:
        return set(split(self.actions, ACTION_MARK))

    @property
    def newest(self) -> tuple[bytes, ...]:
        return tuple(split(self.tips, SHORT))

    def covers(self, entry: Entry) -> bool:
        length = self.listed.get(entry.tag[:FEED_MARK])
        return entry.clock <= self.feed_horizon if length is None else entry.position <= length

    def includes(self, action: Recorded) -> bool:
        """By this entry, or by another device's record of the same action."""
        if self.covers(action.entry):
            return True
        old = action.entry.clock <= self.action_horizon
        return _is_shared(action) and (old or self.lists(action.id))

    def lists(self, action_id: bytes) -> bool:
        return action_id[:ACTION_MARK] in self._shared

    def follows(self, earlier: "Reach") -> bool:
        """Whether this copy has all that the owners had written in that one."""
        length = self.listed.get(earlier.feeds[:FEED_MARK])
        return self.feed_horizon > 0 if length is None else length >= earlier.lengths[0]

    def heads_in(self, stream: Stream) -> tuple[Head, ...]:
        """The part of `stream` that the copy holds."""
        lasts = (next(filter(self.covers, reversed(f.entries)), None) for f in stream.shared.feeds)
        return tuple(entry.head for entry in lasts if entry)

    def reached_by(self, heads: Iterable[Head]) -> bool:
        held = lengths_of(heads)
        return all(held.get(mark, 0) >= length for mark, length in self.listed.items())


def lengths_of(heads: Iterable[Head]) -> dict[bytes, int]:
    lengths: dict[bytes, int] = {}
    for head in heads:
        mark = head.tag[:FEED_MARK]
        lengths[mark] = max(head.length, lengths.get(mark, 0))
    return lengths


def _is_shared(action: Recorded) -> bool:
    return action.id != action.entry.id[:SHORT]


def reach_of(
    stream: Stream, own: Entry, actions: Sequence[Recorded], carded: Sequence[Head], most: int
) -> Reach:
    """Lists at `most` so many feeds and so many actions, from `own`, the owners' newest entry.

    `carded` is history that a printed card stands in for.
    """
    lasts = sorted((feed.entries[-1] for feed in stream.feeds), key=lambda entry: -entry.clock)
    lengths = lengths_of((own.head, *carded, *(entry.head for entry in lasts)))
    listed = list(lengths)[: most + len(carded)]
    unlisted = (entry.clock for entry in lasts if entry.tag[:FEED_MARK] not in listed)
    tips = dict.fromkeys(entry.id[:SHORT] for entry in (own, *stream.tips))
    shared = list(filter(_is_shared, reversed(actions)))
    return Reach(
        b"".join(list(tips)[:_MOST_TIPS]),
        b"".join(listed),
        tuple(lengths[mark] for mark in listed),
        max(unlisted, default=0),
        b"".join(action.id[:ACTION_MARK] for action in shared[:most]),
        max((action.entry.clock for action in shared[most:]), default=0),
    )


class PackedSheet(Struct, frozen=True, array_like=True):
    """Only its game can read it."""

    numbers: bytes
    names: bytes
    effects_and_coin: bytes = b""


class Glance(Document, frozen=True, tag="glance"):
    founder: Key | None  # None is the key that signed it
    game: str  # empty for the first
    edition: int
    event: Annotated[bytes, Meta(min_length=EVENT_MARK, max_length=EVENT_MARK)]
    clock: _Clock
    changed: Time
    reach: Reach
    sheet: PackedSheet
    abridged: bool  # names on it were shortened to fit
    # What the phone itself makes of its history.
    unverified: int
    flags: int
    monster: Annotated[str, Meta(max_length=16)] = ""  # its id in the bestiary, if it is one
    heard: _Marks = b""  # of its event's page, announcements and handouts
