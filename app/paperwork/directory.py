"""Finding a person by whatever is typed or scanned at the desk."""

from collections.abc import Iterable
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from app.paperwork.search import MAX_LETTERS, Index
from app.paperwork.tickets import LONGEST_SCAN, Tickets
from app.paperwork.words import folded

T = TypeVar("T")


class Entry(NamedTuple):
    names: str  # the player's and their characters'
    ticket: str
    codes: tuple[str, ...]
    cancelled: bool


class Directory(Generic[T]):
    """Build it once, and keep it until a name or a ticket changes."""

    def __init__(self, entries: Iterable[tuple[T, Entry]]) -> None:
        # Among equals, those who are coming stand first.
        self._entries = dict(sorted(entries, key=lambda pair: pair[1].cancelled))

    @cached_property
    def _index(self) -> Index[T]:
        return Index((item, f"{each.names} {each.ticket}") for item, each in self._entries.items())

    @cached_property
    def _tickets(self) -> Tickets[T]:
        return Tickets((item, (each.ticket, *each.codes)) for item, each in self._entries.items())

    def holders(self, text: str) -> list[T]:
        """Of this ticket. One that was transferred is its new holder's alone."""
        holders = self._tickets.holders(text)
        return [item for item in holders if not self._entries[item].cancelled] or holders

    def find(self, text: str, limit: int) -> list[T]:
        """Best first: a ticket's holders, then names, then codes that begin so."""
        found, plain = self.holders(text), folded(text[:LONGEST_SCAN])
        if not (found and len(plain) > MAX_LETTERS):  # the index knows only how such a code begins
            named = self._index.search(text[:LONGEST_SCAN], limit) if plain else []
            found = [*found, *named, *self._tickets.beginning(plain, limit)]
        return [*dict.fromkeys(found)][:limit]
