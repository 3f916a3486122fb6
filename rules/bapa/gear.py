"""An event's armour and its cap, and ready lists of gear. All of it is house rules."""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from rules.bapa import facts
from rules.bapa.sheet import Sheet, Weapon
from rules.core import data_files
from rules.core.fact import Amount, Name
from rules.core.limits import Breach, Limits


class Armour(Struct, frozen=True, array_like=True):
    """A name for a value. A sheet keeps only the value."""

    name: Name
    value: Amount

    def __str__(self) -> str:
        return f"{self.name} {self.value}"


class GearLimits(Limits, frozen=True):
    armour_cap: Amount | None = None
    armour: tuple[Armour, ...] = ()

    @property
    def binding(self) -> bool:
        return self.armour_cap is not None

    def allows(self, armour: int) -> bool:
        return self.armour_cap is None or armour <= self.armour_cap

    def objection(self, armour: int) -> str:
        above = f"Armour {armour} is above the event's cap of {self.armour_cap}."
        return "" if self.allows(armour) else above

    def breaches(self, sheet: Sheet) -> Iterator[Breach]:
        if sentence := self.objection(sheet.armour):
            yield Breach(sentence, (facts.Created, facts.ArmourSet))

    @property
    def allowed_armour(self) -> list[Armour]:
        return [each for each in self.armour if self.allows(each.value)]

    def describe(self) -> list[str]:
        kinds = ", ".join(map(str, self.allowed_armour))
        cap = f"Armour is capped at {self.armour_cap}" if self.binding else ""
        return list(filter(None, (kinds and f"Armour: {kinds}", cap)))


class ReadyList(Struct, frozen=True):
    title: str
    weapons: tuple[Weapon, ...]
    armour: tuple[Armour, ...]

    @property
    def limits(self) -> GearLimits:
        """Capped at its best armour."""
        return GearLimits(max(each.value for each in self.armour), self.armour)


@cache
def ready_lists() -> tuple[ReadyList, ...]:
    return tuple(data_files.load("bapa/lists", dict[str, ReadyList]).values())
