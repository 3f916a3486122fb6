"""A stream is a set of feeds. Merging is a union, so order and repetition never matter."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from operator import attrgetter

import msgspec
from msgspec import Raw, Struct

from app.journal.crypto import Crypto
from app.journal.feed import FORMAT, MAX_CLOCK, SHORT, Entry, Feed, Head, Record, digest
from rules.core.fact import Fact

SALT_SIZE = 16
_BRIEF_TIPS = 3


@lru_cache(maxsize=256)
def stream_id(kind: str, founder: bytes) -> bytes:
    """An id names its founding key, so nobody else can claim to own the stream."""
    return digest("tabard.stream", founder, kind.encode())


def body_id(body: bytes) -> bytes:
    return digest("tabard.body", body)


def encoded(facts: Iterable[Fact]) -> tuple[Raw, ...]:
    return tuple(Raw(msgspec.msgpack.encode(fact)) for fact in facts)


class Body(Struct, frozen=True, array_like=True):
    """Personal details. Salted, so that the digest left after an erasure gives nothing away."""

    salt: bytes
    facts: tuple[Raw, ...]


@dataclass(frozen=True)
class Draft:
    """An entry that is yet to be written."""

    facts: Sequence[Fact]
    time: int = 0
    action: bytes = b""
    body: Body | None = None
    # History that the writer knows of from a card or a glance, without holding it.
    after: tuple[bytes, ...] = ()  # the short ids of its newest entries
    after_clock: int = 0
    brief: bool = False  # it must fit one picture, so it names only a few of the tips


@dataclass(frozen=True)
class Stream:
    kind: str
    founder: bytes
    feeds: tuple[Feed, ...] = ()  # two share a root only if that feed was rewritten
    bodies: Mapping[bytes, bytes] = field(default_factory=dict)

    @cached_property
    def id(self) -> bytes:
        return stream_id(self.kind, self.founder)

    @cached_property
    def entries(self) -> list[Entry]:
        """In the one order that every device agrees on."""
        if len(self.feeds) == 1:
            return list(self.feeds[0].entries)
        unique = {entry.id: entry for feed in self.feeds for entry in feed.entries}
        return sorted(unique.values(), key=attrgetter("clock", "id"))

    @cached_property
    def _seen(self) -> frozenset[bytes]:
        return frozenset(short for entry in self.entries for short in entry.record.seen)

    @property
    def heads(self) -> tuple[Head, ...]:
        return tuple(feed.head for feed in self.feeds)

    @property
    def shared(self) -> "Stream":
        """Without the feeds that are set aside."""
        feeds = tuple(feed for feed in self.feeds if not feed.aside)
        return self if len(feeds) == len(self.feeds) else replace(self, feeds=feeds)

    @property
    def tips(self) -> list[Entry]:
        """The entries that no other follows, the newest first."""
        lasts = (feed.entries[-1] for feed in self.feeds if not feed.aside)
        unseen = (entry for entry in lasts if entry.id[:SHORT] not in self._seen)
        return sorted(unseen, key=attrgetter("clock", "id"), reverse=True)

    def past(self, newest: Iterable[bytes]) -> set[bytes]:
        """These short ids, and those of all that the writers of these entries had seen."""
        known = set(newest)
        for entry in reversed(self.entries):
            if entry.id[:SHORT] in known:
                known.update((entry.previous[:SHORT], *entry.record.seen))
        return known

    def heads_up_to(self, newest: Iterable[bytes]) -> tuple[Head, ...]:
        """Of the part that is in the past of these entries."""
        past = self.past(newest)
        lasts = (
            next((entry for entry in reversed(feed.entries) if entry.id[:SHORT] in past), None)
            for feed in self.shared.feeds
        )
        return tuple(entry.head for entry in lasts if entry)

    @property
    def has_gaps(self) -> bool:
        """Whether an entry follows one that is not here."""
        return not self._seen <= {entry.id[:SHORT] for entry in self.entries}

    @property
    def founded(self) -> bool:
        """False for a copy that began from a printed card or a glance."""
        return any(feed.key == self.founder for feed in self.feeds)

    def holds(self, head: Head) -> bool:
        return any(feed.holds(head) for feed in self.feeds)

    def merged(self, other: "Stream") -> "Stream":
        return self.with_feeds(other.feeds, other.bodies)

    def with_feeds(self, feeds: Iterable[Feed], bodies: Mapping[bytes, bytes]) -> "Stream":
        kept: dict[bytes, list[Feed]] = {}
        for feed in sorted((*self.feeds, *feeds), key=lambda f: (-len(f.entries), f.head.id)):
            versions = kept.setdefault(feed.root, [])
            if not any(longer.holds(feed.head) for longer in versions):
                versions.append(feed)
        ordered = tuple(feed for root in sorted(kept) for feed in kept[root])
        bodies = {**self.bodies, **bodies} if bodies else self.bodies
        return replace(self, feeds=ordered, bodies=bodies)

    def without_bodies(self, ids: Collection[bytes]) -> "Stream":
        if self.bodies.keys().isdisjoint(ids):
            return self
        return replace(self, bodies={id: b for id, b in self.bodies.items() if id not in ids})

    def written(
        self, draft: Draft, seed: bytes, installation: bytes, crypto: Crypto
    ) -> tuple["Stream", Entry]:
        """Append to the feed of this key and installation."""
        return self.written_many([draft], seed, installation, crypto)

    def written_many(
        self, drafts: Sequence[Draft], seed: bytes, installation: bytes, crypto: Crypto
    ) -> tuple["Stream", Entry]:
        """Append several entries under one signature, and give the last."""
        feed = Feed.empty(self.id, crypto.public_key(seed), installation)
        feed = next((held for held in self.feeds if held.root == feed.root), feed)
        known = {entry.id[:SHORT] for entry in feed.entries[-1:]}
        tips = [] if feed.aside else [entry.id[:SHORT] for entry in self.tips]
        if any(draft.after for draft in drafts):
            known.update(short for entry in feed.entries for short in entry.record.seen)
        clock = self.entries[-1].clock if self.entries else 0
        raws, bodies = [], {}
        for draft in drafts:
            heads = dict.fromkeys((*(tips[:_BRIEF_TIPS] if draft.brief else tips), *draft.after))
            clock = min(max(clock, draft.after_clock) + 1, MAX_CLOCK)
            body = msgspec.msgpack.encode(draft.body) if draft.body else b""
            record = Record(
                version=FORMAT,
                clock=clock,
                time=draft.time,
                facts=encoded(draft.facts),
                seen=tuple(short for short in heads if short not in known),
                action=draft.action,
                private=body and body_id(body),
            )
            known.update(heads)
            raws.append(msgspec.msgpack.encode(record))
            if body:
                bodies[record.private] = body
        feed = feed.extended(raws)
        feed = replace(feed, signature=crypto.sign(seed, feed.signed_message))
        stream = self.with_feeds([feed], bodies)
        stream._follow(self, feed.entries[-len(drafts) :])
        return stream, feed.entries[-1]

    def _follow(self, earlier: "Stream", added: Sequence[Entry]) -> None:
        """Take over what `earlier` has worked out, so that a write does not sort it all again."""
        if all(last.clock < added[0].clock for last in earlier.entries[-1:]):
            seen = [short for entry in added for short in entry.record.seen]
            vars(self)["entries"] = [*earlier.entries, *added]
            vars(self)["_seen"] = earlier._seen.union(seen) if seen else earlier._seen
