"""Choosing a weapon and setting its numbers, none of which the source gives."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.services.errors import Refusal
from app.ui import kit
from app.ui.alma_mater.parts import DAMAGE_TYPES, modifier
from app.ui.app import App
from app.ui.form import Field, replace
from app.ui.handlers import Handler
from app.ui.screen import Controls, Panel
from app.ui.theme import Tone
from rules.alma_mater import Weapon
from rules.alma_mater.tables import suggested_weapons
from rules.core.total import signed

OnWeapon = Callable[[Weapon], object]


def weapon_item(weapon: Weapon, on_tap: Handler) -> ft.Control:
    damage = "d6" + (signed(weapon.damage) if weapon.damage else "")
    strength = " + Strength" if weapon.uses_strength else ""
    detail = f"{damage}{strength}, type {weapon.damage_type}"
    return kit.item(weapon.name, on_tap, detail=detail, trailing=kit.icon(ft.Icons.EDIT, size=20))


class WeaponPicker(Panel):
    topic = "weapons"

    def __init__(self, app: App, on_done: OnWeapon) -> None:
        super().__init__(app)
        self.on_done = on_done

    def title(self) -> str:
        return "Pick a weapon"

    def body(self) -> Controls:
        chips = (kit.chip(w.name, partial(self.pick, w), padding=10) for w in suggested_weapons())
        return [kit.wrap(*chips)]

    def footer(self) -> Controls:
        return [kit.button("Something else", partial(self.pick, Weapon("")), ft.Icons.EDIT)]

    def pick(self, weapon: Weapon) -> None:
        self.app.replace(self, WeaponForm(self.app, weapon, self.on_done))


class WeaponForm(Panel):
    topic = "weapons"

    def __init__(
        self, app: App, weapon: Weapon, on_done: OnWeapon, on_drop: Handler | None = None
    ) -> None:
        super().__init__(app)
        self.weapon, self.on_done, self.on_drop = Field(weapon), on_done, on_drop

    def title(self) -> str:
        return "Weapon"

    def body(self) -> Controls:
        weapon = self.weapon
        return [
            kit.field("Weapon’s name", weapon.part(lambda w: w.name)),
            kit.small("The rest are house values: use your book’s."),
            kit.choice("", DAMAGE_TYPES, weapon.part(lambda w: w.damage_type), 2),
            modifier("Damage modifier", weapon.part(lambda w: w.damage)),
            kit.switch("Strength adds to damage", weapon.part(lambda w: w.uses_strength)),
            kit.switch("Usually thrown or fired", weapon.part(lambda w: w.ranged)),
            modifier("To hit at short range", weapon.part(lambda w: w.short)),
            modifier("To hit at medium range", weapon.part(lambda w: w.medium)),
            modifier("To hit at long range", weapon.part(lambda w: w.long)),
        ]

    def footer(self) -> Controls:
        keep = kit.primary("Keep", partial(self.finish, self.keep), ft.Icons.CHECK)
        if self.on_drop is None:
            return [keep]
        drop = kit.button("Drop it", partial(self.finish, self.on_drop), tone=Tone.DANGER)
        return [kit.evenly(drop, keep)]

    def keep(self) -> object:
        weapon = replace(self.weapon.value, name=" ".join(self.weapon.value.name.split()))
        if not weapon.name:
            raise Refusal("Give the weapon a name.")
        if weapon.unarmed:
            raise Refusal(f"{weapon.name} is a standard attack. Give the weapon another name.")
        return self.on_done(weapon)
