import pytest

from tabard_build.cli import main


@pytest.fixture
def roster(tmp_path, capsys):
    def run(texts, *options):
        files = []
        for text in [texts] if isinstance(texts, str) else texts:
            files.append(tmp_path / f"{len(files) + 1}.csv")
            files[-1].write_text(text, encoding="utf-8")
        try:
            main(["roster", *map(str, files), *options])
        except SystemExit as stop:
            return (*capsys.readouterr(), stop.code)
        return (*capsys.readouterr(), 0)

    return run


def test_it_prints_the_rows(roster):
    assert roster("Wer;Class\nZoë;rogue", "--column", "player=Wer") == (
        "player,character,ticket,class,points\nZoë,,,Rogue,\n",
        "",
        0,
    )


def test_a_row_that_cannot_be_read_fails_and_the_rest_is_printed(roster):
    out, err, status = roster("Player,Points\n,1\nBo,2")
    assert out.endswith("\nBo,,,,2\n")
    assert (err, status) == ("Row 2: The player's name is missing, so the row is left out.\n", 1)


def test_a_file_that_cannot_be_read_gives_the_cause(roster):
    out, _, status = roster("Wer\nZoë")
    assert out == ""
    assert "No column names the players. The headings are: Wer." in status


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("\u200d\u2060\u200c", "holds only invisible characters"),
        ("\u3164", "holds only invisible characters"),
        ("\u200b\ufeff", "is missing"),
        ("x" * 2**20, "is longer than 60 characters"),
    ],
    ids=["joiners", "filler", "zero-width spaces", "1 MB"],
)
def test_an_odd_name_costs_its_own_row_and_says_why(roster, name, message):
    out, err, _ = roster(f"Player,Points\n{name},1\nBo,2")
    assert out.splitlines()[1:] == ["Bo,,,,2"]
    assert err == f"Row 2: The player's name {message}, so the row is left out.\n"


def test_a_huge_cell_that_is_not_read_does_no_harm(roster):
    out, err, _ = roster(f"Player,Notes\nBo,{'x' * 2**20}")
    assert (out.splitlines()[1:], err) == (["Bo,,,,"], "")


def test_a_huge_heading_is_not_quoted_whole(roster):
    status = roster(f"{'x' * 2**20}\nBo")[2]
    assert "No column names the players" in status
    assert len(status) < 600


FIRST = "Name,Order code,Secret\nAnn,A1,yy11aa22\nBo,B2,zz33\nCy,C3,x4\nDi,D4,x5"
LATER = "Name,Order code,Secret,Status\nAnn,A1,yy11aa22,paid\nBo,B2,zz33,refunded\nEd,C3,x4,on hold"


def names(result):
    return [line.partition(",")[0] for line in result[0].splitlines()[1:]]


def test_files_are_imported_in_order(roster):
    _, err, status = result = roster([FIRST, LATER])
    assert (names(result), status) == (["Ann", "Di", "Ed"], 0)
    assert [line.partition("2.csv: ")[2][:40] for line in err.splitlines()] == [
        "Row 3: Its status is refunded, so it is ",
        "Row 4: The status “on hold” is unknown, ",
        "The ticket of Cy is now someone else's.",
        "Not in this file, but still expected (se",
    ]


def test_the_questions_can_be_answered(roster):
    answers = "--missing", "cancelled", "--status", "On Hold=cancelled"
    assert names(roster([FIRST, LATER], *answers)) == ["Ann"]


@pytest.mark.parametrize(
    ("text", "found"),
    [("ZZ11AA22", ["Ann"]), ("x4", ["Ed"]), ("di", ["Di"]), ("zz33", []), ("?", [])],
)
def test_it_finds_as_the_desk_does(roster, text, found):
    result = roster([FIRST, LATER], "--find", text)
    assert (names(result), result[2]) == (found, 0)
    assert ("Bo is found too, but is cancelled." in result[1]) is (text == "zz33")


def test_a_chosen_column_is_for_the_files_that_have_it(roster):
    assert names(roster(["Player\nAnn", "Wer\nBo"], "--column", "player=wer")) == ["Ann", "Bo"]
    assert "No column is headed Wie" in roster(["Player\nAnn"] * 2, "--column", "player=Wie")[2]
    assert "no sheet called Crew" in roster("Player\nAnn", "--sheet", "Crew")[2]
