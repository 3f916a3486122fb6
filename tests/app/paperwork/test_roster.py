import csv
import io
import random
import zipfile

import openpyxl
import pytest

from app.paperwork.export import csv_file, xlsx_file
from app.paperwork.roster import Field, RosterFile, compare
from app.paperwork.tables.files import MAX_FILE, MAX_ROWS, MAX_UNZIPPED
from app.paperwork.tables.problems import TableError

CLASSES = ["Warrior", "Rogue", "Acolyte", "Scholar"]
HEADINGS = ["Player", "Character", "Ticket", "Class", "Points"]
PEOPLE = [
    ["Zoë Müller", "Grim; the Bold", "00123", "Warrior", 3],
    ["Sam Lee", 'Vex, "the Quiet"', "T-2", "Rogue", 1200],
    ["Sam Lee", "", "4711", "", None],
]
TABLE = [HEADINGS, *PEOPLE]


def as_csv(table, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(table)
    return out.getvalue().encode()


def as_xlsx(*tables):
    book, out = openpyxl.Workbook(write_only=True), io.BytesIO()
    for table in tables:
        sheet = book.create_sheet()
        for row in table:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def zipped(name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return out.getvalue()


def read(data, **options):
    return RosterFile(data.encode() if isinstance(data, str) else data).read(CLASSES, **options)


def values(roster):
    return [[r.player, r.character, r.ticket, r.character_class, r.points] for r in roster.rows]


def players(data, **options):
    return [row.player for row in read(data, **options).rows]


def ids(data):
    return [row.id for row in compare(read(data), "players.csv").rows]


SAME = {
    "commas": as_csv(TABLE),
    "semicolons": as_csv(TABLE, delimiter=";"),
    "tabs": as_csv(TABLE, delimiter="\t", lineterminator="\r"),
    "quoted": as_csv(TABLE, quoting=csv.QUOTE_ALL).replace(b'","', b'" , "'),
    "our own export": csv_file(TABLE),
    "our own workbook": xlsx_file(TABLE),
    "Excel's CSV": as_csv(TABLE, delimiter=";").decode().encode("cp1252"),
    "Excel's Unicode Text": as_csv(TABLE, delimiter="\t").decode().encode("utf-16"),
    "zipped": zipped("export/people.CSV", as_csv(TABLE)),
    "zipped workbook": zipped("people.xlsx", as_xlsx(TABLE)),
    "sep line": b"sep=;\n" + as_csv(TABLE, delimiter=";"),
    "capitals": as_csv([[f" {name.upper()}: " for name in HEADINGS], *PEOPLE]),
    "title": as_csv([["Players"], ["Name", "Spring game"], [], *TABLE]),
    "empty rows": as_csv([HEADINGS, [], PEOPLE[0], ["", " ", ""], *PEOPLE[1:], []]),
    "joined exports": as_csv([*TABLE[:2], HEADINGS, *TABLE[2:]]),
    "other columns": as_csv([["", *row[::-1], "x"] for row in TABLE]),
    "macOS accents": as_csv(TABLE).replace("ë ".encode(), "e\u0308\u00a0".encode()),
    "tickets as decimals": as_csv(TABLE).replace(b"4711", b"4711.0"),
    "xlsx": as_xlsx(TABLE),
    "xlsx numbers": as_xlsx([*TABLE[:3], ["Sam Lee", None, 4711.0]]),
    "xlsx later sheet": as_xlsx([["Notes"], ["Bring rope"]], [[], *([None, *r] for r in TABLE)]),
}


@pytest.mark.parametrize("form", SAME)
def test_every_form_reads_as_the_clean_file(form):
    roster = read(SAME[form])
    assert (values(roster), roster.problems) == (PEOPLE, ())
    assert ids(SAME[form]) == ids(SAME["commas"])


def test_a_ticket_shop_export():
    roster = read(
        "Order #,Buyer Name,First Name,Last Name,Ticket Type,Attendee #,Attendee Status,"
        "Character name (optional)\n"
        "77,Pat Roe,Ann,Roe,Weekend,901,Attending,Wren\n"
        "77,Pat Roe,Bo,,Weekend,902,Attending,\n"
        "78,Cy Dee,Cy,Dee,Day,903,Refunded,Moth\n"
        "Total,,,,,3,,\n"
    )
    assert [(r.player, r.character, r.ticket, r.codes, r.cancelled) for r in roster.rows] == [
        ("Ann Roe", "Wren", "901", ("77",), False),
        ("Bo", "", "902", ("77",), False),
        ("Cy Dee", "Moth", "903", ("78",), True),
    ]
    assert [(p.number, p.serious) for p in roster.problems] == [(5, False)]


def test_the_other_cells_are_handed_over_with_their_headings():
    roster = read(
        "Player,Allergies,Ticket,Status,,Notes\nAnn, nuts ,Day,paid,x,\nBo,,Day,paid,,late"
    )
    assert roster.other == ("Allergies", "Ticket", "Status", "Column 5", "Notes")
    assert [dict(row.other) for row in roster.rows] == [
        {"Allergies": "nuts", "Ticket": "Day", "Status": "paid", "Column 5": "x"},
        {"Ticket": "Day", "Status": "paid", "Notes": "late"},
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Player\nLee, Sam\nBo", ["Lee, Sam", "Bo"]),
        ("Name,Surname\nSam,Lee", ["Sam Lee"]),
        ("Name,First name\nLee,Sam", ["Sam Lee"]),
        ("Name,First name,Last name\nMr Lee,Sam,Lee", ["Sam Lee"]),
        ("Player,Name,First name\nSam Lee,Vex,Sam", ["Sam Lee"]),
        (csv_file([["Player"], ["=Sam"]]), ["=Sam"]),
    ],
)
def test_the_players_name(text, expected):
    assert players(text) == expected


def test_unknown_headings_are_offered_for_remapping():
    text = "Crew list\nWer,Art,,Art\nSam,Player,Vex,4\nBo,Player,,2"
    with pytest.raises(TableError, match="No column names the players") as refusal:
        read(text)
    assert refusal.value.headings == ("Wer", "Art", "Column 3", "Art (2)")
    chosen = {Field.PLAYER: "wer", Field.CHARACTER: "Column 3", Field.POINTS: "Art (2)"}
    roster = read(text, columns=chosen)
    assert values(roster) == [["Sam", "Vex", "", "", 4], ["Bo", "", "", "", 2]]
    assert roster.columns == {f: (name,) for f, name in (chosen | {Field.PLAYER: "Wer"}).items()}


def test_remapping_overrides_a_match_or_drops_it():
    roster = read(SAME["commas"], columns={Field.PLAYER: "Character", Field.POINTS: None})
    assert values(roster)[0] == ["Grim; the Bold", "", "00123", "Warrior", None]
    with pytest.raises(TableError, match="No column is headed Nope"):
        read(SAME["commas"], columns={Field.TICKET: "Nope"})


def test_every_problem_has_its_row_and_the_rest_is_read():
    roster = read(
        "Title\n\nPlayer,Ticket,Class,Points\n"
        "Ann,1,wizard,lots\n,2,,\nBo,4.7E+12,ROGUE,1.000\nLee, Cy,3,Rogue,2\n"
        f"{'x' * 61},4,,\nDi,#REF!,,-1\n```\n"
    )
    assert values(roster) == [
        ["Ann", "", "1", "", None],
        ["Bo", "", "", "Rogue", None],
        ["Di", "", "", "", None],
    ]
    expected = [
        *[(4, "not a class"), (4, "not a whole number"), (5, "name is missing")],
        *[(6, "rounded the ticket"), (6, "two ways"), (7, "more cells"), (8, "longer than 60")],
        *[(9, "#REF!"), (9, "not a whole number"), (10, "name is missing")],
    ]
    for problem, (number, cause) in zip(roster.problems, expected, strict=True):
        assert (problem.number, problem.serious) == (number, True)
        assert cause in problem.message


@pytest.mark.parametrize(
    ("text", "points"),
    [
        *[("12.0", 12), ("12,00", 12), ("+12", 12), ("1.2e1", 12), ("\uff11\uff12", 12)],
        *[("1\u00a0200", 1200), ("0", 0), ("1 2", None), ("2.5", None), ("10000", None)],
        *[("NaN", None), ("1e999", None), ("?", None)],
    ],
)
def test_points(text, points):
    roster = read(f"Player;Points\nAnn;{text}")
    assert (roster.rows[0].points, len(roster.problems)) == (points, points is None)


def test_a_second_roster_in_the_workbook_is_mentioned():
    (problem,) = read(as_xlsx(TABLE, TABLE[:2])).problems
    assert "Sheet1 was not read" in problem.message


def test_a_sheet_can_be_chosen():
    file = RosterFile(as_xlsx([["Notes"], ["Bring rope"]], TABLE, [["Name"], ["Ida"]]))
    assert (file.sheets, file.read(CLASSES).sheet) == (("Sheet", "Sheet1", "Sheet2"), "Sheet1")
    assert [row.player for row in file.read(CLASSES, sheet="sheet2").rows] == ["Ida"]
    with pytest.raises(TableError, match="The sheets are: Sheet, Sheet1, Sheet2"):
        file.read(CLASSES, sheet="Crew")


@pytest.mark.parametrize(
    ("value", "number_format", "ticket"),
    [
        *[(7, "00000", "00007"), (123456, "0000", "123456"), (7, '"T-"000', "T-007")],
        *[(1207, r"000\-000", "001-207"), (7, "0000;@", "0007"), (7, "General", "7")],
        *[(1207, "#,##0", "1207"), (7, "0.00", "7"), (7, '0" pcs"', "7")],
        *[("A_x000D_\n7", "General", "A 7"), (5.51029381129304e23, "0", "")],
    ],
)
def test_a_workbooks_ticket_is_what_the_cell_shows(value, number_format, ticket):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in (["Player", "Ticket number"], ["Ann_x000D_\nRoe", value]):
        book.active.append(row)
    book.active["B2"].number_format = number_format
    book.save(out)
    roster = read(out.getvalue())
    assert (roster.rows[0].player, roster.rows[0].ticket) == ("Ann Roe", ticket)
    assert len(roster.problems) == (not ticket)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Éloïse d’Aubigné", "François Œuvray"]),
        ("cp1252", ["Íñigo Núñez"]),
        ("cp1252", ["Søren Ærø", "Þóra Guðrún"]),
        ("cp1252", ["Sæþór Jónsson", "João Conceição", "Marcel·lí “Cel” Pla", "Jo O\xb4Neill™"]),
        ("utf-8", ["Èâàí Ïåòðîâ"]),
        ("utf-16", ["Żaneta Śliwa", "山田太郎"]),
        ("utf-8", ["★Vex★"]),
        ("utf-8", ["ÉLODIE MÉRÉ", "Éloïse d’Aubigné"]),
    ],
)
def test_text_is_decoded_as_it_was_written(encoding, names):
    text = "Player;Paid\r\n" + "".join(f"{name};12,50 €\r\n" for name in names)
    assert players(text.encode(encoding)) == names


@pytest.mark.parametrize("encoding", ["cp1251", "koi8_r"])
def test_a_file_in_a_legacy_cyrillic_encoding_is_refused(encoding):
    with pytest.raises(TableError, match=r"Windows-1252\. .* CSV UTF-8"):
        read("\r\n".join(["Player", "Иван Петров", "Дмитрий Жуков"]).encode(encoding))


REFUSED = {
    "is empty": lambda: b" \n",
    "no players below": lambda: b"Player\n",
    "not text in UTF-8": lambda: "\n".join(["Player", "Христина Ёлкина", "Иван Петров"]).encode(
        "cp1251"
    ),
    "Row 3 has a stray quotation mark": lambda: b'Player,Class\nAnn,\n"Bo,\nCy,\n',
    "old xls": lambda: b"\xd0\xcf\x11\xe0 and so on",
    "or it is damaged": lambda: SAME["xlsx"][:900],
    "not an xlsx workbook": lambda: zipped("content.xml", "<ods/>"),
    "larger than 5 MB": lambda: bytes(MAX_FILE + 1),
    "more than 30 MB": lambda: zipped("xl/sharedStrings.xml", bytes(MAX_UNZIPPED + 1)),
    "more than 10,000 rows": lambda: b"Player\n" + b"Ann\n" * (MAX_ROWS + 1),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(TableError, match=cause):
        read(REFUSED[cause]())


def test_mutated_files_are_read_or_cleanly_refused():
    luck, outcomes = random.Random(1), set()
    for form in ["semicolons", "title"] * 200 + ["xlsx"] * 60:
        data = bytearray(SAME[form])
        for _ in range(luck.randint(1, 6)):
            start = luck.randrange(len(data))
            data[start : start + luck.randint(0, 2)] = luck.choices(b'",;\n\t\0 (a\xff', k=1)
        try:
            assert all(row.player for row in read(bytes(data)).rows)
            outcomes.add("read")
        except TableError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_ids_are_frozen():
    assert ids("Player,Ticket\nZoë Müller,00123\nSam Lee,\nSam Lee,") == [
        "863848b56ddc5e86",
        "d19ea0970acc31db",
        "c6e68b209acd2224",
    ]


def test_an_id_outlasts_order_spelling_and_edits():
    edited = [["Lee, Sam", "Ash", "4711", "Acolyte", 9], ["ZOE MULLER", "", "123", "", 0]]
    zoe, _, sam = ids(SAME["commas"])
    assert ids(as_csv([HEADINGS, *edited])) == [sam, zoe]


def test_namesakes_stay_apart_and_a_repeated_row_counts_once():
    roster = read("Player,Ticket,Email\nSam,,\nSam,,\nBo,7,a\nBo,7,a\nBo,7,b")
    assert len({row.id for row in compare(roster, "players.csv").rows}) == 4
    assert [(p.number, "left out" in p.message) for p in roster.problems] == [
        (3, False),
        (5, True),
        (6, False),
    ]
