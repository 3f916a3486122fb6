"""Reading and changing what staff wrote for their event. It reaches other staff by sync."""

from collections.abc import Iterable
from typing import TypeVar

from app.services.character import Character
from app.services.event.library_records import LibraryEntry, Removed, library_of
from app.services.event.provenance import is_from_staff
from app.services.event.staff import Staff, staff_roles
from app.services.repository import Repository

_E = TypeVar("_E", bound=LibraryEntry)


def entries(staff: Staff, shape: type[_E]) -> dict[str, _E]:
    """By id, in the order in which they were first written."""
    library = library_of(staff.records_history)
    return {id: entry for id, entry in library.items() if isinstance(entry, shape)}


def carried_over(staff: Staff) -> list[LibraryEntry]:
    """What the next event begins with. Each keeps its id, by which others refer to it."""
    return [entry for entry in library_of(staff.records_history).values() if entry.carries_over]


def secrets_of(repo: Repository, character: Character) -> dict[str, str]:
    """The texts that it may read, by what a `Sealed` fact would say that they are about.

    It may hold what has since been edited, or what it got at an earlier event. An altered app
    could claim to hold anything, so a thing's text goes only with one that came from staff.
    """
    histories = (each.records_history for each in reversed(staff_roles(repo)) if not each.locked)
    actions = (action for history in histories if history for action in history.actions)
    facts = (fact for action in actions if action.role for fact in action.facts)
    entries = (fact for fact in facts if isinstance(fact, LibraryEntry))
    texts = dict(secret for entry in entries for secret in entry.secrets_of(character))
    held = character.recorded.possessions
    return {
        about: text
        for about, text in texts.items()
        if about not in held or is_from_staff(repo, character, held[about].thing)
    }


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
