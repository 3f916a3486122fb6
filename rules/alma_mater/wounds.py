"""What one hit does beyond its damage: stun and falling."""

from fractions import Fraction

from msgspec import Struct

from rules.alma_mater.house import STANDARD, House
from rules.alma_mater.rolls import Check, coordination_roll
from rules.core.dice import Dice, roll_one
from rules.core.errors import RuleError
from rules.core.odds import outcomes
from rules.core.total import Total


def wound_checks(damage: int, constitution: int, house: House = STANDARD) -> frozenset[str]:
    """Which of "stun" and "fall" one hit calls for, given the unhurt Constitution."""
    if constitution < 1:
        raise RuleError("Checks use the unhurt Constitution, which is at least 1.")
    if damage <= 0 or (3 * damage >= 2 * constitution and not house.big_hits_check):
        return frozenset()
    return frozenset({"stun", "fall"} if 3 * damage > constitution else {"stun"})


class Shock(Struct, frozen=True):
    """The checks that one hit called for, as they were rolled."""

    damage: int
    constitution: int
    stun_face: int | None = None
    footing: Check | None = None

    @property
    def stunned(self) -> int:
        """For how many options."""
        return max(0, (self.stun_face or 0) - self.constitution)

    @property
    def fell(self) -> bool:
        return self.footing is not None and not self.footing.success


def roll_shock(
    damage: int,
    constitution: int,
    coordination: int,
    dice: Dice,
    house: House = STANDARD,
    name: str = "Target",
) -> Shock:
    checks = wound_checks(damage, constitution, house)
    balance = Total.of("Coordination", coordination)
    return Shock(
        damage,
        constitution,
        roll_one(dice, 20, f"{name}: stun check") if "stun" in checks else None,
        coordination_roll(balance, dice, f"{name}: fall check") if "fall" in checks else None,
    )


def shock_odds(
    damage: int, constitution: int, coordination: int, house: House = STANDARD
) -> tuple[Fraction, Fraction]:
    """The chances that this hit stuns, and that it fells."""
    shocks = outcomes(lambda dice: roll_shock(damage, constitution, coordination, dice, house))
    return (
        sum((odds for shock, odds in shocks.items() if shock.stunned), Fraction(0)),
        sum((odds for shock, odds in shocks.items() if shock.fell), Fraction(0)),
    )
