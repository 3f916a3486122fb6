"""Finding the row of headings."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from app.paperwork.tables.files import Table
from app.paperwork.tables.problems import TableError
from app.paperwork.words import tidy

SEARCHED_ROWS = 30
LONGEST_HEADING = 200

FieldOf = Callable[[str], str | None]  # what a heading means, if it is known


@dataclass(frozen=True)
class Header:
    table: Table
    place: int  # in the table's rows
    field_of: FieldOf

    @property
    def cells(self) -> list[str]:
        return self.table.rows[self.place][1]

    @property
    def width(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)

    @cached_property
    def fields(self) -> set[str]:
        """The known headings. One that recurs in its column, as a ticket type may, is a value."""
        others = [row for _, row in self.table.rows[:SEARCHED_ROWS] if row != self.cells]
        return {
            field
            for column, cell in enumerate(self.cells)
            if cell
            and (field := self.field_of(cell))
            and not any(row[column : column + 1] == [cell] for row in others)
        }

    @cached_property
    def headings(self) -> dict[str, int]:
        """Columns by a name of their own, also where a heading is missing or repeated."""
        used = {c for _, row in self.table.rows[self.place :] for c, cell in enumerate(row) if cell}
        seen: Counter[str] = Counter()
        headings = {}
        for column, cell in enumerate(self.cells):
            if column in used:
                name = tidy(cell)[:LONGEST_HEADING] or f"Column {column + 1}"
                seen[name] += 1
                headings[name if seen[name] == 1 else f"{name} ({seen[name]})"] = column
        return headings


def find_headers(
    tables: Sequence[Table], field_of: FieldOf, names: Collection[str]
) -> dict[str, Header]:
    """By sheet, the likeliest row of headings. The likeliest sheet that has `names` comes first."""
    found = (_header(table, field_of) for table in tables if table.rows)
    by_sheet: dict[str, Header] = {}
    for header in sorted(found, key=_likelihood, reverse=True):
        by_sheet.setdefault(header.table.sheet, header)
    if not by_sheet:
        raise TableError(next((t.fault for t in tables if t.fault), "The file is empty."))
    return dict(sorted(by_sheet.items(), key=lambda pair: pair[1].fields.isdisjoint(names)))


def _header(table: Table, field_of: FieldOf) -> Header:
    top = [Header(table, place, field_of) for place in range(min(len(table.rows), SEARCHED_ROWS))]
    best = max(top, key=_likelihood)
    if best.fields:
        return best
    return next(header for header in top if 2 * header.width > best.width)  # below any title


def _likelihood(header: Header) -> tuple[int, int, bool]:
    # The last part keeps `Lee, Sam` in one piece, in a file with no other column.
    fits = all(len(row) <= len(header.cells) for _, row in header.table.rows[:SEARCHED_ROWS])
    return len(header.fields), header.width, fits
