"""Finding the row of headings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from app.paperwork.roster.headings import LONGEST_HEADING, meaning_of
from app.paperwork.roster.model import NAME_PARTS, Field
from app.paperwork.roster.tables import Table
from app.paperwork.words import tidy

SEARCHED_ROWS = 30


@dataclass(frozen=True)
class Header:
    table: Table
    place: int  # in the table's rows

    @property
    def cells(self) -> list[str]:
        return self.table.rows[self.place][1]

    @property
    def width(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)

    @cached_property
    def fields(self) -> set[Field]:
        """The known headings. One that recurs in its column, as a ticket type may, is a value."""
        others = [row for _, row in self.table.rows[:SEARCHED_ROWS] if row != self.cells]
        return {
            meaning.field
            for column, cell in enumerate(self.cells)
            if cell
            and (meaning := meaning_of(cell))
            and not any(row[column : column + 1] == [cell] for row in others)
        }

    @property
    def names_players(self) -> bool:
        return not self.fields.isdisjoint((Field.PLAYER, *NAME_PARTS))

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


def find_headers(tables: Sequence[Table]) -> dict[str, Header]:
    """By sheet, the likeliest row of headings. The likeliest sheet comes first."""
    found = (_header(table) for table in tables if table.rows)
    by_sheet: dict[str, Header] = {}
    for header in sorted(found, key=_likelihood, reverse=True):
        by_sheet.setdefault(header.table.sheet, header)
    return dict(sorted(by_sheet.items(), key=lambda pair: not pair[1].names_players))


def _header(table: Table) -> Header:
    top = [Header(table, place) for place in range(min(len(table.rows), SEARCHED_ROWS))]
    best = max(top, key=_likelihood)
    if best.fields:
        return best
    return next(header for header in top if 2 * header.width > best.width)  # below any title


def _likelihood(header: Header) -> tuple[int, int, bool]:
    # The last part keeps `Lee, Sam` in one piece, in a file with no other column.
    fits = all(len(row) <= len(header.cells) for _, row in header.table.rows[:SEARCHED_ROWS])
    return len(header.fields), header.width, fits
