"""The one shape of anything that lasts for a while: a condition, a stun, a booster, a lock."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from msgspec import Struct

from rules.core.total import Total

CONDITION = "condition"


class Clock(StrEnum):
    """Any count that only goes up can time an effect."""

    ROUNDS = "rounds"
    TURNS = "turns"  # those of whoever has the effect
    OPTIONS = "options"


Readings = Mapping[Clock, int]


class Expiry(Struct, frozen=True, array_like=True):
    """A moment, and not a countdown, so that nothing need be written as time passes."""

    clock: Clock
    at: int  # the first reading at which the effect is over


class Effect(Struct, frozen=True, array_like=True):
    name: str
    kind: str = CONDITION  # other kinds are a game's own, so nothing typed in can pass for one
    note: str = ""
    expiry: Expiry | None = None  # none: it lasts until something ends it
    modifiers: dict[str, int] = {}  # what it adds to each of the game's numbers

    @property
    def key(self) -> str:
        return effect_key(self.kind, self.name)

    def left(self, now: Readings) -> int | None:
        """How much longer it lasts, by its own clock. None if no clock in `now` times it."""
        if self.expiry is None or self.expiry.clock not in now:
            return None
        return max(0, self.expiry.at - now[self.expiry.clock])

    def lasts(self, now: Readings) -> bool:
        return self.left(now) != 0


def effect_key(kind: str, name: str) -> str:
    return f"{kind}/{name}"


def modified(total: Total, number: str, effects: Iterable[Effect]) -> Total:
    """With a part for each of these effects that changes this number."""
    for effect in effects:
        total = total.plus(effect.name, effect.modifiers.get(number, 0))
    return total
