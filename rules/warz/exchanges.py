"""The arithmetic of answering one attack. It needs no fight, so the quick resolver shares it."""

from enum import StrEnum

from msgspec import Struct

from rules.core.errors import RuleError
from rules.core.total import Total
from rules.warz.techniques import TECHNIQUE_STAMINA

COUNTER_FOCUS = 1


class Reply(StrEnum):
    DODGE = "dodge"
    BLOCK = "block"
    COUNTER = "counter"
    STRUGGLE = "struggle"
    DEFEND = "defend"  # with a Defensive Technique
    TAKE = "take"


class Blow(Struct, frozen=True):
    casting: int
    damage: int
    stamina: int = TECHNIQUE_STAMINA
    dodge: int = 0

    @property
    def dodge_cost(self) -> int:
        return max(0, self.casting + self.dodge)


NOTHING = Total.of("Damage", 0)
NO_BLOW = Blow(0, 0, 0)


class Exchange(Struct, frozen=True):
    """What an answer costs the defender, and who is hurt."""

    speed: int = 0
    stamina: int = 0
    focus: int = 0
    taken: Total = NOTHING
    dealt: Total = NOTHING

    @property
    def price(self) -> str:
        costs = {"speed": self.speed, "stamina": self.stamina, "Focus": self.focus}
        return (
            ", ".join(f"{n}\N{NO-BREAK SPACE}{name}" for name, n in costs.items() if n) or "No cost"
        )


def overpower(stronger: int, weaker: int, in_range: bool = True) -> Total:
    margin = Total.of("Damage", stronger).plus("Stopped", -weaker).at_least(0)
    return margin if in_range else margin.plus("Out of range", -margin.value)


def exchange(incoming: Blow, reply: Reply, own: Blow = NO_BLOW, in_range: bool = True) -> Exchange:
    if reply is Reply.TAKE:
        return Exchange(taken=Total.of("Damage", incoming.damage))
    if reply is Reply.DODGE:
        return Exchange(incoming.dodge_cost, incoming.dodge_cost)
    if reply is not Reply.DEFEND and own.casting < incoming.casting:
        raise RuleError(f"Too slow: a {reply} needs a casting of at least {incoming.casting}.")
    if reply is Reply.STRUGGLE:
        return Exchange(own.casting, own.stamina, COUNTER_FOCUS)
    taken = overpower(incoming.damage, own.damage)
    if reply is Reply.COUNTER:
        dealt = overpower(own.damage, incoming.damage, in_range)
        return Exchange(own.casting, own.stamina, COUNTER_FOCUS, taken, dealt)
    return Exchange(own.casting, own.stamina, taken=taken)


def afford(what: str, speed: int, speed_left: int, focus: int, focus_left: int) -> None:
    """Speed and Focus are hard limits. Stamina is not: overspending it is paid for in fatigue."""
    if speed > speed_left:
        raise RuleError(f"{what} needs {speed} speed, with only {speed_left} left this turn.")
    if focus > focus_left:
        raise RuleError(f"{what} needs {focus} Focus, with only {focus_left} left.")
