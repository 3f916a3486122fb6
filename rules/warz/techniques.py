"""What a fighter can do, and the tables behind it."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache

from msgspec import Struct

from rules.core import data_files
from rules.core.effects import Clock, Effect, Expiry
from rules.core.total import signed

TECHNIQUE_STAMINA = 5
BOOST = "boost"  # a kind of effect


class Stat(StrEnum):
    STRENGTH = "strength"
    SPEED = "speed"
    STAMINA = "stamina"
    KI_CONTROL = "ki_control"
    FOCUS = "focus"

    @property
    def label(self) -> str:
        return self.replace("_", " ").title()


def changes(amounts: Mapping[Stat, int], sign: int = 1) -> list[str]:
    return [f"{signed(sign * amounts[stat])} {stat.label}" for stat in Stat if amounts.get(stat)]


class Limb(Struct, frozen=True):
    name: str
    group: str
    lowers: tuple[Stat, ...]
    break_costs: str

    @property
    def when_broken(self) -> str:
        return "Concussed" if self.group == "head" else f"{self.name} broken"


class Form(Struct, frozen=True):
    name: str
    needs: str = ""  # a group of limbs
    physical: bool = False
    diagonal: bool = False
    nearest: int = 0  # 1 if it cannot hit its own square


class Technique(Struct, frozen=True):
    name: str
    form: str = "punch"
    level: int = 1
    range: int = 1
    power: int = 0  # on top of Strength or Power Level; all there is to any other technique
    stamina: int = TECHNIQUE_STAMINA
    dodge: int = 0  # how much more than its casting it costs to dodge
    full_powered: bool = False
    drains: dict[Stat, int] = {}
    knockback: int = 0
    note: str = ""

    @property
    def style(self) -> Form:
        return tables().forms.get(self.form) or tables().forms["other"]

    @property
    def kind(self) -> str:
        return self.style.name + (", full-powered" if self.full_powered else "")

    @property
    def defensive(self) -> bool:
        return self.form == "defensive"

    @property
    def effects(self) -> list[str]:
        pushed = [f"knockback {self.knockback}"] if self.knockback else []
        return changes(self.drains, -1) + pushed


class Booster(Struct, frozen=True):
    """A power-up, a stance, a racial: whatever raises stats or damage for a while."""

    name: str
    gains: dict[Stat, int] = {}
    damage: int = 0
    turns: int = 0  # 0 lasts for the fight
    uses: int = 1
    speed: int = 0
    stamina: int = 0
    focus: int = 0
    note: str = ""

    @property
    def struggle_bonus(self) -> int:
        """What it adds to a full-powered attack."""
        return self.damage + sum(self.gains.values())

    def effect(self, until: int) -> Effect:
        """In use, until the start of that turn of its user. 0 is the rest of the fight."""
        expiry = Expiry(Clock.TURNS, until) if until else None
        gains = {stat.value: gain for stat, gain in self.gains.items()}
        return Effect(self.name, BOOST, expiry=expiry, modifiers=gains)

    @property
    def summary(self) -> str:
        gains = changes(self.gains) + ([f"{signed(self.damage)} damage"] if self.damage else [])
        lasts = {0: "the fight", 1: "one turn"}.get(self.turns, f"{self.turns} turns")
        return f"{', '.join(gains) or 'In effect'} for {lasts}"


class Tables(Struct, frozen=True):
    limbs: dict[str, Limb]
    forms: dict[str, Form]
    techniques: tuple[Technique, ...]
    boosters: tuple[Booster, ...]


@cache
def tables() -> Tables:
    return data_files.load("warz/tables", Tables)
