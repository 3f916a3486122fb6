"""A game's house rules, drawn from the fields of its `House`."""

from functools import partial
from operator import attrgetter
from typing import Any, TypeVar

import flet as ft
from msgspec import inspect

from app.services import preferences
from app.services.games import GAMES
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from rules.core.house import HouseRules

_H = TypeVar("_H", bound=HouseRules)


def house_controls(rules: Field[_H]) -> Controls:
    """An editor for each field that the game declares, so the screen names none of them."""
    info = inspect.type_info(type(rules.value))
    assert isinstance(info, inspect.StructType)
    return [_editor(each.type, rules.part(attrgetter(each.name))) for each in info.fields]


def _editor(shape: inspect.Type, rule: Field[Any]) -> ft.Control:
    assert isinstance(shape, inspect.Metadata) and shape.extra_json_schema
    title, hint = shape.extra_json_schema["title"], shape.extra_json_schema.get("description", "")
    match shape.type:
        case inspect.BoolType():
            return kit.switch(title, rule, hint=hint)
        case inspect.EnumType(cls=members):
            options = {each: each.name.title() for each in members}
            chips = kit.choice("", options, rule, 2)
            return kit.card(kit.strong(title), kit.small(hint), chips, spacing=4)
        case inspect.DictType(value_type=cell):

            def change(key: str, number: int) -> object:
                return rule.set({**rule.value, key: number})

            rows = (
                kit.stepper(k, Field(n, partial(change, k)), *_range(cell))
                for k, n in rule.value.items()
            )
            return kit.card(kit.strong(title), kit.small(hint), *rows, spacing=4)
        case number:
            stepper = kit.stepper(title, rule, *_range(number))
            return kit.card(stepper, kit.small(hint), spacing=4)


def _range(shape: inspect.Type) -> tuple[int, int]:
    shape = shape.type if isinstance(shape, inspect.Metadata) else shape
    assert isinstance(shape, inspect.IntType) and shape.ge is not None and shape.le is not None
    return shape.ge, shape.le


class HouseScreen(Screen):
    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self.game = game
        self.shape = GAMES[game].house

    def title(self) -> str:
        return "House rules"

    def subtitle(self) -> str:
        return GAMES[self.game].title

    @property
    def rules(self) -> HouseRules:
        return preferences.house_rules(self.repo, self.game, self.shape)

    def body(self) -> Controls:
        note = "The rulebook leaves these open. A change never alters what has already happened."
        return [kit.small(note), *house_controls(Field(self.rules, self.save))]

    def footer(self) -> Controls:
        changed = self.rules != self.shape()
        return [kit.button("Reset all", self.reset if changed else None, ft.Icons.RESTART_ALT)]

    async def save(self, rules: HouseRules) -> None:
        await preferences.set_house_rules(self.repo, self.game, rules)

    async def reset(self) -> None:
        before = self.rules
        await self.save(self.shape())
        self.app.say("House rules reset", partial(self.save, before))
