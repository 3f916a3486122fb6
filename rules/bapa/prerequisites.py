"""What each fact needs of the sheet before it. An undo or a merge can take that away."""

from collections.abc import Iterable, Sequence

from rules.bapa import facts
from rules.bapa.building import raise_price, trait_fault
from rules.bapa.sheet import MAX_LISTED, Sheet
from rules.core.fact import Fact
from rules.core.sheet import SheetFact, after

_NO_POINTS = "There are too few Character Points for it."
_UNDERPAID = "Its price was that of another class."
_FULL = f"A sheet holds at most {MAX_LISTED} weapons."
_DOWN = "An incapacitated character must be revived first."
_NO_TRAIT = "That Trait is not on the sheet."
# Most of a long history, which every undo folds again.
_ALWAYS_POSSIBLE = {facts.Points, facts.Hit, facts.Fatigued, facts.Rested, facts.Noted}


def step(sheet: Sheet, action: Iterable[Fact]) -> tuple[Sheet, str]:
    """The sheet afterwards, and why these facts could not happen to it. Points are judged last."""
    held, reason = sheet.points, ""
    price = 0
    for fact in action:
        if not isinstance(fact, SheetFact):
            continue
        if not reason and type(fact) not in _ALWAYS_POSSIBLE:
            reason = _lacks(sheet, fact)
            if not reason and isinstance(fact, facts.Raised):
                price += raise_price(sheet, fact.attribute).value
        sheet = fact.happened(sheet)
    paid = held - sheet.points
    if not reason and 0 < paid < price:
        reason = _UNDERPAID
    elif not reason and paid > max(0, held):
        reason = _NO_POINTS
    return sheet, reason


def matters(sheet: Sheet, action: Sequence[Fact], reason: str) -> bool:
    """Whether what `step` found needs a person's eye. A free step that changed nothing does not."""
    if reason == _NO_POINTS:
        return False  # a debt shows on the sheet
    if reason == _FULL or after(sheet, action).points < sheet.points:
        return True
    for fact in action:
        changed = after(sheet, [fact])
        gains = changed != sheet or isinstance(fact, facts.Sacrificed)
        if gains and isinstance(fact, SheetFact) and _lacks(sheet, fact):
            return True
        sheet = changed
    return False


def _lacks(sheet: Sheet, fact: SheetFact) -> str:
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
        case facts.WeaponSet(weapon) if not sheet.has_room_for(weapon):
            return _FULL
        case facts.TraitSet(trait):
            return trait_fault(sheet, trait)
        case facts.TraitRemoved(trait) | facts.Sacrificed(trait):
            if trait.id in sheet.sacrificed:
                return "That Trait is sacrificed until the next session of play."
            return "" if any(each.id == trait.id for each in sheet.traits) else _NO_TRAIT
        case facts.Restored(trait) if trait.id not in sheet.sacrificed:
            return "That Trait is not sacrificed."
    return fact.lacks(sheet)
