"""The one shape of anything that lasts for a while: a condition, a stun, a booster, a lock."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from msgspec import Struct

from rules.core.total import Total

CONDITION = "condition"
WEAPON, ARMOUR = "weapon", "armour"  # what a thing gives while it is held
DAMAGE, RANGED = "damage", "ranged"  # a weapon's numbers. Armour's is `ARMOUR`
BLEEDING, BLED_OUT, DEAD = "bleeding", "bled", "dead"  # the last is a death that staff declared
EVERY_TEST = "All tests"  # a number that every game with a sheet has


class Clock(StrEnum):
    """Any count that only goes up can time an effect."""

    ROUNDS = "rounds"
    TURNS = "turns"  # those of whoever has the effect
    OPTIONS = "options"
    SECONDS = "seconds"  # Unix time. No fold reads it: a device records the ending when it comes
    SESSIONS = "sessions"  # of play. The present one is 0
    PAUSED = "paused"  # seconds on a count that stands still at 0


Readings = Mapping[Clock, int]


class Expiry(Struct, frozen=True, array_like=True):
    """A moment, and not a countdown, so that nothing need be written as time passes."""

    clock: Clock
    at: int  # the first reading at which the effect is over
    length: int = 0  # in seconds, of a timer: no more is ever left, however a clock is set back

    def left(self, reading: int) -> int:
        left = max(0, self.at - reading)
        return min(left, self.length) if self.length else left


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
        return self.expiry.left(now[self.expiry.clock])

    def lasts(self, now: Readings) -> bool:
        return self.left(now) != 0


def effect_key(kind: str, name: str) -> str:
    return f"{kind}/{name}"


def modified(total: Total, number: str, effects: Iterable[Effect], also: str = "") -> Total:
    """With a part for each of these effects that changes this number, or the one named `also`."""
    for effect in effects:
        amount = effect.modifiers.get(number, 0) + effect.modifiers.get(also, 0)
        total = total.plus(effect.name, amount)
    return total
