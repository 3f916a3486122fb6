"""The menu of what staff write for their event."""

from collections.abc import Callable

import flet as ft

from app.services.event.staff import Staff
from app.ui import kit
from app.ui.app import App
from app.ui.event.staff_screen import StaffScreen
from app.ui.event.tags import choose_for_tags
from app.ui.screen import Controls, Screen


class LibraryMenu(StaffScreen):
    def title(self) -> str:
        return "Things and lore"

    def _opens(
        self, title: str, screen: Callable[[App, Staff], Screen], icon: ft.IconData, detail: str
    ) -> ft.Control:
        return kit.item(title, lambda: self.app.open(screen(self.app, self.staff)), icon, detail)

    def body(self) -> Controls:
        items: Controls = [
            self._opens("Tags", choose_for_tags, ft.Icons.SELL, "To print for props and treasure"),
        ]
        return [kit.column(*items, spacing=6)]
