"""The weapon table as a menu, and the editor of a Power that is resolved as an attack."""

from collections.abc import Sequence
from functools import partial

import flet as ft
from msgspec.structs import replace

from app.ui import kit
from app.ui.bakuhatsu.editors import Fields, columns, named
from app.ui.form import Field, OnChange
from app.ui.screen import Controls, Screen, drawing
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


def types_choice(
    types: tuple[DamageType, ...], on_change: OnChange[tuple[DamageType, ...]]
) -> ft.Control:
    """One type, or two that share the damage."""
    first, *second = types
    others = [kind for kind in DamageType if kind is not first]

    def pick(kind: DamageType) -> object:
        return on_change((kind, *(first if each is kind else each for each in second)))

    def split(on: bool) -> object:
        return on_change((first, others[0]) if on else (first,))

    def pair(kind: DamageType) -> object:
        return on_change((first, kind))

    return kit.column(
        kit.choice("Type", named(DamageType), Field(first, pick), columns(4)),
        kit.switch("Half is of another type", Field(bool(second), split)),
        *(
            kit.choice("", named(others), Field(each, pair), columns(4), whose="other half")
            for each in second
        ),
    )


class DamageForm(Screen):
    """Damage with no attack roll, such as a fall."""

    topic: str | None = "damage"
    amount = 1
    types: tuple[DamageType, ...] = (DamageType.BLUNT,)

    def title(self) -> str:
        return "Damage"

    def body(self) -> Controls:
        return [
            kit.stepper("Damage dealt", Field(self.amount, self.setter("amount")), 1, 999),
            types_choice(self.types, self.setter("types")),
        ]

    def taken(self, target: Stats, house: House) -> Total:
        return damage_taken(Total.of("Dealt", self.amount), self.types, target, house)


def power_form(power: Weapon, on_change: OnChange[Weapon]) -> Controls:
    app, fields = drawing.get().app, Fields(power, on_change)
    for_damage = Fields(power, on_change, "for damage")
    rename = AskText(app, "Name", power.name, lambda name: fields.set("name")(name or power.name))

    def retype(types: tuple[DamageType, ...]) -> object:
        return on_change(replace(power, types=types, split=len(types) > 1))

    return [
        kit.item(power.name, partial(app.open, rename), ft.Icons.EDIT, summary(power)),
        fields.stepper("Base damage", "damage", -9, 99),
        types_choice(power.types, retype),
        fields.stepper("Range", "range", 0, 9999, "Metres. 0 is melee", 5),
        fields.stepper("Increment", "increment", 0, 999, "Metres for each die lost", 5),
        fields.stepper("Blast", "blast", 0, 999, "Radius in metres"),
        fields.switch("Energy ability", "energy", "Unusable while Blocked"),
        fields.choice("Rolled with", "subject", Subject),
        fields.switch("A Grade and Strength add damage", "muscle"),
        *([for_damage.choice("The Grade for damage", "damage_subject", Subject)] * power.muscle),
    ]
