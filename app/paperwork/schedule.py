"""An event's schedule, and what is on at a given moment. Its times are those of the wall clock."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Annotated

from msgspec import Meta, Struct

MAX_DAYS = 14
MAX_SLOTS = 100  # in all
MAX_WHAT = 100
DAY = 24 * 60
_LAST_SLOT = 60  # minutes, for one with no end and nothing after it

_Minutes = Annotated[
    int, Meta(ge=0, le=3 * DAY)
]  # since its day began, so 01:00 that night is 1500
_What = Annotated[str, Meta(max_length=MAX_WHAT)]
YEARS = range(2000, 2200)
_FIRST, _LAST = (date(year, 1, 1).toordinal() for year in (YEARS.start, YEARS.stop))


def clock(minutes: int) -> str:
    return f"{minutes // 60 % 24:02}:{minutes % 60:02}"


class Slot(Struct, frozen=True, array_like=True):
    start: _Minutes
    what: _What
    end: _Minutes = 0

    @property
    def hours(self) -> str:
        return f"{clock(self.start)}–{clock(self.end)}" if self.end else clock(self.start)


class Day(Struct, frozen=True, array_like=True):
    ordinal: Annotated[int, Meta(ge=_FIRST, lt=_LAST)]  # of its date
    slots: Annotated[tuple[Slot, ...], Meta(max_length=MAX_SLOTS)]  # in order
    name: _What = ""

    @property
    def short(self) -> str:
        day = date.fromordinal(self.ordinal)
        return f"{day:%a} {day.day}"

    def title(self, with_year: bool = False) -> str:
        day = date.fromordinal(self.ordinal)
        dated = f"{day:%A} {day.day} {day:%B}{f' {day.year}' if with_year else ''}"
        return f"{dated} · {self.name}" if self.name else dated


@dataclass(frozen=True)
class Timed:
    day: Day
    slot: Slot
    begins: datetime
    ends: datetime


def _timed(days: Sequence[Day]) -> Iterator[Timed]:
    for day in days:
        midnight = datetime.fromordinal(day.ordinal)
        for slot in day.slots:
            later = (each.start for each in day.slots if each.start > slot.start)
            end = slot.end or min(later, default=slot.start + _LAST_SLOT)
            begins, ends = (midnight + timedelta(minutes=each) for each in (slot.start, end))
            yield Timed(day, slot, begins, ends)


def now_and_next(days: Sequence[Day], now: datetime) -> tuple[list[Timed], list[Timed]]:
    """Several things can be on at once, and several can begin together."""
    timed = list(_timed(days))
    soonest = min((each.begins for each in timed if each.begins > now), default=None)
    on = [each for each in timed if each.begins <= now < each.ends]
    return on, [each for each in timed if each.begins == soonest]
