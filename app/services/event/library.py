"""Reading and changing what staff wrote for their event. It reaches other staff by sync."""

from collections.abc import Iterable
from typing import TypeVar

from app.services.event.library_records import LibraryEntry, Removed, library_of
from app.services.event.staff import Staff

_E = TypeVar("_E", bound=LibraryEntry)


def entries(staff: Staff, shape: type[_E]) -> dict[str, _E]:
    """By id, in the order in which they were first written."""
    library = library_of(staff.records_history)
    return {id: entry for id, entry in library.items() if isinstance(entry, shape)}


def carried_over(staff: Staff) -> list[LibraryEntry]:
    """What the next event begins with. Each keeps its id, by which others refer to it."""
    return [entry for entry in library_of(staff.records_history).values() if entry.carries_over]


def new_id(staff: Staff) -> str:
    return staff.repo.random.randbytes(5).hex()


async def save(
    staff: Staff, saved: Iterable[LibraryEntry] = (), removed: Iterable[LibraryEntry] = ()
) -> bytes:
    """One action in the staff records, whose id it gives."""
    saved, removed = list(saved), list(removed)
    if any(entry.by_organiser for entry in (*saved, *removed)):
        staff.organisers_key()
    async with staff.repo.transaction() as transaction:
        return staff.record(transaction, *saved, *(Removed(entry.id) for entry in removed))
