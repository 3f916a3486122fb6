"""From the rows of a table to expected players, with every problem by row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from unicodedata import normalize

from app.paperwork.export import unguarded
from app.paperwork.legible import is_invisible
from app.paperwork.roster import statuses
from app.paperwork.roster.add_ons import Purchase, attached
from app.paperwork.roster.columns import Chosen, match_columns, named
from app.paperwork.roster.first_release import FirstRelease
from app.paperwork.roster.headings import meaning_of
from app.paperwork.roster.identity import Person
from app.paperwork.roster.model import (
    MAX_CODE,
    MAX_CODES,
    NAME_PARTS,
    Field,
    Roster,
    Row,
)
from app.paperwork.tables.cells import FORMULA_ERROR, NOTHING
from app.paperwork.tables.files import read_tables
from app.paperwork.tables.header import Header, find_headers
from app.paperwork.tables.lists import TOTALS
from app.paperwork.tables.problems import Problem, TableError
from app.paperwork.words import folded, tidy
from rules.core.fact import MAX_NAME

MAX_POINTS = 9999

# Their cells are handed over with those of the columns that are not read.
_ALSO_OTHER = (Field.TICKET_TYPE, Field.STATUS)
_NUMBER = re.compile(r"\+?\d+([.,]\d+)?(e[+-]?\d+)?", re.IGNORECASE)
_THOUSANDS_OR_DECIMALS = re.compile(r"\d+[.,]\d{3}")
_THOUSANDS_SPACE = re.compile(r"(?<=\d) (?=\d{3}\b)")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_AS_DECIMAL = re.compile(r"\A(\d+)[.,]00?\Z")  # a ticket that a program took for a number


class RosterFile:
    """A CSV, xlsx or zip file, opened once to be read in any way. It raises `TableError`."""

    def __init__(self, data: bytes) -> None:
        tables = read_tables(data)
        self._headers = find_headers(tables, _field, (Field.PLAYER, *NAME_PARTS))
        names = dict.fromkeys(table.sheet for table in tables)
        self.sheets = tuple(name for name in names if name and name in self._headers)

    def _header(self, sheet: str) -> Header:
        if not sheet:
            return next(iter(self._headers.values()))
        if (name := named(sheet, self.sheets)) is None:
            there = f"The sheets are: {', '.join(self.sheets)}." if self.sheets else "It has none."
            raise TableError(f"The file has no sheet called {sheet}. {there}")
        return self._headers[name]

    @property
    def likeliest_sheet(self) -> str:
        return next(iter(self._headers))

    def headings(self, sheet: str = "") -> tuple[str, ...]:
        return tuple(self._header(sheet).headings)

    def read(
        self, classes: Sequence[str], columns: Chosen | None = None, sheet: str = ""
    ) -> Roster:
        """`classes` are the game's. `columns` and `sheet` override what would be found by name."""
        header = self._header(sheet)
        if header.table.fault:
            raise TableError(header.table.fault)
        (top, _), *below = header.table.rows[header.place :]
        # Joined exports repeat their headings.
        records = [(number, cells) for number, cells in below if cells != header.cells]
        text, headings = cache(_text), tuple(header.headings)  # most cells repeat
        texts = [
            {name: text(cells[at]) for name, at in header.headings.items() if at < len(cells)}
            for _, cells in records
        ]

        def filled(heading: str) -> list[str]:
            return [cell for each in texts if _says_something(cell := each.get(heading, ""))]

        matched = match_columns(headings, columns or {}, filled)
        if not records:
            raise TableError("There are no players below the headings.")
        reader = _Reader(classes, headings, matched)
        for name, other in () if sheet else self._headers.items():
            if other is not header and header.fields and other.fields >= header.fields:
                message = f"The sheet {name} was not read, only {header.table.sheet}."
                reader.problems.append(Problem(top, message, serious=False))
        for (number, cells), by_heading in zip(records, texts, strict=True):
            reader.add(
                number, by_heading, overflows="".join(cells[len(header.cells) :]).strip() != ""
            )
        rows = reader.finish()
        problems = sorted(reader.problems, key=lambda problem: problem.number)
        return Roster(header.table.sheet, headings, matched, reader.other, rows, tuple(problems))


def _field(heading: str) -> Field | None:
    meaning = meaning_of(heading)
    return meaning.field if meaning else None


def _text(cell: str) -> str:
    return tidy(unguarded(cell))


class _Reader:
    def __init__(
        self,
        classes: Sequence[str],
        headings: tuple[str, ...],
        columns: dict[Field, tuple[str, ...]],
    ) -> None:
        read = {name for field in columns if field not in _ALSO_OTHER for name in columns[field]}
        self.other = tuple(heading for heading in headings if heading not in read)
        self.problems: list[Problem] = []
        self._classes = {folded(name): name for name in classes}
        self._columns = columns
        self._first_release = FirstRelease(headings)
        self._purchases: list[Purchase] = []
        self._seen: dict[tuple[str, ...], int] = {}
        self._number = 0
        self._cells: dict[str, str] = {}

    def _cell(self, field: Field) -> str:
        return self._cells.get(self._columns[field][0], "") if field in self._columns else ""

    def _said(self, field: Field) -> str:
        return cell if _says_something(cell := self._cell(field)) else ""

    def add(self, number: int, cells: dict[str, str], overflows: bool) -> None:
        self._number, self._cells = number, cells
        if overflows:
            self._report("It has more cells than there are headings, so it is left out.")
            return
        player = " ".join(filter(None, map(self._said, (Field.PLAYER, *NAME_PARTS))))
        adds_to = (
            self._said(Field.ADD_ON)
            if statuses.yes_or_no(self._cell(Field.ADD_ON)) is not False
            else ""
        )
        status, cancelled = self._status()
        fault = _fault(player) if player else "is missing"
        if folded(player or next(filter(None, cells.values()), "")) in TOTALS:
            self._report("It is a total, so it is left out.", serious=False)
        elif fault and not adds_to:
            self._report(f"The player's name {fault}, so the row is left out.", not cancelled)
        elif not self._repeats():
            reported = len(self.problems)
            row = replace(self._row("" if fault else player), status=status, cancelled=cancelled)
            if cancelled or adds_to:  # nobody needs to mend these
                del self.problems[reported:]
            order, position, kind = map(
                self._said, (Field.ORDER, Field.POSITION, Field.TICKET_TYPE)
            )
            self._purchases.append(Purchase(row, order, position, adds_to, kind[:MAX_NAME]))

    def _repeats(self) -> bool:
        first = self._seen.setdefault(tuple(self._cells.values()), self._number)
        numbered = any(map(str.isdigit, self._cell(Field.TICKET) + self._cell(Field.CODE)))
        if first != self._number and numbered:
            self._report(f"It repeats row {first}, so it is left out.", serious=False)
        return first != self._number and numbered

    def _status(self) -> tuple[str, bool]:
        """Any column can cancel. Otherwise it is the first status that is unknown, if any."""
        unknown = ""
        for heading in self._columns.get(Field.STATUS, ()):
            status = self._cells.get(heading, "")[:MAX_NAME]
            if statuses.cancels(heading) and (ticked := statuses.yes_or_no(status)) is not None:
                status = heading[:MAX_NAME] if ticked else ""
            if statuses.cancels(status):
                return status, True
            if statuses.cancels(status) is None and _says_something(status):
                unknown = unknown or status
        return unknown, False

    def _row(self, player: str) -> Row:
        text = {}
        for field in (Field.CHARACTER, Field.TICKET, Field.CLASS, Field.POINTS):
            text[field] = self._said(field)
            if fault := _fault(text[field], MAX_CODE if field is Field.TICKET else MAX_NAME):
                self._report(f"The {field} cell {fault}, so it is left empty.")
                text[field] = ""
        ticket = self._as_issued(text[Field.TICKET], "the ticket")
        codes = [*self._codes(serious=not ticket)]
        if len(ticket) > MAX_NAME:  # too long to show, but it can be scanned
            ticket, codes = "", [ticket, *codes]
        return Row(
            id="",
            player=player,
            character=text[Field.CHARACTER],
            ticket=ticket,
            character_class=self._class(text[Field.CLASS]),
            points=self._points(text[Field.POINTS]),
            codes=tuple(code for code in dict.fromkeys(codes) if code != ticket)[:MAX_CODES],
            number=self._number,
            other=tuple((name, cell) for name in self.other if (cell := self._cells.get(name))),
            former=self._first_release.read(self._cells),
        )

    def _codes(self, serious: bool) -> Iterator[str]:
        for heading in self._columns.get(Field.CODE, ()):
            code = self._cells.get(heading, "")
            if fault := _fault(code, MAX_CODE):
                self._report(f"The {heading} cell {fault}, so it is left empty.", serious)
            elif _says_something(code) and (code := self._as_issued(code, heading, serious)):
                yield code

    def _as_issued(self, text: str, what: str, serious: bool = True) -> str:
        if not _ROUNDED.fullmatch(text):
            return _AS_DECIMAL.sub(r"\1", text)
        self._report(
            f"A spreadsheet rounded {what} to {text}. Format that column as text.", serious
        )
        return ""

    def finish(self) -> tuple[Row, ...]:
        rows, problems = attached(self._purchases)
        self.problems += problems
        firsts: dict[Person, int] = {}
        for row in rows:
            if (
                not row.cancelled
                and (first := firsts.setdefault(Person.of(row), row.number)) != row.number
            ):
                message = (
                    f"{row.player} is also in row {first}. Both are kept: "
                    "a ticket or a character of their own would tell them apart."
                )
                self.problems.append(Problem(row.number, message, serious=False))
        return tuple(rows)

    def _class(self, text: str) -> str:
        name = self._classes.get(folded(text), "")
        if text and not name:
            self._report(f"“{text}” is not a class. Use {', '.join(self._classes.values())}.")
        return name

    def _points(self, text: str) -> int | None:
        digits = _THOUSANDS_SPACE.sub("", normalize("NFKC", text))
        if _THOUSANDS_OR_DECIMALS.fullmatch(digits):
            self._report(f"The points “{text}” can be read two ways. Write digits only.")
        elif _NUMBER.fullmatch(digits) and _is_points(value := float(digits.replace(",", "."))):
            return int(value)
        elif text:
            self._report(f"The points “{text}” are not a whole number from 0 to {MAX_POINTS}.")
        return None

    def _report(self, message: str, serious: bool = True) -> None:
        self.problems.append(Problem(self._number, message, serious))


def _says_something(text: str) -> bool:
    return not NOTHING.fullmatch(text)


def _is_points(value: float) -> bool:
    return value.is_integer() and value <= MAX_POINTS


def _fault(text: str, longest: int = MAX_NAME) -> str:
    if len(text) > longest:
        return f"is longer than {longest} characters"
    if is_invisible(text):
        return "holds only invisible characters"
    return f"holds the error {text}" if FORMULA_ERROR.fullmatch(text) else ""
