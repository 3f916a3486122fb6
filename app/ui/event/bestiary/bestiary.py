"""The list of an event's monsters."""

from functools import partial

import flet as ft

from app.services.event.library_records import BestiaryEntry
from app.services.event.monsters import bestiary
from app.services.event.monsters.bestiary import Profile
from app.services.event.monsters.bestiary_spreadsheet import BestiarySpreadsheet
from app.services.event.staff import Staff
from app.ui import kit
from app.ui.app import App
from app.ui.event.bestiary.cards import print_cards
from app.ui.event.bestiary.editor import MonsterEditor
from app.ui.event.bestiary.page import MonsterPage
from app.ui.event.drafts import unfinished_items
from app.ui.event.spreadsheets import open_spreadsheet_menu
from app.ui.event.staff_screen import StaffScreen
from app.ui.screen import Controls
from app.ui.shared.character_list import MONSTER_ICON
from app.ui.shared.monsters import monster_item
from app.ui.shared.people_list import PeopleList
from app.ui.shared.words import counted

_PURPOSE = "Write a monster once. Referees add it to fights, and crew play it from its card."
_NONE_YET = "The organiser has written no monsters, or this device has not synced since."


class Bestiary(StaffScreen):
    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff)
        self.list = PeopleList(nobody="No monster")

    def title(self) -> str:
        return "Bestiary"

    def subtitle(self) -> str:
        count = len(bestiary.listed(self.staff))
        return counted(count, "monster") if count else super().subtitle()

    def body(self) -> Controls:
        listed, organises = bestiary.listed(self.staff), self.staff.organises
        unsaved = self._unsaved()
        if not listed:
            return [*unsaved, kit.banner(_PURPOSE if organises else _NONE_YET, icon=MONSTER_ICON)]
        *box, page = self.list.draw(listed, lambda each: each.name, self._line)
        return [*box, kit.column(*unsaved, page, spacing=6)]

    def _line(self, profile: Profile) -> ft.Control:
        app = self.app
        return monster_item(
            profile.monster, lambda: app.open(MonsterPage(app, self.staff, profile.id))
        )

    def _unsaved(self) -> Controls:
        staff = self.staff
        return unfinished_items(
            self,
            BestiaryEntry,
            lambda e: bestiary.profile_of(staff, e).name,
            lambda entry: self.edit(
                bestiary.find(staff, entry.id) or bestiary.blank(staff, entry.id)
            ),
        )

    def footer(self) -> Controls:
        found = self.list.matching(bestiary.listed(self.staff), lambda each: each.name)
        keys = []
        if found or self.staff.organises:
            keys.append(kit.button("Spreadsheet", self.spreadsheet))
        if found:
            label = f"Print {counted(len(found), 'card')}"
            keys.append(kit.button(label, partial(print_cards, self.app, self.staff, found)))
        new = [kit.primary("New monster", self.new, ft.Icons.ADD)] if self.staff.organises else []
        return [kit.evenly(*keys), *new] if keys else []

    def spreadsheet(self) -> None:
        open_spreadsheet_menu(self, BestiarySpreadsheet(self.staff))

    def new(self) -> None:
        count = len(bestiary.listed(self.staff))
        bestiary.check_room(count + 1, count)
        self.edit(bestiary.blank(self.staff))

    def edit(self, profile: Profile) -> None:
        self.app.open(MonsterEditor(self.app, self.staff, profile))
