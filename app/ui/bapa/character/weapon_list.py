"""The weapons that an event allows."""

from functools import partial

import flet as ft

from app.services.errors import Refusal
from app.ui import kit
from app.ui.app import App
from app.ui.bapa.character.gear import WeaponPanel
from app.ui.bapa.character.parts import weapon_numbers
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from rules.bapa.sheet import Weapon
from rules.core.sheet_rules import MAX_WEAPONS


class WeaponList(Screen):
    def __init__(self, app: App, weapons: Field[tuple[Weapon, ...]]) -> None:
        super().__init__(app)
        self.weapons = weapons

    def title(self) -> str:
        return "Weapon list"

    def footer(self) -> Controls:
        return [kit.primary("Done", self.close)]

    def body(self) -> Controls:
        weapons = self.weapons.value
        items = [
            kit.item(weapon.name, partial(self.edit, weapon), None, weapon_numbers(weapon))
            for weapon in weapons
        ]
        add = partial(self.edit, None) if len(weapons) < MAX_WEAPONS else None
        return [
            kit.small("The desk points out any weapon that is not on this list."),
            kit.column(*items, spacing=6),
            kit.button("Add a weapon", add, ft.Icons.ADD),
        ]

    def edit(self, old: Weapon | None) -> None:
        remove = partial(self.put, old, None) if old else None
        self.app.open(WeaponPanel(self.app, old, partial(self.put, old), remove))

    def put(self, old: Weapon | None, new: Weapon | None) -> None:
        weapons = [new if each == old else each for each in self.weapons.value]
        kept = tuple({each.name: each for each in (*weapons, new) if each}.values())
        if not kept:
            raise Refusal("Keep at least one weapon on the list.")
        self.weapons.set(kept)
