"""Who may write: owners, the staff of events, and everyone else."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from app.journal.crypto import Crypto
from app.journal.documents import (
    EVENT,
    STAFF,
    Certificate,
    Checkpoint,
    Revocation,
    event_id,
    verified,
)
from app.journal.feed import Entry, Head
from app.journal.glance import Glance
from app.journal.stream import Stream
from app.journal.vocabulary import (
    Accepted,
    Carded,
    Certified,
    Joined,
    OwnerAdded,
    Revoked,
    TrustFact,
)

ORGANISER = "Organiser"


class Standing(IntEnum):
    PENDING = 0  # someone else's: applied, and waiting for an owner to accept it
    ACCEPTED = 1
    OWNER = 2
    STAFF = 3


@dataclass(frozen=True, slots=True)
class StaffRole:
    """A key's place on the staff of an event."""

    event: bytes
    name: str


@dataclass(frozen=True)
class Known:
    """What the device that reads a stream knows from outside it."""

    documents: Sequence[TrustFact] = ()  # the certificates and revocations of the events it holds
    events: frozenset[bytes] = frozenset()  # those events, and the ones that they trust
    holds: Callable[[bytes], bool] = lambda _: False  # whether an owner key is one of its own


class Trust:
    """Worked out from a stream's trust facts, and from what its reader knows.

    Anyone can found an event, so a joining that staff wrote counts everywhere only once an owner
    has accepted it. No owner may ever do so: a walk-in has none, and a phone can die. So it also
    counts on a device that knows the event, and on one that those staff gave the stream to.
    """

    def __init__(
        self,
        stream: Stream,
        facts: Sequence[tuple[Entry, TrustFact]],
        known: Known,
        crypto: Crypto,
    ) -> None:
        self._stream = stream
        self.known_events = known.events
        # With no founding feed there is only a card's word for the joining, until one arrives.
        self._from_card = stream.kind not in (EVENT, STAFF) and not stream.founded
        self.owners = {stream.founder}
        self.events: set[bytes] = set()  # every event that it ever joined
        self._roles: dict[bytes, dict[bytes, StaffRole]] = {}
        self._revocations: dict[tuple[bytes, bytes], list[Revocation]] = {}
        self._accepted: set[bytes] = set()
        self._claims: dict[tuple[bytes, int], StaffRole | None] = {}
        if stream.kind in (EVENT, STAFF):
            self.events.add(event_id(stream.founder))
        for fact in dict.fromkeys((*known.documents, *(fact for _, fact in facts))):
            self._learn(fact, crypto)
        asked = {
            event_id(f.organiser) for e, f in facts if isinstance(f, Joined) and self._asks(e, f)
        }
        self.events |= asked & known.events
        for entry, fact in facts:
            if isinstance(fact, Carded):
                self.events |= self._printers(fact, known.events, crypto)
                self.events |= self._scanners(entry, fact, known.events, crypto)
        waiting = self._obey_all(
            [(e, f) for e, f in facts if isinstance(f, OwnerAdded | Accepted | Joined)]
        )
        # The keys that someone with no standing here tried to make owners.
        self.offered = {fact.key for _, fact in waiting if isinstance(fact, OwnerAdded)}
        given = any(map(known.holds, self.offered))
        if given and not any(map(known.holds, self.owners)):
            self.events |= asked
            self._obey_all(waiting)

    def _asks(self, entry: Entry, joining: Joined) -> bool:
        """Whether the event's own staff wrote this joining."""
        return self.role(entry.key, event_id(joining.organiser)) is not None

    def _printers(self, card: Carded, events: frozenset[bytes], crypto: Crypto) -> set[bytes]:
        """Those of the events whose staff printed this card. It is their word for a joining."""
        document = verified(card.checkpoint, Checkpoint, crypto)
        if document is None or document.stream != self._stream.id:
            return set()
        return {event for event in events if self.role(card.checkpoint.key, event)}

    def _scanners(
        self, entry: Entry, kept: Carded, events: frozenset[bytes], crypto: Crypto
    ) -> set[bytes]:
        """The event that a glance names, if its staff kept it. That is a joining too."""
        glance = verified(kept.checkpoint, Glance, crypto)
        named = (event for event in events if glance and event.startswith(glance.event))
        return {event for event in named if self.role(entry.key, event)}

    def _obey_all(self, waiting: list[tuple[Entry, TrustFact]]) -> list[tuple[Entry, TrustFact]]:
        """Give back those that nobody had the authority for."""
        # One step can give the authority for the next: join an event, whose staff add an owner.
        while True:
            left = [(entry, fact) for entry, fact in waiting if not self._obey(entry, fact)]
            if len(left) == len(waiting):
                return left
            waiting = left

    def _learn(self, fact: TrustFact, crypto: Crypto) -> None:
        match fact:
            case Certified(signed) if document := verified(signed, Certificate, crypto):
                role = StaffRole(event_id(signed.key), document.name)
                self._roles.setdefault(document.key, {})[role.event] = role
            case Revoked(signed) if revocation := verified(signed, Revocation, crypto):
                whose = (event_id(signed.key), revocation.key)
                self._revocations.setdefault(whose, []).append(revocation)

    def _obey(self, entry: Entry, fact: TrustFact) -> bool:
        standing = self.standing(entry)
        match fact:
            case Joined() if standing >= Standing.ACCEPTED or self._from_card:
                self.events.add(event_id(fact.organiser))
            case OwnerAdded() if standing >= Standing.OWNER:
                self.owners.add(fact.key)
            # Staff cannot accept: through a joining, that would hand the stream to another event.
            case Accepted() if entry.key in self.owners:
                for head in fact.heads:
                    self._accept(head)
            case _:
                return False
        return True

    def _accept(self, head: Head) -> None:
        entry = self._entries.get(head.id)
        if entry and entry.position == head.length:
            while entry and entry.id not in self._accepted:
                self._accepted.add(entry.id)
                entry = self._entries.get(entry.previous)

    @cached_property
    def _entries(self) -> dict[bytes, Entry]:
        return {entry.id: entry for entry in self._stream.entries}

    def role(self, key: bytes, event: bytes) -> StaffRole | None:
        """Whether the key was ever certified for this event, revoked since or not."""
        if event_id(key) == event:
            return StaffRole(event, ORGANISER)
        return self._roles.get(key, {}).get(event)

    def claimed_role(self, key: bytes) -> StaffRole | None:
        """The key's role at an event that this stream joined, revoked since or not."""
        asked = (key, len(self.events))
        if asked not in self._claims:
            events = self.events.intersection((event_id(key), *self._roles.get(key, ())))
            # Any organiser can certify any key, so an event that the reader knows comes first.
            first = min(events & self.known_events or events, default=None)
            self._claims[asked] = self.role(key, first) if first else None
        return self._claims[asked]

    def rules_for(self, entry: Entry, events: Set[bytes]) -> bool:
        """Whether staff wrote it who may undo or settle what happened at these events.

        Anyone can found an event. A reader that knows one of these heeds only staff that it knows.
        """
        role = self.claimed_role(entry.key)
        if role is None or not self.stands(entry, role):
            return False
        return role.event in self.known_events or self.known_events.isdisjoint(events)

    def ever_revoked(self, key: bytes) -> bool:
        return any(revoked == key for _, revoked in self._revocations)

    def revocations(self, key: bytes, role: StaffRole) -> list[Revocation]:
        return self._revocations.get((role.event, key), [])

    def stands(self, entry: Entry, role: StaffRole) -> bool:
        return all(
            any(self._covers(head, entry) for head in revocation.heads)
            for revocation in self.revocations(entry.key, role)
        )

    def _covers(self, head: Head, entry: Entry) -> bool:
        if head.tag != entry.tag or head.length < entry.position:
            return False
        versions = [feed for feed in self._stream.feeds if feed.tag == head.tag]
        if listed := [feed for feed in versions if feed.holds(head)]:
            return listed[0].holds(entry.head)
        # Our copy stops short of the listed head. If it is false, it shows as a rewritten feed.
        return all(len(feed.entries) < head.length for feed in versions)

    def standing(self, entry: Entry) -> Standing:
        if self.events and (role := self.claimed_role(entry.key)) and self.stands(entry, role):
            return Standing.STAFF
        if entry.key in self.owners:
            return Standing.OWNER
        return Standing.ACCEPTED if entry.id in self._accepted else Standing.PENDING
