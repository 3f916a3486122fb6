"""What an import cannot decide by itself: unknown statuses, and people whom the file lacks."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.paperwork.roster import Row
from app.services.event import importing
from app.services.event.importing import Absent
from app.services.event.staff import Staff
from app.services.event.staff_records import Presence
from app.ui import kit
from app.ui.app import App
from app.ui.event.staff_screen import StaffScreen
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.shared.people_list import PeopleList
from app.ui.theme import Tone

_NAMED = 3

Answer = Callable[[bool | None], object]


def row_words(staff: Staff, row: Row) -> str:
    """All but the player's name."""
    unit = staff.event.plan.rules.points.unit
    points = "" if row.points is None else f"{row.points} {unit}"
    return " · ".join(filter(None, (row.character, row.ticket, row.character_class, points)))


def standing(staff: Staff, row: Row) -> str:
    """Of someone who has checked in, which no import takes back."""
    person = importing.person_for(staff, row)
    here = person and person.presence in (Presence.IN, Presence.OUT)
    return f"{person.presence.value}, and stays so" if person and here else ""


def some_names(rows: list[Row]) -> str:
    more = f" and {len(rows) - _NAMED:,} more" if len(rows) > _NAMED else ""
    return ", ".join(row.player for row in rows[:_NAMED]) + more


def status_question(
    status: str, rows: list[Row], cancels: bool | None, answer: Answer
) -> ft.Control:
    options = {False: "Coming", True: "Not coming"}
    return kit.card(
        kit.strong(f"Is “{status}” coming?"),
        kit.small(some_names(rows)),
        kit.choice("", options, Field(cancels, answer), 2, whose=status),
        tone=Tone.GOLD if cancels is None else Tone.PLAIN,
        spacing=6,
    )


class Missing:
    """The answers so far: by a row's id, whether they are no longer coming."""

    def __init__(self, app: App, staff: Staff) -> None:
        self._app, self._staff = app, staff
        self._answers: dict[str, bool] = {}

    def is_gone(self, group: Absent, row: Row) -> bool | None:
        return self._answers.get(row.id, False if group.unrelated else None)

    def is_open(self, group: Absent) -> bool:
        return any(self.is_gone(group, row) is None for row in group.rows)

    def gone(self, group: Absent) -> list[Row]:
        return [row for row in group.rows if self.is_gone(group, row)]

    def answer(self, rows: list[Row], gone: bool | None) -> None:
        self._answers |= {row.id: bool(gone) for row in rows}

    def question(self, group: Absent) -> ft.Control:
        source, count = group.source or "an earlier import", len(group.rows)
        if group.unrelated:
            title = f"Nobody from {source} is in this file"
            why = "This may be another shop's file."
        else:
            title = f"{count:,} missing: still coming?"
            why = f"This file has the other {group.of - count:,} from {source}."
        said = {self.is_gone(group, row) for row in group.rows}
        chosen = Field(said.pop() if len(said) == 1 else None, partial(self.answer, group.rows))
        lines = [
            kit.strong(title),
            kit.small(f"{some_names(group.rows)}. {why}"),
            kit.choice("", {False: "Still coming", True: "Cancelled"}, chosen, 2, whose=source),
        ]
        if count > 1:
            gone = len(self.gone(group))
            label = f"{gone:,} of {count:,} cancelled" if 0 < gone < count else "Choose one by one"
            choose = partial(self._app.open, _OneByOne(self._app, self._staff, self, group))
            lines.append(kit.link(label, choose, name=f"{label} ({source})"))
        return kit.card(*lines, tone=Tone.GOLD if self.is_open(group) else Tone.PLAIN, spacing=6)


class _OneByOne(StaffScreen):
    def __init__(self, app: App, staff: Staff, missing: Missing, group: Absent) -> None:
        super().__init__(app, staff)
        self.missing, self.group, self.list = missing, group, PeopleList()

    def title(self) -> str:
        return "Tick who has cancelled"

    def body(self) -> Controls:
        return self.list.draw(self.group.rows, lambda row: row.player, self._switch)

    def _switch(self, row: Row) -> ft.Control:
        gone = Field(
            bool(self.missing.is_gone(self.group, row)), partial(self.missing.answer, [row])
        )
        hint = " · ".join(filter(None, (row_words(self.staff, row), standing(self.staff, row))))
        return kit.switch(row.player, gone, hint=hint)

    def footer(self) -> Controls:
        return [kit.primary("Done", self.done)]

    def done(self) -> None:
        rows = self.group.rows
        self.missing.answer([r for r in rows if not self.missing.is_gone(self.group, r)], False)
        self.close()
