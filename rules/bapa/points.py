"""Buying fatigue down, and giving up Traits."""

from rules.bapa.facts import Eased, Points, Sacrificed, SheetFact
from rules.bapa.house import House
from rules.bapa.sheet import Attribute, Sheet, Trait
from rules.core.errors import RuleError


def buy_down_fatigue(sheet: Sheet, attribute: Attribute, house: House) -> list[SheetFact]:
    """Turn a Major Fatigue into a Minor on `attribute`; with no Major, remove that Minor."""
    if not sheet.fatigue.major and attribute not in sheet.fatigue.minor:
        raise RuleError(f"{sheet.name} has no fatigue on {attribute.label} to buy down.")
    eased = Eased("major" if sheet.fatigue.major else "minor", attribute)
    return [eased, *Points.spend(sheet, house.fatigue_cost, "Fatigue bought down")]


def sacrifice(sheet: Sheet, trait: Trait) -> Sacrificed:
    if trait not in sheet.usable_traits:
        raise RuleError(f"{trait.name} is not available until the next session of play.")
    return Sacrificed(trait)
