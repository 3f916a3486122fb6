"""What else is kept about each person: details that all staff see, and things to tick."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

from msgspec.structs import replace

from app.journal.action import Action
from app.journal.feed import digest
from app.paperwork.roster import column_uses
from app.paperwork.roster.column_uses import Use
from app.paperwork.words import folded
from app.services.errors import Refusal
from app.services.event import medical
from app.services.event.safety_records import Cells, Column, Filled, SafetyRecords
from app.services.event.staff import Staff
from app.services.event.staff_records import Person, Presence, StaffRecords
from rules.core.fact import checked_name

DONE, DUE = "done", "due"  # a tick's cells, as they are stored
_ID_SIZE = 4

Fill = tuple[Action, Filled, Cells]


@dataclass(frozen=True)
class Whose:
    """Someone's cells. They are under each row that was merged, and each of their characters."""

    written_under: bytes
    subjects: tuple[bytes, ...]
    erased: bool = False

    @classmethod
    def of(cls, person: Person | None, character_id: bytes = b"") -> "Whose":
        """A walk-in's go with their character, whose player may turn out to be on the roster."""
        if person is None:
            return cls(character_id, (character_id,))
        characters = [*person.characters, *filter(None, [character_id])]
        under = characters[0] if characters and not person.details.row else person.id
        subjects = dict.fromkeys((person.id, *person.listings, *characters))
        return cls(under, tuple(subjects), person.forgotten)

    def fills(self, safety: SafetyRecords) -> list[Fill]:
        found = [each for id in self.subjects for each in safety.fills.get(id, ())]
        found.sort(key=lambda each: (each[0].entry.clock, each[0].entry.id))
        return [] if self.erased else found

    def check_writable(self) -> None:
        if self.erased:
            raise Refusal("This person's details were erased, and stay so.")


@dataclass(frozen=True)
class Value:
    column: Column
    text: str = ""
    by: Action | None = None  # if staff set it

    @property
    def applies(self) -> bool:
        return bool(self.text) or self.column.use is Use.TICK

    @property
    def outstanding(self) -> bool:
        return self.column.use.ticked and self.applies and self.text != DONE


def kept(staff: Staff) -> list[Column]:
    return [column for column in staff.records.safety.columns.values() if not column.hidden]


def values(staff: Staff, whose: Whose) -> list[Value]:
    """For each column that is not sealed."""
    return _values(staff.records.safety, open_columns(staff), whose)


def open_columns(staff: Staff) -> list[Column]:
    return [column for column in kept(staff) if not column.use.sealed]


def _values(safety: SafetyRecords, columns: Sequence[Column], whose: Whose) -> list[Value]:
    fills = whose.fills(safety)
    return [] if whose.erased else [_value(column, fills) for column in columns]


def _value(column: Column, fills: Sequence[Fill]) -> Value:
    """What staff set stands until a file says something new, so importing again undoes no tick."""
    imported: dict[bytes, str] = {}
    by_hand = None
    for action, filled, cells in fills:
        if (text := cells.plain.get(column.id)) is None:
            continue
        if filled.by_hand:
            by_hand = Value(column, text, action)
        elif text != imported.get(filled.subject, ""):
            imported[filled.subject], by_hand = text, None
    return by_hand or Value(column, "; ".join(dict.fromkeys(filter(None, imported.values()))))


def outstanding(staff: Staff, whose: Whose) -> list[Value]:
    return [value for value in values(staff, whose) if value.outstanding]


def owing(staff: Staff) -> dict[bytes, list[Person]]:
    """By column, those who have it outstanding."""
    return _owing(staff.records)


@lru_cache(maxsize=1)
def _owing(records: StaffRecords) -> dict[bytes, list[Person]]:
    safety, found = records.safety, defaultdict(list)
    ticks = [each for each in safety.columns.values() if each.use.ticked and not each.hidden]
    for person in records.people.values() if ticks else ():
        for value in _values(safety, ticks, Whose.of(person)):
            if value.outstanding and person.presence is not Presence.CANCELLED:
                found[value.column.id].append(person)
    return dict(found)


async def set_values(staff: Staff, whose: Whose, texts: Mapping[Column, str]) -> bytes:
    whose.check_writable()
    async with staff.repo.transaction() as transaction:
        for column in texts:
            if staff.records.safety.columns[column.id].use.sealed:
                raise Refusal(f"{column.name} is a medical detail now. Add a medical note instead.")
        cells = Cells({column.id: text.strip() for column, text in texts.items()})
        return staff.record(transaction, Filled(whose.written_under, True), private=[cells])


def new_column(name: str, use: Use, taken: Collection[bytes]) -> Column:
    """Its id comes from its name, so that two desks which import one file agree."""
    seeds = (f"{use}\n{folded(name)}\n{number}".encode() for number in count())
    ids = (digest("tabard.column", seed)[:_ID_SIZE] for seed in seeds)
    return Column(next(id for id in ids if id not in taken), name, use)


def _checked_name(staff: Staff, name: str, own: bytes = b"") -> str:
    name = checked_name(name, "column")
    if any(each.name.casefold() == name.casefold() and each.id != own for each in kept(staff)):
        raise Refusal(f"There is already a column called {name}.")
    return name


async def add(staff: Staff, name: str, use: Use) -> bytes:
    """One that no file has, such as a weapons check."""
    if not use.ticked and column_uses.sensitive([name], {}):
        raise Refusal("All staff would see that. Add a note under Medical and emergency instead.")
    return await _declare(
        staff, new_column(_checked_name(staff, name), use, staff.records.safety.columns)
    )


async def rename(staff: Staff, column: Column, name: str) -> bytes:
    return await _declare(staff, replace(column, name=_checked_name(staff, name, column.id)))


async def set_hidden(staff: Staff, column: Column, hidden: bool) -> bytes:
    """Its cells stay until people are erased, and later imports leave it out."""
    return await _declare(staff, replace(column, hidden=hidden))


async def seal(staff: Staff, column: Column) -> None:
    """Make a detail medical after all. Each device loses its open cells as it syncs."""
    await _declare(staff, replace(column, use=Use.MEDICAL))


async def _declare(staff: Staff, column: Column) -> bytes:
    async with staff.repo.transaction() as transaction:
        staff.organisers_key()
        action = staff.record(transaction, column)
        medical.settle(staff, transaction)
        return action
