"""What a player shows to have a duel run on their opponent's phone."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.bapa.facts import Created
from rules.bapa.monsters import Monster
from rules.bapa.sheet import MAX_ATTRIBUTE, MAX_LISTED, Fatigue, Sheet
from rules.core.effects import Effect
from rules.core.fact import Amount


class Duellist(Struct, frozen=True, array_like=True):
    """What a fight needs of a sheet. It has none of the history."""

    id: Annotated[bytes, Meta(min_length=16, max_length=16)]
    build: Created | Monster  # the second, only for attributes past a player's
    points: Amount
    damage: Amount
    fatigue: Fatigue
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MAX_LISTED)] = ()

    @classmethod
    def of(cls, id: bytes, sheet: Sheet) -> "Duellist":
        body, traits = (sheet.character_class, sheet.attributes), sheet.usable_traits
        build: Created | Monster = Created(sheet.name, *body, traits, sheet.weapons, sheet.armour)
        if max(sheet.attributes) > MAX_ATTRIBUTE:
            build = Monster("?", sheet.name, (), *body, sheet.weapons, traits, sheet.armour)
        points, effects = max(0, min(sheet.points, 9999)), sheet.without_possessions().effects
        return cls(id, build, points, sheet.damage, sheet.fatigue, effects)

    @property
    def sheet(self) -> Sheet:
        fresh = self.build.sheet()
        damage = min(self.damage, fresh.max_hit_points)
        return replace(
            fresh, points=self.points, damage=damage, fatigue=self.fatigue, effects=self.effects
        )
