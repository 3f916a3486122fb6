"""What an Alma Mater fight stores. The tracker's round is the game's five-second turn."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.alma_mater.health import Health
from rules.alma_mater.house import House
from rules.alma_mater.options import Attack, Guard, Option
from rules.alma_mater.tables import Location, Modifier, Weapon
from rules.core import fight as core
from rules.core.effects import Clock, Effect, Expiry
from rules.core.fact import Name

MAX_ATTRIBUTE = 20
MAX_WEAPONS = 12
OPTIONS_A_TURN = 2
TURN_SECONDS = 5
STUN = "stun"  # a kind of effect

Attribute = Annotated[int, Meta(ge=1, le=MAX_ATTRIBUTE)]


class Stats(Struct, frozen=True):
    courage: Attribute = 5
    coordination: Attribute = 6
    strength_modifier: Modifier = 0
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MAX_WEAPONS)] = ()
    health: Health = Health(12)
    down: int = 0  # options that it still takes to stand up
    held_by: str = ""
    hold: Name = ""
    guards: tuple[Guard, ...] = ()


class Plan(Struct, frozen=True):
    turn: int  # an undo can bring back the plan of an earlier turn, which must not count
    options: tuple[Option, ...]


class Hit(Struct, frozen=True):
    attacker: str
    attack: Attack
    location: Location | None = None


class Table(Struct, frozen=True):
    option: Annotated[int, Meta(ge=0, le=OPTIONS_A_TURN)] = 0  # 0 is the first strike
    striker: str = ""
    plans: dict[str, Plan] = {}
    hits: tuple[Hit, ...] = ()  # waiting for their locations, and then their damage
    apart: dict[str, bool] = {}  # by `pair`: who is out of whose reach
    house: House = House()


Fighter = core.Fighter[Stats]
Fight = core.Fight[Stats, Table]
Move = core.Move[Stats, Table]


def option_number(fight: Fight) -> int:
    """The present option, counted through the whole fight from the first strike, which is 0."""
    return max(0, fight.round - 1) * OPTIONS_A_TURN + fight.table.option


def stunned(fighter: Fighter, until: int) -> Fighter:
    """`until` is the number of the last option that they lose. Of two stuns, the longer counts."""
    ends = (stun.expiry.at for stun in fighter.effects_of(STUN) if stun.expiry)
    expiry = Expiry(Clock.OPTIONS, max([until + 1, *ends]))
    return fighter.with_effect(Effect("Stunned", STUN, expiry=expiry))


def stunned_for(fight: Fight, fighter: Fighter) -> int:
    """Options that they have yet to lose, the present one included."""
    now = {Clock.OPTIONS: option_number(fight)}
    return max((stun.left(now) or 0 for stun in fighter.effects_of(STUN)), default=0)
