"""Monsters of any game. One that crew play is a character whose creation is a `Monster`."""

from typing import Annotated, Any

from msgspec import Meta

from rules.core.fact import Fact, Name
from rules.core.possessions import Gained
from rules.core.sheet import Creation, SheetFact
from rules.core.things import Kind, Lot

MAX_LOOT = 12  # different things, currencies and abilities
MAX_BRIEFING = 1500

Briefing = Annotated[str, Meta(max_length=MAX_BRIEFING)]


class Monster(Creation, frozen=True, omit_defaults=True):
    """A game's subclass has the tag "monster", and adds its numbers, each with a default.

    The loot is part of the creation, so a card that is copied into a player's history gives none.
    """

    id: Annotated[str, Meta(min_length=1, max_length=16)]  # of its place in the bestiary
    name: Name
    loot: Annotated[tuple[Lot, ...], Meta(max_length=MAX_LOOT)] = ()

    @property
    def abilities(self) -> tuple[Lot, ...]:
        return tuple(lot for lot in self.loot if lot.thing.kind is Kind.ABILITY)

    @property
    def lootable(self) -> tuple[Lot, ...]:
        return tuple(lot for lot in self.loot if lot.thing.kind is not Kind.ABILITY)

    def unladen(self) -> Any:
        """Its sheet, without the loot."""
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
