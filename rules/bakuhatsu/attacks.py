"""One attack roll, tested against everyone that it reaches."""

from fractions import Fraction

from msgspec import Struct

from rules.bakuhatsu.afflictions import Stance
from rules.bakuhatsu.checks import Check, meets, pass_chance, plain_test
from rules.bakuhatsu.damage import damage_taken
from rules.bakuhatsu.groups import fewest_to_hurt, mob_dice
from rules.bakuhatsu.house import House
from rules.bakuhatsu.pools import Pool, Roll, odds, roll
from rules.bakuhatsu.stats import Stats
from rules.bakuhatsu.tables import Weapon, damage_modifier
from rules.bakuhatsu.terms import Affliction, DamageType, Difficulty, Focus, Kind, Subject
from rules.core.dice import Dice
from rules.core.errors import RuleError
from rules.core.total import Total, count

RANGE_FOCUS_DICE = 3
FOCUSED_DEFENCE_DICE = 3
SMALLER_TARGET_DICE = 2
_FOOTING = (Difficulty.BASIC, Difficulty.DIFFICULT, Difficulty.EXTREME)


class Target(Struct, frozen=True):
    stance: Stance
    unaware: bool = False
    defended: bool = False
    defence_focused: bool = False
    caught: int = 1  # how many of a mob the attack reaches

    @property
    def name(self) -> str:
        return self.stance.fighter.name

    @property
    def stats(self) -> Stats:
        return self.stance.fighter.stats


class Attack(Struct, frozen=True):
    attacker: Stance
    weapon: Weapon
    targets: tuple[Target, ...]  # the first is aimed at, and the rest are in the area
    distance: int = 0  # in metres; 0 is within reach
    damage_type: DamageType | None = None  # where the weapon offers a choice
    typed: int | None = None  # a pool to roll instead of the Grade's
    extra_dice: int = 0
    extra_damage: int = 0

    @property
    def types(self) -> tuple[DamageType, ...]:
        if self.weapon.split:
            return self.weapon.types
        chosen = [kind for kind in self.weapon.types if kind is self.damage_type]
        return tuple(chosen) or self.weapon.types[:1]

    @property
    def pool(self) -> Pool:
        stats, subject = self.attacker.fighter.stats, self.weapon.subject
        if self.typed is not None:
            base = Pool(subject, stats.grade(subject), self.typed)
        elif stats.kind is Kind.MOB:
            base = Pool("Mob", typed=mob_dice(stats.headcount))
        else:
            base = stats.pool(subject)
        far = range_penalty(self.weapon, self.distance)
        pool = self.attacker.hindered(base).plus("Range", -far)
        if self.attacker.focus is Focus.RANGE:
            pool = pool.plus("Focus", min(far, RANGE_FOCUS_DICE))
        aimed = self.targets[0]
        if aimed.defended and aimed.defence_focused:
            pool = pool.plus("Focused Defend", -FOCUSED_DEFENCE_DICE)
        if self.sizes_bigger(aimed) < 0:
            pool = pool.plus("Smaller target", -SMALLER_TARGET_DICE)
        return pool.plus("Circumstances", self.extra_dice)

    def sizes_bigger(self, target: Target) -> int:
        return target.stats.size.above(self.attacker.fighter.stats.size)

    def difficulty(self, target: Target) -> Difficulty:
        bigger = self.sizes_bigger(target)
        if bigger > 1:
            return Difficulty.TRIVIAL
        if target.defended:
            return Difficulty.BASIC if bigger > 0 else Difficulty.DIFFICULT
        helpless = target.stats.kind is Kind.OBJECT or target.stance.has(Affliction.PRONE)
        return Difficulty.TRIVIAL if target.unaware or helpless else Difficulty.BASIC

    def needs(self, target: Target, house: House) -> str:
        difficulty = self.difficulty(target)
        return f"{difficulty} needs {count(house.marks_for(difficulty), 'Mark')}"

    def obstacle(self, target: Target) -> str:
        """Why no roll can hurt this target, if none can."""
        if target.defended and self.attacker.focus is not Focus.DEFENDED:
            return f"{target.name} is Defended, so the attack needs a Focus on {Focus.DEFENDED}."
        fewest = fewest_to_hurt(target.stats.headcount)
        if target.stats.kind is Kind.MOB and target.caught < fewest:
            return f"To hurt {target.name}, an attack must catch at least {fewest:,} of them."
        return ""

    def check(self) -> None:
        """Refuse an attack that cannot be made."""
        attacker, weapon, name = self.attacker, self.weapon, self.attacker.fighter.name
        if not self.targets:
            raise RuleError("Choose a target.")
        if attacker.has(Affliction.IMMOBILE):
            raise RuleError(f"{name} is Immobile and can take no actions.")
        if weapon.energy and attacker.has(Affliction.BLOCKED):
            raise RuleError(f"{name} is Blocked and cannot use an Energy ability.")
        if weapon.club and weapon.club not in attacker.fighter.stats.clubs:
            raise RuleError(f"{weapon.name} is only for members of a club: {weapon.club}.")
        if attacker.has(Affliction.AFRAID) and attacker.focus is not Focus.FEAR:
            raise RuleError(f"{name} is Afraid, so the attack needs a Focus on {Focus.FEAR}.")
        limit = range_limit(weapon, attacker)
        if limit is not None and self.distance > limit:
            reach = f"reaches {limit} m" if limit else "hits only what is within reach"
            raise RuleError(f"In {name}'s hands, {weapon.name} {reach}. Move closer.")
        if all(self.obstacle(target) for target in self.targets):
            raise RuleError(self.obstacle(self.targets[0]))

    def hits(self, target: Target, marks: int, house: House) -> bool:
        return not self.obstacle(target) and meets(marks, house.marks_for(self.difficulty(target)))

    def footing(self, target: Target) -> Difficulty | None:
        """The Health Test that a smaller target must pass when it is hit."""
        smaller = min(-self.sizes_bigger(target), len(_FOOTING))
        return _FOOTING[smaller - 1] if smaller > 0 and target.stats.kind != Kind.OBJECT else None

    def damage(self, target: Target, marks: int, launched: bool, house: House) -> Total:
        """What a hit with these Marks takes from the target."""
        weapon, stats = self.weapon, self.attacker.fighter.stats
        dealt = Total.of(weapon.name, weapon.damage)
        dealt = dealt.plus("Extra Marks", marks - house.marks_for(self.difficulty(target)))
        if weapon.muscle:
            grade = self.attacker.pool(weapon.damage_subject).effective_grade
            dealt = dealt.plus(f"{weapon.damage_subject} ({grade.label})", damage_modifier(grade))
            dealt = dealt.plus("Enhanced Strength", stats.strength)
        dealt = dealt.plus("Circumstances", self.extra_damage).at_least(0)
        return damage_taken(
            dealt.plus("Launched", dealt.value if launched else 0),
            self.types,
            target.stats,
            house,
            sizes_bigger=self.sizes_bigger(target),
            negates_resistance=stats.negates_resistance,
        )


class Blow(Struct, frozen=True):
    """What an attack did to one target."""

    target: Target
    damage: Total | None  # none: it missed
    footing: Check | None = None
    launched: int | None = None  # how many metres

    @property
    def taken(self) -> int:
        return self.damage.value if self.damage else 0


class Strike(Struct, frozen=True):
    attack: Attack
    roll: Roll
    blows: tuple[Blow, ...]


def range_penalty(weapon: Weapon, distance: int) -> int:
    """A die for each increment begun beyond the basic range."""
    return -(-max(0, distance - weapon.range) // weapon.increment) if weapon.increment else 0


def range_limit(weapon: Weapon, attacker: Stance) -> int | None:
    """In metres. A weapon with an increment has none."""
    if weapon.increment:
        return None
    return max(weapon.range, attacker.throw_range if weapon.thrown else 0)


def strike(attack: Attack, dice: Dice, house: House) -> Strike:
    """Roll an attack that has passed its `check`, or that Confusion has turned elsewhere."""
    rolled = roll(attack.pool, dice, house, attack.attacker.fighter.name)
    blows = []
    for target in attack.targets:
        if not attack.hits(target, rolled.marks, house):
            blows.append(Blow(target, None))
            continue
        footing = None
        if difficulty := attack.footing(target):
            health = target.stance.pool(Subject.HEALTH)
            footing = plain_test(health, difficulty, dice, house, target.name)
        launched = footing is not None and not footing.passed
        damage = attack.damage(target, rolled.marks, launched, house)
        blows.append(
            Blow(target, damage, footing, attack.attacker.throw_range if launched else None)
        )
    return Strike(attack, rolled, tuple(blows))


def resolve_attack(attack: Attack, dice: Dice, house: House) -> Strike:
    attack.check()
    return strike(attack, dice, house)


def damage_odds(attack: Attack, house: House) -> dict[int | None, Fraction]:
    """The chance of each amount of damage to the target aimed at. None is a miss."""
    target = attack.targets[0]
    difficulty = attack.footing(target) or Difficulty.TRIVIAL
    stands = pass_chance(target.stance.pool(Subject.HEALTH), difficulty, house)
    chances: dict[int | None, Fraction] = {}
    for marks, likelihood in odds(int, house, attack.pool).items():
        hits = attack.hits(target, marks, house)
        for launched, share in ((False, stands), (True, 1 - stands)):
            if share:
                taken = attack.damage(target, marks, launched, house).value if hits else None
                chances[taken] = chances.get(taken, Fraction(0)) + likelihood * share
    return chances
