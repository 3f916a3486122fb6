import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.paperwork.export import csv_file, csv_text, file_name, xlsx_file


def test_text_stays_text_and_numbers_stay_numbers():
    row = ["=SUM(A1)", " +1", "@you", "-2", -2, None, "Zoë, a-b"]
    assert csv_file([row]).decode() == "\ufeff'=SUM(A1),' +1,'@you,'-2,-2,,\"Zoë, a-b\"\r\n"


def test_a_workbook_types_text_as_text():
    row = ["0042", "551029381129304177560010", "=1+1", "#N/A", -2, None, "a\x07_x0041_"]
    cells = openpyxl.load_workbook(io.BytesIO(xlsx_file([row]))).active[1]
    assert [cell.value for cell in cells[:6]] == row[:6]
    assert [cell.data_type for cell in cells] == [*"ssssnns"]
    assert cells[6].value.startswith("a_x0007_")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.text('=+-@"a,; \t\r\n', max_size=6), max_size=3), st.sampled_from(",;\t"))
def test_no_cell_is_a_formula_whichever_separator_a_spreadsheet_uses(row, separator):
    for cells in csv.reader(io.StringIO(csv_text([row]), newline=""), delimiter=separator):
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Zoë the Bold", "Zoë-the-Bold.csv"),
        ("../../etc/passwd", "etc-passwd.csv"),
        ('a<b>:"c"|?*\\\0\n\u202e.exe', "a-b-c-exe.csv"),
        ("CON", "tabard-CON.csv"),
        ("🗡 ...", "tabard.csv"),
        ("किरण", "किरण.csv"),
        ("a" + "竜" * 200, "a" + "竜" * 39 + ".csv"),
    ],
)
def test_file_names(title, name):
    assert file_name(title, "csv") == name
