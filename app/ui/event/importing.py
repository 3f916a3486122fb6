"""The preview of a roster file: its columns, its problems, and what it would change."""

from functools import partial

import flet as ft

from app.device.ports import PickedFile
from app.paperwork.roster import MAX_FILE, Field, RosterError
from app.services.event import people
from app.services.event.staff import Staff
from app.ui import kit
from app.ui.app import App
from app.ui.event.staff_screen import StaffScreen
from app.ui.screen import Controls
from app.ui.shared.panels import Menu, Option
from app.ui.shared.words import counted
from app.ui.theme import Tone

_PAGE = 15
_SAMPLE = 4
_NAMES = (Field.PLAYER, Field.FIRST_NAME, Field.LAST_NAME)


def pick_roster(screen: StaffScreen) -> None:
    app = screen.app

    def preview(picked: PickedFile) -> None:
        app.open(RosterPreview(app, screen.staff, picked.name, picked.content))

    async def pick() -> None:
        if picked := await app.device.files.pick(MAX_FILE):
            await app.deliver(screen, partial(preview, picked))

    app.spawn(pick)


def _label(field: Field) -> str:
    return field.value.replace("-", " ").capitalize()


class RosterPreview(StaffScreen):
    def __init__(self, app: App, staff: Staff, name: str, content: bytes) -> None:
        super().__init__(app, staff)
        self.name, self.content = name, content
        self.columns: dict[Field, str | None] = {}
        self.limit = _PAGE
        self._read()

    def _read(self) -> None:
        self.plan: people.Import | None = None
        try:
            self.plan = people.read_import(self.staff, self.content, self.columns)
            self.headings, self.fault = self.plan.roster.headings, ""
        except RosterError as error:
            self.headings, self.fault = error.headings, str(error)

    def title(self) -> str:
        return "Import the roster"

    def subtitle(self) -> str:
        return self.name

    def body(self) -> Controls:
        if (plan := self.plan) is None:
            return [kit.banner(self.fault, tone=Tone.DANGER)]
        counts = {"new": len(plan.new), "changed": len(plan.changed), "already here": plan.same}
        counts["erased, and left out"] = plan.erased
        summary = " · ".join(f"{count:,} {words}" for words, count in counts.items() if count)
        unit = self.staff.event.plan.rules.points.unit
        rows = [
            " · ".join(filter(None, (r.player, r.character, r.ticket, r.character_class)))
            + ("" if r.points is None else f" · {r.points} {unit}")
            for r in plan.roster.rows[:_SAMPLE]
        ]
        heading = kit.heading(counted(len(plan.roster.rows), "player"))
        return [
            kit.card(heading, kit.strong(summary), *map(kit.small, rows), spacing=2),
            *self._problems(plan),
        ]

    def _problems(self, plan: people.Import) -> Controls:
        if not (problems := plan.roster.problems):
            return []
        lines = [
            kit.row(
                kit.icon(ft.Icons.ERROR, Tone.DANGER)
                if each.serious
                else kit.icon(ft.Icons.INFO_OUTLINE),
                kit.grow(kit.text(str(each))),
            )
            for each in problems[: self.limit]
        ]
        if len(problems) > self.limit:
            lines.append(kit.link("Show more", self.show_more))
        return [kit.section(counted(len(problems), "problem")), kit.card(*lines, spacing=6)]

    def side(self) -> Controls:
        if not self.headings:
            return []
        columns = self.plan.roster.columns if self.plan else self.columns
        # Until the players are found, no other column has been looked for.
        fields = [field for field in Field if self.plan or field in (*_NAMES, *columns)]
        items = [
            kit.item(
                _label(field), partial(self.choose, field), None, columns.get(field) or "Not read"
            )
            for field in fields
        ]
        return [kit.section("Columns: tap one to change it"), kit.grid(items, 2, 6)]

    def footer(self) -> Controls:
        ready = self.plan and (self.plan.new or self.plan.changed)
        return [
            kit.evenly(
                kit.button("Cancel", self.close),
                kit.primary("Import", self.save if ready else None),
            )
        ]

    def show_more(self) -> None:
        self.limit *= 3

    def choose(self, field: Field) -> None:
        options = [Option(heading, partial(self.map, field, heading)) for heading in self.headings]
        options.append(Option("Leave it out", partial(self.map, field, None), ft.Icons.BLOCK))
        self.app.open(Menu(self.app, f"{_label(field)} is in the column", options))

    def map(self, field: Field, heading: str | None) -> None:
        others = {f: h for f, h in self.columns.items() if h is None or h != heading}
        self.columns = others | {field: heading}
        self._read()

    async def save(self) -> None:
        if plan := self.plan:
            await people.import_roster(self.staff, plan)
            self.close()
            self.app.say(f"Imported {counted(len(plan.new) + len(plan.changed), 'player')}.")
