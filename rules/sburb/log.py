"""The lines of a SBURBVIVOR fight's log."""

from rules.core import log
from rules.core.log import Line, Statement
from rules.core.total import Total


class Verb(log.Verb):
    MODE = "mode", "Mode: {what}"
    HITS = "hits", "{who} hits {what} for {amount}"
    FAILS_TO_HURT = "harmless", "{who} fails to hurt {what}"
    FUMBLES = "fumbles", "{who} fumbles against {what}"
    KNOCK_OUT = "knock-out", "{who} lands a technical knock-out on {what}"
    KILLING_BLOW = "killing-blow", "{who} lands a Killing Blow on {what}"
    GAINS_BONUS = "bonus", "{who} has +1 on their next attack"
    MARKED = "marked", "{what} on {who}"
    KNOCKED_OUT = "out", "{who} is knocked out"
    AT_MERCY = "at-mercy", "{who} is down: kill or spare"
    ESCAPES_WOUNDED = "escapes-wounded", "{who} escapes with a mild wound"
    ESCAPES_UNHURT = "escapes", "{who} escapes unhurt"
    CANNOT_ESCAPE = "no-escape", "{who} cannot escape"
    CORNERED = "cornered", "{who} must fight or accept death"
    TURNS_TO_FIGHT = "fights", "{who} turns to fight"


class Did(Statement, frozen=True, tag="did"):
    verb: Verb


class Rolled(Line, frozen=True, tag="rolled"):
    """The die of an attack or an escape."""

    face: int
    total: Total

    def __str__(self) -> str:
        return str(self.total)


class Picked(Line, frozen=True, tag="picked"):
    """For a place in the order."""

    who: str
    sides: int
    face: int

    def __str__(self) -> str:
        return f"d{self.sides} shows {self.face}: {self.who}"


class HitPointsLeft(Line, frozen=True, tag="hit-points"):
    who: str
    left: int
    full: int

    def __str__(self) -> str:
        return f"{self.who} has {self.left} of {self.full} Hit Points"


class FateDecided(Line, frozen=True, tag="fate"):
    who: str
    killed: bool
    by: str

    def __str__(self) -> str:
        by = f" by {self.by}" if self.by else ""
        return f"{self.who} is {'killed' if self.killed else 'spared'}{by}"


class MarkDescribed(Line, frozen=True, tag="mark"):
    who: str
    kind: str
    words: str

    def __str__(self) -> str:
        return f"{self.kind} on {self.who}: {self.words or 'not described'}"


LINES = (Did, Rolled, Picked, HitPointsLeft, FateDecided, MarkDescribed)
