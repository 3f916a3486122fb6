"""A player's notebook: the handouts from every event that a character has been at, and notes.

The screens call it their journal. In the code, that word means only the signed history.
"""

from dataclasses import dataclass

from app.services.character import Character
from app.services.pocket import contents, notes
from app.services.pocket.items import Handout
from app.services.pocket.notes import Note
from app.services.repository import Repository


@dataclass(frozen=True)
class Received:
    handout: Handout
    event_name: str
    private: bool

    @property
    def revision(self) -> int:
        return self.handout.revision

    @property
    def text(self) -> str:
        return f"{self.handout.title}\n{self.handout.text}"


@dataclass(frozen=True)
class Notebook:
    owner: bytes  # of a new note
    entries: list[Received | Note]  # unread handouts, and then the newest first
    unopened: int


def of(repo: Repository, event: bytes, character: Character | None) -> Notebook:
    """With no character, it is that of crew at the event."""
    names = {event: ""} if event else {}
    names |= contents.event_names(character.history) if character else {}
    entries: list[Received | Note] = []
    unopened = 0
    for id, name in names.items():
        pocket = contents.of(repo, id, character.history if character else None)
        told = pocket.name or name
        entries += (Received(each, told, each in pocket.private) for each in pocket.handouts)
        unopened += pocket.unopened
    unread = set(contents.unread(repo, (it.handout for it in entries if type(it) is Received)))
    for owner in (*names, *([character.id] if character else [])):
        entries += notes.listed(repo, owner)
    entries.sort(key=lambda it: (type(it) is Received and it.handout in unread, it.revision))
    return Notebook(character.id if character else event, entries[::-1], unopened)
