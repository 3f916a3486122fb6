"""A BAPA sheet, as the app keeps, audits and prints it."""

from collections.abc import Hashable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.bapa import audit, facts, glance, prerequisites, wounds
from rules.bapa.gear import GearLimits
from rules.bapa.house import House
from rules.bapa.monsters import Monster
from rules.bapa.sheet import Attribute, CharacterClass, Sheet, Weapon, standard_weapons
from rules.core import data_files, monsters
from rules.core.fact import Fact
from rules.core.sheet_rules import CardFace, CardList, Clash, SheetRules
from rules.core.total import Total


class _Sample(Struct):
    created: facts.Created
    points: list[facts.Points]


class BapaSheet(SheetRules[Sheet]):
    unknown = Sheet("Unknown character", CharacterClass.WARRIOR, (1, 1, 1, 1))
    points, session = facts.Points, facts.SessionBegan
    classes = tuple(each.label for each in CharacterClass)
    weapon, limits = Weapon, GearLimits
    tests = tuple(each.label for each in Attribute)
    fact_types, monster = facts.FACTS, Monster

    step = staticmethod(prerequisites.step)
    matters = staticmethod(prerequisites.matters)
    build_faults = staticmethod(audit.build_faults)
    unpaid = staticmethod(audit.unpaid_raises)
    standard_weapons = staticmethod(standard_weapons)
    expanded = staticmethod(glance.expanded)
    condensed = staticmethod(glance.condensed)

    def clash(self, sheet: Sheet, fact: Fact) -> tuple[Clash, Hashable] | None:
        match fact:
            case facts.Hit():
                return Clash.LOOK_ALIKE, fact.damage
            case facts.Raised():
                return Clash.BOUGHT_TWICE, fact
            case facts.Renamed() | facts.ClassChanged() | facts.ArmourSet():
                return Clash.AT_ONCE, type(fact)
            case facts.TraitSet():
                overfull = len(sheet.traits) > sheet.trait_slots
                return Clash.AT_ONCE, "any slot" if overfull else fact.trait.id
        return None

    def restated(self, sheet: Sheet) -> list[Fact]:
        build = (sheet.character_class, sheet.attributes, sheet.traits, sheet.weapons, sheet.armour)
        fatigue = [None] * sheet.fatigue.major + list(sheet.fatigue.minor)
        return [
            facts.Created(sheet.name, *build),
            *([facts.Points(sheet.points, "On the card")] if sheet.points else []),
            *([facts.Hit(sheet.damage, sheet.damage)] if sheet.damage else []),
            *(facts.Fatigued(minor, stacks=True) for minor in fatigue),
            *(facts.Sacrificed(trait) for trait in sheet.traits if trait.id in sheet.sacrificed),
            *([facts.Retired()] if sheet.retired else []),
        ]

    def abridged(self, sheet: Sheet, letters: int) -> Sheet:
        return glance.abridged(super().abridged(sheet, letters), letters)

    def names_set(self, fact: Fact) -> Iterable[str]:
        match fact:
            case facts.TraitSet(trait):
                return [trait.name]
            case facts.WeaponSet(weapon):
                return [weapon.name, *weapon.devices]
            case facts.WeaponRemoved(name):
                return [name]
        return super().names_set(fact)

    def is_loss(self, fact: Fact) -> bool:
        own = isinstance(fact, facts.Hit | facts.Fatigued | facts.Sacrificed)
        return own or super().is_loss(fact)

    def card(self, sheet: Sheet) -> CardFace:
        traits = [trait.name for trait in sheet.traits]
        sacrificed = [trait.name for trait in sheet.traits if trait.id in sheet.sacrificed]
        weapons = [
            f"{w.name} ({w.damage} {'ranged' if w.ranged else '+ Strength'})" for w in sheet.arms
        ]
        minor, major = bool(sheet.fatigue.minor), bool(sheet.fatigue.major)
        return CardFace(
            [(each.label, sheet.attributes[each]) for each in Attribute],
            [CardList("Traits", traits, sacrificed), CardList("Weapons", weapons or ["Unarmed"])],
            [("Armour", sheet.protection), ("Points", sheet.points)],
            [("Minor Fatigue", minor), ("Major Fatigue", major)],
        )

    def blasted(
        self, sheet: Sheet, damage: int, source: str, house: House, spent: int
    ) -> Sequence[Fact]:
        return wounds.take_hit(sheet, Total.of("Blast", damage), house, spent, source=source)

    def harmed(self, sheet: Sheet, damage: int, source: str, house: House) -> Sequence[Fact]:
        bare = replace(sheet, armour=0, effects=(), possessions={})  # armour stops no poison
        return wounds.take_hit(bare, Total.of(source, damage), house, source=source)

    def healed(self, sheet: Sheet, amount: int, source: str) -> Sequence[Fact]:
        amount = min(amount, sheet.damage)
        mend = facts.Revived if sheet.incapacitated else facts.Healed
        return [mend(amount, source)] if amount else []

    def respawned(self, sheet: Sheet, monster: monsters.Monster) -> list[Fact]:
        return [*super().respawned(sheet, monster), *([facts.Rested()] if sheet.fatigue else [])]

    def own_armour(self, sheet: Sheet) -> int:
        return sheet.armour

    def most_points_against(self, sheet: Sheet, damage: int) -> int:
        return wounds.most_points_against(sheet, Total.of("Blast", damage))

    def sample(self) -> Sequence[Fact]:
        ready = data_files.load("bapa/sample", _Sample)
        return [ready.created, *ready.points]


SHEET = BapaSheet()
