"""The people of an event: finding, changing, merging and noting them."""

from msgspec.structs import replace

from app.journal.feed import SHORT, digest
from app.journal.stream import Draft
from app.paperwork.directory import Directory, Entry
from app.paperwork.words import folded
from app.services.errors import Refusal
from app.services.event.staff import Staff
from app.services.event.staff_records import (
    Booking,
    Details,
    Listed,
    Person,
    Remark,
    Remarked,
    StaffRecords,
)
from app.services.transaction import Transaction

_ERASED = "This person's details were erased, and stay so."


def person_id(staff: Staff, source: bytes) -> bytes:
    """From a roster row's id, or a walk-in's character's, so that two desks agree."""
    return digest("tabard.person", staff.event_id, source)[:SHORT]


def listing(transaction: Transaction, records: StaffRecords, id: bytes, details: Details) -> Draft:
    expected = not details.cancelled and id not in records.merges
    return transaction.draft([Listed(id)], private=[_stored(details, expected)])


def merging(transaction: Transaction, double: bytes, kept: bytes, details: Details) -> Draft:
    """The double's details are written again, only so that the first release stops expecting it."""
    return transaction.draft([Listed(double, kept)], private=[_stored(details, expected=False)])


def _stored(details: Details, expected: bool) -> Details:
    """The first release expects everyone whose details have a row, and knows no booking."""
    if not details.row or (expected and not details.booking):
        return details
    booking = replace(details.booking or Booking(), row="" if expected else details.row)
    return replace(details, row=details.row if expected else "", booking=booking)


async def set_details(staff: Staff, person: Person, details: Details) -> bytes:
    if person.forgotten:
        raise Refusal(_ERASED)
    async with staff.repo.transaction() as transaction:
        draft = listing(transaction, staff.records, person.id, details)
        return staff.record_many(transaction, [draft])


def rebooked(person: Person, cancelled: bool) -> list[tuple[bytes, Details]]:
    """Each of their rows, by its id, as staff and not a shop have it."""
    return [
        (
            id,
            replace(
                each, booking=replace(each.booking or Booking(), cancelled=cancelled, status="")
            ),
        )
        for id, each in person.listings.items()
        if each.row
    ]


async def set_cancelled(staff: Staff, person: Person, cancelled: bool) -> None:
    """A check-in stands either way."""
    async with staff.repo.transaction() as transaction:
        records, rows = staff.records, rebooked(person, cancelled)
        if not rows:
            raise Refusal(f"{person.name} is not on the roster, and so has no ticket.")
        staff.record_many(transaction, [listing(transaction, records, *each) for each in rows])


def may_keep(one: Person, other: Person) -> list[Person]:
    """Whose details may stand when the two are merged: a good ticket first, then any row."""
    worth = {each: (bool(each.details.row), not each.cancelled) for each in (one, other)}
    return [each for each in worth if worth[each] == max(worth.values())]


async def merge(staff: Staff, kept: Person, double: Person) -> bytes:
    """One person from now on, with the tickets, characters and notes of both. It can be undone."""
    staff.organisers_key()
    if kept.forgotten or double.forgotten:
        raise Refusal(_ERASED)
    if staff.records.kept_as(kept.id) == staff.records.kept_as(double.id):
        raise Refusal("Those are one person already.")
    if kept not in may_keep(kept, double):
        kept, double = double, kept
    async with staff.repo.transaction() as transaction:
        draft = merging(transaction, double.id, kept.id, double.details)
        return staff.record_many(transaction, [draft])


class _Lookup:
    """It outlives changes to the records that alter no name or ticket."""

    def __init__(self, records: StaffRecords) -> None:
        self.naming = records.naming
        self.directory = Directory((id, _entry(person)) for id, person in records.people.items())
        self.by_character: dict[str, list[bytes]] = {}
        for id, person in records.people.items():
            for name in {folded(each.character) for each in person.listings.values()}:
                self.by_character.setdefault(name, []).append(id)


_latest: list[_Lookup] = []


def _lookup(records: StaffRecords) -> _Lookup:
    if not _latest or _latest[0].naming != records.naming:
        _latest[:] = [_Lookup(records)]
    return _latest[0]


def _entry(person: Person) -> Entry:
    listed = (name for each in person.listings.values() for name in (each.player, each.character))
    names = dict.fromkeys((*listed, *person.characters.values()))
    return Entry(" ".join(names), person.details.ticket, person.codes, person.cancelled)


def search(records: StaffRecords, query: str, limit: int = 20) -> list[Person]:
    """By player, character or any code of their ticket, best first."""
    return [records.people[id] for id in _lookup(records).directory.find(query, limit)]


def with_ticket(records: StaffRecords, scanned: str) -> list[Person]:
    return [records.people[id] for id in _lookup(records).directory.holders(scanned)]


def cast_as(records: StaffRecords, character_name: str) -> list[Person]:
    """Those on the roster with a character of this name."""
    name = folded(character_name)
    ids = _lookup(records).by_character.get(name, []) if name else []
    return [records.people[id] for id in ids]


def expecting(records: StaffRecords, character_name: str) -> list[Person]:
    """Those of them who have not brought it yet. The cancelled count only if nobody else does."""
    waiting = [person for person in cast_as(records, character_name) if not person.characters]
    return [person for person in waiting if not person.cancelled] or waiting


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
