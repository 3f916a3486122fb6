"""Choosing, at an import, what to do with each of a roster's other columns."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.paperwork.roster.column_uses import Use
from app.services.event.column_import import KeptColumns
from app.services.event.safety_records import Column
from app.ui import kit
from app.ui.event.medical_page import ICON, who_reads
from app.ui.event.staff_screen import StaffScreen
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.shared.panels import AskText, Confirm, Menu, Option
from app.ui.shared.words import counted
from app.ui.theme import Tone

USES = {
    Use.DETAIL: ("Detail", ft.Icons.NOTES, "All staff see it"),
    Use.TICK: ("Tick", ft.Icons.CHECK_BOX, "Outstanding until done, as Paid is"),
    Use.CHECK: ("Tick if yes", ft.Icons.FLAG, "Outstanding if yes, as Under 18 is"),
    Use.MEDICAL: ("Medical", ICON, "For the staff the organiser picks"),
    Use.EMERGENCY: ("Emergency contact", ft.Icons.CALL, "For those same staff"),
}
_NOT_KEPT = ("Not kept", ft.Icons.BLOCK, "Tabard does not keep it")
_SEALED = "Medical and emergency"
_SAMPLES, _SAMPLE_LENGTH = 3, 30


def other_columns_item(
    below: StaffScreen, kept: KeptColumns, changed: Callable[[], None]
) -> Controls:
    if not (kept.choices or kept.lacking):
        return []
    groups: dict[str, dict[str, None]] = {"Details": {}, "To tick": {}, _SEALED: {}, "Not kept": {}}
    for heading, choice in kept.choices.items():
        groups[_group(choice.use)][choice.column.name if choice.column else heading] = None
    lines = [f"{group}: {_some([*names])}" for group, names in groups.items() if names]
    if due := [each.name for each in kept.lacking if each.id not in kept.done_by_all]:
        lines.append(f"Not in this file: {', '.join(due)}")
    choose = partial(below.app.open, _OtherColumns(below, kept, changed))
    return [kit.item("Other columns", choose, ft.Icons.VIEW_COLUMN, "\n".join(lines))]


def _group(use: Use | None) -> str:
    if use is None:
        return "Not kept"
    return _SEALED if use.sealed else "To tick" if use.ticked else "Details"


def _some(names: list[str]) -> str:
    """A form's headings are whole questions, too long to list."""
    listed = ", ".join(names)
    return listed if len(listed) <= _SAMPLE_LENGTH else counted(len(names), "column")


class _OtherColumns(StaffScreen):
    def __init__(self, below: StaffScreen, kept: KeptColumns, changed: Callable[[], None]) -> None:
        super().__init__(below.app, below.staff)
        self.columns, self.changed = kept, changed

    def title(self) -> str:
        return "Other columns"

    def body(self) -> Controls:
        kept, controls = self.columns, []
        if kept.choices:
            controls.append(kit.column(*map(self._item, kept.choices), spacing=6))
        if any(choice.use and choice.use.sealed for choice in kept.choices.values()):
            controls.append(
                kit.small(f"Medical and emergency: for {who_reads(self.staff)} to read.")
            )
        if kept.lacking:
            controls += [kit.section("Not in this file"), *map(self._for_all, kept.lacking)]
        return controls

    def _item(self, heading: str) -> ft.Control:
        column = self.columns.choices[heading].column
        label, icon, _ = USES[column.use] if column else _NOT_KEPT
        if column and column.name != heading:
            label += f", as {column.name}"
        choose = partial(self.app.open, _OneColumn(self, heading))
        return kit.item(heading, choose, icon, label, tone=Tone.ACCENT if column else Tone.PLAIN)

    def _for_all(self, column: Column) -> ft.Control:
        def toggle(_: bool) -> None:
            self.columns.done_by_all ^= {column.id}
            self.changed()

        on = Field(column.id in self.columns.done_by_all, toggle)
        return kit.switch(column.name, on, hint="Tick it for everyone in this file")

    def footer(self) -> Controls:
        return [kit.primary("Done", self.close)]


class _OneColumn(StaffScreen):
    def __init__(self, below: _OtherColumns, heading: str) -> None:
        super().__init__(below.app, below.staff)
        self.columns, self.changed, self.heading = below.columns, below.changed, heading

    def title(self) -> str:
        return self.heading

    def subtitle(self) -> str:
        kept, use = self.columns, self.columns.choices[self.heading].use
        if self.heading in kept.sensitive or (use and use.sealed):
            return "Its cells are not shown here"
        common = kept.answers[self.heading].most_common(_SAMPLES)
        return " · ".join(cell[:_SAMPLE_LENGTH] for cell, _ in common) or "Every cell is empty"

    def body(self) -> Controls:
        options = [self._option(use, *words) for use, words in (*USES.items(), (None, _NOT_KEPT))]
        return [kit.column(*options, spacing=6)]

    def _option(self, use: Use | None, label: str, icon: ft.IconData, detail: str) -> ft.Control:
        chosen = self.columns.choices[self.heading].use is use
        dot = ft.Icons.RADIO_BUTTON_CHECKED if chosen else ft.Icons.RADIO_BUTTON_UNCHECKED
        words = kit.column(kit.strong(label), kit.small(detail), spacing=0)
        face = kit.row(kit.icon(icon, Tone.ACCENT), kit.grow(words), kit.icon(dot), spacing=12)
        fill = (Tone.ACCENT if chosen else Tone.PLAIN).soft
        choose = partial(self.choose, use)
        return kit.tappable(
            face, choose, fill=fill, padding=ft.Padding(12, 6, 12, 6), selected=chosen
        )

    def side(self) -> Controls:
        kept, app = self.columns, self.app
        choice, controls = kept.choices[self.heading], []
        if (column := choice.column) is None:
            return self._same_as()
        if column.use is Use.TICK and kept.has_odd_answers(self.heading):
            lenient = Field(choice.lenient, self.set_lenient)
            controls.append(
                kit.switch("Any answer but a no counts", lenient, hint="Such as a date")
            )
        rename = AskText(app, "Its name", column.name, partial(self.rename, column))
        controls.append(kit.item("Name", partial(app.open, rename), ft.Icons.EDIT, column.name))
        return [*controls, *self._same_as()]

    def _same_as(self) -> Controls:
        own = self.columns.choices[self.heading].column
        options = [
            Option(each.name, partial(self.choose, each), USES[each.use][1], USES[each.use][0])
            for each in self.columns.known
            if own is None or each.id != own.id
        ]
        menu = partial(self.app.open, Menu(self.app, "It is the same as", options))
        detail = "If another shop heads it differently"
        return [kit.item("Same as another", menu, ft.Icons.MERGE, detail)] if options else []

    def footer(self) -> Controls:
        choice, done = self.columns.choices[self.heading], kit.primary("Done", self.close)
        if not (choice.use and choice.use.ticked):
            return [done]
        due, of = self.columns.outstanding(self.heading)
        return [kit.small(f"Outstanding for {due:,} of {of:,} in this file.", centred=True), done]

    def choose(self, target: Use | Column | None) -> None:
        def choose() -> None:
            self.columns.choose(self.heading, target)
            self.changed()

        use = target.use if isinstance(target, Column) else target
        if self.columns.is_guarded(self.heading, use) and self.staff.organises:
            warning = (
                "It looks like a medical or emergency detail. Every staff device will show it."
            )
            self.app.open(Confirm(self.app, "Show it to all staff?", warning, "Show it", choose))
        else:
            choose()

    def set_lenient(self, lenient: bool) -> None:
        self.columns.set_lenient(self.heading, lenient)
        self.changed()

    def rename(self, column: Column, name: str) -> None:
        self.columns.rename(column, name)
        self.changed()
