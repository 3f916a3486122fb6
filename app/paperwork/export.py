"""Files that leave the app, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from unicodedata import category, normalize

MAX_STEM_BYTES = 120

_SIGN = r"[=+\-@\uff1d\uff0b\uff0d\uff20]"
_FORMULA = rf"""[\s"]*{_SIGN}"""
# A spreadsheet set to another separator starts a cell after a semicolon, a tab or a line break.
_UNGUARDED = re.compile(rf"(?:^|(?<=[;\t\r\n]))(?={_FORMULA})")
# Each of several blank lines before a formula has one.
_GUARD = re.compile(rf"""(?:^|(?<=[;\t\r\n]))'(?=(?:[\s"]|(?<=[\t\r\n])'){{0,500}}{_SIGN})""")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", re.IGNORECASE)
# What XML cannot hold, and an underscore that Excel would take for the start of such an escape.
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_WIDEST_COLUMN = 40

Cells = Iterable[Iterable[str | int | None]]
Writer = Callable[[Cells], bytes]


def csv_text(rows: Cells) -> str:
    """CSV with an apostrophe before any text that a spreadsheet would run. Ints stay numbers."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [_UNGUARDED.sub("'", cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return out.getvalue()


def csv_file(rows: Cells) -> bytes:
    """The same as a file. Excel reads it as UTF-8 only if it starts with a byte-order mark."""
    return csv_text(rows).encode("utf-8-sig")


def xlsx_file(rows: Cells) -> bytes:
    """A workbook whose text is typed as text, so that Excel neither runs it nor alters `0042`."""
    from openpyxl import Workbook  # slow to import
    from openpyxl.utils import get_column_letter

    book, file = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    widths: dict[int, int] = {}
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, int):
                sheet.cell(number, column, value)
            elif value:
                cell = sheet.cell(number, column, _TO_ESCAPE.sub(_escaped, value))
                cell.data_type, cell.number_format = "s", "@"
            widths[column] = max(widths.get(column, 0), len(str(value or "")))
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width + 2, _WIDEST_COLUMN)
    sheet.freeze_panes = "A2"
    book.save(file)
    return file.getvalue()


def _escaped(match: re.Match[str]) -> str:
    return f"_x{ord(match[0]):04X}_"


def unguarded(cell: str) -> str:
    """A cell that `csv_text` wrote, as it was before."""
    return _GUARD.sub("", cell)


def file_name(title: str, extension: str) -> str:
    """A name that every system accepts: the title's letters and digits, joined by hyphens."""
    kept = "".join(c if category(c)[0] in "LMN" else " " for c in normalize("NFC", title))
    stem = "-".join(kept.split()).encode()[:MAX_STEM_BYTES].decode(errors="ignore").rstrip("-")
    if not stem or _WINDOWS_DEVICE.fullmatch(stem):
        stem = f"tabard-{stem}".rstrip("-")
    return f"{stem}.{extension}"
