"""Monsters of any game. One that crew play is a character whose creation is a `Monster`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Protocol, Self, TypeVar

from msgspec import Meta

from rules.core.fact import Fact, Name
from rules.core.possessions import Gained
from rules.core.sheet import Creation, SheetFact
from rules.core.things import Kind, Lot, Thing

MAX_LOOT = 12  # different things, currencies and abilities
MAX_BRIEFING = 1500

Briefing = Annotated[str, Meta(max_length=MAX_BRIEFING)]


_T = TypeVar("_T")
_COMMAS = r"(?:(?<!\d),|,(?!\d{3}\b))(?![^()]*\))"  # not in 1,000, nor in brackets
_LONGEST_LIST = 4000


class Cells(Protocol):
    """A row of a spreadsheet. A column that the file lacks gives `otherwise`."""

    @property
    def notes(self) -> list[str]: ...
    def __contains__(self, column: str) -> bool: ...
    def text(self, column: str, otherwise: str = "", limit: int = ...) -> str: ...
    def whole(self, column: str, low: int, high: int, otherwise: int = 0) -> int: ...
    def choice(self, column: str, options: Mapping[str, _T], otherwise: _T, empty: _T) -> _T: ...
    def wrong(self, column: str, advice: str) -> Exception: ...


def joined(items: Iterable[str]) -> str:
    """A cell that `split` takes apart again."""
    cell = "; ".join(items)
    return f"{cell};" if ";" not in cell and re.search(_COMMAS, cell) else cell


def either(item: str) -> list[str]:
    """The parts of "Sword or bow", for when nothing has that whole name."""
    return re.split(r" (?:and|or|[+&/]) (?![^()]*\))", item)


def split(cells: Cells, column: str, was: str, most: int) -> list[str] | None:
    """What it lists, by semicolons or lines, or else by commas. None if it is as it `was`."""
    if (cell := cells.text(column, was, _LONGEST_LIST)) == was:
        return None
    parts = re.split(r"[;\n]" if ";" in cell or "\n" in cell else _COMMAS, cell)
    items = [item for part in parts if (item := part.strip(" ,•"))]
    if len(items) > most:
        raise cells.wrong(column, f"That lists {len(items):,}. Shorten it to {most}.")
    return [] if cell.casefold() == "none" else items


def _described(lot: Lot) -> str:
    does = " · ".join(lot.thing.does())
    return f"{lot}: {does}" if does else str(lot)


class Monster(Creation, frozen=True):
    """A game's subclass has the tag "monster", and adds its numbers, each with a default.

    The loot is part of the creation, so a card that is copied into a player's history gives none.
    """

    # Those of its numbers in a spreadsheet, each with its other headings.
    columns: ClassVar[Mapping[str, Sequence[str]]]
    also_read: ClassVar[Mapping[str, Sequence[str]]] = {}  # likewise, but no export has them

    id: Annotated[str, Meta(min_length=1, max_length=16)]  # of its place in the bestiary
    name: Name
    loot: Annotated[tuple[Lot, ...], Meta(max_length=MAX_LOOT)] = ()

    @property
    def abilities(self) -> tuple[Lot, ...]:
        return tuple(lot for lot in self.loot if lot.thing.kind is Kind.ABILITY)

    @property
    def lootable(self) -> tuple[Lot, ...]:
        return tuple(lot for lot in self.loot if lot.thing.kind is not Kind.ABILITY)

    def carried(self) -> dict[str, list[str]]:
        """In words, under each heading that has any."""
        lots = {"Abilities": self.abilities, "Loot": self.lootable}
        return {title: list(map(_described, each)) for title, each in lots.items() if each}

    def unladen(self) -> Any:
        """Its sheet, without the loot."""
        raise NotImplementedError

    def row(self) -> Sequence[str | int]:
        """A cell for each of `columns`."""
        raise NotImplementedError

    def read(self, cells: Cells, weapons: Sequence[Any], things: Sequence[Thing]) -> Self:
        """With the numbers that this row gives. `things` are the catalogue's weapons."""
        raise NotImplementedError

    def sheet(self) -> Any:
        return Gained(self.loot).applied(self.unladen())

    def describe(self) -> str:
        return f"Began to play {self.name}"


class PlayedAt(Fact, frozen=True, tag="played-at"):
    """A monster brings its event's house rules, since its phone may not have them."""

    event: Name
    house: bytes


class Respawned(SheetFact, frozen=True, tag="respawn"):
    """A monster's next life. What that gives back is beside it, in the same entry."""

    def describe(self) -> str:
        return "Respawned"


class PutAway(SheetFact, frozen=True, tag="away"):
    away: bool = True

    def describe(self) -> str:
        return "Put away" if self.away else "Played again"


FACTS = (PlayedAt, Respawned, PutAway)
