"""The weapon table as a menu, and the editor of a Power that is resolved as an attack."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from app.ui import kit
from app.ui.bakuhatsu.editors import columns, named
from app.ui.form import Field, OnChange, replace
from app.ui.screen import Controls, drawing
from app.ui.shared.panels import AskText, Menu, Option
from rules.bakuhatsu.damage import damage_taken
from rules.bakuhatsu.house import House
from rules.bakuhatsu.stats import Stats
from rules.bakuhatsu.tables import Weapon
from rules.bakuhatsu.terms import DamageType, Subject
from rules.core.total import Total, signed

POWER = Weapon(
    "Power", 2, (DamageType.SHOCK,), range=20, muscle=False, subject=Subject.SCIENCE, energy=True
)


def summary(weapon: Weapon) -> str:
    types = (" and " if weapon.split else " or ").join(weapon.types)
    return f"Damage {signed(weapon.damage).lstrip('+')}, {types} · {weapon.reach or 'melee'}"


def weapon_options(weapons: Sequence[Weapon], on_pick: OnChange[Weapon]) -> list[Option]:
    return [Option(each.name, partial(on_pick, each), detail=summary(each)) for each in weapons]


def weapon_item(now: Weapon, weapons: Sequence[Weapon], on_pick: OnChange[Weapon]) -> ft.Control:
    app = drawing.get().app
    menu = Menu(app, "Weapon", weapon_options(weapons, on_pick))
    return kit.item(now.name, partial(app.open, menu), ft.Icons.SPORTS_MARTIAL_ARTS, summary(now))


def types_choice(types: Field[tuple[DamageType, ...]]) -> ft.Control:
    """One type, or two that share the damage."""
    first, *second = types.value
    others = [kind for kind in DamageType if kind is not first]

    def pick(kind: DamageType) -> object:
        return types.set((kind, *(first if each is kind else each for each in second)))

    def split(on: bool) -> object:
        return types.set((first, others[0]) if on else (first,))

    def pair(kind: DamageType) -> object:
        return types.set((first, kind))

    return kit.column(
        kit.choice("Type", named(DamageType), Field(first, pick), columns(4)),
        kit.switch("Half is of another type", Field(bool(second), split)),
        *(
            kit.choice("", named(others), Field(each, pair), columns(4), whose="other half")
            for each in second
        ),
    )


class DamageForm:
    """Damage with no attack roll, such as a fall."""

    def __init__(self, amount: int) -> None:
        self.amount, self.types = Field(amount), Field[tuple[DamageType, ...]]((DamageType.BLUNT,))

    def controls(self) -> Controls:
        return [
            kit.stepper("Damage dealt", self.amount, 1, 999),
            types_choice(self.types),
        ]

    def taken(self, target: Stats, house: House) -> Total:
        return damage_taken(Total.of("Dealt", self.amount.value), self.types.value, target, house)


def power_form(form: Field[Weapon]) -> Controls:
    app, power, name = drawing.get().app, form.value, form.part(lambda w: w.name)
    rename = AskText(app, "Power's name", power.name, lambda typed: name.set(typed or power.name))
    grade = form.part(lambda w: w.damage_subject)
    for_damage = kit.choice("The Grade for damage", named(Subject), grade, whose="for damage")

    def retype(types: tuple[DamageType, ...]) -> object:
        return form.set(replace(power, types=types, split=len(types) > 1))

    return [
        kit.item(power.name, partial(app.open, rename), ft.Icons.EDIT, summary(power)),
        kit.stepper("Base damage", form.part(lambda w: w.damage), -9, 99),
        types_choice(Field(power.types, retype)),
        kit.stepper(
            "Range", form.part(lambda w: w.range), 0, 9999, hint="Metres. 0 is melee", step=5
        ),
        kit.stepper(
            "Increment",
            form.part(lambda w: w.increment),
            0,
            999,
            hint="Metres for each die lost",
            step=5,
        ),
        kit.stepper("Blast", form.part(lambda w: w.blast), 0, 999, hint="Radius in metres"),
        kit.switch("Energy ability", form.part(lambda w: w.energy), hint="Unusable while Blocked"),
        kit.choice("Rolled with", named(Subject), form.part(lambda w: w.subject)),
        kit.switch("A Grade and Strength add damage", form.part(lambda w: w.muscle)),
        *([for_damage] * power.muscle),
    ]
