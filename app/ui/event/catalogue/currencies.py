"""The event names its currencies."""

from functools import partial

import flet as ft

from app.services.event.library_records import CatalogueEntry
from app.services.event.things import catalogue
from app.ui import kit
from app.ui.event.staff_screen import StaffScreen
from app.ui.screen import Controls
from app.ui.shared.panels import AskText
from app.ui.shared.things import picture
from app.ui.theme import Tone
from rules.core.things import Kind


class Currencies(StaffScreen):
    def title(self) -> str:
        return "Currencies"

    def body(self) -> Controls:
        intro = (
            "Name each as it reads after a number, such as Gold or Credits. Coin is good at any "
            "event that spells its name the same way."
        )
        lines = map(self._line, catalogue.listed(self.staff, Kind.COIN))
        return [kit.text(intro), kit.column(*lines, spacing=6)]

    def _line(self, entry: CatalogueEntry) -> ft.Control:
        name = entry.thing.name
        remove = kit.icon_button(f"Remove {name}", ft.Icons.DELETE, partial(self.remove, entry))
        icon = kit.icon(picture(entry.thing), Tone.GOLD)
        return kit.card(kit.row(icon, kit.grow(kit.strong(name)), remove, spacing=12))

    def footer(self) -> Controls:
        ask = partial(self.app.open, AskText(self.app, "Currency", "", self.add))
        return [kit.primary("Add a currency", ask, ft.Icons.ADD)]

    async def add(self, name: str) -> None:
        await catalogue.add_currency(self.staff, name)

    async def remove(self, entry: CatalogueEntry) -> None:
        action = await catalogue.remove(self.staff, entry)
        told = f"Removed {entry.thing.name}. Players keep what they have"
        self.app.did(told, self.staff.records_id, action)
