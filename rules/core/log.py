"""A fight's log as data: who did what, with which dice and amounts.

Rules make lines, and never read words. A screen puts a line in words with `str`, and draws its
dice from its fields. Each game adds lines of its own, in its `log` module.
"""

from enum import StrEnum
from typing import Self

from msgspec import Struct

from rules.core.total import Total, count


class Line(Struct, frozen=True, array_like=True):
    """Stored as `[tag, field, ...]`. Tags and field order are a released format."""

    def __str__(self) -> str:
        raise NotImplementedError


class DiceLine(Line, frozen=True):
    """A line that a screen can draw as dice, with their outcome and its working."""

    @property
    def dice(self) -> tuple[int, ...]:
        raise NotImplementedError

    @property
    def outcome(self) -> str:
        raise NotImplementedError

    @property
    def working(self) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return f"{self.outcome}: {self.working}"


class Verb(StrEnum):
    """What a `Statement` says. Each member is the name that is stored, and then its wording.

    The wording can use `{who}`, `{what}` and `{amount}`. `{amount:turn}` gives "1 turn" or
    "2 turns", and `{amount:die|dice}` spells the plural out.
    """

    wording: str

    def __new__(cls, stored: str, wording: str = "") -> Self:
        verb = str.__new__(cls, stored)
        verb._value_, verb.wording = stored, wording
        return verb


class _Amount(int):
    def __format__(self, nouns: str) -> str:
        return count(int(self), *nouns.split("|")) if nouns else str(int(self))


class Statement(Line, frozen=True):
    """The shape of most lines. A game narrows `verb` to its own list."""

    verb: Verb
    who: str = ""
    what: str = ""  # a thing, or another fighter
    amount: int = 0

    def __str__(self) -> str:
        return self.verb.wording.format(who=self.who, what=self.what, amount=_Amount(self.amount))


class TrackerVerb(Verb):
    JOINS = "joins", "{who} joins"
    RETURNS = "returns", "{who}: back in the fight"
    EDITED = "edited", "{who} edited"
    CONDITION_BEGINS = "condition", "{who}: {what}"
    CONDITION_ENDS = "condition-ends", "{who}: no longer {what}"
    SURPRISE = "surprise", "{who} has surprise"
    ROUND = "round", "Round {amount}"
    TURN_PASSES = "turn-passes", "The turn passes on"
    RENAMED = "renamed", "Renamed to {what}"
    HOUSE_CHANGED = "house", "House rules changed"
    ENDS = "ends", "{what}"


class Tracked(Statement, frozen=True, tag="tracked"):
    """What can happen in a fight of any game."""

    verb: TrackerVerb


class Left(Line, frozen=True, tag="left"):
    who: str
    how: str

    def __str__(self) -> str:
        return f"{self.who}: {self.how.lower()}"


class Order(Line, frozen=True, tag="order"):
    places: tuple[tuple[str, ...], ...]  # those in one place act at the same time

    def __str__(self) -> str:
        return "Order: " + ", ".join(map(" with ".join, self.places))


class Working(Line, frozen=True, tag="working"):
    total: Total
    label: str = ""

    def __str__(self) -> str:
        return f"{self.label}: {self.total}" if self.label else str(self.total)


class Text(Line, frozen=True, tag="text"):
    """Words and no more: what someone typed, or a line that was stored only as words."""

    words: str

    def __str__(self) -> str:
        return self.words


LINES: tuple[type[Line], ...] = (Tracked, Left, Order, Working, Text)
