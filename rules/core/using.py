"""Using a consumable or an ability, in any game: what it costs, and what it does to someone."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.core.conditions import Cured, afflict, is_named
from rules.core.errors import RuleError
from rules.core.fact import Fact
from rules.core.possessions import AbilityUsed, Lost, lose
from rules.core.sheet import AnySheet, SheetHouse, after
from rules.core.sheet_rules import SheetRules
from rules.core.things import Kind, Lot, Thing

_USED = "Used"


def is_usable(thing: Thing) -> bool:
    return thing.kind is Kind.CONSUMABLE or (thing.kind is Kind.ABILITY and thing.uses > 0)


def acts_on_someone(thing: Thing) -> bool:
    """If not, using it is only counted, and what follows is played out."""
    return is_usable(thing) and bool(thing.heals or thing.damage or thing.cures or thing.condition)


def is_harmful(thing: Thing) -> bool:
    change = sum(by for _, by in thing.condition.modifiers) if thing.condition else 0
    return not (thing.heals or thing.cures) and (thing.damage > 0 or change < 0)


def check_able(sheet: AnySheet, verb: str) -> None:
    if sheet.dead:
        raise RuleError(f"{sheet.name} is dead, and cannot {verb} anything.")
    if not sheet.hit_points:
        raise RuleError(f"{sheet.name} is down, and cannot {verb} anything until healed.")


def drop(sheet: AnySheet, lot: Lot) -> Lost:
    check_able(sheet, "drop")  # or it would be a way to cheat a looter
    return lose(sheet, [lot], "Dropped")


def cost(thing: Thing) -> Lost | AbilityUsed:
    ability = thing.kind is Kind.ABILITY
    return AbilityUsed(thing.mark, thing.name) if ability else Lost((Lot(thing),), _USED)


def is_cost(fact: Fact) -> bool:
    return isinstance(fact, AbilityUsed) or (isinstance(fact, Lost) and fact.verb == _USED)


def spend(sheet: AnySheet, thing: Thing) -> Lost | AbilityUsed:
    if not is_usable(thing):
        raise RuleError(f"{thing.name} is not something to use.")
    check_able(sheet, "use")
    spent = cost(thing)
    if reason := spent.lacks(sheet):
        raise RuleError(reason)
    return spent


def outcome(
    rules: SheetRules[Any], sheet: AnySheet, thing: Thing, house: SheetHouse, now: int
) -> list[Fact]:
    """Each part of it that changes something: a cure, healing, harm and then a condition."""
    if sheet.dead:
        raise RuleError(f"{sheet.name} is dead, and beyond the reach of {thing.name}.")
    facts: list[Fact] = []

    def add(more: Sequence[Fact]) -> None:
        nonlocal sheet
        if (changed := after(sheet, more)) != sheet:
            sheet = changed
            facts.extend(more)

    add([Cured(each.name) for each in sheet.effects if is_named(each, thing.cures)])
    if thing.heals:
        add(rules.healed(sheet, thing.heals, thing.name))
    if thing.damage and sheet.hit_points:
        add(rules.harmed(sheet, thing.damage, thing.name, house))
    if thing.condition and thing.condition.effect(now) not in sheet.effects:
        add([afflict(sheet, thing.condition, now, thing.name)])
    if acts_on_someone(thing) and not facts:
        why = " and ".join(_needless(thing))
        raise RuleError(f"{thing.name} would do nothing: {sheet.name} {why}.")
    return facts


def _needless(thing: Thing) -> Iterator[str]:
    if thing.cures:
        yield f"is not {thing.cures}"
    if thing.heals:
        yield "is not hurt"
    if thing.damage:
        yield "is down already"
    if thing.condition:
        yield f"is {thing.condition.name} already"
