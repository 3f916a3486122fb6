"""Rest, treatment and coming round."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from rules.bakuhatsu.checks import Check, plain_test
from rules.bakuhatsu.house import House
from rules.bakuhatsu.pools import SIDES, Pool, shown_faces
from rules.bakuhatsu.terms import Affliction, Difficulty
from rules.core.dice import Dice, roll_one
from rules.core.errors import RuleError
from rules.core.total import Total, count

ACTIVE_HOURS_A_POINT = 8


class Care(StrEnum):
    FIRST_AID = "First Aid"
    NURSING = "Nursing"
    SURGERY = "Surgery"
    NEUROSURGERY = "Neurosurgery"

    @property
    def difficulty(self) -> Difficulty:
        hard = {Care.SURGERY: Difficulty.DIFFICULT, Care.NEUROSURGERY: Difficulty.RIDICULOUS}
        return hard.get(self, Difficulty.BASIC)


class Recovery(Struct, frozen=True):
    restored: Total  # Hit Points, never more than were missing
    cures: tuple[Affliction, ...] = ()
    check: Check | None = None
    faces: tuple[int, ...] = ()  # the dice of a surgery

    @property
    def summary(self) -> str:
        cures = f", no longer {' or '.join(self.cures)}" if self.cures else ""
        return f"{count(self.restored.value, 'Hit Point')} back{cures}"


def _capped(restored: Total, missing: int) -> Total:
    return restored.plus("Already full", min(0, missing - restored.value))


def rest(resting_hours: int, active_hours: int, missing: int, nursed: bool = False) -> Recovery:
    if resting_hours < 0 or active_hours < 0:
        raise RuleError("Hours cannot be negative.")
    restored = Total.of("Hours of rest", resting_hours).plus("Nursed", resting_hours * nursed)
    restored = restored.plus("Hours up and about", active_hours // ACTIVE_HOURS_A_POINT)
    return Recovery(_capped(restored, missing))


def treat(
    care: Care,
    health: Pool,
    missing: int,
    dice: Dice,
    house: House,
    *,
    afflictions: Sequence[Affliction] = (),
    hours: tuple[int, int] = (0, 0),
    who: str = "",
) -> Recovery:
    """`afflictions` are those to remove, most urgent first. Nursing takes the `hours` of `rest`.

    First Aid spends extra Marks on the Afflictions named, and what is left on Hit Points.
    """
    check = plain_test(health, care.difficulty, dice, house, who)
    if care is Care.NURSING:
        return Recovery(rest(*hours, missing, check.passed).restored, (), check)
    if not check.passed:
        return Recovery(Total.of("Failed", 0), (), check)
    if care is Care.NEUROSURGERY:
        return Recovery(Total.of("Everything", missing), tuple(afflictions), check)
    if care is Care.SURGERY:
        faces = dice.roll(check.roll.marks, SIDES, "Hit Points from surgery")
        restored = Total.of(f"A d6 a Mark [{shown_faces(faces)}]", sum(faces))
        return Recovery(_capped(restored, missing), tuple(afflictions[:1]), check, faces)
    cures = tuple(afflictions[: 1 + check.extra])
    restored = Total.of("First Aid", 1).plus("Extra Marks", check.extra - len(cures[1:]))
    return Recovery(_capped(restored, missing), cures, check)


def waking_unit(attended: bool) -> str:
    return "minute" if attended else "hour"


def time_to_wake(attended: bool, dice: Dice) -> tuple[int, str]:
    """How long someone knocked out takes to wake with 1 Hit Point, and the unit of that."""
    unit = waking_unit(attended)
    return roll_one(dice, SIDES, f"{unit.title()}s until they wake"), unit
