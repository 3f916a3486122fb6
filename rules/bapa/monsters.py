"""A BAPA monster, which no rule for building a character binds."""

from typing import Annotated

from msgspec import Meta

from rules.bapa.sheet import MAX_LISTED, CharacterClass, Sheet, Trait, Weapon
from rules.core import monsters as core
from rules.core.fact import Amount

HIGHEST = 20  # of an attribute, for a monster or an NPC

Score = Annotated[int, Meta(ge=1, le=HIGHEST)]


class Monster(core.Monster, frozen=True, tag="monster"):
    character_class: CharacterClass = CharacterClass.WARRIOR
    attributes: tuple[Score, Score, Score, Score] = (2, 1, 1, 1)
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MAX_LISTED)] = ()
    traits: Annotated[tuple[Trait, ...], Meta(max_length=MAX_LISTED)] = ()
    armour: Amount = 0
    points: Amount = 0

    def unladen(self) -> Sheet:
        build = (self.character_class, self.attributes, self.traits, self.weapons, self.armour)
        return Sheet(self.name, *build, self.points)
