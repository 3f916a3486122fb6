"""Importing a roster: what a file would change, and then the change itself."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from app.journal.feed import SHORT, digest
from app.paperwork.roster import Changes, Roster, Row, compare
from app.paperwork.roster.changes import TRANSFERRED
from app.paperwork.roster.identity import marks
from app.services.event import medical, people
from app.services.event.column_import import KeptColumns
from app.services.event.staff import Staff
from app.services.event.staff_records import Booking, Details, Person, StaffRecords


def _row(details: Details) -> Row:
    d, b = details, details.booking or Booking()
    said = d.player, d.character, d.ticket, d.character_class, d.points
    return Row(d.row or b.row, *said, b.codes, b.cancelled, b.status, b.source)


def _details(row: Row) -> Details:
    booking = Booking(row.codes, row.source, row.cancelled, row.status)
    r = row
    return Details(r.player, r.character, r.ticket, r.character_class, r.points, r.id, booking)


def _known(records: StaffRecords) -> list[Row]:
    listings = (each for person in records.people.values() for each in person.listings.values())
    return [_row(details) for details in listings if details.row]


def id_for(staff: Staff, row_id: str) -> bytes:
    return people.person_id(staff, row_id.encode())


def person_for(staff: Staff, row: Row) -> Person | None:
    """Whom the row stands for, if they are listed yet."""
    records = staff.records
    return records.people.get(records.kept_as(id_for(staff, row.id)))


def _traces(staff: Staff, row: Row) -> set[bytes]:
    return {digest("tabard.trace", staff.event_id, mark.encode())[:SHORT] for mark in marks(row)}


def traces_of(staff: Staff, records: StaffRecords, person: bytes) -> Iterator[bytes]:
    """Hashes by which an import knows a row for this person, under any details that they had."""
    for details in records.versions(person):
        yield from _traces(staff, _row(details))


def _was_erased(staff: Staff, records: StaffRecords, row: Row) -> bool:
    readings = [row, *filter(None, [row.former])] if records.forgotten or records.traces else []
    if any(id_for(staff, each.id) in records.forgotten for each in readings):
        return True
    # Someone who was listed by name alone may have been given a ticket since.
    versions = (*readings, Row(row.id, row.player)) if records.traces else ()
    return any(_traces(staff, each) & records.traces for each in versions)


def earlier_answers(records: StaffRecords) -> dict[str, bool]:
    """Whether each unusual status cancelled a ticket, when it was last imported."""
    said = (row for row in _known(records) if row.status not in ("", TRANSFERRED))
    return {row.status: row.cancelled for row in said}


@dataclass(frozen=True)
class Absent:
    """Those from one earlier file whom this one lacks."""

    source: str  # empty if the first release imported them
    rows: list[Row]
    of: int  # all who are expected from that file

    @property
    def unrelated(self) -> bool:
        """The two files have nobody in common, as when they are from two shops."""
        return len(self.rows) == self.of


def preview(
    staff: Staff, roster: Roster, source: str, statuses: Mapping[str, bool] | None = None
) -> Changes:
    """`source` is the file's name, and `statuses` says which of its unknown ones cancel."""
    records = staff.records
    changes = compare(
        roster, source, _known(records), statuses, lambda row: _was_erased(staff, records, row)
    )

    def whose(row_id: str) -> bytes:
        return records.kept_as(id_for(staff, row_id))

    changes.doubles = {a: b for a, b in changes.doubles.items() if whose(a) != whose(b)}
    if not staff.organises:  # who alone can merge
        changes.missing += [changes.before[id] for id in changes.doubles]
        changes.doubles = {}
    if records.merges:  # someone with two rows is missing only if both are, and then once
        here = {whose(row.id) for row in changes.rows}
        missing = {whose(row.id): row for row in reversed(changes.missing)}
        changes.missing = [row for id, row in reversed(missing.items()) if id not in here]
    return changes


def absent(changes: Changes) -> list[Absent]:
    """By the file that they came from, since one shop's export lacks all of another's."""
    groups: dict[str, list[Row]] = {}
    for row in changes.missing:
        groups.setdefault(row.source, []).append(row)
    expected = [row.source for row in changes.before.values() if not row.cancelled]
    return [Absent(source, rows, expected.count(source)) for source, rows in groups.items()]


async def apply(
    staff: Staff, changes: Changes, gone: Collection[Row] = (), kept: KeptColumns | None = None
) -> None:
    """`gone` are those of the missing who are no longer coming."""
    async with staff.repo.transaction() as transaction:
        records = staff.records
        listed = [(id_for(staff, row.id), _details(row)) for row in changes.to_keep(gone)]
        for person in (person_for(staff, row) for row in gone):
            if person and len(person.listings) > 1:
                listed += people.rebooked(person, cancelled=True)
        # An entry each, so that one person's details can be erased alone.
        drafts = [people.listing(transaction, records, id, details) for id, details in listed]
        for double, same in changes.doubles.items():
            ids = id_for(staff, double), id_for(staff, same)
            drafts.append(people.merging(transaction, *ids, _details(changes.before[double])))
        if kept:
            drafts += kept.drafts(transaction, changes.rows)
        if drafts:
            staff.record_many(transaction, drafts)
            medical.settle(staff, transaction)
