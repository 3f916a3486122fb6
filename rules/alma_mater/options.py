"""What a fighter can do with an option."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from rules.alma_mater.tables import Modifier, Range, Weapon
from rules.core.fact import Name
from rules.core.total import signed

MAX_DISTANCE = 999
HOLDS = ("Wrestling hold", "Limb", "Object")


class Attack(Struct, frozen=True, tag="attack"):
    weapon: Weapon = Weapon("Punch")
    target: str = ""
    range: Range = Range.CLOSE
    aim: Name = ""  # a location, or none
    aim_modifier: Modifier = 0  # counts only where the source quotes none
    modifier: Modifier = 0  # for the situation: poor sight, movement


class Manoeuvre(StrEnum):
    BLOCK = "Block"
    DODGE = "Dodge"
    GRAB = "Grab"
    RETREAT = "Retreat"
    ADVANCE = "Advance"
    BREAK_FREE = "Break free"
    STAND = "Stand up"
    OTHER = "Other manoeuvre"
    WAIT = "Wait"


DEFENCES = (Manoeuvre.BLOCK, Manoeuvre.DODGE, Manoeuvre.GRAB, Manoeuvre.RETREAT, Manoeuvre.ADVANCE)
GUARDS = frozenset({Manoeuvre.BLOCK, Manoeuvre.DODGE})


class Defence(Struct, frozen=True, tag="defence"):
    """Any option that is not an attack."""

    kind: Manoeuvre
    target: str = ""  # whom to Grab or Advance on, or the only attacker to Block or Dodge
    split: bool = False  # a Block or Dodge against two attacks
    hold: Name = HOLDS[0]
    modifier: Modifier = 0


class Movement(Struct, frozen=True, tag="move"):
    """It takes the whole turn."""

    dodging: bool = False
    distance: Annotated[int, Meta(ge=0, le=MAX_DISTANCE)] = 0
    modifier: Modifier = 0  # to every attack on the mover

    @property
    def name(self) -> str:
        return "Run & Dodge" if self.dodging else "Move"

    def __str__(self) -> str:
        distance = f", distance {self.distance}" if self.distance else ""
        hindrance = f", {signed(self.modifier)} to be hit" if self.modifier else ""
        return self.name + distance + hindrance


Option = Attack | Defence | Movement
WAIT = Defence(Manoeuvre.WAIT)


class Guard(Struct, frozen=True):
    """A defence that stands until the turn ends."""

    name: Name
    modifier: Modifier
    uses: int | None = None  # None: every attack
    attacker: str = ""

    @classmethod
    def raised_by(cls, defence: Defence) -> "Guard":
        modifier, uses = (-1, 2) if defence.split else (-3, 1)
        return cls(defence.kind.value, modifier, uses, defence.target)

    def meets(self, attacker_id: str, attack: Attack) -> bool:
        wrong_kind = Manoeuvre.DODGE if attack.range is Range.CLOSE else Manoeuvre.BLOCK
        return self.name != wrong_kind and self.uses != 0 and self.attacker in ("", attacker_id)
