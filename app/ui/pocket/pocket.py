"""One screen for an event's page, its schedule, its announcements and the notebook."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

import flet as ft

from app.paperwork.schedule import Day, now_and_next
from app.paperwork.search import mentioning
from app.services import characters
from app.services.character import Character
from app.services.event.pocket import post_codes
from app.services.pocket import contents
from app.services.pocket.contents import Pocket
from app.services.pocket.facts import Announcement
from app.services.pocket.items import Item
from app.ui import destinations as to
from app.ui import kit, theme
from app.ui.app import App
from app.ui.destinations import PocketTab as Tab
from app.ui.form import Field
from app.ui.kit.typography import Style, words
from app.ui.pocket.notebook import NotebookList
from app.ui.screen import Controls, Screen
from app.ui.shared import event_page
from app.ui.shared.people_list import PeopleList
from app.ui.shared.unread import counted_icon, spoken
from app.ui.shared.words import ago
from app.ui.theme import Tone

_ICONS = {
    Tab.EVENT: ft.Icons.FESTIVAL,
    Tab.SCHEDULE: ft.Icons.SCHEDULE,
    Tab.NEWS: ft.Icons.CAMPAIGN,
    Tab.NOTEBOOK: ft.Icons.EDIT_NOTE,
}


def pocket_screen(app: App, asked: to.Pocket) -> Screen:
    """If one is already open, that one is closed, with whatever is over it."""
    for screen in app.stack:
        if isinstance(screen, PocketScreen):
            app.close(screen)
    return PocketScreen(app, asked)


class PocketScreen(Screen):
    def __init__(self, app: App, asked: to.Pocket) -> None:
        super().__init__(app)
        self.event = asked.event
        named = characters.find(app.repo, asked.character_id)
        usual = contents.reader_at(app.repo, asked.event)
        self.character_id = named.id if named and not named.monster else usual
        self.game = self.character.game if self.character else ""
        self.notebook = NotebookList(app, self.event, self.character_id)
        self.news = PeopleList("Search the announcements", nobody="Nothing")
        self.day: Field[Day | None] = Field(None)
        self._new: set[Item] = set()  # unread when this screen first showed them
        unread = (tab for tab in self.tabs if self._unread(tab))
        self.tab = asked.tab if asked.tab in self.tabs else next(unread, self.tabs[0])

    @property
    def character(self) -> Character | None:
        return characters.find(self.repo, self.character_id)

    @property
    def pocket(self) -> Pocket:
        character = self.character
        return contents.of(self.repo, self.event, character.history if character else None)

    @property
    def tabs(self) -> list[Tab]:
        pocket = self.pocket
        has = {
            Tab.EVENT: pocket.page,
            Tab.SCHEDULE: pocket.page and pocket.page.days,
            Tab.NEWS: any(isinstance(each, Announcement) for each in pocket.items.values()),
        }
        return [tab for tab in Tab if has.get(tab, True)]

    def _unread(self, tab: Tab) -> list[Item]:
        pocket = self.pocket
        shown: dict[Tab, Sequence[Item]] = {
            Tab.NEWS: pocket.announcements,
            Tab.NOTEBOOK: pocket.handouts,
        }
        return contents.unread(self.repo, shown.get(tab, ()))

    @property
    def _event_name(self) -> str:
        joined = contents.event_names(self.character.history) if self.character else {}
        return self.pocket.name or joined.get(self.event, "")

    def title(self) -> str:
        return "Journal" if self.tab is Tab.NOTEBOOK else self._event_name

    def subtitle(self) -> str:
        if self.tab is not Tab.NOTEBOOK:
            return ""
        return self.character.sheet.name if self.character else self._event_name

    def actions(self) -> Controls:
        page = self.pocket.page
        if self.tab is Tab.EVENT or not (page and page.emergency):
            return []
        icon = kit.icon(ft.Icons.SOS, Tone.DANGER, 24)
        show = partial(self.switch, Tab.EVENT)
        return [kit.tappable(icon, show, name="In an emergency", fill=None, edge=None, radius=24)]

    def body(self) -> Controls:
        draw = {
            Tab.EVENT: self._page,
            Tab.SCHEDULE: self._schedule,
            Tab.NEWS: self._announcements,
            Tab.NOTEBOOK: self.notebook.draw,
        }
        if self.tab in (Tab.EVENT, Tab.SCHEDULE):  # what is on changes with the minute
            self.app.timekeeper.redraw_at(int(self.repo.now()) // 60 * 60 + 60)
        return [*draw[self.tab](), *self._removal()]

    def footer(self) -> Controls:
        new = [self.notebook.new_note_button()] if self.tab is Tab.NOTEBOOK else []
        tabs = list(map(self._tab, self.tabs))
        return [*new, kit.evenly(*tabs, spacing=4)] if len(tabs) > 1 else new

    def _tab(self, tab: Tab) -> ft.Control:
        unread, chosen = len(self._unread(tab)), tab is self.tab
        color = Tone.ACCENT.strong if chosen else theme.MUTED
        icon = counted_icon(_ICONS[tab], unread, color, ft.Padding(16, 4, 16, 0))
        label = words(tab.value, Style.LABEL_MEDIUM, color, lines=1)
        return kit.tappable(
            kit.column(icon, label, spacing=0, centred=True),
            partial(self.switch, tab),
            name=spoken(tab.value, unread),
            fill=Tone.ACCENT.soft if chosen else None,
            edge=color if chosen else None,
            padding=ft.Padding(0, 2, 0, 4),
            selected=chosen,
        )

    async def switch(self, tab: Tab) -> None:
        self.tab = tab
        self.rewind()
        await self.shown()

    async def shown(self) -> None:
        if self.tab is Tab.NEWS and (unread := self._unread(Tab.NEWS)):
            self._new.update(unread)
            await contents.mark_read(self.repo, unread)

    def _page(self) -> Controls:
        if (kept := self.pocket.kept_page) is None:
            return []
        page, now = kept.page, self.repo.now()
        return [
            *event_page.emergency(page),
            *event_page.on_now(page.days, now),
            *event_page.calls(page),
            *event_page.rules(page, post_codes.plan_of(self.repo, kept)),
            kit.small(f"Written by the organiser {ago(page.revision, now)}.", centred=True),
        ]

    def _schedule(self) -> Controls:
        days, now = page.days if (page := self.pocket.page) else (), self.repo.now()
        if not days:
            return []
        on, coming = now_and_next(days, datetime.fromtimestamp(now))
        usual = next((each.day for each in (*on, *coming)), days[-1])
        day = next((each for each in days if each == self.day.value), usual)
        chips = [kit.chip(it.short, self.day.to(it), it == day, padding=12) for it in days]
        return [*([kit.wrap(*chips)] if len(days) > 1 else []), event_page.day_card(day, days, now)]

    def _announcements(self) -> Controls:
        standing = self.pocket.announcements
        if not standing:
            return [kit.small("No announcement stands.", centred=True)]
        new = {*self._new, *self._unread(Tab.NEWS)}

        def card(each: Announcement) -> ft.Control:
            when = kit.grow(kit.small(ago(each.revision, self.repo.now()).capitalize()))
            badge = [kit.badge("New", Tone.GOLD)] if each in new else []
            tone = Tone.GOLD if badge else Tone.PLAIN
            return kit.card(kit.text(each.text), kit.row(when, *badge), tone=tone, spacing=4)

        found = mentioning(standing, self.news.query)
        return [*self.news.box_among(len(standing)), self.news.page(found, card)]

    def _removal(self) -> Controls:
        """A player's goes from the first screen at check-out, but crew never check out."""
        if self.character or self.tab is not self.tabs[0] or self.pocket.is_empty:
            return []
        return [kit.link("Remove from this device", self.remove)]

    async def remove(self) -> None:
        pocket = self.pocket
        await contents.remove(self.repo, self.event)
        self.close()
        self.app.say(f"Removed {pocket.name}", partial(contents.put_back, self.repo, pocket))
