"""An event's rules, in words for its players."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from msgspec import inspect

from app.services.event.plan import Plan
from rules.core.house import HouseRules


class Setting(NamedTuple):
    says: str
    explanation: str = ""


def changed(house: HouseRules) -> Iterator[Setting]:
    """Those that differ from the rulebook."""
    info, rulebook = inspect.type_info(type(house)), type(house)()
    assert isinstance(info, inspect.StructType)
    for field in info.fields:
        value = getattr(house, field.name)
        if value != getattr(rulebook, field.name) and isinstance(field.type, inspect.Metadata):
            about = field.type.extra_json_schema or {}
            shown = value.name.title() if isinstance(value, Enum) else value
            if value is False:
                yield Setting(f"{about['title']}: no")
            else:
                says = about["title"] if value is True else f"{about['title']}: {shown}"
                yield Setting(says, about.get("description", ""))


def starting_points(plan: Plan) -> list[str]:
    whom = "" if plan.points_for_returning else ", for a new character"
    points = plan.house.starting_points
    return [f"{points} starting {plan.rules.points.unit}, from the desk{whom}"] if points else []


def house_rules(plan: Plan) -> list[Setting]:
    """All in which the event differs from the rulebook."""
    weapons = ", ".join(weapon.name for weapon in plan.own_weapons)
    return [
        *map(Setting, starting_points(plan)),
        *changed(plan.players_house),
        *([Setting(f"Weapons: {weapons}")] if weapons else []),
        *map(Setting, plan.limits.describe()),
    ]
