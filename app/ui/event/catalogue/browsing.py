"""The catalogue's list, and the page of one entry."""

import flet as ft

from app.services.event import library
from app.services.event.library_records import CatalogueEntry
from app.services.event.staff import Staff
from app.services.event.things import catalogue, giving
from app.services.event.things.catalogue_spreadsheet import CatalogueSpreadsheet, kind_name
from app.services.thing_facts.gift import Gift
from app.ui import kit
from app.ui.app import App
from app.ui.event.catalogue.editor import Editor
from app.ui.event.catalogue.giving import choose_takers
from app.ui.event.catalogue.picking import CatalogueList
from app.ui.event.catalogue.whereabouts import whereabouts_item
from app.ui.event.drafts import unfinished_items
from app.ui.event.spreadsheets import open_spreadsheet_menu
from app.ui.event.staff_screen import StaffScreen
from app.ui.screen import Controls
from app.ui.shared.keypad import Keypad
from app.ui.shared.things import PICTURES, thing_card, thing_item
from rules.core.things import MAX_AMOUNT, Kind, Lot, Thing


class Catalogue(StaffScreen):
    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff)
        self.list = CatalogueList(app)

    def title(self) -> str:
        return "Catalogue"

    def body(self) -> Controls:
        unfinished = unfinished_items(self, CatalogueEntry, lambda e: e.thing.name, self.go_on)
        if entries := catalogue.listed(self.staff):
            return [*unfinished, *self.list.draw(entries, self._line)]
        if not self.staff.organises:
            return [kit.text("It is empty. The organiser writes it, and it arrives with a sync.")]
        intro = (
            "List what your staff can give out: props, weapons, armour, potions, abilities and "
            "conditions. Players never see this list, only what they are given."
        )
        return [*unfinished, kit.text(intro)]

    def _line(self, entry: CatalogueEntry) -> ft.Control:
        return thing_item(
            entry.thing, lambda: self.app.open(EntryPage(self.app, self.staff, entry))
        )

    def footer(self) -> Controls:
        if not self.staff.organises:
            return [kit.button("Export", self.spreadsheet)] if catalogue.listed(self.staff) else []
        table = kit.button("Spreadsheet", self.spreadsheet)
        return [kit.evenly(table, kit.primary("Add", self.add, ft.Icons.ADD))]

    def spreadsheet(self) -> None:
        open_spreadsheet_menu(self, CatalogueSpreadsheet(self.staff, PICTURES))

    def add(self) -> None:
        catalogue.check_room_for_one(self.staff)
        self.go_on(CatalogueEntry(library.new_id(self.staff), Thing("", "")))

    def go_on(self, draft: CatalogueEntry) -> None:
        self.app.open(Editor(self.app, self.staff, draft.id))


class EntryPage(StaffScreen):
    def __init__(self, app: App, staff: Staff, entry: CatalogueEntry) -> None:
        super().__init__(app, staff)
        self._opened = entry

    @property
    def entry(self) -> CatalogueEntry:
        return catalogue.find(self.staff, self._opened.id) or self._opened

    def title(self) -> str:
        return kind_name(self.entry.thing.kind)

    def actions(self) -> Controls:
        if not self.staff.organises or self.entry.thing.kind is Kind.COIN:
            return []
        return [
            kit.icon_button("Copy", ft.Icons.CONTENT_COPY, self.copy),
            kit.icon_button("Remove", ft.Icons.DELETE, self.remove),
        ]

    def body(self) -> Controls:
        entry = self.entry
        given = giving.already_given(self.staff, [Lot(entry.thing)])
        held = whereabouts_item(self.app, self.staff, entry.thing)
        return [thing_card(entry.thing, entry.secret), *(held or map(kit.small, given))]

    def footer(self) -> Controls:
        give = kit.primary("Give", self.give, ft.Icons.REDEEM)
        if not self.staff.organises or self.entry.thing.kind is Kind.COIN:
            return [give]
        return [kit.evenly(kit.button("Edit", self.edit, ft.Icons.EDIT), give)]

    def give(self) -> None:
        app, staff, thing = self.app, self.staff, self.entry.thing

        def give(amount: int) -> None:
            choose_takers(app, staff, giving.gift_of(staff, [Lot(thing, amount)]))

        if thing.kind is Kind.CONDITION and thing.condition:
            choose_takers(app, staff, Gift(conditions=(thing.condition,)))
        elif thing.kind is Kind.COIN:
            app.open(Keypad(app, thing.name, 1, MAX_AMOUNT, give))
        else:
            give(1)

    def edit(self) -> None:
        self.app.open(Editor(self.app, self.staff, self.entry.id))

    def copy(self) -> None:
        catalogue.check_room_for_one(self.staff)
        copy = catalogue.copy_of(self.staff, self.entry)
        self.app.replace(self, Editor(self.app, self.staff, copy.id, copy))

    async def remove(self) -> None:
        entry = self.entry
        action = await catalogue.remove(self.staff, entry)
        self.close()
        told = f"Removed {entry.thing.name}. Whoever has it keeps it"
        self.app.did(told, self.staff.records_id, action)
