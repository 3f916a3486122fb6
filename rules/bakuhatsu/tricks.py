"""Tricky Moves: attacks that impede instead of hurting."""

from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from rules.bakuhatsu.attacks import Attack
from rules.bakuhatsu.checks import beats, meets
from rules.bakuhatsu.house import House
from rules.bakuhatsu.pools import Pool, Roll, odds, roll
from rules.bakuhatsu.tables import Weapon
from rules.bakuhatsu.terms import Difficulty, Kind, Subject
from rules.core.dice import Dice
from rules.core.errors import RuleError

BARE_HANDS = Weapon("Tricky Move", 0, melee=True)
FULL_SHOVE_MARGIN = 3


class Trick(StrEnum):
    GRAB = "Grab"
    SHOVE = "Shove"
    SNATCH = "Snatch"
    IMPEDE = "Other"  # whatever else the table dreams up, as an attack Test


class Outcome(StrEnum):
    FAILED = "Failed"
    DONE = "Done"
    MASTERFUL = "Masterful"  # a shove of the full distance, or a snatch of anything at all


class TrickyMove(Struct, frozen=True):
    trick: Trick
    attack: Attack  # with `BARE_HANDS` and one target

    def check(self) -> None:
        attack = self.attack
        if attack.targets and attack.targets[0].stats.kind is Kind.MOB:
            raise RuleError("A Tricky Move works on one person, not on a mob.")
        attack.check()
        wrestling = self.trick in (Trick.GRAB, Trick.SHOVE)
        able = attack.attacker.fighter.stats.wrestles_bigger
        if wrestling and attack.sizes_bigger(attack.targets[0]) > 0 and not able:
            raise RuleError(f"To {self.trick.lower()} a bigger foe takes a special ability.")

    @property
    def pools(self) -> tuple[Pool, ...]:
        """The mover's, then the target's if it opposes: a bigger foe or an object never does."""
        target = self.attack.targets[0]
        opposes = self.attack.sizes_bigger(target) <= 0 and target.stats.kind is not Kind.OBJECT
        if opposes and self.trick in (Trick.SHOVE, Trick.SNATCH):
            return (self.attack.pool, target.stance.pool(Subject.GYM))
        return (self.attack.pool,)

    def score(self, house: House, marks: int, opposing: int | None = None) -> Outcome:
        target = self.attack.targets[0]
        if opposing is None:
            worked = self.attack.hits(target, marks, house)
        else:
            worked = beats(marks, opposing) and not self.attack.obstacle(target)
        if not worked:
            return Outcome.FAILED
        if self.trick is Trick.SHOVE and marks - (opposing or 0) >= FULL_SHOVE_MARGIN:
            return Outcome.MASTERFUL
        if self.trick is Trick.SNATCH and meets(marks, house.marks_for(Difficulty.EXTREME)):
            return Outcome.MASTERFUL
        return Outcome.DONE

    def resolve(self, dice: Dice, house: House) -> tuple[Outcome, tuple[Roll, ...]]:
        names = (self.attack.attacker.fighter.name, self.attack.targets[0].name)
        rolls = tuple(roll(p, dice, house, n) for p, n in zip(self.pools, names, strict=False))
        return self.score(house, *(r.marks for r in rolls)), rolls

    def odds(self, house: House) -> dict[Outcome, Fraction]:
        return odds(lambda *marks: self.score(house, *marks), house, *self.pools)
