"""A BAPA character, and the numbers that follow from it."""

from enum import IntEnum
from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

from rules.core import data_files
from rules.core.effects import ARMOUR, DAMAGE, EVERY_TEST, RANGED, WEAPON, modified
from rules.core.fact import Amount, Name
from rules.core.sheet import BaseSheet
from rules.core.total import Total

MAX_ATTRIBUTE = 5
TRAITS_PER_LEVEL = 2
MOST_TRAITS = 12  # at the highest level
DAMAGE_PER_WOUND = 3
# Of Traits, of weapons and of Minor Fatigues. Each change copies its list, so with no limit a long
# history would take quadratic time.
MAX_LISTED = 100
LEVELS = {5: "Novice", 8: "Seasoned", 11: "Veteran", 14: "Heroic", 17: "Super Heroic", 20: "Epic"}


class Attribute(IntEnum):
    STRENGTH = 0
    DEXTERITY = 1
    WILLPOWER = 2
    INTELLIGENCE = 3

    @property
    def label(self) -> str:
        return self.name.title()


class CharacterClass(IntEnum):
    """Each has the number of its class attribute."""

    WARRIOR = 0
    ROGUE = 1
    ACOLYTE = 2
    SCHOLAR = 3

    @property
    def label(self) -> str:
        return self.name.title()

    @property
    def attribute(self) -> Attribute:
        return Attribute(self.value)


class Trait(Struct, frozen=True, array_like=True):
    id: Annotated[str, Meta(max_length=16)]  # stays the same when the Trait is reworded
    name: Name
    class_related: bool = False


class Weapon(Struct, frozen=True, array_like=True):
    name: Name
    damage: Amount  # a melee weapon adds Strength to this
    ranged: bool = False
    accuracy: Annotated[int, Meta(ge=-1, le=1)] = 0
    devices: tuple[Name, ...] = ()  # device Traits, such as a scope


class Fatigue(Struct, frozen=True, array_like=True):
    """One track (none, Minor or Major), unless the table plays with stacking counters."""

    major: Amount = 0
    minor: tuple[Attribute, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.major or self.minor)

    def __str__(self) -> str:
        major = ["Major Fatigue" + (f" ×{self.major}" if self.major > 1 else "")]
        minor = [f"Minor Fatigue ({attribute.label})" for attribute in self.minor]
        return ", ".join(major + minor if self.major else minor) or "No fatigue"


class Sheet(BaseSheet, frozen=True):
    name: str
    character_class: CharacterClass
    attributes: tuple[int, int, int, int]  # indexed by Attribute
    traits: tuple[Trait, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armour: int = 0
    points: int = 0  # below 0 only when two devices spent the same points
    damage: int = 0  # kept instead of Hit Points, so that a raise lifts both present and maximum
    fatigue: Fatigue = Fatigue()
    sacrificed: tuple[str, ...] = ()  # ids of the Traits given up for this session of play
    retired: bool = False

    @property
    def class_name(self) -> str:
        return self.character_class.label

    @property
    def max_hit_points(self) -> int:
        return sum(self.attributes)

    @property
    def hit_points(self) -> int:
        return max(0, self.max_hit_points - self.damage)

    @property
    def incapacitated(self) -> bool:
        return self.hit_points == 0

    @property
    def wound_penalty(self) -> int:
        return (self.max_hit_points - self.hit_points) // DAMAGE_PER_WOUND

    @property
    def rank(self) -> int:
        """1 for a Novice, up to 6 for Epic."""
        return max(1, sum(total <= self.max_hit_points for total in LEVELS))

    @property
    def level(self) -> str:
        return list(LEVELS.values())[self.rank - 1]

    @property
    def trait_slots(self) -> int:
        return self.rank * TRAITS_PER_LEVEL

    @property
    def free_trait_slots(self) -> int:
        return max(0, self.trait_slots - len(self.traits))

    @property
    def usable_traits(self) -> tuple[Trait, ...]:
        return tuple(trait for trait in self.traits if trait.id not in self.sacrificed)

    @property
    def arms(self) -> tuple[Weapon, ...]:
        """Their own weapons, and those among their things that are in hand."""
        return self.weapons + tuple(
            Weapon(each.name, each.modifiers.get(DAMAGE, 0), bool(each.modifiers.get(RANGED)))
            for each in self.in_play
            if each.kind == WEAPON
        )

    @property
    def protection(self) -> int:
        """Their own armour or the best among their things. The two do not add up."""
        worn = self.worn
        return max(self.armour, worn.modifiers.get(ARMOUR, 0)) if worn else self.armour

    def has_room_for(self, weapon: Weapon) -> bool:
        return len(self.weapons) < MAX_LISTED or any(w.name == weapon.name for w in self.weapons)

    def test_value(self, attribute: Attribute) -> Total:
        """The present Test Value, before any Trait or referee's modifier."""
        class_bonus = int(attribute is self.character_class.attribute)
        value = (
            Total.of(attribute.label, self.attributes[attribute])
            .plus(self.character_class.label, class_bonus)
            .plus("Wounds", -self.wound_penalty)
            .plus("Major Fatigue", -self.fatigue.major)
            .plus("Minor Fatigue", -self.fatigue.minor.count(attribute))
        )
        return modified(value, attribute.label, self.effects, also=EVERY_TEST)


@cache
def standard_weapons() -> tuple[Weapon, ...]:
    return tuple(data_files.load("bapa/weapons", dict[str, list[Weapon]])["weapons"])
