"""A fighter's numbers: what they came with, what the fight has cost, and what is left."""

from collections.abc import Mapping
from typing import Any, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from rules.core.effects import Clock, Effect, modified
from rules.core.errors import RuleError
from rules.core.total import Total
from rules.warz.house import House
from rules.warz.techniques import Booster, Stat, Technique, tables

DURABILITY_PER_STRENGTH = 5
DAMAGE_PER_STAT = 10

_K = TypeVar("_K")


class Wear(Struct, frozen=True):
    """Everything here is a tally, so undoing an old action gives back just its share."""

    damage: int = 0
    limbs: dict[str, int] = {}
    drained: dict[Stat, int] = {}  # by techniques and the GM
    fatigue: dict[Stat, int] = {}
    tolls: int = 0
    focus: int = 0
    stamina: dict[str, int] = {}  # spent, by round
    uses: dict[str, int] = {}  # of each booster
    turns: int = 0  # begun, to time boosters by
    poison: int = 0  # genki a day
    bloodloss: int = 0


def _added(tally: Mapping[_K, int], more: Mapping[_K, int]) -> dict[_K, int]:
    return {**tally, **{key: tally.get(key, 0) + by for key, by in more.items() if by}}


class Stats(Struct, frozen=True):
    max_genki: int = 40
    strength: int = 10
    speed: int = 10
    stamina: int = 20
    ki_control: int = 5
    focus: int = 5
    techniques: tuple[Technique, ...] = field(default_factory=lambda: tables().techniques)
    boosters: tuple[Booster, ...] = field(default_factory=lambda: tables().boosters)
    boosts: tuple[Effect, ...] = ()  # here, since the stats are worked out with no fighter too
    wear: Wear = field(default_factory=Wear)

    def add_wear(self, **more: Any) -> Self:
        """Add to the named tallies of `wear`."""
        sums = {
            name: _added(old, by) if isinstance(old := getattr(self.wear, name), dict) else old + by
            for name, by in more.items()
        }
        return replace(self, wear=replace(self.wear, **sums))

    def rested(self) -> Self:
        return replace(self, boosts=(), wear=Wear())

    @property
    def genki(self) -> int:
        return self.max_genki - max(0, self.wear.damage)

    @property
    def durability(self) -> int:
        return DURABILITY_PER_STRENGTH * max(1, self.strength)

    def limb_damage(self, limb: str) -> int:
        return max(0, min(self.wear.limbs.get(limb, 0), self.durability))

    def limb_loss(self, limb: str) -> int:
        return self.limb_damage(limb) // DAMAGE_PER_STAT

    def is_broken(self, limb: str) -> bool:
        return self.limb_damage(limb) == self.durability

    def broken_in(self, group: str) -> int:
        limbs = tables().limbs.items()
        return sum(self.is_broken(id) for id, limb in limbs if limb.group == group)

    @property
    def boosts_in_effect(self) -> list[Effect]:
        return [boost for boost in self.boosts if boost.lasts({Clock.TURNS: self.wear.turns})]

    @property
    def active(self) -> list[Booster]:
        lasting = {boost.name for boost in self.boosts_in_effect}
        return [booster for booster in self.boosters if booster.name in lasting]

    def boosted(self, *names: str) -> Self:
        """With these boosters in effect, and a use of each gone."""
        used = {booster.name: booster for booster in self.boosters if booster.name in names}
        begun = (b.effect(self.wear.turns + b.turns if b.turns else 0) for b in used.values())
        boosts = {boost.name: boost for boost in (*self.boosts, *begun)}
        return replace(self.add_wear(uses=dict.fromkeys(used, 1)), boosts=tuple(boosts.values()))

    def uses_left(self, booster: Booster) -> int:
        return max(0, booster.uses - self.wear.uses.get(booster.name, 0))

    def spent_in(self, round: int) -> int:
        return self.wear.stamina.get(str(round), 0)

    def overspent_in(self, round: int) -> int:
        return max(0, self.spent_in(round) - self.level(Stat.STAMINA).value)

    def level(self, stat: Stat) -> Total:
        total = modified(Total.of(stat.label, getattr(self, stat)), stat, self.boosts_in_effect)
        for id, limb in tables().limbs.items():
            if stat in limb.lowers:
                total = total.plus(limb.name, -self.limb_loss(id))
        total = total.plus("Effects", -self.wear.drained.get(stat, 0))
        total = total.plus("Fatigue", -self.wear.fatigue.get(stat, 0))
        if stat is Stat.STAMINA:
            total = total.plus("Round tolls", -self.wear.tolls)
        if stat is Stat.FOCUS:
            total = total.plus("Spent", -self.wear.focus)
            if self.broken_in("head"):
                total = total.plus("Concussion", -max(0, total.value))
        return total.at_least(0)

    @property
    def power_level(self) -> Total:
        first, *others = Stat
        total = Total.of(first.label, self.level(first).value)
        for stat in others:
            total = total.plus(stat.label, self.level(stat).value)
        return total


def lowest_alive(max_genki: int, house: House) -> int:
    """The least genki that a fighter survives."""
    return -((max_genki if house.death_beyond else max_genki - 1) // 2)


def is_lethal(stats: Stats, house: House) -> bool:
    return stats.genki < lowest_alive(stats.max_genki, house)


def force(stats: Stats, technique: Technique, typed: int | None = None) -> Total:
    """A technique's damage before broken limbs: as typed, or else from the fighter's stats."""
    if typed is not None:
        if typed < 0:
            raise RuleError("Damage cannot be below 0.")
        return Total.of("Damage", typed)
    if technique.full_powered:
        total = Total.of("Power Level", stats.power_level.value).plus("Power", technique.power)
    elif technique.style.physical:
        total = Total.of("Strength", stats.level(Stat.STRENGTH).value)
        total = total.plus("Power", technique.power)
    else:
        total = Total.of("Power", technique.power)
    for booster in () if technique.defensive else stats.active:
        total = total.plus(booster.name, booster.damage)
    return total.at_least(0)


def after_broken_limbs(damage: Total, stats: Stats, *groups: str) -> Total:
    """Halve `damage` for each group of limbs with a break, and end it where a pair is broken."""
    for group in dict.fromkeys(groups):
        if broken := stats.broken_in(group):
            left = damage.value // 2 if broken == 1 else 0
            damage = damage.plus(f"Break in the {group}", left - damage.value)
    return damage


def require_limbs(stats: Stats, what: str, *groups: str) -> None:
    for group in groups:
        if stats.broken_in(group) > 1:
            raise RuleError(f"{what} is impossible with both {group} broken.")
