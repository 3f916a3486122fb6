"""Weapons, materials and the other tables of `data/bakuhatsu/tables.toml`."""

from functools import cache

from msgspec import Struct

from rules.bakuhatsu.terms import DamageType, Grade, Size, Subject
from rules.core import data_files
from rules.core.errors import RuleError

UNARMED = "Basic Unarmed"


class Weapon(Struct, frozen=True):
    """A row of the weapon table, or a Power that is resolved as an attack."""

    name: str
    damage: int
    types: tuple[DamageType, ...] = (DamageType.BLUNT,)
    split: bool = False  # the types share the damage; otherwise the attacker picks one
    melee: bool = False
    thrown: bool = False
    range: int = 0
    increment: int = 0
    blast: int = 0
    muscle: bool = True  # the Grade's damage modifier and Enhanced Strength count
    subject: Subject = Subject.GYM  # rolled to hit
    damage_subject: Subject = Subject.GYM
    energy: bool = False
    club: str = ""  # only its members can use it
    bare: bool = False  # made with empty hands

    @property
    def is_item(self) -> bool:
        """Whether it has to be in hand, as a fist, a Power and a trample do not."""
        return not self.bare and self in tables().weapons

    @property
    def reach(self) -> str:
        fired = f"{self.range} m" + (f"/+{self.increment} m" if self.increment else "")
        ways = {"melee": self.melee, "thrown": self.thrown, fired: self.range}
        ways[f"{self.blast} m Blast"] = self.blast
        return ", ".join(way for way, has in ways.items() if has)


class Material(Struct, frozen=True):
    name: str
    resists: tuple[DamageType, ...] = ()
    armour: int = 0
    armour_except: DamageType | None = None
    toughness: int = 1  # multiplies Hit Points


class Build(Struct, frozen=True):
    name: str
    hit_points: int
    such_as: str


class Tables(Struct, frozen=True):
    weapons: tuple[Weapon, ...]
    materials: tuple[Material, ...]
    builds: tuple[Build, ...]
    damage_modifiers: dict[str, int]
    heights: dict[Size, int]

    @property
    def clubs(self) -> tuple[str, ...]:
        return tuple(weapon.club for weapon in self.weapons if weapon.club)


@cache
def tables() -> Tables:
    return data_files.load("bakuhatsu/tables", Tables)


def material_named(name: str) -> Material:
    """Anything that the table lacks, flesh and glass included, protects from nothing."""
    return next((m for m in tables().materials if m.name == name), Material(name))


def damage_modifier(grade: Grade) -> int:
    return tables().damage_modifiers[grade[0]]


def size_class(centimetres: float) -> Size:
    if centimetres < 0:
        raise RuleError("A height cannot be negative.")
    return [size for size, start in tables().heights.items() if centimetres >= start][-1]
