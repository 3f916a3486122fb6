"""A file's bytes as rows of text, within limits."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import inf

from app.paperwork.tables import workbook
from app.paperwork.tables.problems import TableError
from app.paperwork.tables.workbook import MAX_COLUMNS, MAX_SHEETS

MAX_FILE = 5 * 2**20
MAX_UNZIPPED = 30 * 2**20
MAX_ROWS = 10_000

# Past its own limit the reader fails as it does at a stray quotation mark, and names no cell.
csv.field_size_limit(MAX_FILE)

# The likeliest first. Nearly any bytes are valid Windows-1252, so that must also look like text.
_MOST_CHAOS = {"utf_8": inf, "utf_16": inf, "cp1252": 0.3}
_TABLE_FILE = re.compile(r"(?!__MACOSX/).*\.(csv|tsv|txt|xlsx)", re.IGNORECASE)
_AFTER_QUOTE = re.compile(r'(?<=") ++(?=[,;\t|]|$)')  # spaces that a strict reader would refuse
_NOT_TEXT = "The file is not text in UTF-8, UTF-16 or Windows-1252"
_SAVE_AS = "Save it as xlsx or as CSV UTF-8."

Rows = list[tuple[int, list[str]]]  # only those that are not empty, with their numbers


@dataclass(frozen=True)
class Table:
    rows: Rows
    sheet: str = ""  # its name, in a workbook or a zip
    fault: str = ""  # why it could not be read to its end


def read_tables(data: bytes) -> list[Table]:
    """Where the table may be: each visible sheet, or the text split by each separator."""
    if len(data) > MAX_FILE:
        raise TableError(f"The file is larger than {MAX_FILE >> 20} MB. Export fewer columns.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise TableError(f"This is an old xls workbook, or one with a password. {_SAVE_AS}")
    if not data.startswith(b"PK\3\4"):
        return _text_tables(data)
    try:
        return _zipped(data, MAX_UNZIPPED)
    except TableError:
        raise
    except Exception as error:  # openpyxl lets through whatever a broken part happens to raise
        raise TableError(f"This is not an xlsx workbook, or it is damaged. {_SAVE_AS}") from error


def _text_tables(data: bytes, name: str = "") -> list[Table]:
    from charset_normalizer import from_bytes  # slow to import

    # By its own ranking, it would take one small UTF-8 file in a hundred for Windows-1252.
    readings = from_bytes(data, cp_isolation=list(_MOST_CHAOS), threshold=inf)
    fit = (each for each in readings if each.chaos < _MOST_CHAOS[each.encoding])
    reading = min(fit, key=lambda each: list(_MOST_CHAOS).index(each.encoding), default=None)
    if reading is None:
        return [Table([], name, f"{_NOT_TEXT}. {_SAVE_AS}")]
    text = str(reading)
    return [_table(_split(text, separator), name) for separator in ",;\t|"]


def _split(text: str, separator: str) -> Iterator[list[str]]:
    # Strict, because a stray quotation mark would otherwise swallow the rows after it unseen.
    lines = (_AFTER_QUOTE.sub("", line) for line in io.StringIO(text, newline=None))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def _zipped(data: bytes, room: int) -> list[Table]:
    """A workbook, or a download that holds CSV files or workbooks."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > room:
        raise TableError(
            f"The file unpacks to more than {MAX_UNZIPPED >> 20} MB. Save the table on its own."
        )
    if "[Content_Types].xml" in archive.namelist():
        return [_table(rows, title) for title, rows in workbook.sheets(data)]
    names = [name for name in archive.namelist() if _TABLE_FILE.fullmatch(name)][:MAX_SHEETS]
    if not names or room < MAX_UNZIPPED:
        raise TableError(f"This is not an xlsx workbook, nor a zip with a spreadsheet. {_SAVE_AS}")
    tables = []
    for name in names:
        content = archive.read(name)
        if len(content) > MAX_FILE:
            tables.append(Table([], name, f"{name} is larger than {MAX_FILE >> 20} MB."))
        elif name.lower().endswith(".xlsx"):
            sheets = _zipped(content, (room - len(content)) // len(names))
            tables += [replace(each, sheet=f"{name}: {each.sheet}") for each in sheets]
        else:
            tables += _text_tables(content, name)
    return tables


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
