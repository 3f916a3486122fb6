"""Editors for Grades, pools and other frozen values."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

import flet as ft

from app.services import preferences
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field, replace
from app.ui.kit.inputs import spoken
from app.ui.screen import Controls, Panel, drawing
from rules.bakuhatsu.house import House
from rules.bakuhatsu.pools import MAX_DICE, Pool
from rules.bakuhatsu.terms import LADDER, Grade
from rules.core.total import Part, Total, count

GAME = "bakuhatsu"
HOUSE_NOTE = "House rules set the dice of each Grade, what is a Mark, and difficulties above Basic."
V = TypeVar("V")
_E = TypeVar("_E", bound=str)
Form = Callable[[Field[V]], Controls]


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


class Editor(Panel, Generic[V]):
    """A form over one value. Each change goes straight to its owner."""

    def __init__(self, app: App, title: str, edited: Field[V], form: Form[V]) -> None:
        super().__init__(app)
        self._title, self.edited, self.form = title, edited, form

    def title(self) -> str:
        return self._title

    def body(self) -> Controls:
        return self.form(self.edited)

    def footer(self) -> Controls:
        return [kit.primary("Done", self.close)]


def editing(title: str, edited: Field[V], form: Form[V]) -> Callable[[], None]:
    app = drawing.get().app
    return lambda: app.open(Editor(app, title, edited, form))


def more(title: str, summary: str, edited: Field[V], form: Form[V]) -> ft.Control:
    """A line that opens more of the same value's fields."""
    return kit.item(title, editing(title, edited, form), detail=summary)


def ladder(form: Field[Pool]) -> Controls:
    """Every Grade, and a typed pool in place of one."""
    pool, typed = form.value, form.part(lambda p: p.typed)
    own_dice = house_of(drawing.get().app).pool(pool.grade)

    def pick(grade: Grade | None) -> object:
        if grade is None:
            return typed.set(own_dice)
        return form.set(replace(pool, grade=grade, typed=None))

    options: dict[Grade | None, str] = {**{grade: grade.label for grade in LADDER}, None: "Dice"}
    controls = [kit.choice("", options, Field(pool.grade if pool.typed is None else None, pick), 5)]
    if pool.typed is not None:
        controls.append(kit.stepper("Dice in the pool", Field(pool.typed, typed.set), 0, MAX_DICE))
    return controls


def adjustments(form: Field[Pool], whose: str = "") -> Controls:
    pool = form.value

    def lower(steps: int) -> object:
        return form.set(replace(pool, penalties=()).lowered("Penalty", steps))

    def add(dice: int) -> object:
        return form.set(replace(pool, modifiers=(Part("Modifier", dice),) if dice else ()))

    steps, dice = Field(Total(pool.penalties).value, lower), Field(Total(pool.modifiers).value, add)
    return [
        kit.stepper("Grade penalty", steps, 0, len(LADDER), hint="Partial 1, Full 3", whose=whose),
        kit.stepper("Extra dice", dice, -20, 20, whose=whose),
    ]


def pool_form(pool: Field[Pool]) -> Controls:
    working = kit.small(f"Dice: {pool.value.size(house_of(drawing.get().app))}")
    return [*ladder(pool), *adjustments(pool), working, kit.small(HOUSE_NOTE)]


def pool_row(
    label: str, edited: Field[Pool], form: Form[Pool] = pool_form, whose: str = ""
) -> ft.Control:
    """Steps along the ladder. Tapping the Grade opens the whole of it, with typed pools."""
    pool = edited.value

    def step(by: int) -> Callable[[], object] | None:
        if pool.typed is not None:
            fits = 0 <= pool.typed + by <= MAX_DICE
            return edited.to(replace(pool, typed=pool.typed + by)) if fits else None
        at = pool.grade.step + by
        return edited.to(replace(pool, grade=LADDER[at])) if 0 <= at < len(LADDER) else None

    size = count(pool.size(house_of(drawing.get().app)).value, "die", "dice")
    name = spoken(label, whose)
    adjusted = ", adjusted" if pool.penalties or pool.modifiers else ""
    shown = pool.grade.label if pool.typed is None else f"{pool.typed}d"
    grade = kit.tappable(
        ft.Container(kit.figure(shown), width=50),
        editing(name, edited, form),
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
