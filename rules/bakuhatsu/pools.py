"""Dice pools: how big they are, the Marks they roll, and the exact odds of those."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from itertools import product
from math import comb, prod
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.bakuhatsu.house import House
from rules.bakuhatsu.terms import Grade
from rules.core.dice import Dice, DiceNeeded, ScriptedDice
from rules.core.errors import RuleError
from rules.core.total import Part, Total, count

_T = TypeVar("_T", bound=Hashable)

SIDES = 6
MAX_DICE = 99


class Pool(Struct, frozen=True):
    """The dice for one Test: a Grade's, or a typed number, and whatever changes them."""

    subject: str
    grade: Grade = Grade.C
    typed: int | None = None  # stands in for the Grade's dice, and loses one a penalty step
    penalties: tuple[Part, ...] = ()  # in steps down the ladder
    modifiers: tuple[Part, ...] = ()  # in dice

    def lowered(self, label: str, steps: int, suppressed: str = "") -> "Pool":
        penalty = Part(label, steps, suppressed)
        return replace(self, penalties=(*self.penalties, penalty)) if steps else self

    def plus(self, label: str, dice: int, suppressed: str = "") -> "Pool":
        modifier = Part(label, dice, suppressed)
        return replace(self, modifiers=(*self.modifiers, modifier)) if dice else self

    @property
    def effective_grade(self) -> Grade:
        return self.grade.lowered(Total(self.penalties).value)

    def size(self, house: House) -> Total:
        grade = self.grade
        if self.typed is None:
            total = Total.of(f"{self.subject} ({grade.label})", house.pool(grade))
        else:
            total = Total.of(self.subject, self.typed)
        for penalty in self.penalties:
            lower = grade.lowered(penalty.amount)
            if self.typed is None:
                lost = house.pool(lower) - house.pool(grade)
                total = total.plus(f"{penalty.label} (to {lower.label})", lost, penalty.suppressed)
            else:
                total = total.plus(penalty.label, -penalty.amount, penalty.suppressed)
            grade = grade if penalty.suppressed else lower
        total = Total(total.parts + self.modifiers).at_least(0)
        return total.plus(f"Never above {MAX_DICE}", min(0, MAX_DICE - total.value))


class Roll(Struct, frozen=True):
    purpose: str
    size: Total
    marks: int
    faces: tuple[int, ...] = ()  # none when the Marks were counted on real dice

    def __str__(self) -> str:
        faces = shown_faces(self.faces) or ("counted" if self.size.value else "no dice")
        return f"{self.purpose}: {count(self.marks, 'Mark')} [{faces}]. Dice: {self.size}"


class Marks(int):
    """Marks counted on real dice. Among the faces of `ScriptedDice`, it stands for a whole pool."""


class MarksNeeded(DiceNeeded):
    """The roll that the script lacks is a pool, so `Marks` will do in place of its faces."""

    def __init__(self, count: int, purpose: str, mark_from: int) -> None:
        super().__init__(count, SIDES, purpose)
        self.mark_from = mark_from


def shown_faces(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))


def is_mark(face: int, house: House) -> bool:
    return face >= house.mark_from


def roll(pool: Pool, dice: Dice, house: House, who: str = "") -> Roll:
    purpose = f"{who}, {pool.subject}" if who else pool.subject
    size = pool.size(house)
    if not size.value:
        return Roll(purpose, size, 0)
    if isinstance(dice, ScriptedDice) and dice.left and isinstance(dice.left[0], Marks):
        marks, dice.left = int(dice.left[0]), dice.left[1:]
        if not 0 <= marks <= MAX_DICE:
            raise RuleError(f"Marks run from 0 to {MAX_DICE}, not {marks}.")
        return Roll(purpose, size, marks)
    try:
        faces = dice.roll(size.value, SIDES, purpose)
    except DiceNeeded:
        raise MarksNeeded(size.value, purpose, house.mark_from) from None
    return Roll(purpose, size, sum(is_mark(face, house) for face in faces), faces)


def ways(size: int, house: House) -> list[int]:
    """In how many ways `size` dice show no Marks, one Mark, and so on."""
    hits = sum(is_mark(face, house) for face in range(1, SIDES + 1))
    return [comb(size, n) * hits**n * (SIDES - hits) ** (size - n) for n in range(size + 1)]


def odds(score: Callable[..., _T], house: House, *pools: Pool) -> dict[_T, Fraction]:
    """The chance of each result of `score`, which is given the Marks of each pool."""
    spreads = [ways(pool.size(house).value, house) for pool in pools]
    tally: dict[_T, int] = defaultdict(int)
    for picks in product(*map(enumerate, spreads)):
        tally[score(*(marks for marks, _ in picks))] += prod(weight for _, weight in picks)
    every = sum(tally.values())
    return {result: Fraction(weight, every) for result, weight in tally.items()}


def chance(score: Callable[..., bool], house: House, *pools: Pool) -> Fraction:
    return odds(score, house, *pools).get(True, Fraction(0))
