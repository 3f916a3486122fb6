"""Making a character, and making it better."""

from collections.abc import Sequence

from rules.bapa.facts import Created, Points, Raised, SheetFact, TraitRemoved, TraitSet, WeaponSet
from rules.bapa.house import House
from rules.bapa.sheet import (
    MAX_ATTRIBUTE,
    MAX_LISTED,
    Attribute,
    CharacterClass,
    Sheet,
    Trait,
    Weapon,
)
from rules.core.errors import RuleError
from rules.core.fact import MAX_NAME, checked_name
from rules.core.total import Total

STARTING_SCORES = [1, 1, 1, 2]


def create(
    name: str,
    character_class: CharacterClass,
    best: Attribute,
    house: House,
    traits: Sequence[Trait] = (),
    weapons: Sequence[Weapon] = (),
    armour: int = 0,
) -> list[SheetFact]:
    """A Novice with 2 in `best` and 1 in the rest. Trait slots may be left for later."""
    strength, dexterity, willpower, intelligence = (1 + (each is best) for each in Attribute)
    scores = (strength, dexterity, willpower, intelligence)
    name = checked_name(name, "character")
    sheet = Sheet(name, character_class, scores)
    for trait in traits:
        sheet = set_trait(sheet, trait).applied(sheet)
    created = Created(name, character_class, scores, sheet.traits, tuple(weapons), armour)
    return [created, *Points.starting(house)]


def cloned(sheet: Sheet) -> Created:
    """The same build under a new identity: unhurt, and with none of the history or points."""
    suffix = " (copy)"
    name = sheet.name[: MAX_NAME - len(suffix)] + suffix
    build = (sheet.character_class, sheet.attributes, sheet.traits, sheet.weapons, sheet.armour)
    return Created(name, *build)


def set_trait(sheet: Sheet, trait: Trait) -> TraitSet:
    """Fill a free slot, or reword the Trait that has this id."""
    trait = Trait(trait.id, checked_name(trait.name, "Trait"), trait.class_related)
    if fault := trait_fault(sheet, trait):
        raise RuleError(fault)
    return TraitSet(trait)


def trait_fault(sheet: Sheet, trait: Trait) -> str:
    """Why the sheet cannot take this Trait, or nothing."""
    others = [other for other in sheet.traits if other.id != trait.id]
    if len(others) == len(sheet.traits) and not sheet.free_trait_slots:
        return "Every Trait slot is full. Each new level brings two more."
    if any(other.name.casefold() == trait.name.casefold() for other in others):
        return f"{sheet.name} already has the Trait {trait.name}. Choose another."
    if not trait.class_related and sum(not other.class_related for other in others) >= sheet.rank:
        return (
            f"At least half the Traits must suit the {sheet.character_class.label} class. "
            "Make this one class-related."
        )
    return ""


def remove_trait(sheet: Sheet, trait: Trait) -> TraitRemoved:
    """A sacrificed Trait keeps its slot, or filling that again would cancel the sacrifice."""
    if all(each.id != trait.id for each in sheet.traits):
        raise RuleError(f"{sheet.name} does not have the Trait {trait.name}.")
    if trait.id in sheet.sacrificed:
        raise RuleError(
            f"{trait.name} is sacrificed, so it keeps its slot until the next session of play."
        )
    return TraitRemoved(trait)


def set_weapon(sheet: Sheet, weapon: Weapon) -> WeaponSet:
    if not sheet.has_room_for(weapon):
        raise RuleError(f"A sheet holds at most {MAX_LISTED} weapons. Remove one first.")
    return WeaponSet(weapon)


def raise_cost(current: int, is_class_attribute: bool) -> int:
    """The Character Points that take an attribute from `current` to one more."""
    if not 1 <= current < MAX_ATTRIBUTE:
        raise RuleError(f"Attributes run from 1 to {MAX_ATTRIBUTE}: {current} cannot be raised.")
    return current if is_class_attribute else current + 1


def raise_price(sheet: Sheet, attribute: Attribute) -> Total:
    current = sheet.attributes[attribute]
    full = raise_cost(current, False)
    cost = raise_cost(current, attribute is sheet.character_class.attribute)
    discount = f"{sheet.character_class.label} discount"
    return Total.of(f"New {attribute.label}", full).plus(discount, cost - full)


def raise_attribute(sheet: Sheet, attribute: Attribute) -> list[SheetFact]:
    if sheet.incapacitated:  # the new Hit Point would stand them up
        raise RuleError(f"{sheet.name} is incapacitated, and must be revived first.")
    to = sheet.attributes[attribute] + 1
    price = raise_price(sheet, attribute).value
    return [Raised(attribute, to), *Points.spend(sheet, price, f"{attribute.label} {to}")]
