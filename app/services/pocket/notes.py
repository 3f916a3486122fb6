"""A player's own notes. They are in no history, so no code but a backup ever carries them."""

import re
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from app.journal.feed import Time
from app.services.errors import Refusal
from app.services.pocket import NOTES, notes_database
from app.services.pocket.items import next_revision
from app.services.repository import Repository

MAX_NOTES = 200  # in one notebook
MAX_NOTE = 4000


class Note(Struct, frozen=True, array_like=True):
    owner: bytes
    id: str
    revision: Time = 0
    text: Annotated[str, Meta(max_length=MAX_NOTE)] = ""


def shape_of(database: str) -> type | None:
    """Of a value that a backup holds. None if it is not a note."""
    return Note if re.fullmatch(f"{NOTES}[0-9a-f]{{32}}", database) else None


def databases(repo: Repository) -> list[str]:
    return [NOTES + name for name in repo.store.names(NOTES)]


def listed(repo: Repository, owner: bytes) -> list[Note]:
    """A restored backup can bring a second version of a note. The later one stands."""
    stored = sorted(
        repo.get_all(notes_database(owner), Note).values(), key=lambda note: note.revision
    )
    return list({note.id: note for note in stored}.values())


def last_written(repo: Repository, owner: bytes) -> int:
    return max((note.revision for note in listed(repo, owner)), default=0)


def new(repo: Repository, owner: bytes) -> Note:
    if len(listed(repo, owner)) >= MAX_NOTES:
        raise Refusal(f"A journal holds at most {MAX_NOTES} notes. Delete one first.")
    return Note(owner, repo.random.randbytes(4).hex())


async def save(repo: Repository, note: Note, text: str) -> None:
    """With no text, it is deleted."""
    kept_in = notes_database(note.owner)
    async with repo.transaction() as transaction:
        last = note.revision
        for name, earlier in repo.get_all(kept_in, Note).items():
            if earlier.id == note.id:
                last = max(last, earlier.revision)
                transaction.put(kept_in, name, None)
        if text.strip():
            saved = replace(note, revision=next_revision(repo.now(), last), text=text)
            transaction.put(kept_in, f"{saved.id}-{saved.revision}", saved)
