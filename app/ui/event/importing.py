"""The preview of a roster file: what it would change, its questions, problems and columns."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.paperwork.roster import Changes, Roster, RosterFile, Row
from app.paperwork.roster import Field as Column
from app.paperwork.tables.problems import TableError
from app.services.errors import Refusal
from app.services.event import importing
from app.services.event.column_import import KeptColumns
from app.services.event.staff import Staff
from app.ui import kit
from app.ui.app import App
from app.ui.event.column_choices import other_columns_item
from app.ui.event.import_questions import Missing, row_words, some_names, standing, status_question
from app.ui.event.spreadsheets import PROBLEMS_AT_FIRST, pick_table, problem_list, sheet_choice
from app.ui.event.staff_screen import StaffScreen
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.shared.panels import Menu, Option
from app.ui.shared.people_list import PeopleList
from app.ui.shared.words import counted
from app.ui.theme import Tone

_SAMPLE = 3
_ASKED_AT_ONCE = 5  # statuses: a column that holds something else has one for each row
_NAMES = (Column.PLAYER, Column.FIRST_NAME, Column.LAST_NAME)
_USUAL = (Column.CHARACTER, Column.TICKET, Column.CODE, Column.CLASS, Column.POINTS, Column.STATUS)
_LABELS = {Column.CODE: "Other codes", Column.ADD_ON: "Add-on to"}


def pick_roster(screen: StaffScreen) -> None:
    app, staff = screen.app, screen.staff
    if app.pretend:
        raise Refusal("The sample has no PIN to protect a roster. Import yours at a real event.")
    pick_table(screen, lambda picked: RosterPreview(app, staff, picked.name, picked.content))


def _label(column: Column) -> str:
    return _LABELS.get(column, column.value.replace("-", " ").capitalize())


class RosterPreview(StaffScreen):
    def __init__(self, app: App, staff: Staff, name: str, content: bytes) -> None:
        super().__init__(app, staff)
        self.name, self.sheet = name, ""
        self.columns: dict[Column, str | None] = {}
        self.statuses = importing.earlier_answers(staff.records)
        self.missing = Missing(app, staff)
        self.limit, self.all_columns = Field(PROBLEMS_AT_FIRST), Field(False)
        self.file: RosterFile | None = None
        self.roster: Roster | None = None
        self.kept_columns: KeptColumns | None = None
        self.headings: tuple[str, ...] = ()
        self.changes, self.fault = Changes({}), ""
        try:
            self.file = RosterFile(content)
        except TableError as error:
            self.fault = str(error)
        self._read()

    def _read(self) -> None:
        if self.file:
            try:
                classes = self.staff.event.plan.rules.classes
                self.roster = self.file.read(classes, self.columns, self.sheet)
                self.headings = self.roster.headings
            except TableError as error:
                self.roster, self.headings, self.fault = None, error.headings, str(error)
        if self.roster:
            self.kept_columns = KeptColumns(self.staff, self.roster, self.kept_columns)
        self._compare()

    def _compare(self) -> None:
        self.changes = Changes({})
        if self.roster:
            self.changes = importing.preview(self.staff, self.roster, self.name, self.statuses)
        self.unknown = self.roster.unknown_statuses if self.roster else {}
        self.absent = importing.absent(self.changes)
        self._compare_columns()

    def _compare_columns(self) -> None:
        kept = self.kept_columns if self.roster else None
        self.refilled = sum(1 for _ in kept.news(self.changes.rows)) if kept else 0
        self.columns_differ = bool(kept and (self.refilled or kept.declarations()))

    @property
    def _unanswered(self) -> int:
        statuses = sum(status not in self.statuses for status in self.unknown)
        return statuses + sum(map(self.missing.is_open, self.absent))

    @property
    def _gone(self) -> list[Row]:
        return [row for group in self.absent for row in self.missing.gone(group)]

    def title(self) -> str:
        return "Import the roster"

    def subtitle(self) -> str:
        return self.name

    def body(self) -> Controls:
        if self.roster is None or self.kept_columns is None:
            return [kit.banner(self.fault, tone=Tone.DANGER), *self._sheet()]
        return [
            self._summary(),
            *self._sheet(),
            *self._questions(),
            *other_columns_item(self, self.kept_columns, self._compare_columns),
            *self._groups(),
            *problem_list(self.roster.problems, self.limit),
        ]

    def _summary(self) -> ft.Control:
        changes = self.changes
        coming = [row for row in changes.rows if not row.cancelled]
        counts = {
            "new": len(changes.new),
            "changed": len(changes.changed),
            "cancelled": len(changes.cancelled),
            "missing": sum(len(group.rows) for group in self.absent if not group.unrelated),
            "listed twice": len(changes.doubles),
            "already here": len(changes.same),
            "with other columns to save": 0 if changes.new or changes.changed else self.refilled,
            "erased, and left out": changes.erased,
        }
        summary = " · ".join(f"{count:,} {words}" for words, count in counts.items() if count)
        sample = [_joined(row.player, row_words(self.staff, row)) for row in coming[:_SAMPLE]]
        heading = kit.heading(counted(len(coming), "player"))
        return kit.card(heading, kit.strong(summary), *map(kit.small, sample), spacing=2)

    def _sheet(self) -> Controls:
        if self.file is None:
            return []
        shown = self.sheet or self.file.likeliest_sheet
        return sheet_choice(self.app, self.file.sheets, shown, self.use_sheet)

    def _questions(self) -> Controls:
        unanswered = [status for status in self.unknown if status not in self.statuses]
        later = set(unanswered[_ASKED_AT_ONCE:])
        cards = [
            status_question(status, rows, self.statuses.get(status), partial(self.answer, status))
            for status, rows in self.unknown.items()
            if status not in later
        ]
        if later:
            advice = "If that column holds no statuses, leave it out under Columns."
            cards.append(kit.small(f"Then {len(later):,} more. {advice}"))
        return [*cards, *map(self.missing.question, self.absent)]

    def _groups(self) -> Controls:
        changes, staff = self.changes, self.staff
        doubles = [changes.before[id] for id in changes.doubles]
        groups: list[tuple[str, ft.IconData, list[Row], Callable[[Row], str]]] = [
            ("New", ft.Icons.PERSON_ADD, changes.new, partial(row_words, staff)),
            (
                "Changed",
                ft.Icons.EDIT,
                changes.changed,
                lambda r: _difference(changes.before[r.id], r),
            ),
            (
                "Cancelled",
                ft.Icons.BLOCK,
                changes.cancelled,
                lambda r: _joined(r.status, r.ticket, standing(staff, r)),
            ),
            ("Listed twice, to be merged", ft.Icons.MERGE, doubles, partial(row_words, staff)),
        ]
        items = [
            kit.item(
                title,
                partial(self.app.open, _Rows(self, title, rows, words)),
                icon,
                some_names(rows),
            )
            for title, icon, rows, words in groups
            if rows
        ]
        return [kit.column(*items, spacing=6)] if items else []

    def side(self) -> Controls:
        if not self.headings:
            return []
        read: dict[Column, tuple[str, ...]]
        if self.roster is None:  # until the players are found, no other column has been looked for
            read = {column: (name,) for column, name in self.columns.items() if name}
            usual: tuple[Column, ...] = _NAMES
        else:
            read = self.roster.columns
            usual = (*_NAMES, *_USUAL)
        everything = self.all_columns.value
        columns = [c for c in Column if everything or c in (*usual, *read, *self.columns)]
        items = [
            kit.item(_label(c), partial(self.choose, c), None, ", ".join(read.get(c, ["Not read"])))
            for c in columns
        ]
        controls = [kit.section("Columns: tap one to change it"), kit.grid(items, 2, 6)]
        if self.roster and len(columns) < len(Column):
            controls.append(kit.link("More kinds of column", self.all_columns.to(True)))
        return controls

    def footer(self) -> Controls:
        if unanswered := self._unanswered:
            wait = [kit.small(f"Answer {counted(unanswered, 'question')} first.", centred=True)]
        else:
            wait = []
        news = self.changes.to_keep(self._gone) or self.changes.doubles or self.columns_differ
        ready = news and not unanswered
        go = kit.primary("Import", self.save if ready else None)
        return [*wait, kit.evenly(kit.button("Cancel", self.close), go)]

    def use_sheet(self, name: str) -> None:
        self.sheet, self.columns = name, {}
        self._read()

    def answer(self, status: str, cancels: bool | None) -> None:
        self.statuses[status] = bool(cancels)
        self._compare()

    def choose(self, column: Column) -> None:
        options = [Option(heading, partial(self.map, column, heading)) for heading in self.headings]
        options.append(Option("Leave it out", partial(self.map, column, None), ft.Icons.BLOCK))
        title = "Another code" if column is Column.CODE else _label(column)
        self.app.open(Menu(self.app, f"{title} is in the column", options))

    def map(self, column: Column, heading: str | None) -> None:
        others = {c: h for c, h in self.columns.items() if h is None or h != heading}
        self.columns = others | {column: heading}
        self._read()

    async def save(self) -> None:
        changes, gone = self.changes, self._gone
        await importing.apply(self.staff, changes, gone, self.kept_columns)
        self.close()
        imported = counted(len(changes.new) + len(changes.changed), "player")
        if self.columns_differ and not (changes.new or changes.changed):
            imported = "the other columns"
        cancelled = len(changes.cancelled) + len(gone)
        self.app.say(
            f"Imported {imported}" + (f", and {cancelled:,} cancelled." if cancelled else ".")
        )


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _difference(before: Row, after: Row) -> str:
    pairs = {
        "Name": (before.player, after.player),
        "Character": (before.character, after.character),
        "Ticket": (before.ticket, after.ticket),
        "Class": (before.character_class, after.character_class),
        "Points": (before.points, after.points),
    }
    changed = [
        f"{what} {_or_none(new)}, was {_or_none(old)}"
        for what, (old, new) in pairs.items()
        if old != new
    ]
    again = "Coming again" if before.cancelled and not after.cancelled else ""
    return _joined(again, *changed, "New ticket codes" if before.codes != after.codes else "")


def _or_none(value: str | int | None) -> str:
    return "none" if value in ("", None) else str(value)


class _Rows(StaffScreen):
    def __init__(
        self, below: StaffScreen, title: str, rows: list[Row], words: Callable[[Row], str]
    ) -> None:
        super().__init__(below.app, below.staff)
        self._title, self.rows, self.words, self.list = title, rows, words, PeopleList()

    def title(self) -> str:
        return f"{self._title}: {len(self.rows):,}"

    def body(self) -> Controls:
        return self.list.draw(self.rows, lambda row: row.player, self._line)

    def _line(self, row: Row) -> ft.Control:
        details = map(kit.small, filter(None, [self.words(row)]))
        return kit.card(kit.strong(row.player), *details, spacing=0)

    def footer(self) -> Controls:
        return [kit.primary("Done", self.close)]
