"""Importing entries of the library from a spreadsheet, after a preview, and exporting them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import flet as ft

from app.device.ports import PickedFile
from app.paperwork.tables.files import MAX_FILE
from app.paperwork.tables.lists import ListFile, Listing
from app.paperwork.tables.problems import Problem, TableError
from app.paperwork.words import tidy
from app.services.errors import Refusal
from app.services.event import spreadsheets
from app.services.event.spreadsheets import Changes, Row, Spreadsheet
from app.services.event.staff import Staff
from app.ui import kit
from app.ui.app import App
from app.ui.event.staff_screen import StaffScreen
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared.panels import Menu, Option
from app.ui.shared.people_list import PeopleList
from app.ui.shared.saving import save_table
from app.ui.shared.words import counted
from app.ui.theme import Tone

PROBLEMS_AT_FIRST = 15
_NAMED = 3
_QUOTED = 40


def pick_table(screen: Screen, preview: Callable[[PickedFile], Screen]) -> None:
    app = screen.app

    async def pick() -> None:
        if picked := await app.device.files.pick(MAX_FILE):
            await app.deliver(screen, lambda: app.open(preview(picked)))

    app.spawn(pick)


def problem_list(problems: Sequence[Problem], limit: Field[int]) -> Controls:
    if not problems:
        return []
    lines = [
        kit.row(
            kit.icon(ft.Icons.ERROR, Tone.DANGER)
            if each.serious
            else kit.icon(ft.Icons.INFO_OUTLINE),
            kit.grow(kit.text(str(each))),
        )
        for each in sorted(problems, key=lambda each: not each.serious)[: limit.value]
    ]
    if len(problems) > limit.value:
        lines.append(kit.link("Show more", limit.to(3 * limit.value)))
    return [kit.section(counted(len(problems), "problem")), kit.card(*lines, spacing=6)]


def sheet_choice(
    app: App, sheets: Sequence[str], shown: str, use: Callable[[str], object]
) -> Controls:
    if len(sheets) < 2:
        return []
    options = [Option(name, partial(use, name)) for name in sheets]
    choose = partial(app.open, Menu(app, "Read the sheet", options))
    return [kit.item("Sheet", choose, ft.Icons.TABLE_VIEW, f"{shown}, one of {len(sheets)}")]


def open_spreadsheet_menu(screen: StaffScreen, spreadsheet: Spreadsheet[Any]) -> None:
    """Any staff may export. Only the organiser imports."""
    app, staff = screen.app, screen.staff

    def save(name: str, rows: Callable[[], list[Row]]) -> None:
        save_table(app, staff.event.plan.name, name, lambda write: write(rows()))

    export = partial(save, spreadsheet.title, spreadsheet.exported)
    template = partial(save, f"{spreadsheet.title} template", spreadsheet.template)
    if not staff.organises:
        export()
        return
    pick = partial(pick_table, screen, partial(ImportPreview, app, staff, spreadsheet))
    options = [
        Option("Import", pick, ft.Icons.UPLOAD_FILE, "CSV or xlsx. You see the changes first"),
        Option("Get a template", template, ft.Icons.TABLE_VIEW, "The columns, with examples"),
    ]
    if spreadsheet.entries():
        options.append(Option("Export", export, ft.Icons.DOWNLOAD, "To edit and import again"))
    app.open(Menu(app, "Spreadsheet", options))


class ImportPreview(StaffScreen):
    def __init__(
        self, app: App, staff: Staff, spreadsheet: Spreadsheet[Any], picked: PickedFile
    ) -> None:
        super().__init__(app, staff)
        self.spreadsheet, self.name = spreadsheet, picked.name
        self.limit = Field(PROBLEMS_AT_FIRST)
        self.file: ListFile | None = None
        self.listing: Listing | None = None
        self.changes, self.fault, self.sheet = Changes[Any](), "", ""
        try:
            self.file = spreadsheet.open(picked.content)
        except TableError as error:
            self.fault = str(error)
        else:
            self.read(self.file.likeliest_sheet)

    def read(self, sheet: str) -> None:
        self.sheet, self.listing, self.changes, self.fault = sheet, None, Changes(), ""
        try:
            if self.file:
                self.listing = self.file.read(sheet)
                self.changes = spreadsheets.compare(self.spreadsheet, self.listing)
                self.spreadsheet.check(self.changes.to_save)
        except (TableError, Refusal) as error:
            self.fault = str(error)

    def title(self) -> str:
        return f"Import the {self.spreadsheet.title}"

    def subtitle(self) -> str:
        return self.name

    def body(self) -> Controls:
        sheets = sheet_choice(
            self.app, self.file.sheets if self.file else (), self.sheet, self.read
        )
        if self.fault:
            return [kit.banner(self.fault, tone=Tone.DANGER), *sheets]
        changes = self.changes
        counts = {
            "new": len(changes.new),
            "changed": len(changes.changed),
            "already here": len(changes.same),
            "left out": sum(problem.serious for problem in changes.problems),
        }
        summary = " · ".join(f"{count:,} {words}" for words, count in counts.items() if count)
        kept = "Nothing is removed, and what players already hold stays as it is."
        return [
            kit.card(kit.heading(summary or "Nothing to import"), kit.small(kept), spacing=2),
            *sheets,
            *self._group("New", ft.Icons.ADD, [(None, entry) for entry in changes.new]),
            *self._group("Changed", ft.Icons.EDIT, changes.changed),
        ]

    def _group(self, title: str, icon: ft.IconData, pairs: Sequence[tuple[Any, Any]]) -> Controls:
        if not pairs:
            return []
        row, columns = self.spreadsheet.row, list(self.spreadsheet.columns)

        def show() -> None:
            rows = [(before and row(before), row(after)) for before, after in pairs]
            self.app.open(_Differences(self.app, self.staff, title, columns, rows))

        names = ", ".join(str(row(after)[0]) for _, after in pairs[:_NAMED])
        more = f" and {len(pairs) - _NAMED:,} more" if len(pairs) > _NAMED else ""
        return [kit.item(title, show, icon, names + more)]

    def side(self) -> Controls:
        if self.listing is None or self.fault:
            return []
        unread: Controls = []
        if self.listing.unread:
            columns = ", ".join([*self.spreadsheet.columns, *self.spreadsheet.also_read])
            known = f"To have one read, head it as one of these: {columns}."
            unread = [kit.banner(known, title=f"Not read: {', '.join(self.listing.unread)}")]
        return [*unread, *problem_list(self.changes.problems, self.limit)]

    def footer(self) -> Controls:
        ready = self.changes.to_save and not self.fault
        go = kit.primary("Import", self.save if ready else None)
        return [kit.evenly(kit.button("Cancel", self.close), go)]

    async def save(self) -> None:
        changes = self.changes
        action = await self.spreadsheet.save(changes.to_save)
        self.close()
        counts = {"new": len(changes.new), "changed": len(changes.changed)}
        told = " and ".join(f"{count:,} {words}" for words, count in counts.items() if count)
        self.app.did(f"Imported {told}", self.staff.records_id, action)


class _Differences(StaffScreen):
    """Each row as it is, if it is there yet, and as it would be."""

    def __init__(
        self,
        app: App,
        staff: Staff,
        title: str,
        columns: Sequence[str],
        rows: Sequence[tuple[Row | None, Row]],
    ) -> None:
        super().__init__(app, staff)
        self._title, self.columns, self.rows = title, columns, rows
        self.list = PeopleList(nobody="Nothing")

    def title(self) -> str:
        return self._title

    def body(self) -> Controls:
        return self.list.draw(self.rows, lambda pair: str(pair[1][0]), self._card)

    def _card(self, pair: tuple[Row | None, Row]) -> ft.Control:
        before, after = pair
        cells = zip(self.columns, before or after, after, strict=True)
        if before:
            lines = [f"{c}: {_short(old)} → {_short(new)}" for c, old, new in cells if old != new]
        else:
            lines = [f"{column}: {_short(new)}" for column, _, new in cells if new][1:]
        return kit.card(kit.strong(str(after[0])), kit.small("\n".join(lines)), spacing=2)


def _short(cell: str | int | None) -> str:
    text = "nothing" if cell in (None, "") else tidy(str(cell))
    return text if len(text) <= _QUOTED else text[:_QUOTED] + "…"
