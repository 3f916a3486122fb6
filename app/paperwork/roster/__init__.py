"""The expected players, read from CSV or xlsx as ticket shops and spreadsheets write them."""

from app.paperwork.roster.changes import Changes, compare
from app.paperwork.roster.model import NAME_PARTS, Field, Problem, Roster, RosterError, Row
from app.paperwork.roster.reader import RosterFile
from app.paperwork.roster.tables import MAX_FILE

__all__ = [
    "MAX_FILE",
    "NAME_PARTS",
    "Changes",
    "Field",
    "Problem",
    "Roster",
    "RosterError",
    "RosterFile",
    "Row",
    "compare",
]
