"""An event's staff-only stream, folded: who is expected, who is here, and what staff noted."""

from collections import Counter, defaultdict
from copy import copy
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Annotated

from msgspec import Meta, Struct, structs

from app.journal.action import Action
from app.journal.documents import Signed, event_id
from app.journal.history import History
from app.journal.parcel import Heads
from app.journal.vocabulary import Vocabulary
from app.services.event import library_records, safety_records, submission_records
from app.services.event.safety_records import Capacity, Filled, SafetyRecords, Signing, safety_of
from app.services.event.submission_records import Cast, Submission, submissions_of
from app.services.stream_kinds import Kind, Summary
from app.services.thing_facts.deals import Dealt, Passed
from app.services.thing_facts.gift import SealedSecrets, Secrets
from rules.core.fact import Fact, Name, Note

FIRST_RELEASE_ERASURES = (
    "staff-erasures"  # for each event, the entries of those that stand on this device
)


class Listed(Fact, frozen=True, tag="list"):
    """The entry's private body holds this person's `Details`."""

    person: bytes
    into: bytes = b""  # from the organiser: they are this other person, listed twice


class Booking(Struct, frozen=True, array_like=True):
    """What a shop's export says of someone's ticket."""

    codes: tuple[Note, ...] = ()  # whatever finds it, beside the number that is shown
    source: Name = ""  # the name of the file
    cancelled: bool = False
    status: Name = ""  # the shop's word, unless it plainly says that they are coming
    row: Name = ""  # stored here and not in `Details` while the first release must not expect them


class Details(Fact, frozen=True, tag="details"):
    player: Name = ""
    character: Name = ""
    ticket: Name = ""
    character_class: Name = ""
    points: Annotated[int, Meta(ge=0, le=9999)] | None = None  # instead of the event's
    row: Name = ""  # its id in the roster file; empty for a walk-in
    booking: Booking | None = None  # the first release writes none, which leaves it as it was

    @property
    def cancelled(self) -> bool:
        return self.booking is not None and self.booking.cancelled


class Arrived(Fact, frozen=True, tag="in"):
    person: bytes
    character: bytes
    name: Name  # the character's
    written: tuple[bytes, ...] = ()  # the actions in its stream that an undo takes back too


class Departed(Fact, frozen=True, tag="out"):
    character: bytes
    written: tuple[bytes, ...] = ()
    approvals: tuple[bytes, ...] = ()  # of the check-ins that it ends, however late they sync


class Remarked(Fact, frozen=True, tag="remark"):
    """The entry's private body holds a `Remark` on this person or character."""

    subject: bytes


class Remark(Fact, frozen=True, tag="text"):
    text: Note


class Forgotten(Fact, frozen=True, tag="forget"):
    """Every body about this person is to be erased, those that arrive later too."""

    person: bytes


class AllForgotten(Fact, frozen=True, tag="forget-all"):
    """So is every body about anyone who was written down before their device heard of this."""


class Traced(Fact, frozen=True, tag="trace"):
    """Hashes of erased details. An import leaves out the rows that match one."""

    traces: tuple[bytes, ...]


class Announced(Fact, frozen=True, tag="announce"):
    grant: Signed
    certificate: Signed | None


class Gifted(Announced, frozen=True, tag="gift"):
    """With a tag of its own, since the first release fails at a broadcast that it cannot read."""

    secrets: Secrets = ()
    sealed: SealedSecrets = ()


class RolledBack(Fact, frozen=True, tag="rollback"):
    """A phone showed this character without these actions of its own, which staff had seen."""

    character: bytes
    actions: tuple[bytes, ...]


class Doubted(Fact, frozen=True, tag="doubt"):
    """Staff scanned this character, and the copy that they then held did not pass the verdict."""

    character: bytes
    heads: Heads


class Cleared(Fact, frozen=True, tag="clear"):
    action: bytes  # of a rollback or a doubt


_ERASING = (Forgotten, AllForgotten)


class Presence(StrEnum):
    EXPECTED = "Expected"
    IN = "In play"
    OUT = "Checked out"
    CANCELLED = "Cancelled"  # and not checked in


@dataclass(slots=True, eq=False)
class Person:
    id: bytes
    details: Details = field(default_factory=Details)
    characters: dict[bytes, str] = field(default_factory=dict)  # their names, the newest last
    presence: Presence = Presence.EXPECTED
    moved: Action | None = None  # their last check-in, check-out or signing
    forgotten: bool = False
    # By id, the last changed last. There are several once people have been merged.
    listings: dict[bytes, Details] = field(default_factory=dict)
    capacity: Capacity | None = None  # once they have signed in with no character
    signed: Action | None = None  # their last signing in or out

    @property
    def signs(self) -> bool:
        """Whether they last came or went as crew or a guest, and not with a character."""
        return self.signed is not None and self.moved is self.signed

    @property
    def cancelled(self) -> bool:
        """Whether every ticket of theirs is. A row with no ticket does not outweigh one with."""
        tickets = {each.ticket: each.cancelled for each in self.listings.values() if each.row}
        if len(tickets) > 1:
            tickets.pop("", None)
        return bool(tickets) and all(tickets.values())

    @property
    def codes(self) -> tuple[str, ...]:
        """All that finds a ticket of theirs."""
        listed = self.listings.values()
        codes = (code for each in listed if each.booking for code in each.booking.codes)
        return (*(each.ticket for each in listed), *codes)

    def list_as(self, id: bytes, details: Details) -> None:
        earlier = self.listings.get(id)
        if booking := details.booking or (earlier and earlier.booking):
            row = details.row or booking.row or (earlier.row if earlier else "")
            details = structs.replace(details, row=row, booking=booking)
        # A new dict, since earlier records may share the old one.
        self.listings = {k: v for k, v in self.listings.items() if k != id} | {id: details}
        self.details = own = self.listings.get(self.id, details)
        for other in self.listings.values():  # they fill in what the one who was kept lacks
            if other is not own:
                now = self.details
                self.details = structs.replace(
                    now,
                    player=now.player or other.player,
                    character=now.character or other.character,
                    ticket=now.ticket or other.ticket,
                    character_class=now.character_class or other.character_class,
                    points=other.points if now.points is None else now.points,
                )

    @property
    def character_name(self) -> str:
        return next(reversed(self.characters.values()), self.details.character)

    @property
    def name(self) -> str:
        return self.details.player or self.character_name or "Erased"


class StaffRecords:
    """Only the organiser's erasures count, and the `earlier` ones that the first release made."""

    def __init__(self, history: History | None, earlier: frozenset[bytes] = frozenset()) -> None:
        self._history = history
        self._people: dict[bytes, Person] = {}
        self.players: dict[bytes, Person] = {}  # by character
        self.remarks: dict[bytes, list[tuple[Action, str]]] = defaultdict(list)
        self.announced: list[tuple[Action, Announced]] = []
        self.rollbacks: dict[bytes, tuple[Action, RolledBack]] = {}  # those still open
        self.doubts: dict[bytes, tuple[Action, Doubted]] = {}  # those still open
        self.traces: set[bytes] = set()
        self.named_by_organiser: set[bytes] = set()  # the people whom they erased one by one
        self.requests: list[Action] = []  # erasures by other staff, which erase nothing
        self._ended: dict[bytes, Action] = {}  # check-outs, by the approvals that they end
        self.naming: list[bytes] = []  # the entries that decide who is listed, and as what
        self.merges: dict[bytes, tuple[Action, bytes]] = {}  # by person, into whom
        self._changed: set[bytes] = set()  # the people who are not shared with earlier records
        self._all_forgotten = self.has_crew = False
        if history is None:
            return
        self._read_merges(history)
        event = event_id(history.stream.founder)
        erasures = []
        for action in history.actions:
            counts = _counts(action, event)
            for fact in action.facts:
                if isinstance(fact, _ERASING):
                    erasures.append((action, fact, counts))
                elif counts:
                    self._apply(action, fact)
        for action, fact, counts in erasures:
            if action.entry.key == history.stream.founder:  # no undo takes these back
                self._erase_for_organiser(history, action, fact)
            elif counts and isinstance(fact, Forgotten):
                if action.entry.id in earlier:
                    self._forget(action, [fact.person])
                elif self.requests[-1:] != [action]:
                    self.requests.append(action)
        self._note_cancellations()

    def _note_cancellations(self) -> None:
        for person in (self._people[id] for id in self._changed):
            if person.presence in (Presence.EXPECTED, Presence.CANCELLED):
                person.presence = Presence.CANCELLED if person.cancelled else Presence.EXPECTED

    def _read_merges(self, history: History) -> None:
        """The organiser's alone, since whoever is merged with an erased person is erased too."""
        for action in history.actions:
            if action.entry.key == history.stream.founder and action.counts:
                for fact in action.facts:
                    if isinstance(fact, Listed) and fact.into:
                        double, kept = self.kept_as(fact.person), self.kept_as(fact.into)
                        if double != kept:
                            self.merges[double] = action, kept
                            self.naming.append(action.entry.id)

    def kept_as(self, id: bytes) -> bytes:
        """A person's id after any merges."""
        while id in self.merges:
            id = self.merges[id][1]
        return id

    def followed_by(self, history: History) -> "StaffRecords | None":
        """These records after `history`'s last action, without folding the rest again.

        None if it merges people, or an erasure bears on it: then fold `history` afresh.
        """
        action = history.actions[-1]
        if self._all_forgotten or any(isinstance(fact, _ERASING) for fact in action.facts):
            return None
        if any(isinstance(fact, Listed) and fact.into for fact in action.facts):
            return None
        # A copy, since these must stay true if the action is never saved.
        new = object.__new__(StaffRecords)
        stale = ("_history", "_changed", "_about", "_played")
        vars(new).update({k: copy(v) for k, v in vars(self).items() if k not in stale})
        new._history, new._changed = history, set()
        for fact in action.facts if _counts(action, event_id(history.stream.founder)) else ():
            new._apply(action, fact)
        if any(new._people[id].forgotten for id in new._changed):
            return None
        new._note_cancellations()
        new._recount(self)
        return new

    def _recount(self, earlier: "StaffRecords") -> None:
        changed = [self._people[id] for id in self._changed]
        if all(person.id in earlier.people and _is_listed(person) for person in changed):
            self.people = earlier.people | {person.id: person for person in changed}
            self.counts = earlier.counts + Counter(person.presence for person in changed)
            self.counts -= Counter(earlier.people[id].presence for id in self._changed)
        else:
            vars(self).pop("people", None)
            vars(self).pop("counts", None)

    def _erase_for_organiser(
        self, history: History, erasure: Action, fact: Forgotten | AllForgotten
    ) -> None:
        if isinstance(fact, Forgotten):
            self.named_by_organiser.add(fact.person)
            self._forget(erasure, [fact.person])
            return
        self._all_forgotten = True
        unaware = [
            subject
            for subject, actions in self._about.items()
            if not all(history.knew(action, erasure) for action in actions)
        ]
        # A note on a character that someone played goes with that person.
        played = {character for each in self._played.values() for character in each}
        self._forget(erasure, [id for id in unaware if id not in played])

    def _forget(self, erasure: Action, people: list[bytes]) -> None:
        for person in map(self._person, people):
            person.forgotten, person.details, person.listings = True, Details(), {}
        self.naming.append(erasure.entry.id)

    @cached_property
    def _about(self) -> dict[bytes, list[Action]]:
        """By person or character, undone ones too: an erasure must reach all that was written."""
        about = defaultdict(list)
        for action in self._history.actions if self._history else ():
            for fact in action.facts:
                if isinstance(fact, Listed | Arrived):
                    about[fact.person].append(action)
                elif isinstance(fact, Remarked | Filled):
                    about[fact.subject].append(action)
        return about

    @cached_property
    def _played(self) -> dict[bytes, set[bytes]]:
        played = defaultdict(set)
        for action in self._history.actions if self._history else ():
            for fact in action.facts:
                if isinstance(fact, Arrived | Cast):
                    played[fact.person].add(fact.character)
        return played

    def _person(self, id: bytes) -> Person:
        """One that may be changed."""
        if (id := self.kept_as(id)) not in self._changed:
            self._changed.add(id)
            old = self._people.get(id)
            new = replace(old, characters=dict(old.characters)) if old else Person(id)
            self._people[id] = new
            self.players.update(dict.fromkeys(new.characters, new))
        return self._people[id]

    def _player(self, character: bytes) -> Person | None:
        player = self.players.get(character)
        return player and self._person(player.id)

    def _apply(self, action: Action, fact: Fact) -> None:
        private = action.facts[-1]
        match fact:
            case Listed(into=b"") if isinstance(private, Details):
                self._person(fact.person).list_as(fact.person, private)
                self.naming.append(action.entry.id)
            case Arrived():
                self._arrive(action, fact)
            case Departed() if person := self._player(fact.character):
                person.presence, person.moved = Presence.OUT, action
                self._ended.update(dict.fromkeys(fact.approvals, action))
            case Signing():
                self._sign(action, fact)
            case Remarked() if isinstance(private, Remark):
                subject = self.kept_as(fact.subject)
                self.remarks[subject] = [*self.remarks[subject], (action, private.text)]
            case Traced():
                self.traces.update(fact.traces)
            case Announced():
                self.announced.append((action, fact))
            case RolledBack():
                self.rollbacks[action.id] = (action, fact)
            case Doubted():
                self.doubts[action.id] = (action, fact)
            case Cleared():
                self.rollbacks.pop(fact.action, None)
                self.doubts.pop(fact.action, None)

    def _arrive(self, action: Action, fact: Arrived) -> None:
        person = self._person(fact.person)
        earlier = self._player(fact.character)
        if earlier or not person.details.row or fact.name != person.details.character:
            self.naming.append(action.entry.id)
        if earlier:
            # Two desks may differ on who plays it. A row of the roster beats a walk-in.
            if earlier.details.row and not person.details.row:
                person = earlier
            del earlier.characters[fact.character]
            if not earlier.characters and not earlier.signs:
                earlier.presence, earlier.moved = Presence.EXPECTED, None
        self.players[fact.character] = person
        person.characters[fact.character] = fact.name
        ended = next(filter(None, map(self._ended.get, fact.written)), None)
        person.presence, person.moved = (Presence.OUT, ended) if ended else (Presence.IN, action)

    def _sign(self, action: Action, fact: Signing) -> None:
        person = self._person(fact.person)
        last = person.signed
        # Between desks that have not met, the order of entries says nothing, and the clock must do.
        if last and fact.after != last.id and action.entry.record.time < last.entry.record.time:
            return
        if not _is_listed(person):
            self.naming.append(action.entry.id)
        if person.signs or person.presence is not Presence.IN:  # or they are in character
            person.presence, person.moved = Presence.IN if fact.here else Presence.OUT, action
        person.capacity, person.signed = fact.capacity, action
        self.has_crew = True

    @property
    def safety(self) -> SafetyRecords:
        return safety_of(self._history)

    @property
    def submissions(self) -> dict[bytes, Submission]:
        return submissions_of(self._history)

    @cached_property
    def people(self) -> dict[bytes, Person]:
        """Everyone who is on the roster, though cancelled, or has checked or signed in."""
        return {id: person for id, person in self._people.items() if _is_listed(person)}

    @cached_property
    def counts(self) -> Counter[Presence]:
        return Counter(person.presence for person in self.people.values())

    @cached_property
    def forgotten(self) -> set[bytes]:
        kept = {id for id, person in self._people.items() if person.forgotten}
        return kept | {id for id in self.merges if self.kept_as(id) in kept}

    def bodies_about(self, person: bytes) -> list[bytes]:
        held = self._history.stream.bodies if self._history else {}
        subjects = (person, *self._played.get(person, ()))
        actions = (action for subject in subjects for action in self._about.get(subject, ()))
        bodies = dict.fromkeys(action.entry.record.private for action in actions)
        return [body for body in bodies if body in held]

    def versions(self, person: bytes) -> list[Details]:
        """Every version of their details that is still here."""
        privates = (action.facts[-1] for action in self._about.get(person, ()))
        return [each for each in privates if isinstance(each, Details)]


def _counts(action: Action, event: bytes) -> bool:
    """A revoked key's entries wait in the inbox, and count once they are endorsed."""
    return action.counts and action.role is not None and action.role.event == event


def _is_listed(person: Person) -> bool:
    return bool(person.details.row or person.characters or person.capacity)


@lru_cache(maxsize=2)
def records_of(history: History | None, earlier: frozenset[bytes]) -> StaffRecords:
    before = history and history.earlier and history.earlier()
    followed = history and before and records_of(before, earlier).followed_by(history)
    return followed or StaffRecords(history, earlier)


class StaffSummary(Summary, frozen=True):
    """It is stored in the clear, so that a locked device knows to offer the bestiary."""

    has_monsters: bool = False


def _summarise(history: History) -> StaffSummary:
    kinds = map(type, library_records.library_of(history).values())
    return StaffSummary("An event's staff records", library_records.BestiaryEntry in kinds)


_FACTS = (Listed, Details, Arrived, Departed, Remarked, Remark, *_ERASING, Traced, Announced)
_OF_OTHER_FOLDS: tuple[type[Fact], ...] = (
    *safety_records.FACTS,
    *submission_records.FACTS,
    *library_records.FACTS,
    Dealt,
    Passed,
)
KIND = Kind(
    Vocabulary(*_FACTS, Gifted, RolledBack, Doubted, Cleared, *_OF_OTHER_FOLDS),
    _summarise,
)
