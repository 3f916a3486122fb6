"""Someone's ticks and details, as the desk and their page show them."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from app.paperwork.roster.column_uses import Use
from app.services.event import columns
from app.services.event.columns import DONE, DUE, Value, Whose
from app.services.event.staff import Staff
from app.ui import kit
from app.ui.app import App
from app.ui.event.staff_screen import StaffScreen, clear_above
from app.ui.event.verdict import finding
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.theme import Tone
from rules.core.fact import MAX_NOTE

_SHOWN = 120  # characters of a detail, at the desk


def at_the_desk(staff: Staff, whose: Whose) -> Controls:
    """A tick that staff made stays in its place, so that a wrong one can be taken back."""
    ticks = [each for each in columns.values(staff, whose) if each.column.use.ticked]
    return _ticks(staff, whose, [each for each in ticks if each.outstanding or each.by])


def on_their_page(staff: Staff, whose: Whose) -> Controls:
    values = columns.values(staff, whose)
    ticks = _ticks(staff, whose, [v for v in values if v.column.use.ticked])
    return [*([kit.card(*ticks)] if ticks else []), *details(staff, whose, whole=True)]


def _ticks(staff: Staff, whose: Whose, values: Sequence[Value]) -> Controls:
    if not (values := [each for each in values if each.applies]):
        return []
    due = sum(each.outstanding for each in values)
    state = (Tone.DANGER, f"{due} outstanding") if due else (Tone.GOOD, "Nothing outstanding")
    boxes = [_box(staff, whose, each) for each in values]
    return [finding(*state), kit.grid(boxes, min(2, len(boxes)), 6)]


def _box(staff: Staff, whose: Whose, value: Value) -> ft.Control:
    due, name = value.outstanding, value.column.name
    tone = Tone.DANGER if due else Tone.GOOD
    icon = ft.Icons.CHECK_BOX_OUTLINE_BLANK if due else ft.Icons.CHECK_BOX
    # An empty box beside "Under 18" alone would say that they are not.
    said = [kit.small("Yes: check it" if due else "Yes: checked")]
    words = kit.column(
        kit.strong(name), *(said if value.column.use is Use.CHECK else ()), spacing=0
    )
    return kit.tappable(
        kit.row(kit.icon(icon, tone, 26), kit.grow(words)),
        partial(columns.set_values, staff, whose, {value.column: DONE if due else DUE}),
        name=f"{name}: {'outstanding' if due else 'done'}",
        fill=tone.soft,
        edge=tone.strong,
        padding=ft.Padding(8, 11, 4, 11),
        selected=not due,
    )


def details(staff: Staff, whose: Whose, whole: bool = False) -> Controls:
    lines = [
        kit.column(kit.small(each.column.name), kit.text(_cut(each.text, whole)), spacing=0)
        for each in columns.values(staff, whose)
        if each.column.use is Use.DETAIL and each.text
    ]
    return [kit.card(*lines, spacing=6)] if lines else []


def _cut(text: str, whole: bool) -> str:
    return text if whole or len(text) <= _SHOWN else f"{text[:_SHOWN]}…"


def edit_item(app: App, staff: Staff, whose: Whose) -> Controls:
    names = [each.name for each in columns.kept(staff) if each.use in (Use.DETAIL, Use.CHECK)]
    if not names:
        return []
    edit = partial(_EditValues, app, staff, whose)
    icon = ft.Icons.EDIT_NOTE
    return [kit.item("Edit other details", lambda: app.open(edit()), icon, ", ".join(names))]


class _EditValues(StaffScreen):
    def __init__(self, app: App, staff: Staff, whose: Whose) -> None:
        super().__init__(app, staff)
        self.whose, values = whose, columns.values(staff, whose)
        self.texts = {v: Field(v.text) for v in values if v.column.use is Use.DETAIL}
        self.checks = {v: Field(v.applies) for v in values if v.column.use is Use.CHECK}

    def title(self) -> str:
        return "Other details"

    def body(self) -> Controls:
        fields = (
            kit.field(value.column.name, text, limit=max(MAX_NOTE, len(value.text)))
            for value, text in self.texts.items()
        )
        switches = (kit.switch(value.column.name, on) for value, on in self.checks.items())
        return [*map(clear_above, fields), *switches]

    def footer(self) -> Controls:
        return [kit.primary("Save", partial(self.finish, self.save))]

    async def save(self) -> None:
        texts = {v.column: text.value for v, text in self.texts.items() if text.value != v.text}
        for value, on in self.checks.items():
            if on.value != value.applies:
                texts[value.column] = DUE if on.value else ""
        if texts:
            await columns.set_values(self.staff, self.whose, texts)
