"""What a finished test does to each sheet."""

from collections.abc import Sequence

from msgspec import Struct

from rules.bapa.facts import Fatigued, Hit, Noted, Points, Sacrificed, SheetFact
from rules.bapa.lineup import is_unnamed
from rules.bapa.opposed import Phase, Test
from rules.bapa.sheet import Attribute, CharacterClass, Sheet, Trait
from rules.bapa.throws import Grade, Seat, other
from rules.bapa.words import summary
from rules.bapa.wounds import damage_taken, most_points_against, take_hit
from rules.core.errors import RuleError
from rules.core.fact import MAX_NOTE
from rules.core.total import Total


class Harm(Struct, frozen=True):
    seat: Seat  # who suffers it
    damage: Total | None  # before armour; a Minimal Hit has none
    minimal: bool = False  # it brings a Minor Fatigue of its own


def harm(test: Test) -> Harm | None:
    if not test.is_attack or test.phase is not Phase.DONE:
        return None
    minimal = test.grade is Grade.MINIMAL
    if minimal and test.challenged == 0:
        return Harm(1, None, minimal=True)
    base = test.sides[test.winner].damage
    if base is None:
        return None
    damage = base.plus("Damage Test" if test.outclassed else "Effect", test.effect)
    if minimal:
        damage = damage.plus("Minimal Defense", -min(1, damage.value))
    return Harm(other(test.winner), damage, minimal)


def _stand_in(test: Test, seat: Seat) -> Sheet:
    """The victim as the test knows them, so that every device works out the same hit."""
    side = test.sides[seat]
    blank = (side.name, CharacterClass.WARRIOR, (1, 1, 1, 1))
    return Sheet(*blank, armour=side.armour, points=test.points_left(seat))


def hit_points_lost(test: Test) -> Total | None:
    done = harm(test)
    if done is None or done.damage is None:
        return None
    return damage_taken(_stand_in(test, done.seat), done.damage, test.reduced)


def most_reduced(test: Test) -> int:
    """How many Character Points the victim could spend against the damage."""
    done = harm(test)
    if done is None or done.damage is None:
        return 0
    return most_points_against(_stand_in(test, done.seat), done.damage)


def tired_attribute(test: Test, seat: Seat) -> Attribute:
    return test.sides[seat].attribute if test.tired is None else test.tired


def spare_traits(test: Test, seat: Seat, sheet: Sheet) -> list[Trait]:
    """Those that can pay for a sacrifice that was bid without naming one."""
    taken = {test.sides[seat].applied, *(trait.id for trait in test.sacrificed(seat))}
    return [trait for trait in sheet.usable_traits if trait.id not in taken]


def traits_owed(test: Test, seat: Seat) -> int:
    return sum(map(is_unnamed, test.sacrificed(seat)))


def charges(test: Test, seat: Seat, sheet: Sheet, chosen: Sequence[Trait] = ()) -> list[SheetFact]:
    """Everything that lands on one side's sheet. Unnamed sacrifices take `chosen` Traits first.

    What was bid is owed even if the sheet can no longer pay: the journal flags the overdraft.
    """
    if test.phase is not Phase.DONE:
        raise RuleError("The test is not over yet. Finish the throws first.")
    facts: list[SheetFact] = [Noted(summary(test)[:MAX_NOTE])]
    if spent := test.points_spent(seat):
        facts.append(Points(-spent, f"Test against {test.sides[other(seat)].name}"))
    spare = sorted(spare_traits(test, seat, sheet), key=lambda trait: trait not in chosen)
    named = [trait for trait in test.sacrificed(seat) if not is_unnamed(trait)]
    facts += map(Sacrificed, named + spare[: traits_owed(test, seat)])
    done = harm(test)
    return facts + _suffered(test, done, sheet) if done and done.seat == seat else facts


def _suffered(test: Test, done: Harm, sheet: Sheet) -> list[SheetFact]:
    used, stacks = tired_attribute(test, done.seat), test.house.fatigue_stacks
    facts: list[SheetFact] = []
    if done.damage is not None:
        victim, source = _stand_in(test, done.seat), test.sides[other(done.seat)].name
        facts = take_hit(victim, done.damage, test.house, test.reduced, used, source)
    wounded = any(isinstance(fact, Hit) and fact.lost for fact in facts)
    if done.minimal and (stacks or not wounded):
        facts.append(Fatigued(None if stacks and sheet.fatigue.minor else used, stacks))
    return facts
