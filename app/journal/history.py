"""A stream, read: which actions happened, who answers for each, and which still count.

Reading never refuses and never drops. What looks wrong is flagged for a person to settle.
"""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import pairwise, starmap, takewhile
from operator import attrgetter
from weakref import ref

from app.journal.action import Action, Concern, Flag, action_id
from app.journal.crypto import Crypto
from app.journal.documents import Checkpoint, Grant, Signed, event_id, verified
from app.journal.feed import SHORT, Entry
from app.journal.glance import Glance, Reach
from app.journal.stays import during_stays
from app.journal.stream import Stream
from app.journal.trust import Known, StaffRole, Standing, Trust
from app.journal.vector_clocks import VectorClocks
from app.journal.vocabulary import (
    Carded,
    Certified,
    Erased,
    Granted,
    Joined,
    JournalFact,
    Left,
    Settled,
    TrustFact,
    Undone,
    Vocabulary,
    Witnessed,
)
from rules.core.fact import Fact

_ENTRY_ORDER = attrgetter("entry.clock", "entry.id")


@dataclass(frozen=True)
class StandIn:
    """A printed card's facts, in place of history that has not arrived."""

    checkpoint: Checkpoint
    facts: tuple[Fact, ...]
    role: StaffRole | None

    def covers(self, entry: Entry) -> bool:
        return any(h.tag == entry.tag and h.length >= entry.position for h in self.checkpoint.heads)


@dataclass(frozen=True, eq=False)
class KeptGlance:
    """One that a device scanned, and put in a feed that is set aside for them."""

    action: Action
    signed: Signed
    glance: Glance
    met: bool  # all the history that it speaks of is here
    hidden: bool  # what the owners wrote is not all here

    @property
    def reach(self) -> Reach:
        return self.glance.reach


class History:
    def __init__(
        self,
        stream: Stream,
        vocabulary: Vocabulary,
        crypto: Crypto,
        known: Known,
    ) -> None:
        self._vocabulary = vocabulary
        self.crypto = crypto
        self._flags: list[Flag] = []
        self._settlings: dict[bytes, list[Action]] = {}
        self._asked_to_undo: set[bytes] = set()
        # The history that this one merely adds an action to, so that a fold can go on from it.
        self.earlier: ref[History] | None = None
        # Or the one whose last action it merely undoes, so that a fold can step back from it.
        self.reverts: ref[History] | None = None
        self.trust_facts = [
            (entry, fact)
            for entry in stream.entries
            for fact in vocabulary.of_entry(entry) or ()
            if isinstance(fact, TrustFact)
        ]
        self.trust = Trust(stream, self.trust_facts, known, crypto)
        self._owned = known.holds
        self.stream = stream.without_bodies(self._erased())
        self.event: Joined | None = None  # the event that it is at now
        self._by_entry = {entry.id: self._read(entry) for entry in stream.entries}
        self.by_id: dict[bytes, Action] = {}
        self._count_once()
        # Each in the place of its first entry, so that it comes before whatever followed any copy.
        self.actions = list(self.by_id.values())
        self._take_back()
        self._flag_rewrites()

    @property
    def recorded(self) -> Iterable[Action]:
        """What each entry records, in order. An action that was recorded twice comes twice."""
        return self._by_entry.values()

    def was_ever_undone(self, action_id: bytes) -> bool:
        """Even by an undo that had no effect, or that was itself undone."""
        return action_id in self._asked_to_undo

    def followed_by(self, stream: Stream, entry: Entry) -> "History | None":
        """This history with one more entry, without reading the rest again.

        None if the entry could change what earlier ones mean: then read `stream` afresh.
        """
        facts = self._vocabulary.of_entry(entry)
        if (
            facts is None
            or stream.entries[-1] is not entry
            or action_id(entry) in self.by_id
            or action_id(entry) in self._asked_to_undo
            or any(isinstance(fact, TrustFact | Granted | Settled) for fact in facts)
            or self.trust.ever_revoked(entry.key)
            or any(flag.concern is Concern.REWRITTEN for flag in self._flags)
        ):
            return None
        new = copy(self)
        for stale in ("clocks", "_shared_in_stays", "glances"):
            new.__dict__.pop(stale, None)
        new.stream, new.earlier, new.reverts = stream, ref(self), None
        if "clocks" in vars(self) and len(stream.feeds) == len(self.stream.feeds):
            new.clocks = self.clocks.followed_by(entry)
        action = new._read(entry)
        new._by_entry = {**self._by_entry, entry.id: action}
        new.by_id = {**self.by_id, action.id: action}
        new.actions = [*self.actions, action]
        new.readable = self.readable and action.readable
        new.fact_types = self.fact_types.union(map(type, action.facts))
        new.in_line = self.in_line and all(starmap(_follows, pairwise(stream.entries[-2:])))
        undone = (new._undo_plainly(action, f) for f in facts if isinstance(f, Undone))
        return new if all(undone) else None

    def grown_to(self, stream: Stream) -> "History | None":
        """As `followed_by`, after a merge. None unless that added just one entry, at the end."""
        held = self.stream
        if (
            len(stream.feeds) != len(held.feeds)  # a feed may have been rewritten
            or len(stream.entries) != len(held.entries) + 1
            or stream.entries[-1].id in self._by_entry
            or stream.bodies != held.bodies  # one may belong to an earlier entry, or be erased
        ):
            return None
        return self.followed_by(stream, stream.entries[-1])

    def _undo_plainly(self, undo: Action, fact: Undone) -> bool:
        target = self.by_id.get(fact.action)
        if (
            target is None
            or target is undo
            or target.undone_by
            or not _may_undo(undo, target)
            or any(isinstance(each, Undone | Settled) for each in target.facts)
            or any(target in flag.actions for flag in self._flags)
        ):
            return False
        # A copy, since the earlier history must stay true if this one is never saved.
        undone = replace(target, undone_by=undo)
        self._by_entry[target.entry.id] = self.by_id[target.id] = undone
        is_last = target is self.actions[-2] and not undo.content
        self.actions[self.actions.index(target)] = undone
        self.earlier, self.reverts = None, self.earlier if is_last else None
        return True

    def _erased(self) -> set[bytes]:
        return {
            body
            for entry, fact in self.trust_facts
            if isinstance(fact, Erased) and entry.key in self.trust.owners
            for body in fact.bodies
        }

    def _read(self, entry: Entry) -> Action:
        facts = entry.facts
        if facts is not None and (body := self.stream.bodies.get(entry.record.private)):
            # A body can be erased, so nothing about trust may rest on one.
            private = self._vocabulary.of_body(body)
            facts = None if private is None else facts + _content(private)
        action = Action(action_id(entry), entry, facts or (), self.trust.standing(entry))
        action.readable = facts is not None
        if self.trust.events and (role := self.trust.claimed_role(entry.key)):
            self._vouch(action, role, action.facts, action.standing is Standing.STAFF)
        granted = None
        for fact in action.facts:
            if not isinstance(fact, JournalFact):
                continue
            if isinstance(fact, Granted):
                granted = granted or fact
            elif isinstance(fact, Undone):
                self._asked_to_undo.add(fact.action)
            elif isinstance(fact, Joined) and not action.pending:
                self.event = fact
            elif isinstance(fact, Left) and self.event and not action.pending:
                self.event = None if fact.organiser == self.event.organiser else self.event
        if granted:
            self._read_grant(action, granted)
        action.at_event = self.event is not None
        if action.role:
            action.events = _only(action.role.event)
        elif self.event:
            action.events = _organised_by(self.event.organiser)
        action.needs_staff = action.role is not None or (action.at_event and _shared(action))
        return action

    def _vouch(
        self, action: Action, role: StaffRole, facts: tuple[Fact, ...], stands: bool
    ) -> None:
        if stands:
            action.role, action.vouched = role, facts
        elif not _proves_itself(action):
            action.revoked = role
            self._flags.append(Flag(Concern.UNKNOWN_SIGNER, (action,)))

    def _read_grant(self, action: Action, granted: Granted) -> None:
        signer = granted.grant.key
        grant = verified(granted.grant, Grant, self.crypto)
        role = grant and self.trust.role(signer, grant.event)
        if not grant or not role or not grant.admits(self.stream.id):
            self._flags.append(Flag(Concern.UNKNOWN_SIGNER, (action,)))
            return
        facts = self._vocabulary.read(grant.facts)
        action.readable = facts is not None
        given = _content(facts or ())
        action.id, action.facts = grant.id, given + action.facts
        revocations = self.trust.revocations(signer, role)
        stands = all(granted.grant.mark in each.grants for each in revocations)
        self._vouch(action, role, given + action.vouched, stands)

    def _count_once(self) -> None:
        """Of the entries that share an action id, the best vouched-for counts, then the first."""
        gist = cache(_gist)
        for action in self._by_entry.values():
            first = self.by_id.setdefault(action.id, action)
            if first is action:
                continue
            if gist(action) != gist(first):
                self._flags.append(Flag(Concern.TWO_RESULTS, (first, action)))
            # Or a harmless copy could stand in for a guarded action, and then be undone.
            first.needs_staff = action.needs_staff = first.needs_staff or action.needs_staff
            if action.events != first.events:
                first.events = action.events = self._foremost(first.events | action.events)
            if self._first_hand(action, first) or (
                _weight(action) > _weight(first) and not self._first_hand(first, action)
            ):
                self.by_id[action.id] = action

    def _foremost(self, events: frozenset[bytes]) -> frozenset[bytes]:
        return events & self.trust.known_events or _only(min(events))

    def _first_hand(self, own: Action, other: Action) -> bool:
        """An owner took a grant that staff, not knowing, applied too. The owner's choices hold."""
        return (
            (own.standing, other.standing) == (Standing.OWNER, Standing.STAFF)
            and own.readable
            and _granted(own) is not None
            and _granted(own) == _granted(other)
            and not self.knew(own, other)
        )

    def _take_back(self) -> None:
        """Newest first, so that an undo which was itself undone is known to be before it acts."""
        for action in reversed(self.actions):
            for fact in action.facts if action.undone_by is None else ():
                if isinstance(fact, Settled):
                    self._settlings.setdefault(fact.flag, []).append(action)
                elif isinstance(fact, Undone) and (target := self.by_id.get(fact.action)):
                    if _may_undo(action, target):
                        target.undone_by = action
                    else:
                        action.void = True
                        self._flags.append(
                            Flag(Concern.NEEDS_STAFF, (action,), against=target.events)
                        )
        for flag in self._flags:
            if flag.concern is Concern.UNKNOWN_SIGNER and (settling := self.settling(flag)):
                (endorsed,) = flag.actions
                if settling.role:
                    endorsed.role, endorsed.vouched = settling.role, endorsed.facts
                    endorsed.events = settling.events

    def _flag_rewrites(self) -> None:
        for feed, other in zip(self.stream.feeds, self.stream.feeds[1:], strict=False):
            if feed.root == other.root:
                pairs = zip(feed.entries, other.entries, strict=False)
                parting = next(pair for pair in pairs if pair[0].id != pair[1].id)
                versions = (self._by_entry[id] for id in sorted(entry.id for entry in parting))
                self._flags.append(Flag(Concern.REWRITTEN, tuple(versions)))

    def settling(self, flag: Flag) -> Action | None:
        for action in self._settlings.get(flag.id, ()) if self._settlings else ():
            if not flag.needs_staff or self.trust.rules_for(action.entry, flag.events):
                return action
        return None

    def open_flags(self, more: Iterable[Flag] = ()) -> list[Flag]:
        """The journal's own flags and a game's, less those settled or undone."""
        return [
            flag
            for flag in (*self._flags, *more)
            if not self.settling(flag)
            and (flag.concern is Concern.REWRITTEN or not any(a.undone_by for a in flag.actions))
        ]

    def guards(self, action: Action) -> frozenset[bytes]:
        """The events whose staff should be the ones to undo it."""
        guards = action.events if action.needs_staff else frozenset()
        return guards.union(
            event for event, shared in self._shared_in_stays.items() if action.id in shared
        )

    @cached_property
    def _shared_in_stays(self) -> dict[bytes, set[bytes]]:
        """By event, the ids of the actions that another device took part in, even while away."""
        if len({fact for _, fact in self.trust_facts if isinstance(fact, Joined | Left)}) < 2:
            return {}  # it was never away
        events = self.trust.events & self.trust.known_events
        if self.event:
            events.add(event_id(self.event.organiser))
        entries = self._by_entry.values()
        return {
            event: {a.id for a in during_stays(entries, self.trust, event) if _shared(a)}
            for event in events
        }

    def overrulings(self, approvers: Callable[[Action], frozenset[bytes]]) -> list[Flag]:
        """Undos that staff should have made. They take effect, as they do in every release."""
        against: dict[Action, set[bytes]] = {}
        targets = map(self.by_id.get, self._asked_to_undo) if self.trust.events else ()
        for target in targets:
            if target and (undo := target.undone_by):
                events = self.guards(target) | approvers(target)
                if events and not self.trust.rules_for(undo.entry, events):
                    against.setdefault(undo, set()).update(events)
        return [
            Flag(Concern.OVERRULED, (undo,), against=frozenset(against[undo]))
            for undo in sorted(against, key=_ENTRY_ORDER)
        ]

    @cached_property
    def clocks(self) -> VectorClocks:
        return VectorClocks(self.stream)

    def knew(self, later: Action, earlier: Action) -> bool:
        """Whether the writer of `later` had seen `earlier`."""
        return self.clocks.knew(later, earlier)

    @cached_property
    def readable(self) -> bool:
        """If not, part of it needs a newer app."""
        return all(action.readable for action in self.actions)

    @cached_property
    def fact_types(self) -> frozenset[type[Fact]]:
        """Of all that it records, undone or not."""
        return frozenset(type(fact) for action in self.actions for fact in action.facts)

    @cached_property
    def in_line(self) -> bool:
        """Whether each writer had seen all that came before, so that nothing was done at once."""
        return len(self.stream.feeds) < 2 or all(starmap(_follows, pairwise(self.stream.entries)))

    def at_once(self, one: Action, other: Action) -> bool:
        return not (self.knew(one, other) or self.knew(other, one))

    def clashes(self, actions: Iterable[Action]) -> Iterator[tuple[Action, Action]]:
        """Pairs of these, in history order, where neither writer knew of the other's."""
        ordered = sorted(actions, key=_ENTRY_ORDER)
        if len(self.stream.feeds) > 1 and len(ordered) > 1:
            yield from self.clocks.clashes(ordered)

    @cached_property
    def stand_in(self) -> StandIn | None:
        """The newest printed card whose history has not all arrived."""
        cards = []
        for _, fact in self.trust_facts:
            if not isinstance(fact, Carded):
                continue
            card = verified(fact.checkpoint, Checkpoint, self.crypto)
            if not card or card.stream != self.stream.id or all(map(self.stream.holds, card.heads)):
                continue
            role = self.trust.claimed_role(fact.checkpoint.key)
            trusted = role and not self.trust.revocations(fact.checkpoint.key, role)
            # Beside real history, only staff may say what came next.
            if (trusted or not self.stream.founded) and (
                facts := self._vocabulary.read(card.facts)
            ):
                cards.append(StandIn(card, facts, role))
        return max(cards, key=lambda card: card.checkpoint.clock, default=None)

    @cached_property
    def glances(self) -> list[KeptGlance]:
        """Those that still count, and that an owner signed, if this copy can tell."""
        stream, owners, found = self.stream, self.trust.owners, []
        for entry, fact in self.trust_facts:
            if isinstance(fact, Carded) and self._by_entry[entry.id].counts:
                signed = fact.checkpoint
                glance = verified(signed, Glance, self.crypto)
                ours = glance and (glance.founder or signed.key) == stream.founder
                if glance and ours and (signed.key in owners or not stream.founded):
                    found.append((self._by_entry[entry.id], signed, glance))
        if not found or any(map(self._owned, owners)):
            return []
        held = {entry.id[:SHORT] for entry in stream.entries}
        heads = (*stream.heads, *(self.stand_in.checkpoint.heads if self.stand_in else ()))
        return [
            KeptGlance(
                action,
                signed,
                glance,
                met=held.issuperset(glance.reach.newest) and glance.reach.reached_by(heads),
                hidden=glance.reach.newest[0] not in held,
            )
            for action, signed, glance in found
        ]


@lru_cache(maxsize=64)
def _only(event: bytes) -> frozenset[bytes]:
    """One set for all the actions at an event, which saves memory in a long history."""
    return frozenset((event,))


@lru_cache(maxsize=64)
def _organised_by(organiser: bytes) -> frozenset[bytes]:
    return _only(event_id(organiser))


def _follows(last: Entry, entry: Entry) -> bool:
    return entry.previous == last.id or last.id[:SHORT] in entry.record.seen


def _content(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    return tuple(fact for fact in facts if not isinstance(fact, JournalFact))


def _proves_itself(action: Action) -> bool:
    """A certificate is the organiser's word, whoever wrote it down."""
    return [*map(type, action.facts)] == [Certified]


def _shared(action: Action) -> bool:
    if action.standing is Standing.OWNER:
        return Witnessed in map(type, action.facts)
    return action.standing is Standing.ACCEPTED


def _granted(action: Action) -> tuple[Fact, ...] | None:
    """What its grant gave, if it embeds one that stands."""
    if not action.role or Granted not in map(type, action.facts):
        return None
    # A grant's facts come first, and the entry's own start with the journal's.
    return tuple(takewhile(lambda fact: not isinstance(fact, JournalFact), action.vouched))


def _gist(action: Action) -> tuple[Fact, ...]:
    """Copies of a grant need agree only on what it gave: its outcome depends on who applied it."""
    return _granted(action) or _content(action.facts)


def _weight(action: Action) -> tuple[bool, bool, Standing]:
    return action.readable, action.role is not None, action.standing


def _may_undo(undo: Action, target: Action) -> bool:
    return undo.standing is Standing.STAFF or not target.needs_staff
