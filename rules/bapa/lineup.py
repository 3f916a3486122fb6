"""Setting a test up: who takes part and how, and the Test Values that follow."""

from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from rules.bapa.house import House
from rules.bapa.opposed import MAX_SPEND, Side, Test
from rules.bapa.sheet import MOST_TRAITS, Attribute, Sheet, Trait, Weapon
from rules.bapa.throws import Seat
from rules.core.errors import RuleError
from rules.core.total import Total

MAX_DEVICES = 3
MOST_POINTS_USED = 3 * MAX_SPEND  # bid, then bought, then spent against the damage
UNARMED = "Unarmed"


class Kind(IntEnum):
    PLAIN = 0
    MELEE = 1
    RANGED = 2


class Range(IntEnum):
    """Each has the value of its modifier."""

    SHORT = 1
    MEDIUM = 0
    LONG = -1


def unnamed_traits(count: int) -> tuple[Trait, ...]:
    """Stand-ins for the Traits of someone whose sheet is elsewhere."""
    return tuple(Trait(f"?{number}", "a Trait") for number in range(min(count, MOST_TRAITS)))


def is_unnamed(trait: Trait) -> bool:
    return trait.id.startswith("?")


def usable_weapons(sheet: Sheet, kind: Kind, house: House) -> list[Weapon]:
    """What they can attack with, the hardest hitting first."""
    ranged = kind is Kind.RANGED
    owned = [weapon for weapon in sheet.arms if weapon.ranged == ranged]
    hands = [] if ranged else [Weapon(UNARMED, house.unarmed_damage)]
    return sorted(owned + hands, key=lambda weapon: -weapon.damage)


def base_damage(sheet: Sheet, weapon: Weapon) -> Total:
    strength = 0 if weapon.ranged else sheet.attributes[Attribute.STRENGTH]
    return Total.of(weapon.name, weapon.damage).plus("Strength", strength)


class Entrant(Struct, frozen=True, omit_defaults=True):
    """One side's choices. It is a sheet, a scanned challenge, or else a bare number."""

    name: str = "Opponent"
    who: str = ""
    sheet: Sheet | None = None
    offered: Side | None = None
    value: int | None = None  # a bare number's Test Value, once someone has said it
    damage: int = 2  # and what it deals
    unopposed: bool = False  # a lock or a cliff, which has nothing to bid
    attribute: Attribute = Attribute.STRENGTH  # an attack picks its own
    trait: str = ""  # the id of the one that applies
    locked: tuple[str, ...] = ()  # ids of the Traits that are spent for this round
    modifier: int = 0
    weapon: Weapon | None = None  # without one, their best

    @classmethod
    def of(cls, sheet: Sheet, who: str = "") -> "Entrant":
        attribute = sheet.character_class.attribute
        return cls(sheet.name, who, sheet.without_possessions(), attribute=attribute)

    @property
    def lacks_value(self) -> bool:
        return self.value is None and not (self.sheet or self.offered)

    @property
    def traits(self) -> tuple[Trait, ...]:
        usable = self.sheet.usable_traits if self.sheet else ()
        return tuple(trait for trait in usable if trait.id not in self.locked)


class Lineup(Struct, frozen=True, omit_defaults=True):
    """A test before its first step. In an attack, the first entrant is the Attacker."""

    entrants: tuple[Entrant, Entrant]
    kind: Kind = Kind.PLAIN
    aggressive: bool = False  # the target of a melee attack fights back
    range: Range = Range.MEDIUM

    @property
    def scanned(self) -> bool:
        """Whether it answers a challenge from another phone."""
        return any(entrant.offered for entrant in self.entrants)

    def with_entrant(self, seat: Seat, entrant: Entrant) -> "Lineup":
        first, second = self.entrants
        return replace(self, entrants=(first, entrant) if seat else (entrant, second))

    def strikes(self, seat: Seat) -> bool:
        if seat == 0:
            return self.kind is not Kind.PLAIN
        return self.kind is Kind.MELEE and self.aggressive

    def attribute(self, seat: Seat) -> Attribute:
        if self.kind is Kind.PLAIN:
            return self.entrants[seat].attribute
        brawls = self.kind is Kind.MELEE and self.strikes(seat)
        return Attribute.STRENGTH if brawls else Attribute.DEXTERITY

    def weapon(self, seat: Seat, house: House) -> Weapon | None:
        entrant = self.entrants[seat]
        if entrant.sheet is None or not self.strikes(seat):
            return None
        if entrant.weapon and entrant.weapon.ranged == (self.kind is Kind.RANGED):
            return entrant.weapon
        return next(iter(usable_weapons(entrant.sheet, self.kind, house)), None)

    def side(self, seat: Seat, house: House) -> Side:
        entrant = self.entrants[seat]
        if entrant.offered:
            return entrant.offered
        sheet, attribute = entrant.sheet, self.attribute(seat)
        if sheet is None:
            return self._bare(seat)
        value, weapon = sheet.test_value(attribute), self.weapon(seat, house)
        for trait in entrant.traits:
            value = value.plus(trait.name, int(trait.id == entrant.trait))
        if weapon and weapon.ranged:
            value = self._at_range(_aimed(value, weapon))
        return Side(
            entrant.name,
            value.plus("Referee", entrant.modifier),
            attribute,
            entrant.who,
            max(0, min(sheet.points, MOST_POINTS_USED)),
            tuple(trait for trait in entrant.traits if trait.id != entrant.trait),
            entrant.trait,
            base_damage(sheet, weapon) if weapon else None,
            sheet.protection,
        )

    def _bare(self, seat: Seat) -> Side:
        """They keep their own count on paper, so only the caps hold them back."""
        entrant = self.entrants[seat]
        value = Total.of("Test Value", entrant.value or 0)
        if self.kind is Kind.RANGED and seat == 0:
            value = self._at_range(value)
        return Side(
            entrant.name,
            value,
            self.attribute(seat),
            points=0 if entrant.unopposed else MOST_POINTS_USED,
            traits=unnamed_traits(0 if entrant.unopposed else MOST_TRAITS),
            damage=Total.of("Base damage", entrant.damage) if self.strikes(seat) else None,
        )

    def _at_range(self, value: Total) -> Total:
        return value.plus(f"{self.range.name.title()} range", self.range.value)

    def refusal(self, house: House) -> str:
        """Why the test cannot begin. Empty if it can."""
        first, second = self.entrants
        if first.who and first.who == second.who:
            return f"{first.name} cannot be on both sides. Choose another opponent."
        if first.sheet and first.sheet.incapacitated:
            return f"{first.name} is incapacitated, and cannot act until revived."
        if second.sheet and second.sheet.incapacitated:
            return f"{second.name} is incapacitated, and cannot be tested until revived."
        if first.sheet and self.strikes(0) and not self.weapon(0, house):
            return f"{first.name} has no ranged weapon. Choose one, or fight in melee."
        return ""

    def preview(self, test_id: str, house: House) -> Test:
        return Test(test_id, (self.side(0, house), self.side(1, house)), house)

    def test(self, test_id: str, house: House) -> Test:
        if reason := self.refusal(house):
            raise RuleError(reason)
        if unknown := next((each for each in self.entrants if each.lacks_value), None):
            raise RuleError(f"{unknown.name} has no Test Value yet.")
        return self.preview(test_id, house)


def _aimed(value: Total, weapon: Weapon) -> Total:
    value = value.plus("Accuracy", weapon.accuracy)
    for count, device in enumerate(weapon.devices, 1):
        over = f"Devices add at most +{MAX_DEVICES}" if count > MAX_DEVICES else ""
        value = value.plus(device, 1, over)
    return value
