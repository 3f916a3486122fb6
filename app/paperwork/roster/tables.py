"""A file's bytes as rows of text, within limits."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from app.paperwork.roster.model import RosterError

MAX_FILE = 5 * 2**20
MAX_UNZIPPED = 30 * 2**20
MAX_ROWS = 10_000
MAX_COLUMNS = 200
MAX_SHEETS = 20
_LAST_EXCEL_ROW = 2**20

# Past its own limit the reader fails as it does at a stray quotation mark, and names no cell.
csv.field_size_limit(MAX_FILE)

_AFTER_QUOTE = re.compile(r'(?<=") ++(?=[,;\t|]|$)')  # spaces that a strict reader would refuse
_SAVE_AS = "Save it as xlsx or as CSV UTF-8."

Rows = list[tuple[int, list[str]]]  # only those that are not empty, with their numbers


@dataclass(frozen=True)
class Table:
    rows: Rows
    sheet: str = ""  # its name, in a workbook
    fault: str = ""  # why it could not be read to its end


def read_tables(data: bytes) -> list[Table]:
    """Where the roster may be: each visible sheet, or the text split by each separator."""
    if len(data) > MAX_FILE:
        raise RosterError(f"The file is larger than {MAX_FILE >> 20} MB. Export fewer columns.")
    if data.startswith(b"PK\3\4"):
        return _sheets(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise RosterError(f"This is an old xls workbook, or one with a password. {_SAVE_AS}")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise RosterError(f"Line {line} of the file is not UTF-8 text. {_SAVE_AS}") from error
    return [_table(_split(text, separator)) for separator in ",;\t|"]


def _split(text: str, separator: str) -> Iterator[list[str]]:
    # Strict, because a stray quotation mark would otherwise swallow the rows after it unseen.
    lines = (_AFTER_QUOTE.sub("", line) for line in io.StringIO(text, newline=None))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def _sheets(data: bytes) -> list[Table]:
    from openpyxl import load_workbook  # slow to import, and most rosters are CSV

    try:
        unzipped = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unzipped <= MAX_UNZIPPED:
            with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
                book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
                tables = []
                for sheet in book.worksheets[:MAX_SHEETS]:
                    if sheet.sheet_state == "visible":
                        rows = sheet.iter_rows(1, _LAST_EXCEL_ROW, 1, MAX_COLUMNS, values_only=True)
                        tables.append(_table(map(_texts, rows), sheet.title))
                return tables
    except Exception as error:  # openpyxl lets through whatever a broken part happens to raise
        raise RosterError(f"This is not an xlsx workbook, or it is damaged. {_SAVE_AS}") from error
    raise RosterError(
        f"The workbook unpacks to more than {MAX_UNZIPPED >> 20} MB. Save the roster on its own."
    )


def _texts(values: tuple[object, ...]) -> list[str]:
    if values.count(None) == len(values):
        return []
    whole = (int(v) if isinstance(v, float) and v.is_integer() else v for v in values)
    return ["" if value is None else str(value) for value in whole]


def _table(records: Iterable[list[str]], sheet: str = "") -> Table:
    rows: Rows = []
    number = 0
    try:
        for number, record in enumerate(records, 1):
            if "".join(record).strip():
                if len(rows) > MAX_ROWS:
                    return Table(rows, sheet, f"There are more than {MAX_ROWS:,} rows. Split them.")
                rows.append((number, record[:MAX_COLUMNS]))
    except csv.Error:
        return Table(rows, sheet, f"Row {number + 1} has a stray quotation mark. Remove it.")
    return Table(rows, sheet)
