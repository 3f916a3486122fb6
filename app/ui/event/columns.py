"""The event's details and ticks: adding and changing them, and who has something outstanding."""

from functools import partial

import flet as ft

from app.paperwork.roster.column_uses import Use
from app.paperwork.words import folded
from app.services.event import columns
from app.services.event.safety_records import Column
from app.services.event.staff import Staff
from app.ui import kit
from app.ui.app import App
from app.ui.event.column_choices import USES
from app.ui.event.first_aid import readers_item
from app.ui.event.person import PersonScreen
from app.ui.event.staff_screen import StaffScreen, person_item
from app.ui.screen import Controls
from app.ui.shared.panels import AskText, Confirm, Menu, Option
from app.ui.shared.people_list import PeopleList


class ColumnList(StaffScreen):
    def title(self) -> str:
        return "Details and ticks"

    def body(self) -> Controls:
        kept, due = columns.kept(self.staff), columns.owing(self.staff)
        kept.sort(key=lambda column: list(USES).index(column.use))
        items = [self._item(each, len(due.get(each.id, ()))) for each in kept]
        how = "Keep a roster's other columns at an import, or add a tick such as a weapons check."
        return [kit.column(*items, spacing=6) if items else kit.text(how)]

    def _item(self, column: Column, due: int) -> ft.Control:
        label, icon, _ = USES[column.use]
        detail = f"{label} · {due:,} outstanding" if column.use.ticked else label
        menu = Menu(self.app, column.name, self._options(column))
        return kit.item(column.name, partial(self.app.open, menu), icon, detail)

    def _options(self, column: Column) -> list[Option]:
        app, staff, options = self.app, self.staff, []
        if column.use.ticked:
            owing = partial(app.open, _Outstanding(app, staff, column))
            options.append(Option("Who has it outstanding", owing, ft.Icons.GROUPS))
        rename = AskText(app, "Its name", column.name, partial(columns.rename, staff, column))
        options.append(Option("Rename", partial(app.open, rename), ft.Icons.EDIT))
        if column.use is Use.DETAIL:
            warning = "Other staff devices lose it as they sync. It cannot be shown to them again."
            seal = partial(columns.seal, staff, column)
            confirm = Confirm(app, f"Make {column.name} medical", warning, "Make it medical", seal)
            options.append(
                Option("Make it medical", partial(app.open, confirm), *USES[Use.MEDICAL][1:])
            )
        hide = partial(self.set_hidden, column, True)
        options.append(Option("Hide", hide, ft.Icons.VISIBILITY_OFF, "On every staff device"))
        return options

    def side(self) -> Controls:
        hidden = [
            kit.item(each.name, partial(self.set_hidden, each, False), None, "Tap to show it again")
            for each in self.staff.records.safety.columns.values()
            if each.hidden
        ]
        shown = [kit.section("Hidden"), kit.column(*hidden, spacing=6)] if hidden else []
        return [readers_item(self.app, self.staff), *shown]

    def footer(self) -> Controls:
        options = [
            Option(label, partial(self.ask_name, use), icon, detail)
            for use, (label, icon, detail) in USES.items()
            if not use.sealed
        ]
        return [kit.primary("Add", partial(self.app.open, Menu(self.app, "Add", options)))]

    def ask_name(self, use: Use) -> None:
        add = partial(columns.add, self.staff, use=use)
        self.app.open(AskText(self.app, "Its name", "", add))

    async def set_hidden(self, column: Column, hidden: bool) -> None:
        action = await columns.set_hidden(self.staff, column, hidden)
        done = f"{column.name} is {'hidden' if hidden else 'shown again'}"
        self.app.did(done, self.staff.records_id, action)


class _Outstanding(StaffScreen):
    def __init__(self, app: App, staff: Staff, column: Column) -> None:
        super().__init__(app, staff)
        self.column, self.list = column, PeopleList()

    def title(self) -> str:
        return self.column.name

    def subtitle(self) -> str:
        return "Outstanding"

    def body(self) -> Controls:
        app, staff = self.app, self.staff
        owing = sorted(columns.owing(staff).get(self.column.id, ()), key=lambda p: folded(p.name))
        return self.list.draw(
            owing,
            lambda person: person.name,
            lambda p: person_item(p, partial(app.open, PersonScreen(app, staff, p.id))),
        )
