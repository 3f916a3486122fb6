"""A spreadsheet that lists things by name, with its columns found by their headings."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from app.paperwork.export import unguarded
from app.paperwork.tables.cells import Cells
from app.paperwork.tables.files import read_tables
from app.paperwork.tables.header import LONGEST_HEADING, Header, find_headers
from app.paperwork.tables.problems import Problem, TableError
from app.paperwork.words import folded, tidy

Columns = Mapping[str, Sequence[str]]  # each with its other headings, the surest first
TOTALS = {"total", "totals", "subtotal", "grandtotal", "sum"}
TOTALS |= {"summe", "gesamt", "gesamtsumme", "totaux", "totale", "totales", "totaal"}
_HINT = re.compile(r"[(\[,:?\n]| / ")


@dataclass(frozen=True)
class Listing:
    unread: tuple[str, ...]  # the headings that mean nothing here
    rows: tuple[Cells, ...]
    problems: tuple[Problem, ...]


def _is_total(cells: Sequence[str]) -> bool:
    """Only figures follow its word. A row with a kind beside "Total" is a thing of that name."""
    word, *rest = [cell for cell in cells if cell.strip()] or [""]
    return folded(word) in TOTALS and all(any(map(str.isdigit, cell)) for cell in rest)


class ListFile:
    """Opened once, to read any of its sheets. It raises `TableError`.

    The first of `columns` holds the names. A heading may end in a hint, as in "Damage (base)",
    but not that of a `public` column: "Text (secret)" must not be taken for "Text".
    """

    def __init__(self, data: bytes, columns: Columns, public: Collection[str] = ()) -> None:
        self._names, self._public = next(iter(columns)), public
        listed = [(c, c) for c in columns] + [(h, c) for c in columns for h in columns[c]]
        self._known: dict[str, tuple[int, str]] = {}
        for rank, (heading, column) in enumerate(listed):
            self._known.setdefault(folded(heading), (rank, column))
        tables, column_of = read_tables(data), cache(self._column)
        self._headers = find_headers(tables, column_of, [self._names])
        self.sheets = tuple(dict.fromkeys(t.sheet for t in tables if t.sheet in self._headers))
        self.likeliest_sheet = next(iter(self._headers))

    def _meaning(self, heading: str) -> tuple[int, str] | None:
        heading = heading[:LONGEST_HEADING]
        if whole := self._known.get(folded(heading)):
            return whole
        lead = self._known.get(folded(_HINT.split(heading)[0]))
        return (len(self._known), lead[1]) if lead and lead[1] not in self._public else None

    def _column(self, heading: str) -> str | None:
        meaning = self._meaning(heading)
        return meaning[1] if meaning else None

    def read(self, sheet: str) -> Listing:
        header = self._headers[sheet]
        if header.table.fault:
            raise TableError(header.table.fault)
        places = self._places(header)
        rows, problems = [], []
        for number, cells in header.table.rows[header.place + 1 :]:
            texts = {c: unguarded(cells[at]) if at < len(cells) else "" for c, at in places.items()}
            if "".join(cells[len(header.cells) :]).strip():
                why = "It has more cells than there are headings, so it is left out."
                problems.append(Problem(number, why))
            elif _is_total(cells):
                problems.append(Problem(number, "It is a total, so it is left out.", serious=False))
            elif cells != header.cells:  # joined lists repeat their headings
                rows.append(Cells(number, texts))
        if not (rows or problems):
            raise TableError("There is nothing below the headings.")
        unread = tuple(name for name, at in header.headings.items() if at not in places.values())
        return Listing(unread, tuple(rows), tuple(problems))

    def _places(self, header: Header) -> dict[str, int]:
        """Of two headings that mean the same, the surer is read."""
        meanings = ((self._meaning(cell), at) for at, cell in enumerate(header.cells))
        places: dict[str, int] = {}
        for (_, column), at in sorted((meaning, at) for meaning, at in meanings if meaning):
            places.setdefault(column, at)
        if self._names not in places:
            found = ", ".join(tidy(cell)[:30] for cell in header.cells[:8] if cell.strip())
            raise TableError(
                f"No column is headed {self._names}. The headings seem to be: {found}. "
                f"Write {self._names} above the names."
            )
        return places
