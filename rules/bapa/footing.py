"""What each fact needs of the sheet before it. An undo or a merge can take that away."""

from collections.abc import Iterable

from app.journal.fact import Fact
from rules.bapa import facts
from rules.bapa.building import raise_price, trait_fault
from rules.bapa.sheet import Sheet

NO_POINTS = "There are too few Character Points for it."
_DOWN = "An incapacitated character must be revived first."
_NO_TRAIT = "That Trait is not on the sheet."


def lacks(sheet: Sheet, action: Iterable[Fact]) -> str:
    """Why these facts could not happen to this sheet, or nothing. Points are judged last."""
    held = sheet.points
    price = paid = 0
    for fact in action:
        if not isinstance(fact, facts.SheetFact):
            continue
        if reason := _lacks(sheet, fact):
            return reason
        if isinstance(fact, facts.Raised):
            price += raise_price(sheet, fact.attribute).value
        elif isinstance(fact, facts.Points):
            paid -= fact.amount
        sheet = fact.applied(sheet)
    if 0 < paid < price:
        return "Its price was that of another class."
    return NO_POINTS if paid > max(0, held) else ""


def _lacks(sheet: Sheet, fact: facts.SheetFact) -> str:
    match fact:
        case facts.Raised(attribute, to):
            if sheet.attributes[attribute] >= to:
                return f"{attribute.label} is at {to} already."
            if sheet.attributes[attribute] < to - 1:
                return f"It needs {attribute.label} {to - 1} first."
            return _DOWN if sheet.incapacitated else ""
        case facts.Healed() if sheet.incapacitated:
            return _DOWN
        case facts.Healed() if not sheet.damage:
            return "There are no wounds to heal."
        case facts.Revived() if not sheet.incapacitated:
            return "The character is not incapacitated."
        case facts.Eased() if fact.applied(sheet) == sheet:
            return "That fatigue is not there to buy down."
        case facts.TraitSet(trait):
            return trait_fault(sheet, trait)
        case facts.TraitRemoved(trait) | facts.Sacrificed(trait):
            if trait.id in sheet.sacrificed:
                return "That Trait is sacrificed until the next session of play."
            return "" if any(each.id == trait.id for each in sheet.traits) else _NO_TRAIT
        case facts.Restored(trait) if trait.id not in sheet.sacrificed:
            return "That Trait is not sacrificed."
    return ""
