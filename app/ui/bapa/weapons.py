"""Choosing a weapon: one that is carried, one from the table's list, or a new one."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from app.services.bapa import sheets
from app.ui.app import App
from app.ui.bapa.character.gear import WeaponPanel
from app.ui.bapa.character.parts import weapon_numbers
from app.ui.shared.panels import Menu, Option
from rules.bapa.sheet import Weapon


def pick_weapon(
    app: App, carried: Sequence[Weapon], on_pick: Callable[[Weapon], None], ranged: bool
) -> None:
    def option(weapon: Weapon, note: str = "") -> Option:
        return Option(weapon.name, partial(on_pick, weapon), detail=weapon_numbers(weapon) + note)

    names = {weapon.name for weapon in carried}
    listed = (w for w in sheets.weapons(app.repo) if w.ranged == ranged)
    custom = WeaponPanel(app, None, on_pick)
    custom.ranged.set(ranged)
    options = [
        *map(option, carried),
        *(option(weapon, " · not carried") for weapon in listed if weapon.name not in names),
        Option("Another weapon", partial(app.open, custom), ft.Icons.ADD, "For this attack only"),
    ]
    app.open(Menu(app, "Weapon", options))
