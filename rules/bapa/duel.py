"""What a player shows to have a duel run on their opponent's phone."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.bapa.facts import Created
from rules.bapa.sheet import Fatigue, Sheet
from rules.core.fact import Amount


class Duellist(Struct, frozen=True, array_like=True):
    """What a fight needs of a sheet. It has none of the history."""

    id: Annotated[bytes, Meta(min_length=16, max_length=16)]
    build: Created
    points: Amount
    damage: Amount
    fatigue: Fatigue

    @classmethod
    def of(cls, id: bytes, sheet: Sheet) -> "Duellist":
        carried = (sheet.usable_traits, sheet.weapons, sheet.armour)
        build = Created(sheet.name, sheet.character_class, sheet.attributes, *carried)
        return cls(id, build, max(0, min(sheet.points, 9999)), sheet.damage, sheet.fatigue)

    @property
    def sheet(self) -> Sheet:
        fresh = self.build.sheet()
        damage = min(self.damage, fresh.max_hit_points)
        return replace(fresh, points=self.points, damage=damage, fatigue=self.fatigue)
