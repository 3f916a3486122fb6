"""From the rows of a table to expected players, with every problem by row."""

import re
from collections.abc import Iterable, Mapping, Sequence
from unicodedata import normalize

from app.paperwork.export import unguarded
from app.paperwork.legible import is_invisible
from app.paperwork.roster.header import find_headers, match_columns
from app.paperwork.roster.identity import Person, identified
from app.paperwork.roster.model import Field, Problem, Roster, RosterError, Row
from app.paperwork.roster.tables import read_tables
from app.paperwork.words import folded, tidy
from rules.core.fact import MAX_NAME

MAX_POINTS = 9999

_NOT_COMING = {"cancelled", "canceled", "refunded", "void", "voided", "expired", "notattending"}
_TOTALS = {"total", "totals", "subtotal", "grandtotal", "sum"}
_NOTHING = re.compile(r"[-–—.`_*]*|n/a", re.IGNORECASE)
_NUMBER = re.compile(r"\+?\d+([.,]\d+)?(e[+-]?\d+)?", re.IGNORECASE)
_THOUSANDS_OR_DECIMALS = re.compile(r"\d+[.,]\d{3}")
_THOUSANDS_SPACE = re.compile(r"(?<=\d) (?=\d{3}\b)")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_FORMULA_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!)")


def read_roster(
    data: bytes,
    classes: Sequence[str],
    columns: Mapping[Field, str | None] | None = None,
    known: Iterable[Row] = (),
) -> Roster:
    """Read a CSV or xlsx file, or raise `RosterError`.

    `classes` are the game's. `columns` overrides the matching by name with a heading for a field,
    or None to leave the field out. `known` are the rows of earlier imports: a row for the same
    person gets the same id, even if its ticket, character or spelling has changed.
    """
    tables = read_tables(data)
    headers = find_headers(tables)
    if not headers:
        raise RosterError(next((t.fault for t in tables if t.fault), "The file is empty."))
    header = headers[0]
    if header.table.fault:
        raise RosterError(header.table.fault)
    places = header.headings
    matched = match_columns(tuple(places), columns or {})
    (header_number, _), *records = header.table.rows[header.place :]
    if not records:
        raise RosterError("There are no players below the headings.")

    reader = _Reader(classes, {field: places[name] for field, name in matched.items()})
    for other in headers[1:]:
        if other.table.sheet and header.fields and other.fields >= header.fields:
            message = f"The sheet {other.table.sheet} was not read, only {header.table.sheet}."
            reader.problems.append(Problem(header_number, message, serious=False))
    for number, cells in records:
        if cells != header.cells:  # joined exports repeat their headings
            reader.add(number, cells, len(header.cells))
    rows = identified(reader.rows, known)
    return Roster(tuple(places), matched, tuple(rows), tuple(reader.problems))


class _Reader:
    def __init__(self, classes: Sequence[str], columns: dict[Field, int]) -> None:
        self.rows: list[Row] = []
        self.problems: list[Problem] = []
        self._classes = {folded(name): name for name in classes}
        self._columns = columns
        self._number = 0
        self._first: dict[Person, tuple[int, list[str]]] = {}

    def add(self, number: int, cells: list[str], width: int) -> None:
        self._number = number
        if "".join(cells[width:]).strip():
            self._report("It has more cells than there are headings, so it is left out.")
            return
        values = dict.fromkeys(Field, "") | {
            field: tidy(unguarded(cells[column]))
            for field, column in self._columns.items()
            if column < len(cells)
        }
        names = (values[field] for field in (Field.PLAYER, Field.FIRST_NAME, Field.LAST_NAME))
        player = " ".join(filter(None, names))
        if folded(player or next(filter(None, cells))) in _TOTALS:
            self._report("It is a total, so it is left out.", serious=False)
        elif folded(values[Field.STATUS]) in _NOT_COMING:
            self._report(f"Its status is {values[Field.STATUS]}, so it is left out.", serious=False)
        elif fault := _fault(player) if _says_something(player) else "is missing":
            self._report(f"The player's name {fault}, so the row is left out.")
        else:
            self._keep(self._row(player, values), cells)

    def _row(self, player: str, values: dict[Field, str]) -> Row:
        text = {}
        for field in (Field.CHARACTER, Field.TICKET, Field.CLASS, Field.POINTS):
            if fault := _fault(values[field]):
                self._report(f"The {field} cell {fault}, so it is left empty.")
            text[field] = values[field] if not fault and _says_something(values[field]) else ""
        return Row(
            id="",
            player=player,
            character=text[Field.CHARACTER],
            ticket=self._ticket(text[Field.TICKET]),
            character_class=self._class(text[Field.CLASS]),
            points=self._points(text[Field.POINTS]),
            number=self._number,
        )

    def _keep(self, row: Row, cells: list[str]) -> None:
        first, first_cells = self._first.setdefault(Person.of(row), (row.number, cells))
        if first != row.number:
            if cells == first_cells and any(map(str.isdigit, row.ticket)):
                self._report(f"It repeats row {first}, so it is left out.", serious=False)
                return
            self._report(
                f"{row.player} is also in row {first}. Both are kept: "
                "a ticket or a character of their own would tell them apart.",
                serious=False,
            )
        self.rows.append(row)

    def _ticket(self, text: str) -> str:
        if not _ROUNDED.fullmatch(text):
            return text
        self._report(f"A spreadsheet rounded the ticket to {text}. Format that column as text.")
        return ""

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
    return not _NOTHING.fullmatch(text)


def _is_points(value: float) -> bool:
    return value.is_integer() and value <= MAX_POINTS


def _fault(text: str) -> str:
    if len(text) > MAX_NAME:
        return f"is longer than {MAX_NAME} characters"
    if is_invisible(text):
        return "holds only invisible characters"
    return f"holds the error {text}" if _FORMULA_ERROR.fullmatch(text) else ""
