"""Weapons, hit locations and the few tables that the source quotes."""

from enum import StrEnum
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.alma_mater.house import STANDARD, House
from rules.core import data_files
from rules.core.fact import Name

MAX_MODIFIER = 20
Modifier = Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]
DamageType = Literal["A", "B"]


class Range(StrEnum):
    CLOSE = "Close"
    SHORT = "Short"
    MEDIUM = "Medium"
    LONG = "Long"


class Weapon(Struct, frozen=True):
    """With only a name, such as `Weapon("Punch")`, it is an unarmed attack."""

    name: Name
    damage_type: DamageType = "A"
    damage: Modifier = 0
    uses_strength: bool = True
    ranged: bool = False
    short: Modifier = 0
    medium: Modifier = 0
    long: Modifier = 0

    @property
    def unarmed(self) -> bool:
        return self.name in tables().attacks

    def modifier_at(self, distance: Range) -> int:
        by_range = {Range.SHORT: self.short, Range.MEDIUM: self.medium, Range.LONG: self.long}
        return by_range.get(distance, 0)


class Location(Struct, frozen=True):
    name: Name
    damage: Modifier


class Tables(Struct, frozen=True):
    locations: tuple[str, ...]
    location_damage: dict[str, int]
    first_strike: dict[str, int]
    attacks: dict[str, dict[str, int]]


@cache
def tables() -> Tables:
    return data_files.load("alma_mater/tables", Tables)


@cache
def suggested_weapons() -> tuple[Weapon, ...]:
    return data_files.load("alma_mater/weapons", dict[str, tuple[Weapon, ...]])["weapons"]


def locations(house: House = STANDARD) -> dict[str, Location]:
    damage = house.location_damage | tables().location_damage
    return {name: Location(name, damage.get(name, 0)) for name in tables().locations}


def quoted_aim(attack: str, location: str) -> int | None:
    """The modifier for aiming a standard attack, where the source gives one."""
    return tables().attacks.get(attack, {}).get(location)
