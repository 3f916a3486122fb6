"""One row of a list, whose cells are read as text, numbers and choices."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar
from unicodedata import normalize

from app.paperwork.legible import is_invisible
from app.paperwork.words import folded, tidy, tidy_lines
from rules.core.fact import MAX_NAME, MAX_NOTE

_T = TypeVar("_T")
NOTHING = re.compile(r"[-–—.`_*]*|n/a", re.IGNORECASE)
FORMULA_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!)")
_WHOLE = re.compile(r"([-+]?\d{1,9})(?:[.,]00?)?(?: ?hp)?( \([^()]*\))?", re.IGNORECASE)
_MINUS = str.maketrans("−–—", "---")
# A spreadsheet writes a ticked box in the language that it is set to.
# The escapes are ticks and an empty box.
_YES = {"yes", "y", "true", "x", "1", *"\u2713\u2714\u2611\u2705", "ja", "oui", "sí", "si", "sì"}
_YES |= {"wahr", "vrai", "verdadero", "vero", "waar"}
_NO = {"no", "n", "false", "0", "\u2610", "nein", "non", "nee", "falsch", "faux", "falso", "onwaar"}
_QUOTED = 30


class CellError(ValueError):
    """Why a row cannot be read, in a sentence."""


def plain(text: str) -> str:
    """With the digits and the minus signs of a keyboard."""
    return normalize("NFKC", text).translate(_MINUS)


@dataclass(frozen=True)
class Cells:
    """By column. One that the file lacks gives `otherwise`, so that it changes nothing."""

    number: int  # of the row, as a spreadsheet shows it
    texts: Mapping[str, str]
    notes: list[str] = field(default_factory=list)  # what is worth knowing about how it was read

    def __contains__(self, column: str) -> bool:
        return column in self.texts

    def wrong(self, column: str, advice: str) -> CellError:
        cell = tidy(self.texts[column])
        quoted = cell if len(cell) <= _QUOTED else cell[:_QUOTED] + "…"
        return CellError(f"{column} is “{quoted}”. {advice}")

    def text(self, column: str, otherwise: str = "", limit: int = MAX_NOTE) -> str:
        """It keeps its line breaks."""
        if column not in self:
            return otherwise
        text = tidy_lines(self.texts[column])
        if FORMULA_ERROR.fullmatch(text):
            raise self.wrong(column, "Mend its formula.")
        if len(text) > limit:
            raise self.wrong(column, f"That is {len(text):,} characters. Shorten it to {limit}.")
        return "" if NOTHING.fullmatch(text) or is_invisible(text) else text

    def line(self, column: str, otherwise: str = "", limit: int = MAX_NAME) -> str:
        return tidy(self.text(column, otherwise, limit))

    def whole(self, column: str, low: int, high: int, otherwise: int = 0, empty: int = 0) -> int:
        if column not in self:
            return otherwise
        if not (text := self.line(column)):
            return empty
        match = _WHOLE.fullmatch(plain(text))
        if not match or not low <= int(match[1]) <= high:
            raise self.wrong(column, f"Write a whole number from {low:,} to {high:,}.")
        note = f"{column} is “{text}”, which is read as {match[1]}."
        if match[2] and note not in self.notes:
            self.notes.append(note)
        return int(match[1])

    def yes(self, column: str, otherwise: bool = False) -> bool:
        if column not in self:
            return otherwise
        word = self.line(column).casefold().rstrip("\ufe0f")
        if word and word not in _YES | _NO | {column.casefold()}:
            raise self.wrong(column, "Write yes or no.")
        return bool(word) and word not in _NO

    def choice(self, column: str, options: Mapping[str, _T], otherwise: _T, empty: _T) -> _T:
        if column not in self:
            return otherwise
        if not (word := self.line(column)):
            return empty
        for name, option in options.items():
            if folded(name) == folded(word):
                return option
        raise self.wrong(column, f"Write one of: {', '.join(options)}.")
