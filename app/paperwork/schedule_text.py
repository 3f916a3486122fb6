"""A schedule as the lines that an organiser types or pastes. See docs/guides/pocket.md."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta

from msgspec.structs import replace

from app.paperwork.schedule import DAY, MAX_DAYS, MAX_SLOTS, MAX_WHAT, YEARS, Day, Slot, clock
from app.paperwork.words import tidy
from rules.core.errors import RuleError

_NOON = DAY // 2
_SMALL_HOURS = 6 * 60  # after an afternoon, an earlier time than this belongs to that night
_RECENT = timedelta(days=60)  # a date with no year may be so long ago
_EDGES = " \t-–—:,·•*#"
_QUOTED = 40
_NAMED = 2  # faulty lines, after the first

_WEEKDAYS = [f"{date(2001, 1, 1 + n):%A}".lower() for n in range(7)]
_MONTHS = [f"{date(2001, 1 + n, 1):%B}".lower() for n in range(12)]
_NAMED_TIMES = {"noon": _NOON, "midday": _NOON, "midnight": DAY}


def _shortened(names: Sequence[str]) -> str:
    """A pattern for any of them, whole or cut to three letters or more."""
    return "|".join(name[:size] for name in names for size in range(len(name), 2, -1))


_HALF = r" ?[ap]\.?m\b\.?"
_TIME = (
    rf"(?:(?:12 ?)?(?:{'|'.join(_NAMED_TIMES)})\b|\d\d?(?:[:.]\d\d){{0,2}}{_HALF}"
    r"|\d\d?(?::\d\d){1,2}(?!\d)|\d\d?\.\d\d(?![\d.])|\d\d?h(?:\d\d)?\b)"
)
_UNTIL = r"(?: ?[-–—~] ?| (?:to|until|'?till?) |\t)"
_ABOUT = r"(?:(?:at|from|about|around|approx\.?|c\.) |~ ?){0,2}"
_HOURS = re.compile(
    rf"(?<![\w.:/-]){_ABOUT}(?P<start>{_TIME}|\d\d?(?= ?[-–—] ?[\d:.]+{_HALF}))"
    rf"(?:{_UNTIL}(?:(?P<end>{_TIME})|(?P<late>late(?= ?(?:[-–—:,\t]|$))))| onwards?\b)?",
    re.I,
)
# As in "1400 hrs" or "0900-1030". Only at the start of a cell, since a year looks the same.
_FOUR = r"([01]\d|2[0-4])([0-5][05])(?: ?h(?:rs?)?)?\b"
_UNBROKEN = re.compile(rf"(?:^|(?<=\t)){_FOUR}(?![-/]\d\d?\b)(?:{_UNTIL}{_FOUR})?", re.I)
_DEADLINE = re.compile(r"\b(?:by|before|after|until|till?)$", re.I)
_WEEKDAY = re.compile(rf"({_shortened(_WEEKDAYS)})\b\.?", re.I)
_NUMBERED = re.compile(r"day (\d\d?)\b", re.I)
_D = r"(?P<d>\d\d?)(?:st|nd|rd|th)?"
_M = rf"(?P<m>{_shortened(_MONTHS)})\b\.?"
_Y = r"(?:,? (?P<y>\d{4}))?"
_DATES = [
    re.compile(rf"\b{pattern}(?!\d)", re.I)
    for pattern in (
        r"(?P<y>\d{4})[-/](?P<m>\d\d?)[-/](?P<d>\d\d?)",
        r"(?P<d>\d\d?)\.(?P<m>\d\d?)\.(?P<y>\d{4}|\d\d)?",
        r"(?P<d>\d\d?)(?P<either>/)(?P<m>\d\d?)(?:/(?P<y>\d{4}|\d\d))?",
        rf"{_D} (?:of )?{_M}{_Y}",
        rf"{_M} {_D}{_Y}",
    )
]


def _place(name: str, names: Sequence[str]) -> int:
    return next(n for n, each in enumerate(names) if each.startswith(name.lower()))


def _minutes(time: str) -> int:
    if (named := (time := time.lower()).lstrip("12 ")) in _NAMED_TIMES:
        return _NAMED_TIMES[named]
    hour, minute, *_ = (*map(int, re.findall(r"\d+", time)), 0)
    if hour * 60 + minute > DAY or minute > 59:
        raise RuleError(f"No clock shows {time}.")
    if "m" in time and hour <= 12:
        hour = hour % 12 + 12 * ("p" in time)
    return hour * 60 + minute


def _with_colons(line: str) -> str:
    found = _UNBROKEN.search(line)
    if not found or _HOURS.search(line[: found.start()]):
        return line
    end = f"-{found[3]}:{found[4]}" if found[3] else ""
    return f"{line[: found.start()]}{found[1]}:{found[2]}{end}{line[found.end() :]}"


def _what(before: str, hours: re.Match[str]) -> str:
    """A time within a sentence, as in "Off site by 4pm please", stays there."""
    line = hours.string
    lead, after = line[: hours.start()], line[hours.end() :]
    runs_on = re.search(r"\w $", lead) and re.match(r" \w", after)
    if before and (runs_on or _DEADLINE.search(before)) and not re.match(_UNTIL, f" {line}", re.I):
        return line
    return f"{before}\t{after}\t{'until late' if hours['late'] else ''}"


def _dates_in(found: re.Match[str], today: date) -> Iterator[date]:
    """Two, if the day and the month could be either way round."""
    day, month, year = int(found["d"]), found["m"], found["y"]
    month = int(month) if month.isdigit() else 1 + _place(month, _MONTHS)
    near = range(today.year - 1, today.year + 2)
    years = [int(year) + 2000 * (len(year) == 2)] if year else near
    for month_and_day in {(month, day), *([(day, month)] if "either" in found.groupdict() else [])}:
        for each in years:
            with suppress(ValueError):
                if (dated := date(each, *month_and_day)) >= today - _RECENT or year:
                    yield dated
                    break


class _Reader:
    def __init__(self, today: date) -> None:
        self._today = self._at = today
        self._slots: dict[date, list[Slot]] = {}
        self._names: dict[date, str] = {}
        self._dated = False

    def read(self, line: str) -> None:
        hours = _HOURS.search(line := _with_colons(line))
        before = line[: hours.start()].strip(_EDGES) if hours else line
        day, rest = self._heading(before)
        if hours is None:
            if day is None:
                raise RuleError(
                    "Give it a time, such as 18:00, or a day, such as Friday or 12 June."
                )
            self._at = day
            self._slots.setdefault(day, [])
            self._names[day] = _checked(rest) or self._names.get(day, "")
            return
        if day and not rest:  # "Sunday roast at 13:00" names no day
            self._at, before = day, ""
        if not (what := _checked(_what(before, hours))):
            raise RuleError("Say what happens then.")
        self._add(hours["start"], hours["end"], what)

    def is_title(self, line: str, below: str) -> bool:
        """Whether a first line is only a name for the days that follow."""
        with suppress(RuleError):
            is_plain = not (_HOURS.search(_with_colons(line)) or self._heading(line)[0])
            return is_plain and self._heading(below)[0] is not None
        return False

    def _heading(self, text: str) -> tuple[date | None, str]:
        """The day that it names, and the rest of it."""
        found = next(filter(None, (pattern.search(text) for pattern in _DATES)), None)
        if found:
            text = f"{text[: found.start()]} {text[found.end() :]}".strip(_EDGES)
        weekday = None
        if named := _WEEKDAY.match(text):
            weekday, text = _place(named[1], _WEEKDAYS), text[named.end() :].strip(_EDGES)
        if found:
            return self._date(found, weekday), text
        if weekday is not None:
            return self._at + timedelta((weekday - self._at.weekday()) % 7), text
        if numbered := _NUMBERED.match(text):
            first = min(self._slots, default=self._today)
            return first + timedelta(int(numbered[1]) - 1), text[numbered.end() :].strip(_EDGES)
        return None, text

    def _date(self, found: re.Match[str], weekday: int | None) -> date:
        self._dated = True
        dates = [each for each in _dates_in(found, self._today) if each.year in YEARS]
        if not dates:
            raise RuleError(f"No calendar has {found[0]}.")
        match [each for each in dates if weekday in (None, each.weekday())]:
            case [only]:
                return only
            case []:
                raise RuleError(f"In {dates[0].year}, {found[0]} is a {dates[0]:%A}.")
        raise RuleError(f"{found[0]} could be two dates. Write the month's name.")

    def _add(self, begins: str, ends: str | None, what: str) -> None:
        slots = self._slots.setdefault(self._at, [])
        start, end = _minutes(begins), _minutes(ends) if ends else 0
        if ends and "p" in ends.lower() and "m" not in begins.lower() and start + _NOON < end:
            start += _NOON  # as in 6-8pm
        if start < _SMALL_HOURS and any(each.start >= _NOON for each in slots):
            start += DAY
        while ends and end <= start:
            end += DAY
        slots.append(Slot(start, what, end))

    def days(self) -> tuple[Day, ...]:
        days = tuple(
            Day(day.toordinal(), _in_order(slots), self._names.get(day, ""))
            for day, slots in sorted(self._slots.items())
            if slots
        )
        last_week = days and days[0].ordinal - 7 < self._today.toordinal() <= days[-1].ordinal - 7
        under_way = last_week and not self._dated and days[0].ordinal > self._today.toordinal()
        return moved(days, -7) if under_way else days


def _in_order(slots: Sequence[Slot]) -> tuple[Slot, ...]:
    return tuple(sorted(slots, key=lambda slot: slot.start))


def _checked(cells: str) -> str:
    what = " · ".join(filter(None, (cell.strip(_EDGES) for cell in cells.split("\t"))))
    if len(what) > MAX_WHAT:
        raise RuleError(f"A line says at most {MAX_WHAT} characters, and this has {len(what)}.")
    return what


def _cells(line: str) -> str:
    return "\t".join(filter(None, map(tidy, re.split(r"[\t|]", line)))).strip(_EDGES)


def read_schedule(text: str, today: date) -> tuple[Day, ...]:
    """Days that have no date are taken to be the coming ones, or those under way."""
    reader = _Reader(today)
    lines = [(n, line) for n, line in enumerate(map(_cells, text.splitlines()), 1) if line]
    if len(lines) > 1 and _Reader(today).is_title(lines[0][1], lines[1][1]):
        del lines[0]
    faults: list[tuple[str, RuleError, int]] = []
    for number, line in lines:
        try:
            reader.read(line)
        except RuleError as error:
            faults.append((f"“{tidy(line)[:_QUOTED]}”", error, number))
    if faults:
        (quoted, why, number), *others = faults
        more = f" and {len(others) - _NAMED} more" if len(others) > _NAMED else ""
        also = ", ".join(each[0] for each in others[:_NAMED])
        also = also and f" Also mend {also}{more}."
        raise RuleError(f"Line {number} of the schedule is {quoted}. {why}{also}")
    days = reader.days()
    if len(days) > MAX_DAYS or sum(len(day.slots) for day in days) > MAX_SLOTS:
        raise RuleError(f"A schedule has at most {MAX_DAYS} days and {MAX_SLOTS} times in all.")
    return days


def moved(days: Sequence[Day], by: int) -> tuple[Day, ...]:
    return tuple(replace(day, ordinal=day.ordinal + by) for day in days)


def as_text(days: Sequence[Day]) -> str:
    """It reads back as the same days, whenever it is read."""

    def line(slot: Slot) -> str:
        start = "24:00" if slot.start == DAY else clock(slot.start)
        return f"{start}{f'-{clock(slot.end)}' if slot.end else ''} {slot.what}"

    return "\n\n".join("\n".join([day.title(True), *map(line, day.slots)]) for day in days)
