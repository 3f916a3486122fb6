"""Finding the row of headings, and what each column means."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from app.paperwork.roster.model import Field, RosterError
from app.paperwork.roster.tables import Table
from app.paperwork.words import folded, tidy
from rules.core.fact import MAX_NAME

_LONGEST_HEADING = 200
SEARCHED_ROWS = 30

# The surest first. A ticket shop's buyer is often not the player, and one order has many tickets.
_NAMES = {
    Field.PLAYER: """player, player name, real name, attendee name, attendee, participant name,
        participant, ticket holder, guest name, full name, players, your name, name, names""",
    Field.FIRST_NAME: """player first name, attendee first name, attendee name given name,
        guest first name, first name, given name, forename, first""",
    Field.LAST_NAME: """player last name, attendee last name, attendee surname,
        attendee name family name, guest last name, last name, family name, surname, last""",
    Field.CHARACTER: "character, character name, character's name, char name, pc name, pc",
    Field.TICKET: """ticket number, ticket no, ticket id, ticket code, ticket reference, ticket,
        barcode, attendee number, attendee no, booking reference, reference, order code,
        order number, order no, order id, order""",
    Field.CLASS: "class, character class",
    Field.POINTS: "points, character points, starting points, cp, pts, xp",
    Field.STATUS: "attendee status, ticket status, order status, status",
}
_KNOWN = {field: [*map(folded, names.split(","))] for field, names in _NAMES.items()}
_FIELD_OF = {name: field for field, names in _KNOWN.items() for name in names}
_NAME_PARTS = (Field.FIRST_NAME, Field.LAST_NAME)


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

    @property
    def fields(self) -> set[Field]:
        """The known headings. One that recurs in its column, as a ticket type may, is a value."""
        others = [row for _, row in self.table.rows[:SEARCHED_ROWS] if row != self.cells]
        return {
            field
            for column, cell in enumerate(self.cells)
            if (field := _FIELD_OF.get(_key(cell)))
            and not any(row[column : column + 1] == [cell] for row in others)
        }

    @property
    def headings(self) -> dict[str, int]:
        """Columns by a name of their own, also where a heading is missing or repeated."""
        used = {c for _, row in self.table.rows[self.place :] for c, cell in enumerate(row) if cell}
        seen: Counter[str] = Counter()
        headings = {}
        for column, cell in enumerate(self.cells):
            if column in used:
                name = tidy(cell)[:_LONGEST_HEADING] or f"Column {column + 1}"
                seen[name] += 1
                headings[name if seen[name] == 1 else f"{name} ({seen[name]})"] = column
        return headings


def find_headers(tables: Sequence[Table]) -> list[Header]:
    """Each table's likeliest row of headings, the likeliest first."""
    return sorted((_header(table) for table in tables if table.rows), key=_likelihood, reverse=True)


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


def match_columns(
    headings: tuple[str, ...], chosen: Mapping[Field, str | None]
) -> dict[Field, str]:
    """A heading for each field: the chosen one, or else the surest by name."""
    columns = {field: _chosen(name, headings) for field, name in chosen.items() if name is not None}
    free = {_key(name): name for name in reversed(headings) if name not in columns.values()}
    for field, names in _KNOWN.items():
        found = [free[name] for name in names if name in free]
        if found and field not in chosen:
            columns[field] = found[0]

    parts = [part for part in _NAME_PARTS if part in columns]
    if Field.PLAYER in columns and parts:
        _settle_names(columns, chosen)
    elif Field.PLAYER not in columns and not parts:
        raise RosterError(
            f"No column names the players. The headings are: {', '.join(headings)}. "
            "Head one of them Player, or choose which it is.",
            headings,
        )
    return {field: columns[field] for field in Field if field in columns}


def _settle_names(columns: dict[Field, str], chosen: Mapping[Field, str | None]) -> None:
    """Keep either the whole name or its parts, where a file seems to have both."""
    vague = _key(columns[Field.PLAYER]) == "name"
    if Field.PLAYER in chosen or not (vague or any(map(chosen.get, _NAME_PARTS))):
        for part in _NAME_PARTS:
            columns.pop(part, None)
        return
    name = columns.pop(Field.PLAYER)
    for part in _NAME_PARTS:  # beside a Surname, Name is the first name, and the other way round
        if vague and part not in chosen:
            columns.setdefault(part, name)


def _chosen(name: str, headings: tuple[str, ...]) -> str:
    for heading in (name, *(heading for heading in headings if folded(heading) == folded(name))):
        if heading in headings:
            return heading
    raise RosterError(
        f"No column is headed {name}. The headings are: {', '.join(headings)}.", headings
    )


@lru_cache(1024)
def _key(heading: str) -> str:
    """Without a form's hint such as `(optional)`."""
    return folded(heading[:MAX_NAME].partition("(")[0].replace("#", "number"))
