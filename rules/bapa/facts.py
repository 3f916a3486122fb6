"""What can happen to a character. Each fact holds its outcome, so nothing is ever repriced."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.bapa.sheet import (
    MAX_ATTRIBUTE,
    MAX_LISTED,
    Attribute,
    CharacterClass,
    Fatigue,
    Sheet,
    Trait,
    Weapon,
)
from rules.core import sheet as core
from rules.core.fact import Amount, Name, Note

Score = Annotated[int, Meta(ge=1, le=MAX_ATTRIBUTE)]


class SheetFact(core.SheetFact, frozen=True):
    """A fact of this game."""


class Created(core.Creation, SheetFact, frozen=True, tag="new"):
    name: Name
    character_class: CharacterClass
    attributes: tuple[Score, Score, Score, Score]
    traits: tuple[Trait, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armour: Amount = 0

    def sheet(self) -> Sheet:
        traits, weapons = self.traits[:MAX_LISTED], self.weapons[:MAX_LISTED]
        return Sheet(self.name, self.character_class, self.attributes, traits, weapons, self.armour)

    def describe(self) -> str:
        return f"Created as {self.name}, {self.character_class.label}"


class Renamed(SheetFact, frozen=True, tag="name"):
    name: Name

    def applied(self, sheet: Sheet) -> Sheet:
        return replace(sheet, name=self.name)

    def describe(self) -> str:
        return f"Renamed to {self.name}"


class ClassChanged(SheetFact, frozen=True, tag="class"):
    character_class: CharacterClass

    def applied(self, sheet: Sheet) -> Sheet:
        return replace(sheet, character_class=self.character_class)

    def describe(self) -> str:
        return f"Class changed to {self.character_class.label}"


class TraitSet(SheetFact, frozen=True, tag="trait"):
    """A new Trait, or new words for one."""

    trait: Trait

    def applied(self, sheet: Sheet) -> Sheet:
        traits = {trait.id: trait for trait in (*sheet.traits, self.trait)}
        return replace(sheet, traits=tuple(traits.values())[:MAX_LISTED])

    def describe(self) -> str:
        return f"Trait: {self.trait.name}"


class TraitRemoved(SheetFact, frozen=True, tag="untrait"):
    trait: Trait

    def applied(self, sheet: Sheet) -> Sheet:
        return replace(sheet, traits=tuple(t for t in sheet.traits if t.id != self.trait.id))

    def describe(self) -> str:
        return f"Trait removed: {self.trait.name}"


class WeaponSet(SheetFact, frozen=True, tag="weapon"):
    """A new weapon, or new numbers for the one of that name."""

    weapon: Weapon

    def applied(self, sheet: Sheet) -> Sheet:
        weapons = {weapon.name: weapon for weapon in (*sheet.weapons, self.weapon)}
        return replace(sheet, weapons=tuple(weapons.values())[:MAX_LISTED])

    def describe(self) -> str:
        return f"Weapon: {self.weapon.name}, base damage {self.weapon.damage}"


class WeaponRemoved(SheetFact, frozen=True, tag="unweapon"):
    name: Name

    def applied(self, sheet: Sheet) -> Sheet:
        return replace(sheet, weapons=tuple(w for w in sheet.weapons if w.name != self.name))

    def describe(self) -> str:
        return f"Weapon removed: {self.name}"


class ArmourSet(SheetFact, frozen=True, tag="armour"):
    armour: Amount

    def applied(self, sheet: Sheet) -> Sheet:
        return replace(sheet, armour=self.armour)

    def describe(self) -> str:
        return f"Armour {self.armour}"


class Retired(SheetFact, frozen=True, tag="retire"):
    retired: bool = True

    def applied(self, sheet: Sheet) -> Sheet:
        return replace(sheet, retired=self.retired)

    def describe(self) -> str:
        return "Retired" if self.retired else "Back from retirement"


class Points(core.Points, SheetFact, frozen=True, tag="cp"):
    noun, unit = "Character Point", "CP"


class Raised(SheetFact, frozen=True, tag="raise"):
    attribute: Attribute
    to: Score

    def applied(self, sheet: Sheet) -> Sheet:
        # One step, and only up to what was paid for: the same raise bought twice lifts it once.
        scores = list(sheet.attributes)
        scores[self.attribute] += scores[self.attribute] < self.to
        return replace(sheet, attributes=tuple(scores))

    def describe(self) -> str:
        return f"{self.attribute.label} raised to {self.to}"


class Hit(SheetFact, frozen=True, tag="hit"):
    damage: Amount  # before armour and points
    lost: Amount
    source: Note = ""

    def applied(self, sheet: Sheet) -> Sheet:
        return replace(sheet, damage=min(sheet.max_hit_points, sheet.damage + self.lost))

    def describe(self) -> str:
        source = f" ({self.source})" if self.source else ""
        return f"Hit for {self.damage}{source}: took {self.lost} damage"

    def describe_result(self) -> str:
        return f"Took {self.lost} damage"


def _by(healer: str) -> str:
    return f" by {healer}" if healer else ""


class Healed(SheetFact, frozen=True, tag="heal"):
    amount: Amount
    healer: Name = ""  # if it came by another player's code

    def applied(self, sheet: Sheet) -> Sheet:
        return replace(sheet, damage=max(0, sheet.damage - self.amount))

    def describe(self) -> str:
        return self.describe_result() + _by(self.healer)

    def describe_result(self) -> str:
        return f"Healed {self.amount} HP"


class Revived(SheetFact, frozen=True, tag="revive"):
    hit_points: Amount
    healer: Name = ""

    def applied(self, sheet: Sheet) -> Sheet:
        damage = max(0, sheet.max_hit_points - self.hit_points)
        return replace(sheet, damage=min(sheet.damage, damage))

    def describe(self) -> str:
        return self.describe_result() + _by(self.healer)

    def describe_result(self) -> str:
        return f"Revived to {self.hit_points} HP"


class Fatigued(SheetFact, frozen=True, tag="tire"):
    minor: Attribute | None  # None is a Major Fatigue
    stacks: bool = False  # the house rule in force when it happened

    def applied(self, sheet: Sheet) -> Sheet:
        old = sheet.fatigue
        if self.stacks and self.minor is None:
            new = replace(old, major=old.major + 1)
        elif self.stacks or (self.minor is not None and not old):
            new = replace(old, minor=(*old.minor, self.minor)[:MAX_LISTED])
        else:
            new = Fatigue(major=max(1, old.major))
        return replace(sheet, fatigue=new)

    def describe(self) -> str:
        return str(Fatigue(major=1) if self.minor is None else Fatigue(minor=(self.minor,)))


class Eased(SheetFact, frozen=True, tag="ease"):
    """One step down: a Major Fatigue to a Minor on `attribute`, or that Minor to nothing."""

    step: Literal["major", "minor"]
    attribute: Attribute

    def applied(self, sheet: Sheet) -> Sheet:
        major, minor = sheet.fatigue.major, list(sheet.fatigue.minor)
        if self.step == "major" and major:
            major -= 1
            minor.append(self.attribute)
        elif self.step == "minor" and self.attribute in minor:
            minor.remove(self.attribute)
        return replace(sheet, fatigue=Fatigue(major, tuple(minor[:MAX_LISTED])))

    def describe(self) -> str:
        minor = Fatigue(minor=(self.attribute,))
        return f"Major Fatigue eased to {minor}" if self.step == "major" else f"{minor} gone"


class Rested(SheetFact, frozen=True, tag="rest"):
    def applied(self, sheet: Sheet) -> Sheet:
        return replace(sheet, fatigue=Fatigue())

    def describe(self) -> str:
        return "Fatigue cleared"


class Sacrificed(SheetFact, frozen=True, tag="sacrifice"):
    trait: Trait

    def applied(self, sheet: Sheet) -> Sheet:
        sacrificed = tuple(dict.fromkeys((*sheet.sacrificed, self.trait.id)))
        return replace(sheet, sacrificed=sacrificed[:MAX_LISTED])

    def describe(self) -> str:
        return f"Sacrificed {self.trait.name}"


class Restored(SheetFact, frozen=True, tag="restore"):
    trait: Trait

    def applied(self, sheet: Sheet) -> Sheet:
        return replace(sheet, sacrificed=tuple(t for t in sheet.sacrificed if t != self.trait.id))

    def describe(self) -> str:
        return f"Restored {self.trait.name}"


class SessionBegan(core.SessionBegan, SheetFact, frozen=True, tag="session"):
    def applied(self, sheet: Sheet) -> Sheet:
        begun: Sheet = super().applied(sheet)
        return replace(begun, sacrificed=())


class Noted(SheetFact, frozen=True, tag="note"):
    """A line for the history that changes no number, such as how a test went."""

    text: Note

    def describe(self) -> str:
        return self.text


FACTS = tuple(SheetFact.__subclasses__())
