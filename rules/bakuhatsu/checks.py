"""Plain and opposed Tests, and the hiding that is made of them."""

from fractions import Fraction

from msgspec import Struct

from rules.bakuhatsu.house import House
from rules.bakuhatsu.pools import Pool, Roll, chance, roll
from rules.bakuhatsu.terms import Difficulty, Subject
from rules.core.dice import Dice
from rules.core.errors import RuleError
from rules.core.total import count

SPOTTING = (Subject.SCIENCE, Subject.ART, Subject.FORENSICS, Subject.HUNTING)
SCIENCE_SPOTTING_PENALTY = 3


def meets(marks: int, needed: int) -> bool:
    return marks >= needed


def beats(marks: int, opposing: int) -> bool:
    """A tie changes nothing, so it goes to whoever defends or hides."""
    return marks > opposing


class Check(Struct, frozen=True):
    roll: Roll
    difficulty: Difficulty
    needed: int

    @property
    def passed(self) -> bool:
        return meets(self.roll.marks, self.needed)

    @property
    def extra(self) -> int:
        return max(0, self.roll.marks - self.needed)

    @property
    def verdict(self) -> str:
        result = "passed" if self.passed else "failed"
        return f"{self.difficulty} needs {count(self.needed, 'Mark')}: {result}"

    def __str__(self) -> str:
        return f"{self.roll}. {self.verdict}"


class Contest(Struct, frozen=True):
    active: Roll
    opposing: Roll

    @property
    def won(self) -> bool:
        return beats(self.active.marks, self.opposing.marks)

    @property
    def margin(self) -> int:
        return self.active.marks - self.opposing.marks


def plain_test(
    pool: Pool, difficulty: Difficulty, dice: Dice, house: House, who: str = ""
) -> Check:
    return Check(roll(pool, dice, house, who), difficulty, house.marks_for(difficulty))


def pass_chance(pool: Pool, difficulty: Difficulty, house: House) -> Fraction:
    needed = house.marks_for(difficulty)
    return chance(lambda marks: meets(marks, needed), house, pool)


def opposed_test(
    active: Pool, opposing: Pool, dice: Dice, house: House, who: tuple[str, str] = ("", "")
) -> Contest:
    return Contest(roll(active, dice, house, who[0]), roll(opposing, dice, house, who[1]))


def win_chance(active: Pool, opposing: Pool, house: House) -> Fraction:
    return chance(beats, house, active, opposing)


def notice_difficulty(subject: str) -> Difficulty:
    """To spot something that is hard to see, but is not hiding."""
    _check_spots(subject)
    return Difficulty.DIFFICULT if subject == Subject.SCIENCE else Difficulty.STANDARD


def searching(pool: Pool) -> Pool:
    """The pool that opposes someone who hides."""
    _check_spots(pool.subject)
    penalty = SCIENCE_SPOTTING_PENALTY if pool.subject == Subject.SCIENCE else 0
    return pool.plus("Searching by Science", -penalty)


def hiding_subject(animal: bool) -> Subject:
    return Subject.HUNTING if animal else Subject.BEHAVIOUR


def _check_spots(subject: str) -> None:
    if subject not in SPOTTING:
        raise RuleError(f"{subject} spots nothing. Use one of {', '.join(SPOTTING)}.")
