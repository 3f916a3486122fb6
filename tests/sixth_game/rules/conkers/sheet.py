"""A conker, and what can happen to it."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from rules.core.fact import Amount, Name
from rules.core.monsters import Monster
from rules.core.sheet import BaseSheet, Creation, Points, SheetFact, SheetHouse

HARDNESS = {"Fresh": 3, "Baked": 4}  # a class's Hit Points


class House(SheetHouse, frozen=True):
    soaking_price: Annotated[int, Meta(title="Price of a soaking", ge=0, le=9)] = 2


class Sheet(BaseSheet, frozen=True):
    name: str
    class_name: str
    max_hit_points: int
    cracks: int = 0
    points: int = 0
    level: str = ""
    retired: bool = False

    @property
    def hit_points(self):
        return max(0, self.max_hit_points - self.cracks)


class Picked(Creation, frozen=True, tag="new"):
    name: Name
    class_name: Name
    hardness: Amount

    def sheet(self):
        return Sheet(self.name, self.class_name, self.hardness)

    def describe(self):
        return f"Picked {self.name}"


class Brute(Monster, frozen=True, tag="monster"):
    columns: ClassVar = {"Hardness": ["hp"]}

    hardness: Annotated[int, Meta(ge=1, le=99)] = 3

    def row(self):
        return [self.hardness]

    def read(self, cells, weapons, things):
        return replace(self, hardness=cells.whole("Hardness", 1, 99) or self.hardness)

    def unladen(self):
        return Sheet(self.name, "Brute", self.hardness)


class Cracked(SheetFact, frozen=True, tag="crack"):
    cracks: Amount

    def applied(self, sheet):
        return replace(sheet, cracks=sheet.cracks + self.cracks)

    def describe(self):
        return f"Cracked for {self.cracks}"


class Soaked(SheetFact, frozen=True, tag="soak"):
    def applied(self, sheet):
        return replace(sheet, cracks=0)

    def describe(self):
        return "Soaked in vinegar"


class Sweets(Points, frozen=True, tag="cp"):
    noun, unit = "sweet", "sweets"


def soak(sheet, house):
    return [Soaked(), *Sweets.spend(sheet, house.soaking_price, "Vinegar")]
