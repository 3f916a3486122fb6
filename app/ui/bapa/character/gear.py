"""Weapons and armour."""

from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from app.services.bapa import sheets
from app.services.errors import Refusal
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.bapa.character import parts
from app.ui.character.session import CharacterScreen
from app.ui.form import Field
from app.ui.handlers import Handler
from app.ui.screen import Controls, Panel
from app.ui.theme import Tone
from rules.bapa import facts
from rules.bapa.building import set_weapon
from rules.bapa.gear import GearLimits
from rules.bapa.house import House
from rules.bapa.sheet import Sheet, Weapon
from rules.core.fact import checked_name
from rules.core.limits import Limits

MAX_ARMOUR = 20
_ACCURACY = {-1: "−1", 0: "0", 1: "+1"}


def armour_card(armour: Field[int], event_limits: Limits | None, usual: str) -> ft.Control:
    """It warns of a value above the cap, but takes it: staff may allow one."""
    limits = event_limits if isinstance(event_limits, GearLimits) else GearLimits()
    hint = f"Up to {limits.armour_cap} at this event" if limits.binding else usual
    rows = [kit.stepper("Armour", armour, 0, MAX_ARMOUR, hint=hint)]
    if kinds := limits.allowed_armour:
        chips = [
            kit.chip(str(each), armour.to(each.value), each.value == armour.value, padding=12)
            for each in kinds
        ]
        rows.append(kit.wrap(*chips))
    if objection := limits.objection(armour.value):
        warning = f"{objection} Only its staff can allow that."
        rows.append(kit.banner(warning, icon=ft.Icons.WARNING_ROUNDED))
    return kit.card(*rows)


class WeaponPanel(Panel):
    """Edits a weapon for whoever asked. It stays open if `on_save` refuses."""

    game = "bapa"

    def __init__(
        self,
        app: App,
        weapon: Weapon | None,
        on_save: Callable[[Weapon], Awaitable[object] | object],
        on_remove: Handler | None = None,
    ) -> None:
        super().__init__(app)
        self.new = weapon is None
        weapon = weapon or Weapon("", 1)
        self.name, self.damage = Field(weapon.name), Field(weapon.damage)
        self.ranged = Field(weapon.ranged)
        self.accuracy, self.devices = Field(weapon.accuracy), Field(", ".join(weapon.devices))
        self.on_save, self.on_remove = on_save, on_remove

    def title(self) -> str:
        return "New weapon" if self.new else "Edit weapon"

    def body(self) -> Controls:
        hint = "" if self.ranged.value else "Strength is added"
        controls = [
            kit.field("Weapon", self.name),
            kit.choice("", {False: "Melee", True: "Ranged"}, self.ranged, 2),
            kit.stepper("Base damage", self.damage, hint=hint),
        ]
        if not self.ranged.value:
            return controls
        return [
            *controls,
            kit.choice("Accuracy", _ACCURACY, self.accuracy, 3),
            kit.field("Device Traits", self.devices, hint="Scope, Laser sight"),
        ]

    def footer(self) -> Controls:
        remove = [kit.button("Remove", self.remove, tone=Tone.DANGER)] if self.on_remove else []
        return [kit.evenly(*remove, kit.primary("Save", self.save))]

    async def save(self) -> None:
        weapon = Weapon(checked_name(self.name.value, "weapon"), self.damage.value)
        if self.ranged.value:
            devices = tuple(filter(None, map(str.strip, self.devices.value.split(","))))
            weapon = Weapon(weapon.name, self.damage.value, True, self.accuracy.value, devices)
        await self.finish(partial(self.on_save, weapon))

    async def remove(self) -> None:
        if self.on_remove:
            await self.finish(self.on_remove)


class GearScreen(CharacterScreen[Sheet, House]):
    topic = "damage"

    def title(self) -> str:
        return "Weapons and armour"

    def subtitle(self) -> str:
        return self.sheet.name

    def body(self) -> Controls:
        sheet, event = self.sheet, self.session.invitation
        limits = event.plan.limits if event else None
        armour = armour_card(Field(sheet.armour, self.set_armour), limits, "Taken off every hit")
        carried = [
            self._carried(each, event is None or each in event.plan.weapons)
            for each in sheet.weapons
        ]
        names = {weapon.name for weapon in sheet.weapons}
        offers = [
            kit.chip(weapon.name, partial(self.save, None, weapon), icon=ft.Icons.ADD)
            for weapon in sheets.weapons(self.repo)
            if weapon.name not in names
        ]
        offers.append(kit.chip("Another weapon", partial(self.edit, None), icon=ft.Icons.ADD))
        return [*self._from_things(), armour, kit.section("Weapons"), *carried, kit.wrap(*offers)]

    def _from_things(self) -> Controls:
        sheet = self.sheet
        held = sheet.arms[len(sheet.weapons) :]
        lines = [f"{weapon.name}: {parts.weapon_numbers(weapon)}" for weapon in held]
        if (worn := sheet.worn) and sheet.protection > sheet.armour:
            lines.append(f"{worn.name}: armour {sheet.protection}, in place of the armour below")
        show = partial(self.app.open, to.Possessions(self.session.id))
        detail = "\n".join(lines)
        return [kit.item("From your things", show, ft.Icons.BACKPACK, detail)] if lines else []

    def _carried(self, weapon: Weapon, listed: bool) -> ft.Control:
        detail = parts.weapon_numbers(weapon) + ("" if listed else " · not on the event's list")
        icon = None if listed else ft.Icons.WARNING_ROUNDED
        return kit.item(weapon.name, partial(self.edit, weapon), icon, detail, tone=Tone.GOLD)

    async def set_armour(self, armour: int) -> None:
        if armour != self.sheet.armour:
            await self.session.act(lambda _: facts.ArmourSet(armour))

    def edit(self, weapon: Weapon | None) -> None:
        remove = (
            partial(self.session.act, lambda _: facts.WeaponRemoved(weapon.name))
            if weapon
            else None
        )
        self.app.open(WeaponPanel(self.app, weapon, partial(self.save, weapon), remove))

    async def save(self, old: Weapon | None, new: Weapon) -> None:
        if new.name in (each.name for each in self.sheet.weapons if each != old):
            raise Refusal(f"{self.sheet.name} already carries {new.name}. Choose another name.")
        renamed = [facts.WeaponRemoved(old.name)] if old and old.name != new.name else []
        await self.session.act(lambda sheet: [set_weapon(sheet, new), *renamed])
