"""Conditions on a sheet of any game: gaining one, and its end."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from rules.core.effects import CONDITION, effect_key
from rules.core.errors import RuleError
from rules.core.fact import Name
from rules.core.sheet import AnySheet, SheetFact
from rules.core.things import Condition

MAX_CONDITIONS = 20

Seconds = Annotated[int, Meta(ge=0, le=2**37)]


class ConditionFact(SheetFact, frozen=True, omit_defaults=True):
    pass


class Afflicted(ConditionFact, frozen=True, tag="afflict"):
    """It takes the place of one with the same name, so the same poison twice does not stack."""

    condition: Condition
    began: Seconds = 0  # by the writer's clock, if it lasts for minutes

    def applied(self, sheet: Any) -> Any:
        effects = {each.key: each for each in (*sheet.effects, self.condition.effect(self.began))}
        return replace(sheet, effects=tuple(effects.values()))

    def describe(self) -> str:
        return str(self.condition)


class Cured(ConditionFact, frozen=True, tag="cure"):
    name: Name

    def applied(self, sheet: Any) -> Any:
        key = effect_key(CONDITION, self.name)
        return replace(sheet, effects=tuple(each for each in sheet.effects if each.key != key))

    def describe(self) -> str:
        return f"No longer {self.name}"


def afflict(sheet: AnySheet, condition: Condition, now: int) -> Afflicted:
    others = [e for e in sheet.effects if e.kind == CONDITION and e.name != condition.name]
    if len(others) >= MAX_CONDITIONS:
        raise RuleError(f"A character has at most {MAX_CONDITIONS} conditions. Cure one first.")
    return Afflicted(condition, now)


FACTS = tuple(ConditionFact.__subclasses__())
