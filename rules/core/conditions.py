"""Conditions on a sheet of any game: gaining one, and its end.

A fact about a timer names the moment at which it was to end. So one that a merge or an undo has
overtaken finds nothing to change, and never ends a later dose of the same poison.
"""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from rules.core.effects import CONDITION, Clock, Effect, Expiry
from rules.core.errors import RuleError
from rules.core.fact import Name
from rules.core.sheet import AnySheet, S, SheetFact
from rules.core.things import Condition

MAX_CONDITIONS = 20
_MOST_FOLDED = 60  # merges can pass the limit, and each change copies the list

Seconds = Annotated[int, Meta(ge=0, le=2**37)]


def conditions_of(sheet: AnySheet) -> list[Effect]:
    return [each for each in sheet.effects if each.kind == CONDITION]


def is_named(effect: Effect, name: str) -> bool:
    """Whether it is that condition, however its name was typed."""
    return effect.kind == CONDITION and effect.name.casefold() == name.casefold()


def ends_at(effect: Effect) -> int | None:
    """In Unix seconds, if a running clock times it."""
    expiry = effect.expiry
    return expiry.at if expiry and expiry.clock is Clock.SECONDS else None


def timers_of(sheet: AnySheet) -> tuple[Expiry, ...]:
    return tuple(e.expiry for e in conditions_of(sheet) if e.expiry and ends_at(e) is not None)


def without(sheet: S, unwanted: Callable[[Effect], bool]) -> S:
    kept = tuple(each for each in sheet.effects if not unwanted(each))
    whole: Any = sheet
    return sheet if len(kept) == len(sheet.effects) else replace(whole, effects=kept)


def as_of(sheet: S, now: float) -> S:
    """For display: less the conditions whose time is up, before their ending is recorded."""
    readings = {Clock.SECONDS: int(now)}
    return without(sheet, lambda each: each.kind == CONDITION and not each.lasts(readings))


class Timekeeping(SheetFact, frozen=True):
    """An owner's device writes it unasked. It is nobody's action, so nobody undoes it."""


class Afflicted(SheetFact, frozen=True, tag="afflict"):
    """It takes the place of one with the same name, so the same poison twice does not stack."""

    condition: Condition
    began: Seconds = 0  # by the writer's clock, if it lasts for minutes
    source: Name = ""  # the thing or the ability that gave it

    def applied(self, sheet: Any) -> Any:
        others = [each for each in sheet.effects if not is_named(each, self.condition.name)]
        if len(others) >= _MOST_FOLDED:
            return sheet
        return replace(sheet, effects=(*others, self.condition.effect(self.began)))

    def describe(self) -> str:
        return f"{self.condition}{f', from {self.source}' if self.source else ''}"

    def describe_result(self) -> str:
        return str(self.condition)


class Cured(SheetFact, frozen=True, tag="cure"):
    name: Name
    by_player: bool = False  # with nothing to show for it

    def applied(self, sheet: Any) -> Any:
        return without(sheet, lambda each: is_named(each, self.name))

    def describe(self) -> str:
        return f"The player ended {self.name}" if self.by_player else f"No longer {self.name}"


class RoundPassed(SheetFact, frozen=True, tag="round"):
    """On a sheet the present round is 0, so what lasts for rounds ends one sooner."""

    def applied(self, sheet: Any) -> Any:
        effects = (_a_round_on(each) for each in sheet.effects if each.lasts({Clock.ROUNDS: 1}))
        return replace(sheet, effects=tuple(effects))

    def describe(self) -> str:
        return "A round passed"


def _a_round_on(effect: Effect) -> Effect:
    left = effect.left({Clock.ROUNDS: 1})
    return effect if left is None else _ending(effect, left)


def _ending(effect: Effect, at: int) -> Effect:
    return replace(effect, expiry=effect.expiry and replace(effect.expiry, at=at))


class Timed(Timekeeping, frozen=True, tag="timed"):
    """A timer begins anew, by the clock of the device that will record its end."""

    name: Name
    was: int
    at: Seconds
    again: bool = False  # it is not merely a timer that has just arrived from another device

    def applied(self, sheet: Any) -> Any:
        effects = (
            _ending(each, self.at) if (each.name, ends_at(each)) == (self.name, self.was) else each
            for each in sheet.effects
        )
        return replace(sheet, effects=tuple(effects))

    def describe(self) -> str:
        return f"{self.name} was timed afresh" if self.again else ""


class WoreOff(Timekeeping, frozen=True, tag="wore"):
    name: Name
    at: int

    def applied(self, sheet: Any) -> Any:
        return without(sheet, lambda each: is_named(each, self.name) and ends_at(each) == self.at)

    def describe(self) -> str:
        return f"{self.name} wore off"


def afflict(sheet: AnySheet, condition: Condition, now: int, source: str = "") -> Afflicted:
    if sum(not is_named(each, condition.name) for each in conditions_of(sheet)) >= MAX_CONDITIONS:
        raise RuleError(f"A character has at most {MAX_CONDITIONS} conditions. Cure one first.")
    return Afflicted(condition, max(0, now) if condition.timed else 0, source)


def cure(sheet: AnySheet, name: str, by_player: bool = False) -> Cured:
    if not any(is_named(each, name) for each in sheet.effects):
        raise RuleError(f"{sheet.name} is not {name} any more.")
    return Cured(name, by_player)


FACTS = (Afflicted, Cured, RoundPassed, Timed, WoreOff)
