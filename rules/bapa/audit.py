"""What an event's desk checks on a BAPA character."""

from collections.abc import Iterator

from rules.bapa import building, facts
from rules.bapa.sheet import Sheet
from rules.core.sheet import after
from rules.core.sheet_rules import Audit


def build_faults(audit: Audit[Sheet]) -> Iterator[str]:
    sheet, scores = audit.sheet, audit.created.attributes
    if sorted(scores) != building.STARTING_SCORES and audit.unapproved(facts.Created):
        shown = ", ".join(map(str, scores))
        yield f"It began with attributes {shown}, not one 2 and three 1s."
    if audit.unapproved(facts.Created, facts.TraitSet, facts.TraitRemoved, facts.Raised):
        if len(sheet.traits) > sheet.trait_slots:
            yield f"It has {len(sheet.traits)} Traits, and slots for {sheet.trait_slots}."
        elif sum(not trait.class_related for trait in sheet.traits) > sheet.rank:
            yield f"Fewer than half its Traits suit the {sheet.class_name} class."
    if audit.unapproved(facts.Created, facts.WeaponSet, facts.WeaponRemoved):
        allowed = {weapon.name: weapon for weapon in audit.weapons}
        for weapon in sheet.weapons:
            if weapon.name not in allowed:
                yield f"{weapon.name} is not on the weapon list."
            elif weapon != allowed[weapon.name]:
                yield f"{weapon.name} differs from the weapon list."


def unpaid_raises(audit: Audit[Sheet]) -> Iterator[str]:
    if not audit.unapproved(facts.Raised, facts.ClassChanged):
        return
    sheet = audit.start
    for action, approved in audit.actions:
        paid = -sum(min(0, fact.amount) for fact in action if isinstance(fact, facts.Points))
        for fact in action:
            if isinstance(fact, facts.Raised) and sheet.attributes[fact.attribute] < fact.to:
                price = building.raise_price(sheet, fact.attribute).value
                if paid < price and not approved:
                    yield f"{fact.describe()} costs {price} CP, and {max(0, paid)} were paid."
                paid -= price
            sheet = after(sheet, [fact])
