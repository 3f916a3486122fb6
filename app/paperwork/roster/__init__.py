"""The expected players, read from CSV or xlsx as ticket shops and spreadsheets write them."""

from app.paperwork.roster.changes import Changes, compare
from app.paperwork.roster.model import NAME_PARTS, Field, Roster, Row
from app.paperwork.roster.reader import RosterFile

__all__ = [
    "NAME_PARTS",
    "Changes",
    "Field",
    "Roster",
    "RosterFile",
    "Row",
    "compare",
]
