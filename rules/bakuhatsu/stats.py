"""One fighter's numbers: a character, a mob or an object."""

from msgspec import Struct

from rules.bakuhatsu.groups import SMALLEST_GROUP, trample
from rules.bakuhatsu.house import House
from rules.bakuhatsu.pools import Pool
from rules.bakuhatsu.tables import UNARMED, Weapon, material_named, tables
from rules.bakuhatsu.terms import Affinity, DamageType, Grade, Kind, Luck, Size, Subject


class Stats(Struct, frozen=True):
    kind: Kind = Kind.CHARACTER
    hit_points: int = 10  # of a mob: each member's. Of an object: before its material
    grades: dict[Subject, Grade] = {}
    pools: dict[Subject, int] = {}  # typed pools, rolled instead of a Grade's
    size: Size = Size.NORMAL
    affinities: dict[DamageType, Affinity] = {}
    speed: int = 0  # Enhanced Speed, which orders the turns
    major_move: int = 40  # in metres, with whatever Enhanced Speed adds
    minor_move: int = 10
    strength: int = 0  # damage from Enhanced Strength
    weapon: str = UNARMED  # the one in hand
    powers: tuple[Weapon, ...] = ()
    clubs: tuple[str, ...] = ()
    negates_resistance: bool = False
    wrestles_bigger: bool = False
    luck: Luck = Luck.ORDINARY
    project: str = ""  # their Dedicated Project
    people: int = 0
    material: str = ""
    mindless: bool = True  # of an object: it is no advanced computer
    damage: int = 0
    casualties: int = 0
    turns: int = 0  # ended, to time Afflictions by

    @property
    def max_hit_points(self) -> int:
        return self.hit_points * material_named(self.material).toughness

    @property
    def hit_points_left(self) -> int:
        # Undoing a hit that has since been healed leaves the damage below zero.
        return self.max_hit_points - max(0, self.damage)

    @property
    def headcount(self) -> int:
        return max(0, self.people - max(0, self.casualties))

    def damage_to_fell(self, house: House) -> int:
        """From where they are now."""
        falls_at_zero = self.kind is Kind.OBJECT or house.out_at_zero
        return self.hit_points_left + (0 if falls_at_zero else 1)

    def is_down(self, house: House) -> bool:
        """Knocked out, destroyed, or too few to be a group."""
        if self.kind is Kind.MOB:
            return self.headcount < SMALLEST_GROUP
        return self.damage_to_fell(house) <= 0

    def grade(self, subject: Subject) -> Grade:
        civilians = self.kind is Kind.MOB and subject is Subject.HEALTH
        return self.grades.get(subject, Grade.D if civilians else Grade.C)

    def pool(self, subject: Subject) -> Pool:
        return Pool(subject, self.grade(subject), self.pools.get(subject))

    def affinity(self, damage_type: DamageType) -> Affinity | None:
        if self.kind is Kind.OBJECT and self.mindless and damage_type is DamageType.MENTAL:
            return Affinity.IMMUNITY
        resists = damage_type in material_named(self.material).resists
        return self.affinities.get(damage_type, Affinity.RESISTANCE if resists else None)

    @property
    def arsenal(self) -> tuple[Weapon, ...]:
        """Every attack open to them."""
        if self.kind is Kind.MOB:
            return (trample(self.headcount),)
        usable = (w for w in tables().weapons if not w.club or w.club in self.clubs)
        return (*self.powers, *usable)

    @property
    def in_hand(self) -> Weapon:
        return next((w for w in self.arsenal if w.name == self.weapon), self.arsenal[0])
