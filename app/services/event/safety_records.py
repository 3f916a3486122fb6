"""Kept columns, medical keys and roll calls, folded. See docs/safety-format.md."""

from copy import copy
from enum import StrEnum
from functools import lru_cache

from msgspec.structs import replace

from app.journal.action import Action
from app.journal.documents import event_id
from app.journal.feed import SHORT
from app.journal.history import History
from app.paperwork.roster.column_uses import Use
from rules.core.fact import Fact, Name

ORGANISERS_PERMIT = b""  # their key always reads medical details


class SafetyFact(Fact, frozen=True):
    pass


class Column(SafetyFact, frozen=True, tag="column"):
    """Something that is kept about everyone. The last one with this id is in force."""

    id: bytes
    name: Name
    use: Use
    hidden: bool = False


class Mapped(SafetyFact, frozen=True, tag="heading"):
    """What later imports do with a heading."""

    heading: bytes  # its hash
    column: bytes  # empty leaves it out
    lenient: bool = False  # any answer but a no is a tick
    warned: bool = False  # it looked medical, and the organiser keeps it in the open


class Filled(SafetyFact, frozen=True, tag="fill"):
    """The entry's private body holds `Cells` for this person, or whoever plays this character."""

    subject: bytes
    by_hand: bool = False


class Cells(SafetyFact, frozen=True, tag="cells"):
    plain: dict[bytes, str]  # by column
    secret: bytes = b""  # the id of the secret that `box` is under
    box: bytes = b""  # the medical and emergency cells


class Permitted(SafetyFact, frozen=True, tag="permit"):
    """From the organiser: this staff key may read medical details. Its entry's id names it."""

    key: bytes


class Withdrawn(SafetyFact, frozen=True, tag="withdraw"):
    permits: tuple[bytes, ...]


class Shared(SafetyFact, frozen=True, tag="share"):
    """The entry's private body holds `Boxes` for the key with this permit."""

    permit: bytes


class Boxes(SafetyFact, frozen=True, tag="boxes"):
    secrets: dict[bytes, bytes]  # each in a sealed box, by its id


class Capacity(StrEnum):
    """What someone with no character is here as. The values are a released format."""

    CREW = "crew"
    GUEST = "guest"


class Signing(SafetyFact, frozen=True, tag="sign"):
    """`StaffRecords` folds this one, with everyone else's comings and goings."""

    person: bytes
    capacity: Capacity
    here: bool  # in, or else out
    after: bytes = b""  # their last signing that the writer knew of


class RollCalled(SafetyFact, frozen=True, tag="roll"):
    after: tuple[bytes, ...]  # the roll calls that its writer knew of


class RollsJoined(SafetyFact, frozen=True, tag="roll-join"):
    calls: tuple[bytes, ...]


class RollEnded(SafetyFact, frozen=True, tag="roll-end"):
    calls: tuple[bytes, ...]


class Counted(SafetyFact, frozen=True, tag="present"):
    call: bytes
    subject: bytes  # a person, or a character whose player this device did not know
    name: Name = ""  # that character's


class SafetyRecords:
    """Values in its collections are never changed, so a copy of each collection is a copy."""

    def __init__(self) -> None:
        self.columns: dict[bytes, Column] = {}
        self.sealed_late: set[bytes] = set()  # the columns that were once in the open
        self.headings: dict[bytes, Mapped] = {}
        self.fills: dict[bytes, tuple[tuple[Action, Filled, Cells], ...]] = {}  # by subject
        self.permits: dict[bytes, bytes] = {}  # the key of each, withdrawn or not
        self.withdrawn: set[bytes] = set()
        self.shares: dict[bytes, tuple[tuple[Action, Boxes], ...]] = {}  # by permit
        self.calls: dict[bytes, tuple[Action, RollCalled]] = {}
        self.joined: list[RollsJoined] = []
        self.ended: dict[bytes, Action] = {}  # by call
        self.counted: dict[bytes, tuple[tuple[Action, Counted], ...]] = {}  # by subject
        self.last_counted: dict[bytes, int] = {}  # the time, by call

    def _read(self, history: History, action: Action) -> None:
        for fact in action.facts:
            if not isinstance(fact, SafetyFact):
                continue
            # No undo bears on who may read, or any staff could bring a permit back.
            if isinstance(fact, Permitted | Withdrawn | Shared):
                self._read_key(action, fact, action.entry.key == history.stream.founder)
            elif _counts(history, action):
                self._apply(action, fact)

    def _read_key(self, action: Action, fact: SafetyFact, by_organiser: bool) -> None:
        match fact, action.facts[-1]:
            case Permitted(key), _ if by_organiser:
                self.permits[action.entry.id[:SHORT]] = key
            case Withdrawn(permits), _ if by_organiser:
                self.withdrawn.update(permits)
            case Shared(permit), Boxes() as boxes:
                self.shares[permit] = (*self.shares.get(permit, ()), (action, boxes))

    def _apply(self, action: Action, fact: SafetyFact) -> None:
        match fact:
            case Column():
                self._declare(fact)
            case Mapped():
                self.headings[fact.heading] = fact
            case Filled(subject) if isinstance(cells := action.facts[-1], Cells):
                self.fills[subject] = (*self.fills.get(subject, ()), (action, fact, cells))
            case RollCalled():
                self.calls[action.id] = action, fact
            case RollsJoined():
                self.joined.append(fact)
            case RollEnded():
                self.ended.update(dict.fromkeys(fact.calls, action))
            case Counted(call, subject):
                self.counted[subject] = (*self.counted.get(subject, ()), (action, fact))
                time = action.entry.record.time
                self.last_counted[call] = max(time, self.last_counted.get(call, time))

    def _declare(self, column: Column) -> None:
        earlier = self.columns.get(column.id, column)
        if column.use.sealed and not earlier.use.sealed:
            self.sealed_late.add(column.id)
        stays_sealed = earlier.use.sealed and not column.use.sealed
        self.columns[column.id] = replace(column, use=earlier.use) if stays_sealed else column


def _counts(history: History, action: Action) -> bool:
    ours = action.role is not None and action.role.event == event_id(history.stream.founder)
    return ours and action.counts and history.by_id[action.id] is action


@lru_cache(maxsize=2)
def safety_of(history: History | None) -> SafetyRecords:
    records = SafetyRecords()
    if history and history.earlier and (before := history.earlier()):
        vars(records).update({name: copy(each) for name, each in vars(safety_of(before)).items()})
        records._read(history, history.actions[-1])
    elif history:
        for action in history.recorded:
            records._read(history, action)
    return records


FACTS = tuple(SafetyFact.__subclasses__())
