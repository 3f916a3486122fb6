"""Going down, in any game: the count from bleeding out to dead, first aid, and staff's last word.

Whatever saves a life holds against a count that ran out, whichever of the two a merge puts first.
Only a death that staff declared outlasts a healing. See `BaseSheet.mended`.
"""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from rules.core.conditions import Seconds, Timekeeping, ends_at, without
from rules.core.effects import BLED_OUT, BLEEDING, DEAD, Clock, Effect, Expiry
from rules.core.errors import RuleError
from rules.core.sheet import MAX_BLEED_MINUTES, AnySheet, SheetFact
from rules.core.total import count

Length = Annotated[int, Meta(ge=1, le=60 * MAX_BLEED_MINUTES)]  # in seconds

_FATES = (BLEEDING, BLED_OUT, DEAD)  # a sheet has one at most


def _fate(sheet: AnySheet) -> Effect | None:
    return next((each for each in sheet.effects if each.kind in _FATES), None)


def count_of(sheet: AnySheet) -> Expiry | None:
    """Of someone who is bleeding out. Its clock is `SECONDS`, or `PAUSED` under first aid."""
    fate = _fate(sheet)
    return fate.expiry if fate and fate.kind == BLEEDING else None


def _fated(sheet: Any, fate: Effect) -> Any:
    others = (each for each in sheet.effects if each.kind not in _FATES)
    return replace(sheet, effects=(*others, fate))


def _counting(sheet: Any, expiry: Expiry) -> Any:
    return _fated(sheet, Effect("Bleeding out", BLEEDING, expiry=expiry))


class WentDown(Timekeeping, frozen=True, tag="bleed"):
    at: Seconds  # when the count runs out
    length: Length

    def applied(self, sheet: Any) -> Any:
        expiry = Expiry(Clock.SECONDS, self.at, self.length)
        return sheet if _fate(sheet) else _counting(sheet, expiry)

    def describe(self) -> str:
        return f"Bleeding out, with {count(self.length // 60, 'minute')} to live"


class AidBegan(SheetFact, frozen=True, tag="aid"):
    left: Length
    length: Length

    def applied(self, sheet: Any) -> Any:
        fate, paused = _fate(sheet), Expiry(Clock.PAUSED, self.left, self.length)
        return _counting(sheet, paused) if fate and fate.kind != DEAD else sheet

    def describe(self) -> str:
        return f"First aid began, with {minutes_and_seconds(self.left)} left"


class AidStopped(SheetFact, frozen=True, tag="unaid"):
    at: Seconds

    def applied(self, sheet: Any) -> Any:
        paused = count_of(sheet)
        if paused is None or paused.clock is not Clock.PAUSED:
            return sheet
        return _counting(sheet, Expiry(Clock.SECONDS, self.at, paused.length))

    def describe(self) -> str:
        return "First aid stopped"


class BledOut(SheetFact, frozen=True, tag="bled"):
    at: Seconds  # of the count that ran out

    def applied(self, sheet: Any) -> Any:
        return sheet if self.lacks(sheet) else _fated(sheet, Effect("Bled out", BLED_OUT))

    def lacks(self, sheet: Any) -> str:
        fate = _fate(sheet)
        return "" if fate and ends_at(fate) == self.at else f"{sheet.name} was not bleeding out."

    def describe(self) -> str:
        return "Bled out and died"


class DeclaredDead(SheetFact, frozen=True, tag="dead"):
    def applied(self, sheet: Any) -> Any:
        return _fated(sheet, Effect("Dead", DEAD))

    def describe(self) -> str:
        return "Declared dead"


class Spared(SheetFact, frozen=True, tag="spare"):
    def applied(self, sheet: Any) -> Any:
        return without(sheet, lambda each: each.kind in _FATES)

    def describe(self) -> str:
        return "Death overruled"


def minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def refuse_if_dead(sheet: AnySheet) -> None:
    if sheet.dead:
        raise RuleError(f"{sheet.name} is dead. Only overruling the death brings them back.")


def _count(sheet: AnySheet) -> Expiry:
    refuse_if_dead(sheet)
    if (running := count_of(sheet)) is None:
        raise RuleError(f"{sheet.name} is not bleeding out.")
    return running


def begin_aid(sheet: AnySheet, now: int) -> AidBegan:
    running = _count(sheet)
    if running.clock is Clock.PAUSED:
        raise RuleError(f"{sheet.name} is getting first aid already.")
    if not (left := running.left(now)):
        raise RuleError("It is too late for first aid: the count has run out.")
    return AidBegan(left, running.length)


def stop_aid(sheet: AnySheet, now: int) -> AidStopped:
    if (paused := _count(sheet)).clock is not Clock.PAUSED:
        raise RuleError(f"Nobody is giving {sheet.name} first aid.")
    return AidStopped(now + paused.at)


FACTS = (WentDown, AidBegan, AidStopped, BledOut, DeclaredDead, Spared)
