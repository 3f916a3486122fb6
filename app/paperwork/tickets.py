"""Finding who holds a ticket, from what a camera, a scanner or a person makes of it."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import islice, takewhile
from typing import Generic, TypeVar

from app.paperwork.words import folded
from rules.core import data_files

LONGEST_SCAN = 1000
_SHORTEST_PART = 5  # of a code that stands in a longer text, or whose beginning is typed

# A shop's QR code may hold a link, or put a signature after the ticket's id.
_BETWEEN_PARTS = re.compile(r"[/?&=#|:;,\s]")
_PUNCTUATION = re.compile(r"[-_.+/= ]")

T = TypeVar("T")


def ticket_key(text: str) -> str:
    """Without case or punctuation, or the leading zeros that a spreadsheet drops."""
    plain = folded(text)
    return plain.lstrip("0") or plain[:1]


class Tickets(Generic[T]):
    """Items, each with the numbers and codes of its ticket."""

    def __init__(self, entries: Iterable[tuple[T, Iterable[str]]]) -> None:
        self._holders: dict[str, list[T]] = {}
        for item, codes in entries:
            for key in set(map(ticket_key, codes)) - {""}:
                self._holders.setdefault(key, []).append(item)

    def holders(self, text: str) -> list[T]:
        """The text as it stands counts first, and another keyboard layout only if that fails."""
        keys = _readings(text.strip()) if len(text) <= LONGEST_SCAN else ()
        return next(filter(None, map(self._holders.get, keys)), [])

    def beginning(self, text: str, limit: int) -> list[T]:
        """For a code that will not scan, and is too long to type whole."""
        if len(key := ticket_key(text)) < _SHORTEST_PART:
            return []
        start = bisect_left(self._keys, key)
        keys = takewhile(lambda each: each.startswith(key), self._keys[start : start + limit])
        return [*islice((item for each in keys for item in self._holders[each]), limit)]

    @cached_property
    def _keys(self) -> list[str]:
        return sorted(self._holders)


def _readings(text: str) -> Iterator[str]:
    yield from map(ticket_key, _parts(text))
    for table in _layouts():
        for part in _parts(text.lower().translate(table)):
            # Not `ticket_key`, which would pass over the signs that a wrong guess makes of digits.
            plain = _PUNCTUATION.sub("", part)
            yield plain.lstrip("0") or plain[:1]


def _parts(text: str) -> list[str]:
    """The whole, and then the longest first."""
    parts = (part for part in _BETWEEN_PARTS.split(text) if len(part) >= _SHORTEST_PART)
    return [text, *sorted(parts, key=len, reverse=True)]


@cache
def _layouts() -> list[dict[int, int]]:
    """What undoes a US scanner on each kind of device, and each kind of scanner on a US device."""
    layouts = data_files.load("roster/keyboards", dict[str, list[str]])
    us, *others = ("".join(rows)[::-1] for rows in layouts.values())  # unshifted keys win
    return [
        *(str.maketrans(keys, us) for keys in others),
        *(str.maketrans(us, keys) for keys in others),
    ]
