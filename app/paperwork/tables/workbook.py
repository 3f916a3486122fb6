"""The cells of an xlsx workbook, as text that reads as the spreadsheet shows it."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from app.paperwork.legible import without_broken

MAX_COLUMNS = 200
MAX_SHEETS = 20
_LAST_ROW = 2**20
_EXACT_BELOW = 10**15  # Excel keeps fifteen digits of a number
# In a number format: a digit's place, or text that is quoted, escaped or plain.
_FORMAT_PART = re.compile(r'0|"([^"]*)"|\\(.)|([- /])')


def sheets(data: bytes) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """The title and the rows of each visible sheet."""
    from openpyxl import load_workbook  # slow to import, and most files are CSV
    from openpyxl.utils.escape import unescape

    def text(value: object, number_format: str) -> str:
        if isinstance(value, str):
            return without_broken(unescape(value))  # a line break is stored as _x000D_
        if isinstance(value, float) or type(value) is int:
            return _number(value, number_format)
        return str(value)

    def texts(rows: Iterable[Sequence[Any]]) -> Iterator[list[str]]:
        last, row = None, []
        for cells in rows:
            if cells is not last:  # a gap, which can be a million rows, repeats one empty row
                row = ["" if c.value is None else text(c.value, c.number_format) for c in cells]
                last, row = cells, row if any(row) else []
            yield row

    with warnings.catch_warnings(action="ignore"):  # about styles that it does not know
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in book.worksheets[:MAX_SHEETS]:
            if sheet.sheet_state == "visible":
                yield sheet.title, texts(sheet.iter_rows(1, _LAST_ROW, 1, MAX_COLUMNS))


def _number(value: float, number_format: str) -> str:
    if value >= _EXACT_BELOW and (isinstance(value, float) or value % 1000 == 0):
        return f"{value:.5E}"  # its last digits are lost, and the reader says so
    if value % 1:
        return str(value)
    digits = str(int(value))
    if value < 0 or not (places := _places(number_format)):
        return digits
    count = places.count(None)
    digits = digits.zfill(count)
    first = len(digits) - count + 1  # the first place takes the digits that have none
    fill = iter([digits[:first], *digits[first:]])
    return "".join(next(fill) if place is None else place for place in places)


@lru_cache(64)
def _places(number_format: str) -> list[str | None]:
    """Of a format such as `0000` or `"T-"000`: its text, and None for each digit."""
    positive = number_format.partition(";")[0]
    if _FORMAT_PART.sub("", positive):
        return []
    places = [
        part[part.lastindex] if part.lastindex else None for part in _FORMAT_PART.finditer(positive)
    ]
    return places if places[-1:] == [None] else []  # text after the digits is a unit
