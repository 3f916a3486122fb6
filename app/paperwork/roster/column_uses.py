"""What a roster's other columns look like, in the languages of `data/event/columns.toml`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cache, lru_cache

from msgspec import Struct

from app.paperwork.roster.statuses import yes_or_no
from app.paperwork.words import folded, words
from rules.core import data_files

_SHORT_CELL = 300  # characters: a character's story may well speak of an illness
_CHECK_MARKS = frozenset("\u2713\u2714\u2611\u2705")


class Use(StrEnum):
    """What a column is kept as. The values are a released format."""

    DETAIL = "detail"
    TICK = "tick"  # outstanding for everyone, until the file or staff say that it is done
    CHECK = "check"  # outstanding only for those with a yes, such as the under 18s
    MEDICAL = "medical"
    EMERGENCY = "emergency"

    @property
    def sealed(self) -> bool:
        return self in (Use.MEDICAL, Use.EMERGENCY)

    @property
    def ticked(self) -> bool:
        return self in (Use.TICK, Use.CHECK)


class _Language(Struct, forbid_unknown_fields=True):
    medical: list[str]
    emergency: list[str]
    ailments: list[str]
    follow_up: list[str]
    ticks: dict[str, list[str]]
    done: list[str]
    not_done: list[str]
    nothing: list[str]


class _Glossary:
    def __init__(self, languages: list[_Language]) -> None:
        self.medical = _pattern(word for each in languages for word in each.medical)
        self.emergency = _pattern(word for each in languages for word in each.emergency)
        self.ailments = _pattern(word for each in languages for word in each.ailments)
        self.follow_up = _pattern(word for each in languages for word in each.follow_up)
        listed = (pair for each in languages for pair in each.ticks.items())
        self.ticks = {folded(heading): tick for tick, headings in listed for heading in headings}
        self.answers = {folded(cell): True for each in languages for cell in each.done}
        self.answers |= {folded(cell): False for each in languages for cell in each.not_done}
        self.nothing = {folded(cell) for each in languages for cell in each.nothing}


def _pattern(phrases: Iterable[str]) -> re.Pattern[str]:
    def one(phrase: str) -> str:
        start, end = ("" if edge == "*" else r"\b" for edge in (phrase[0], phrase[-1]))
        return start + _plain(phrase) + end

    return re.compile("|".join(map(one, phrases)))


def _plain(text: str) -> str:
    return " ".join(words(text))


@cache
def _glossary() -> _Glossary:
    return _Glossary([*data_files.load("event/columns", dict[str, _Language]).values()])


def sensitive(headings: Sequence[str], cells: Mapping[str, Iterable[str]]) -> dict[str, Use]:
    """Those of a file's headings, given in its order, that look medical or like a contact."""
    glossary, found = _glossary(), {}
    before: Use | None = None
    for heading in headings:
        plain, use = _plain(heading), None
        short = (cell for cell in cells.get(heading, ()) if len(cell) <= _SHORT_CELL)
        if glossary.medical.search(plain):
            use = Use.MEDICAL
        elif glossary.emergency.search(plain):
            use = Use.EMERGENCY
        elif before and glossary.follow_up.search(plain):
            use = before
        elif glossary.ailments.search(" | ".join(map(_plain, short))):
            use = Use.MEDICAL
        if use:
            found[heading] = use
        before = use
    return found


def usual_tick(heading: str) -> str:
    """Which well-known tick it is, such as "paid" for "Bezahlt". Empty for any other heading."""
    return _glossary().ticks.get(folded(heading), "")


def tick_use(heading: str, cells: Iterable[str]) -> Use | None:
    """Only for a well-known heading over plain answers: "Paid" may hold sums of money."""
    if not (tick := usual_tick(heading)) or None in map(answer, cells):
        return None
    return Use.CHECK if tick == "minor" else Use.TICK


@lru_cache(maxsize=256)
def answer(cell: str) -> bool | None:
    """Whether a cell says yes, or done. An empty one says no, and None is neither."""
    if not (plain := folded(cell)):
        return not _CHECK_MARKS.isdisjoint(cell)
    if plain in _glossary().nothing:
        return False
    said = yes_or_no(cell)
    return _glossary().answers.get(plain) if said is None else said


def says_nothing(cell: str) -> bool:
    """Such as "None" or "-", in answer to a question about allergies."""
    plain = folded(cell)
    nothing = not plain or plain in _glossary().nothing or yes_or_no(cell) is False
    return nothing and _CHECK_MARKS.isdisjoint(cell)
