import pytest

from tabard_build.cli import main


@pytest.fixture
def roster(tmp_path, capsys):
    def run(text, *options):
        (file := tmp_path / "players.csv").write_text(text, encoding="utf-8")
        try:
            main(["roster", str(file), *options])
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


def test_half_of_a_character_is_named_by_its_line(tmp_path):
    file = tmp_path / "players.csv"
    file.write_bytes("Player\nBo\nA\ud83dna".encode(errors="surrogatepass"))
    with pytest.raises(SystemExit, match="Line 3 of the file is not UTF-8 text"):
        main(["roster", str(file)])
