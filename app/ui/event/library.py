"""The menu of what staff write for their event."""

from collections.abc import Callable

import flet as ft

from app.services.event import drafts
from app.services.event.pocket.event_page import Writing, is_only_copied
from app.services.event.staff import Staff
from app.services.event.things import catalogue
from app.ui import kit
from app.ui.app import App
from app.ui.event.bestiary.bestiary import Bestiary
from app.ui.event.catalogue.browsing import Catalogue
from app.ui.event.catalogue.currencies import Currencies
from app.ui.event.catalogue.whereabouts import Stock, in_the_game
from app.ui.event.pocket import page
from app.ui.event.pocket.announcements import Announcements
from app.ui.event.pocket.handouts import Handouts
from app.ui.event.staff_screen import StaffScreen
from app.ui.event.tags import choose_for_tags
from app.ui.screen import Controls, Screen
from app.ui.shared.character_list import MONSTER_ICON
from rules.core.things import Kind

_PAGE = "Safety, schedule and house rules"


class LibraryMenu(StaffScreen):
    def title(self) -> str:
        return "Things and lore"

    def _opens(
        self, title: str, screen: Callable[[App, Staff], Screen], icon: ft.IconData, detail: str
    ) -> ft.Control:
        return kit.item(title, lambda: self.app.open(screen(self.app, self.staff)), icon, detail)

    def _catalogue(self) -> Controls:
        entries = catalogue.listed(self.staff)
        coins = [each.thing.name for each in entries if each.thing.kind is Kind.COIN]
        about = f"{len(entries):,} listed" if entries else "Things, abilities and conditions"
        items = [self._opens("Catalogue", Catalogue, ft.Icons.BACKPACK, about)]
        if self.staff.organises:
            names = ", ".join(coins) or "Such as Gold"
            items.append(self._opens("Currencies", Currencies, ft.Icons.PAID, names))
        if in_the_game(self.staff):
            about = "What was issued, and where it is"
            items.append(self._opens("Who holds what", Stock, ft.Icons.PERSON_SEARCH, about))
        return items

    def _page(self) -> ft.Control:
        """Typing is kept, so it would be easy to think that players have it."""
        unsaved = drafts.unfinished(self.staff, Writing) or is_only_copied(self.staff)
        about = "Not saved yet, so players lack your changes" if unsaved else _PAGE
        return self._opens("Event page", page.first_screen, ft.Icons.AUTO_STORIES, about)

    def body(self) -> Controls:
        items: Controls = [
            *self._catalogue(),
            self._opens("Bestiary", Bestiary, MONSTER_ICON, "Monsters, for fights and for crew"),
            self._opens("Tags", choose_for_tags, ft.Icons.SELL, "To print for props and treasure"),
            self._page(),
            self._opens("Announcements", Announcements, ft.Icons.CAMPAIGN, "For everyone"),
            self._opens("Handouts", Handouts, ft.Icons.DESCRIPTION, "For all, or sealed for one"),
        ]
        return [kit.column(*items, spacing=6)]
