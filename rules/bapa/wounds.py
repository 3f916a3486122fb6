"""Taking a hit, healing and revival."""

from rules.bapa.facts import Fatigued, Healed, Hit, Points, Revived, SheetFact
from rules.bapa.house import House
from rules.bapa.sheet import Attribute, Sheet
from rules.core.bleeding import refuse_if_dead
from rules.core.errors import RuleError
from rules.core.total import Total

MAX_POINTS_PER_HIT = 3


def damage_taken(sheet: Sheet, damage: Total, points: int = 0) -> Total:
    """What is left of `damage` after armour, then Character Points."""
    damage = damage.at_least(0)
    stopped = min(sheet.protection, damage.value)
    return damage.plus("Armour", -stopped).plus("Character Points", -points)


def most_points_against(sheet: Sheet, damage: Total) -> int:
    return max(0, min(MAX_POINTS_PER_HIT, sheet.points, damage_taken(sheet, damage).value))


def take_hit(
    sheet: Sheet,
    damage: Total,
    house: House,
    points: int = 0,
    used: Attribute = Attribute.DEXTERITY,
    source: str = "",
) -> list[SheetFact]:
    """Any Hit Point lost brings Major Fatigue; armour that stops it all, a Minor on `used`."""
    through_armour = damage_taken(sheet, damage).value
    if points > min(MAX_POINTS_PER_HIT, through_armour):
        most = most_points_against(sheet, damage)
        raise RuleError(f"At most {most} CP can be spent against this hit.")
    dealt, lost = max(0, damage.value), through_armour - points
    facts: list[SheetFact] = [
        Hit(dealt, lost, source),
        *Points.spend(sheet, points, "Damage reduced"),
    ]
    if lost:
        facts.append(Fatigued(None, house.fatigue_stacks))
    elif dealt and not through_armour:
        facts.append(Fatigued(used, house.fatigue_stacks))
    return facts


def heal(sheet: Sheet, amount: int) -> Healed:
    refuse_if_dead(sheet)
    if sheet.incapacitated:
        raise RuleError(f"{sheet.name} is incapacitated, and must be revived first.")
    if not sheet.damage:
        raise RuleError(f"{sheet.name} has no wounds to heal.")
    if amount < 1:
        raise RuleError("Heal at least 1 Hit Point.")
    return Healed(min(amount, sheet.damage))


def revive(sheet: Sheet, house: House) -> Revived:
    refuse_if_dead(sheet)
    if not sheet.incapacitated:
        raise RuleError(f"{sheet.name} is not incapacitated. Heal them instead.")
    return Revived(min(house.revive_to, sheet.max_hit_points))
