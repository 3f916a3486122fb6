"""What staff wrote for their event, such as its catalogue, folded from the staff stream."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, ClassVar

from msgspec import Meta

from app.journal.action import Action
from app.journal.documents import Signed, event_id
from app.journal.feed import SHORT, Time, digest
from app.journal.history import History
from app.services.character import Character
from app.services.pocket import items
from app.services.pocket.facts import MAX_ANNOUNCEMENT, Announcement
from app.services.pocket.items import MAX_HANDOUT, Handout
from rules.core.fact import Fact, Name, Note
from rules.core.monsters import MAX_LOOT, Briefing
from rules.core.possessions import amount_of
from rules.core.things import MAX_AMOUNT, Id, Thing


class LibraryEntry(Fact, frozen=True):
    """Of those with one id and the highest `version`, the last is in force."""

    by_organiser: ClassVar[bool] = True  # if not, any staff may write and remove it
    carries_over: ClassVar[bool] = False  # to the event that is created as the next one

    id: Id

    @property
    def version(self) -> tuple[int, ...]:
        """For what phones keep too, so that they and staff choose alike between two edits."""
        return ()

    def secrets_of(self, character: Character) -> Iterator[tuple[str, str]]:
        """What staff may seal to its owners, each after the name that it is sealed under."""
        return iter(())


class Removed(Fact, frozen=True, tag="remove"):
    id: Id


class CatalogueEntry(LibraryEntry, frozen=True, tag="thing"):
    carries_over: ClassVar[bool] = True

    thing: Thing
    secret: Note = ""  # for its holder and for staff

    def secrets_of(self, character: Character) -> Iterator[tuple[str, str]]:
        if self.secret and amount_of(character.recorded, self.thing) > 0:
            yield self.thing.mark, self.secret


class BestiaryEntry(LibraryEntry, frozen=True, tag="monster"):
    carries_over: ClassVar[bool] = True

    game: Name
    monster: bytes  # that game's `Monster`, without its loot
    briefing: Briefing = ""
    # By place in the catalogue, so that it follows what is changed there.
    loot: Annotated[
        tuple[tuple[Id, Annotated[int, Meta(ge=1, le=MAX_AMOUNT)]], ...], Meta(max_length=MAX_LOOT)
    ] = ()


class PrintedTags(LibraryEntry, frozen=True, tag="tags"):
    """So that they are still good if the device that signed them is revoked."""

    by_organiser: ClassVar[bool] = False

    key: bytes
    marks: tuple[bytes, ...]  # of their grants


class Issued(LibraryEntry, frozen=True, tag="issued"):
    """A unique thing went out, so that staff are asked before they give another."""

    by_organiser: ClassVar[bool] = False
    carries_over: ClassVar[bool] = True

    thing: Id
    to: Name  # a character's name, or "a tag"
    character: bytes = b""
    action: bytes = b""  # that gave it to that character


class PageEntry(LibraryEntry, frozen=True, tag="page"):
    carries_over: ClassVar[bool] = True  # as a start, since the next organiser's key must sign it

    page: Signed


class AnnouncementEntry(LibraryEntry, frozen=True, tag="news"):
    by_organiser: ClassVar[bool] = False

    revision: Time = 0
    text: Annotated[str, Meta(max_length=MAX_ANNOUNCEMENT)] = ""
    by: Name = ""  # the role of its writer
    withdrawn: bool = False

    @property
    def announcement(self) -> Announcement:
        id = digest("tabard.news", self.id.encode())[:4]
        return Announcement(id, self.revision, "" if self.withdrawn else self.text)

    @property
    def version(self) -> tuple[int, ...]:
        return items.version(self.announcement)


class HandoutEntry(LibraryEntry, frozen=True, tag="handout"):
    by_organiser: ClassVar[bool] = False

    revision: Time = 0
    title: Name = ""
    text: Annotated[str, Meta(max_length=MAX_HANDOUT)] = ""
    character: bytes = b""  # none if it is for everyone

    @property
    def handout(self) -> Handout:
        id = digest("tabard.handout", self.id.encode())[:SHORT]
        return Handout(id, self.revision, self.title, self.text)

    @property
    def version(self) -> tuple[int, ...]:
        return items.version(self.handout)

    def secrets_of(self, character: Character) -> Iterator[tuple[str, str]]:
        if self.character == character.id:
            yield self.handout.about, self.handout.whole


Library = dict[str, LibraryEntry]


@lru_cache(maxsize=2)
def library_of(history: History | None) -> Library:
    if history is None:
        return {}
    before = history.earlier and history.earlier()
    library = dict(library_of(before)) if before else {}
    event = event_id(history.stream.founder)
    for action in history.actions[-1:] if before else history.actions:
        if action.counts and action.role and action.role.event == event:
            _apply(library, action, action.entry.key == history.stream.founder)
    return library


def _apply(library: Library, action: Action, by_organiser: bool) -> None:
    for fact in action.facts:
        if not isinstance(fact, LibraryEntry | Removed):
            continue
        earlier = library.get(fact.id)
        touched = (each for each in (fact, earlier) if isinstance(each, LibraryEntry))
        if not by_organiser and any(each.by_organiser for each in touched):
            continue
        if isinstance(fact, Removed):
            library.pop(fact.id, None)
        elif earlier is None or fact.version >= earlier.version:
            library[fact.id] = fact


FACTS: tuple[type[Fact], ...] = (Removed, *LibraryEntry.__subclasses__())
