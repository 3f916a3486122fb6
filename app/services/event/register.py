"""An event's staff-only stream, folded: who is expected, who is here, and what staff noted."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Annotated

from msgspec import Meta

from app.journal.action import Action
from app.journal.fact import Fact, Name, Note
from app.journal.history import History
from app.journal.papers import Signed, event_id
from app.journal.parcel import Heads
from app.journal.vocabulary import Vocabulary
from app.services.kinds import Kind, Summary


class Listed(Fact, frozen=True, tag="list"):
    """The entry's private body holds this person's `Details`."""

    person: bytes


class Details(Fact, frozen=True, tag="details"):
    player: Name = ""
    character: Name = ""
    ticket: Name = ""
    character_class: Name = ""
    points: Annotated[int, Meta(ge=0, le=9999)] | None = None  # instead of the event's
    row: Name = ""  # its id in the roster file; empty for a walk-in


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


class Announced(Fact, frozen=True, tag="announce"):
    grant: Signed
    certificate: Signed | None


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


class Presence(StrEnum):
    EXPECTED = "Expected"
    IN = "In play"
    OUT = "Checked out"


@dataclass(slots=True, eq=False)
class Person:
    id: bytes
    details: Details = field(default_factory=Details)
    characters: dict[bytes, str] = field(default_factory=dict)  # their names, the newest last
    presence: Presence = Presence.EXPECTED
    moved: Action | None = None  # their last check-in or check-out
    forgotten: bool = False

    @property
    def character_name(self) -> str:
        return next(reversed(self.characters.values()), self.details.character)

    @property
    def name(self) -> str:
        return self.details.player or self.character_name or "Erased"


class Register:
    def __init__(self, history: History | None) -> None:
        self._people: dict[bytes, Person] = {}
        self.players: dict[bytes, Person] = {}  # by character
        self.remarks: dict[bytes, list[tuple[Action, str]]] = defaultdict(list)
        self.announced: list[tuple[Action, Announced]] = []
        self.rollbacks: dict[bytes, tuple[Action, RolledBack]] = {}  # those still open
        self.doubts: dict[bytes, tuple[Action, Doubted]] = {}  # those still open
        self._bodies: dict[bytes, list[bytes]] = defaultdict(list)
        self._played: dict[bytes, set[bytes]] = defaultdict(set)
        self._ended: dict[bytes, Action] = {}  # check-outs, by the approvals that they end
        self.naming: list[bytes] = []  # the entries that decide who is listed, and as what
        if history is None:
            return
        event = event_id(history.stream.founder)
        for action in history.actions:
            # A revoked key's entries wait in the inbox, and count once they are endorsed.
            counts = action.counts and action.post is not None and action.post.event == event
            for fact in action.facts:
                self._note_body(history, action, fact)
                if counts:
                    self._apply(action, fact)
        for person in filter(lambda person: person.forgotten, self._people.values()):
            person.details = Details()

    def _note_body(self, history: History, action: Action, fact: Fact) -> None:
        """Undone entries too: an erasure must reach all that was ever written."""
        if isinstance(fact, Arrived):
            self._played[fact.person].add(fact.character)
        elif isinstance(fact, Listed | Remarked):
            subject = fact.person if isinstance(fact, Listed) else fact.subject
            if (body := action.entry.record.private) in history.stream.bodies:
                self._bodies[subject].append(body)

    def _person(self, id: bytes) -> Person:
        if id not in self._people:
            self._people[id] = Person(id)
        return self._people[id]

    def _apply(self, action: Action, fact: Fact) -> None:
        private = action.facts[-1]
        match fact:
            case Listed() if isinstance(private, Details):
                self._person(fact.person).details = private
                self.naming.append(action.entry.id)
            case Arrived():
                self._arrive(action, fact)
            case Departed() if person := self.players.get(fact.character):
                person.presence, person.moved = Presence.OUT, action
                self._ended.update(dict.fromkeys(fact.approvals, action))
            case Remarked() if isinstance(private, Remark):
                self.remarks[fact.subject].append((action, private.text))
            case Forgotten():
                self._person(fact.person).forgotten = True
                self.naming.append(action.entry.id)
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
        earlier = self.players.get(fact.character)
        if earlier or not person.details.row or fact.name != person.details.character:
            self.naming.append(action.entry.id)
        if earlier:
            # Two desks may differ on who plays it. A row of the roster beats a walk-in.
            if earlier.details.row and not person.details.row:
                person = earlier
            del earlier.characters[fact.character]
            if not earlier.characters:
                earlier.presence, earlier.moved = Presence.EXPECTED, None
        self.players[fact.character] = person
        person.characters[fact.character] = fact.name
        ended = next(filter(None, map(self._ended.get, fact.written)), None)
        person.presence, person.moved = (Presence.OUT, ended) if ended else (Presence.IN, action)

    @cached_property
    def people(self) -> dict[bytes, Person]:
        """Everyone who is on the roster or has checked in."""
        return {id: p for id, p in self._people.items() if p.details.row or p.characters}

    @cached_property
    def counts(self) -> Counter[Presence]:
        return Counter(person.presence for person in self.people.values())

    @cached_property
    def forgotten(self) -> set[bytes]:
        return {id for id, person in self._people.items() if person.forgotten}

    @property
    def everyone_ever(self) -> set[bytes]:
        return self._people.keys() | self._played.keys() | self._bodies.keys() - self.players.keys()

    def bodies_about(self, person: bytes) -> list[bytes]:
        subjects = (person, *self._played.get(person, ()))
        return [body for subject in subjects for body in self._bodies.get(subject, ())]


@lru_cache(maxsize=2)
def register_of(history: History | None) -> Register:
    return Register(history)


_FACTS = (Listed, Details, Arrived, Departed, Remarked, Remark, Forgotten, Announced)
KIND = Kind(
    Vocabulary(*_FACTS, RolledBack, Doubted, Cleared), lambda _: Summary("An event's staff records")
)
