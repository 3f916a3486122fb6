"""Editors for Grades, pools and other frozen values."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Generic, TypeVar

import flet as ft
from msgspec import Struct
from msgspec.structs import replace

from app.services import preferences
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field, OnChange
from app.ui.kit.inputs import spoken
from app.ui.screen import Controls, Panel, drawing
from rules.bakuhatsu.house import House
from rules.bakuhatsu.pools import MAX_DICE, Pool
from rules.bakuhatsu.terms import LADDER, Grade
from rules.core.total import Part, Total, count

GAME = "bakuhatsu"
HOUSE_NOTE = "House rules set the dice of each Grade, what is a Mark, and difficulties above Basic."
V = TypeVar("V")
_S = TypeVar("_S", bound=Struct)
_E = TypeVar("_E", bound=str)
Form = Callable[[V, OnChange[V]], Controls]


def house_of(app: App) -> House:
    return preferences.house_rules(app.repo, GAME, House)


def columns(usual: int) -> int:
    """For a grid of long words, which large text would break in the middle."""
    return usual - drawing.get().app.preferences.large_text


def named(options: Iterable[_E]) -> dict[_E, str]:
    """For `kit.choice`, when each option is its own label."""
    return {option: str(option) for option in options}


def toggled(items: tuple[V, ...], item: V) -> tuple[V, ...]:
    return tuple(each for each in items if each != item) if item in items else (*items, item)


class Fields(Generic[_S]):
    """Inputs that each change one field of a frozen value. `whose` goes into their names."""

    def __init__(self, value: _S, on_change: OnChange[_S], whose: str = "") -> None:
        self.value, self.on_change, self.whose = value, on_change, whose

    def set(self, name: str) -> OnChange[Any]:
        return lambda new: self.on_change(replace(self.value, **{name: new}))

    def stepper(
        self, label: str, name: str, low: int = 0, high: int = 99, hint: str = "", step: int = 1
    ) -> ft.Control:
        now, change = getattr(self.value, name), self.set(name)
        return kit.stepper(
            label, Field(now, change), low, high, hint=hint, step=step, whose=self.whose
        )

    def switch(self, label: str, name: str, hint: str = "") -> ft.Control:
        now = getattr(self.value, name)
        return kit.switch(label, Field(now, self.set(name)), hint=hint, whose=self.whose)

    def pool(self, label: str, name: str) -> ft.Control:
        return pool_row(label, getattr(self.value, name), self.set(name), whose=self.whose)

    def choice(self, label: str, name: str, options: Iterable[str], columns: int = 0) -> ft.Control:
        now = getattr(self.value, name)
        return kit.choice(
            label, named(options), Field(now, self.set(name)), columns, whose=self.whose
        )

    def more(self, title: str, summary: str, form: "Form[_S]") -> ft.Control:
        """A line that opens more of the same value's fields."""
        return kit.item(title, editing(title, self.value, self.on_change, form), detail=summary)


class Editor(Panel, Generic[V]):
    """A form over one value. Each change goes straight to its owner."""

    def __init__(self, app: App, title: str, value: V, on_change: OnChange[V], form: Form[V]):
        super().__init__(app)
        self._title, self.value, self.on_change, self.form = title, value, on_change, form

    def title(self) -> str:
        return self._title

    def body(self) -> Controls:
        return self.form(self.value, self.change)

    def footer(self) -> Controls:
        return [kit.primary("Done", self.close)]

    def change(self, value: V) -> object:
        self.value = value
        return self.on_change(value)


def editing(title: str, value: V, on_change: OnChange[V], form: Form[V]) -> Callable[[], None]:
    app = drawing.get().app
    return lambda: app.open(Editor(app, title, value, on_change, form))


def ladder(pool: Pool, on_change: OnChange[Pool]) -> Controls:
    """Every Grade, and a typed pool in place of one."""
    own_dice = house_of(drawing.get().app).pool(pool.grade)

    def pick(grade: Grade | None) -> object:
        if grade is None:
            return on_change(replace(pool, typed=own_dice))
        return on_change(replace(pool, grade=grade, typed=None))

    options: dict[Grade | None, str] = {**{grade: grade.label for grade in LADDER}, None: "Dice"}
    controls = [kit.choice("", options, Field(pool.grade if pool.typed is None else None, pick), 5)]
    if pool.typed is not None:
        controls.append(Fields(pool, on_change).stepper("Dice in the pool", "typed", 0, MAX_DICE))
    return controls


def adjustments(pool: Pool, on_change: OnChange[Pool], whose: str = "") -> Controls:
    def lower(steps: int) -> object:
        return on_change(replace(pool, penalties=()).lowered("Penalty", steps))

    def add(dice: int) -> object:
        return on_change(replace(pool, modifiers=(Part("Modifier", dice),) if dice else ()))

    steps, dice = Total(pool.penalties).value, Total(pool.modifiers).value
    return [
        kit.stepper(
            "Grade penalty",
            Field(steps, lower),
            0,
            len(LADDER),
            hint="Partial 1, Full 3",
            whose=whose,
        ),
        kit.stepper("Extra dice", Field(dice, add), -20, 20, whose=whose),
    ]


def pool_form(pool: Pool, on_change: OnChange[Pool]) -> Controls:
    working = kit.small(f"Dice: {pool.size(house_of(drawing.get().app))}")
    return [*ladder(pool, on_change), *adjustments(pool, on_change), working, kit.small(HOUSE_NOTE)]


def pool_row(
    label: str, pool: Pool, on_change: OnChange[Pool], form: Form[Pool] = pool_form, whose: str = ""
) -> ft.Control:
    """Steps along the ladder. Tapping the Grade opens the whole of it, with typed pools."""

    def step(by: int) -> Callable[[], object] | None:
        if pool.typed is not None:
            fits = 0 <= pool.typed + by <= MAX_DICE
            return partial(on_change, replace(pool, typed=pool.typed + by)) if fits else None
        at = pool.grade.step + by
        return (
            partial(on_change, replace(pool, grade=LADDER[at])) if 0 <= at < len(LADDER) else None
        )

    size = count(pool.size(house_of(drawing.get().app)).value, "die", "dice")
    name = spoken(label, whose)
    adjusted = ", adjusted" if pool.penalties or pool.modifiers else ""
    shown = pool.grade.label if pool.typed is None else f"{pool.typed}d"
    grade = kit.tappable(
        ft.Container(kit.figure(shown), width=50),
        editing(name, pool, on_change, form),
        name=f"{name}: {shown}",
        padding=ft.Padding(0, 11, 0, 11),
    )
    return kit.row(
        kit.grow(kit.column(kit.text(label), kit.small(size + adjusted), spacing=0)),
        kit.step_button(f"Lower {name}", ft.Icons.REMOVE, step(-1)),
        grade,
        kit.step_button(f"Higher {name}", ft.Icons.ADD, step(1)),
        spacing=2,
    )
