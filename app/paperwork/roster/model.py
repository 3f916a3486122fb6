"""What reading a roster gives."""

from dataclasses import dataclass, field
from enum import StrEnum

from app.paperwork.tables.problems import Problem

MAX_CODE = 200  # characters
MAX_CODES = 16  # of one person


class Field(StrEnum):
    """What a column can mean."""

    PLAYER = "player"
    FIRST_NAME = "first-name"
    MIDDLE_NAME = "middle-name"
    LAST_NAME = "last-name"
    CHARACTER = "character"
    TICKET = "ticket"
    ORDER = "order"
    CODE = "code"
    TICKET_TYPE = "ticket-type"
    ADD_ON = "add-on"
    POSITION = "position"
    CLASS = "class"
    POINTS = "points"
    STATUS = "status"


NAME_PARTS = (Field.FIRST_NAME, Field.MIDDLE_NAME, Field.LAST_NAME)


@dataclass(frozen=True)
class Row:
    """One person on a roster. What the file does not say is empty, or None for points.

    Two rows are equal if they say the same of the person, wherever they were read.
    """

    id: str  # empty until the row has been compared with those already known
    player: str
    character: str = ""
    ticket: str = ""  # the one number that is shown
    character_class: str = ""
    points: int | None = None
    codes: tuple[str, ...] = ()  # whatever else finds their ticket
    cancelled: bool = False
    status: str = field(default="", compare=False)  # unless it plainly says that they are coming
    source: str = field(default="", compare=False)  # the file's name. The first release kept none
    number: int = field(default=0, compare=False)  # of the row, as a spreadsheet shows it
    other: tuple[tuple[str, str], ...] = field(default=(), compare=False)  # (heading, cell)
    add_ons: "tuple[Row, ...]" = field(default=(), compare=False)
    former: "Row | None" = field(default=None, compare=False)  # as the first release read it


@dataclass(frozen=True)
class Roster:
    sheet: str  # the one that was read, of a workbook or a zip
    headings: tuple[str, ...]  # every column's, each different: the choices for remapping
    columns: dict[Field, tuple[str, ...]]  # the headings that each field was read from
    other: tuple[str, ...]  # the headings of the cells that rows have under `other`
    rows: tuple[Row, ...]  # cancelled ones too
    problems: tuple[Problem, ...]

    @property
    def unknown_statuses(self) -> dict[str, list[Row]]:
        """Those that the organiser must be asked about, each with its rows."""
        unknown: dict[str, list[Row]] = {}
        for row in self.rows:
            if row.status and not row.cancelled:
                unknown.setdefault(row.status, []).append(row)
        return unknown
