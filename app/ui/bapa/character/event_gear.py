"""The weapons and armour that an event allows."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import flet as ft

from app.services.errors import Refusal
from app.ui import kit
from app.ui.app import App
from app.ui.bapa.character.gear import MAX_ARMOUR, WeaponPanel
from app.ui.bapa.character.parts import weapon_numbers
from app.ui.form import Field, replace
from app.ui.handlers import Handler
from app.ui.screen import Controls, Panel, Screen
from app.ui.theme import Tone
from rules.bapa.gear import Armour, GearLimits, ready_lists
from rules.bapa.sheet import Weapon, standard_weapons
from rules.core.fact import checked_name
from rules.core.sheet_rules import MAX_WEAPONS

_Named = TypeVar("_Named", Weapon, Armour)
_USUAL_CAP = 3  # the rulebook's best ordinary armour
_MAX_KINDS = 9


def _swapped(
    listed: tuple[_Named, ...], old: _Named | None, new: _Named | None
) -> tuple[_Named, ...]:
    changed = [new if each == old else each for each in listed] + [new]
    return tuple({each.name: each for each in changed if each}.values())


class EventGear(Screen):
    def __init__(
        self, app: App, weapons: Field[tuple[Weapon, ...]], limits: Field[GearLimits]
    ) -> None:
        super().__init__(app)
        self.weapons, self.limits = weapons, limits

    def title(self) -> str:
        return "Weapons and armour"

    def footer(self) -> Controls:
        return [kit.primary("Done", self.close)]

    def body(self) -> Controls:
        return [*self._ready_lists(), *self._cap(), *self._armour()]

    def _ready_lists(self) -> Controls:
        lists = {"Rulebook": (standard_weapons(), GearLimits())}
        lists |= {each.title: (each.weapons, each.limits) for each in ready_lists()}
        now = (self.weapons.value, self.limits.value.armour)
        chips = [
            kit.chip(
                title,
                partial(self.start_from, title, weapons, limits),
                now == (weapons, limits.armour),
                padding=4,
            )
            for title, (weapons, limits) in lists.items()
        ]
        ours = " and ".join(each.title for each in ready_lists())
        return [
            kit.section("Start from a list"),
            kit.evenly(*chips, spacing=6),
            kit.small(f"{ours} are house rules, and are not in the rulebook."),
        ]

    def start_from(self, title: str, weapons: tuple[Weapon, ...], limits: GearLimits) -> None:
        undo = partial(self._set, self.weapons.value, self.limits.value)
        self._set(weapons, limits)
        self.app.say(f"Started from the {title} list", undo)

    def _set(self, weapons: tuple[Weapon, ...], limits: GearLimits) -> None:
        self.weapons.set(weapons)
        self.limits.set(limits)

    def _cap(self) -> Controls:
        cap = self.limits.value.armour_cap
        capped = Field(cap is not None, lambda on: self.set_cap(_USUAL_CAP if on else None))
        hint = "Every phone and staff device then needs an up-to-date Tabard"
        rows = [kit.section("Armour"), kit.switch("Cap armour", capped, hint=hint)]
        if cap is not None:
            rows.append(
                kit.card(kit.stepper("Highest armour", Field(cap, self.set_cap), 0, MAX_ARMOUR))
            )
        return rows

    def set_cap(self, cap: int | None) -> None:
        self.limits.set(replace(self.limits.value, armour_cap=cap))

    def _armour(self) -> Controls:
        limits = self.limits.value
        chips = [
            kit.chip(
                str(each) if limits.allows(each.value) else f"{each}, above the cap",
                partial(self.edit_armour, each),
            )
            for each in limits.armour
        ]
        add = partial(self.edit_armour, None) if len(chips) < _MAX_KINDS else None
        return [kit.wrap(*chips, kit.chip("Name an armour", add, icon=ft.Icons.ADD))]

    def edit_armour(self, old: Armour | None) -> None:
        remove = partial(self.put_armour, old, None) if old else None
        self.app.open(_ArmourPanel(self.app, old, partial(self.put_armour, old), remove))

    def put_armour(self, old: Armour | None, new: Armour | None) -> None:
        armour = self.limits.part(lambda limits: limits.armour)
        armour.set(_swapped(armour.value, old, new))

    def side(self) -> Controls:
        weapons = self.weapons.value
        items = [
            kit.item(weapon.name, partial(self.edit_weapon, weapon), None, weapon_numbers(weapon))
            for weapon in weapons
        ]
        add = partial(self.edit_weapon, None) if len(weapons) < MAX_WEAPONS else None
        return [
            kit.section("Weapons"),
            kit.small("The desk points out any weapon that is not on this list."),
            kit.column(*items, spacing=6),
            kit.button("Add a weapon", add, ft.Icons.ADD),
        ]

    def edit_weapon(self, old: Weapon | None) -> None:
        remove = partial(self.put_weapon, old, None) if old else None
        self.app.open(WeaponPanel(self.app, old, partial(self.put_weapon, old), remove))

    def put_weapon(self, old: Weapon | None, new: Weapon | None) -> None:
        if not (kept := _swapped(self.weapons.value, old, new)):
            raise Refusal("Keep at least one weapon on the list.")
        self.weapons.set(kept)


class _ArmourPanel(Panel):
    def __init__(
        self,
        app: App,
        armour: Armour | None,
        on_save: Callable[[Armour], None],
        on_remove: Handler | None,
    ) -> None:
        super().__init__(app)
        self.armour = Field(armour or Armour("", 1))
        self.on_save, self.on_remove = on_save, on_remove

    def title(self) -> str:
        return "Edit armour" if self.on_remove else "New armour"

    def body(self) -> Controls:
        value = self.armour.part(lambda a: a.value)
        return [
            kit.field("Armour's name", self.armour.part(lambda a: a.name), hint="Mail"),
            kit.stepper("Value", value, 0, MAX_ARMOUR, hint="Taken off every hit"),
        ]

    def footer(self) -> Controls:
        save = kit.primary("Save", self.save)
        if self.on_remove is None:
            return [save]
        remove = kit.button("Remove", partial(self.finish, self.on_remove), tone=Tone.DANGER)
        return [kit.evenly(remove, save)]

    async def save(self) -> None:
        armour = self.armour.value
        named = replace(armour, name=checked_name(armour.name, "armour"))
        await self.finish(partial(self.on_save, named))
