"""Recovery after a fight, day by day."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from rules.core.errors import RuleError
from rules.warz.house import STANDARD, House
from rules.warz.stats import Stats, Wear, is_lethal, lowest_alive

DAYS_TO_HEAL = 5  # a fifth heals each day
DAYS_TO_SET = 7  # before a broken limb starts to
HORIZON = 90


def _healed(days: int, whole: int) -> int:
    """Rounded as a running total, so that fractions of a point are not lost from day to day."""
    return max(0, days) * whole // DAYS_TO_HEAL


def days_to_full(genki: int, max_genki: int, house: House = STANDARD) -> int:
    """Days of rest until genki is back at its maximum. The dead are refused."""
    if max_genki < 1:
        raise RuleError("Maximum genki must be at least 1.")
    if genki > max_genki:
        raise RuleError(f"Genki {genki} is above the maximum of {max_genki}.")
    if genki < lowest_alive(max_genki, house):
        raise RuleError(f"A fighter at {genki} of {max_genki} genki is dead, and does not heal.")
    return -(-DAYS_TO_HEAL * (max_genki - genki) // max_genki)


class Forecast(Struct, frozen=True):
    """`days[0]` is the day of the fight. A milestone is None if no day listed reaches it."""

    days: tuple[Stats, ...]
    dies: int | None

    def _from(self, holds: Callable[[Stats], bool]) -> int | None:
        """The day from which something stays true."""
        day = len(self.days)
        while day and holds(self.days[day - 1]):
            day -= 1
        return day if day < len(self.days) else None

    @property
    def wakes(self) -> int | None:
        return self._from(lambda stats: stats.genki > 0)

    @property
    def full(self) -> int | None:
        return self._from(lambda stats: stats.genki == stats.max_genki)

    @property
    def mended(self) -> int | None:
        return self._from(lambda stats: not any(stats.wear.limbs.values()))


def forecast(stats: Stats, house: House = STANDARD) -> Forecast:
    """Until the fighter is well, dead or no longer changing, and for at most `HORIZON` days."""
    wear, whole = stats.wear, stats.max_genki
    drain = wear.poison + wear.bloodloss
    days = [replace(stats, boosts=())]
    while not is_lethal(days[-1], house):
        day, last = len(days), days[-1]
        gain = _healed(day, whole) - _healed(day - 1, whole)
        limbs = {limb: left for limb in wear.limbs if (left := _limb_on(day, stats, limb))}
        damage = max(0, whole - last.genki - gain + drain)
        rested = Wear(damage, limbs, poison=wear.poison, bloodloss=wear.bloodloss)
        following = replace(last, wear=rested)
        # Daily gains differ by a point, so a quiet day proves nothing unless the rates say so.
        net = whole - DAYS_TO_HEAL * drain
        steady = not net or (net > 0 and not damage)
        if day > HORIZON or (steady and not limbs and _same_health(following, last)):
            return Forecast(tuple(days), None)
        days.append(following)
    return Forecast(tuple(days), len(days) - 1)


def _limb_on(day: int, stats: Stats, limb: str) -> int:
    healing_days = day - DAYS_TO_SET if stats.is_broken(limb) else day
    return max(0, stats.limb_damage(limb) - _healed(healing_days, stats.durability))


def _same_health(one: Stats, other: Stats) -> bool:
    same_limbs = not any(other.wear.limbs.values())
    return same_limbs and (one.genki, one.power_level) == (other.genki, other.power_level)
