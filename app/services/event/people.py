"""The people of an event: importing, finding and noting them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from app.journal.feed import SHORT, digest
from app.paperwork.roster import Field, Roster, Row, read_roster
from app.paperwork.roster.identity import marks
from app.paperwork.search import Index
from app.paperwork.words import folded
from app.services.errors import Refusal
from app.services.event.staff import Staff
from app.services.event.staff_records import (
    Details,
    Listed,
    Person,
    Remark,
    Remarked,
    StaffRecords,
)


def person_id(staff: Staff, source: bytes) -> bytes:
    """From a roster row's id, or a walk-in's character's, so that two desks agree."""
    return digest("tabard.person", staff.event_id, source)[:SHORT]


def _row(details: Details) -> Row:
    d = details
    return Row(d.row, d.player, d.character, d.ticket, d.character_class, d.points)


def _traces(staff: Staff, row: Row) -> set[bytes]:
    return {digest("tabard.trace", staff.event_id, mark.encode())[:SHORT] for mark in marks(row)}


def traces_of(staff: Staff, records: StaffRecords, person: bytes) -> Iterator[bytes]:
    """Hashes by which an import knows a row for this person, under any details that they had."""
    for details in records.listings(person):
        yield from _traces(staff, _row(details))


def _was_erased(staff: Staff, records: StaffRecords, row: Row) -> bool:
    # Someone who was listed by name alone may have been given a ticket since.
    versions = (row, Row(row.id, row.player)) if records.traces else ()
    return any(_traces(staff, each) & records.traces for each in versions)


@dataclass(frozen=True)
class Import:
    roster: Roster
    new: dict[bytes, Details]
    changed: dict[bytes, Details]
    erased: int  # rows of people whose details were erased: they stay so

    @property
    def same(self) -> int:
        return len(self.roster.rows) - len(self.new) - len(self.changed) - self.erased


def read_import(
    staff: Staff, content: bytes, columns: Mapping[Field, str | None] | None = None
) -> Import:
    """What the file would change, or a `RosterError`."""
    records = staff.records
    rows = [_row(person.details) for person in records.people.values() if person.details.row]
    roster = read_roster(content, staff.event.plan.rules.classes, columns, rows)
    new, changed, erased = {}, {}, 0
    for row in roster.rows:
        id = person_id(staff, row.id.encode())
        details = Details(
            row.player, row.character, row.ticket, row.character_class, row.points, row.id
        )
        if id in records.forgotten or (
            id not in records.people and _was_erased(staff, records, row)
        ):
            erased += 1
        elif id not in records.people:
            new[id] = details
        elif records.people[id].details != details:
            changed[id] = details
    return Import(roster, new, changed, erased)


async def import_roster(staff: Staff, plan: Import) -> None:
    async with staff.repo.transaction() as transaction:
        listed = (plan.new | plan.changed).items()
        # An entry each, so that one person's details can be erased alone.
        if drafts := [transaction.draft([Listed(id)], private=[details]) for id, details in listed]:
            staff.record_many(transaction, drafts)


async def set_details(staff: Staff, person: Person, details: Details) -> bytes:
    if person.forgotten:
        raise Refusal("This person's details were erased, and stay so.")
    async with staff.repo.transaction() as transaction:
        return staff.record(transaction, Listed(person.id), private=[details])


class Directory:
    """Finds people by player, character or ticket. It outlives changes that alter no name."""

    def __init__(self, records: StaffRecords) -> None:
        self.naming = records.naming
        self._names = [*map(_names, records.people.values())]
        self.by_character: dict[str, list[bytes]] = {}
        self.by_ticket: dict[str, list[bytes]] = {}
        for id, _, character, ticket in self._names:
            self.by_character.setdefault(folded(character), []).append(id)
            self.by_ticket.setdefault(folded(ticket), []).append(id)

    @cached_property
    def index(self) -> Index[bytes]:
        return Index((id, " ".join(texts)) for id, *texts in self._names)


_latest: list[Directory] = []


def directory(records: StaffRecords) -> Directory:
    if not _latest or _latest[0].naming != records.naming:
        _latest[:] = [Directory(records)]
    return _latest[0]


def _names(person: Person) -> tuple[bytes, str, str, str]:
    details = person.details
    others = [name for name in person.characters.values() if name != details.character]
    return person.id, " ".join([details.player, *others]), details.character, details.ticket


def search(records: StaffRecords, query: str, limit: int = 20) -> list[Person]:
    return [records.people[id] for id in directory(records).index.search(query, limit)]


def with_ticket(records: StaffRecords, ticket: str) -> list[Person]:
    ids = directory(records).by_ticket.get(folded(ticket), []) if folded(ticket) else []
    return [records.people[id] for id in ids]


def cast_as(records: StaffRecords, character_name: str) -> list[Person]:
    """Those on the roster with a character of this name."""
    name = folded(character_name)
    ids = directory(records).by_character.get(name, []) if name else []
    return [records.people[id] for id in ids]


def expecting(records: StaffRecords, character_name: str) -> list[Person]:
    """Those of them who have not brought it yet."""
    return [person for person in cast_as(records, character_name) if not person.characters]


async def remark(staff: Staff, subject: bytes, text: str) -> bytes:
    """A private note on a person or a character. Only staff devices ever hold it."""
    if not text.strip():
        raise Refusal("Write the note first.")
    records = staff.records
    player = records.players.get(subject)
    if (player.id if player else subject) in records.forgotten:
        raise Refusal("This person's details were erased, so no notes are kept on them.")
    async with staff.repo.transaction() as transaction:
        return staff.record(transaction, Remarked(subject), private=[Remark(text.strip())])
