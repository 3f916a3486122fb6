"""`rules` as a program of someone else's meets it."""

import doctest
import os
import re
import shutil
import subprocess
import sys
import zipfile
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GAMES = ["alma_mater", "bakuhatsu", "bapa", "sburb", "warz"]

PROGRAM = """
import pkgutil
import app, data, rules
from rules.core.help import help_for

for module in pkgutil.walk_packages(rules.__path__, "rules."):
    __import__(module.name)
print(app.MINE, data.MINE, rules.sburb.castes()["Human"], help_for("warz").topics[0].id != "")
"""


def copied(folder):
    for package in ("rules", "data"):
        shutil.copytree(ROOT / package, folder / package, ignore=shutil.ignore_patterns("*.pyc"))
    return folder


def zipped(folder):
    """As the web app has them: with no entries for folders."""
    with zipfile.ZipFile(path := folder.with_suffix(".zip"), "w") as archive:
        for file in filter(Path.is_file, copied(folder).rglob("*")):
            archive.write(file, file.relative_to(folder))
    return path


@pytest.mark.parametrize("install", [copied, zipped])
def test_the_rules_work_beside_a_programs_own_app_and_data(tmp_path, install):
    for name, source in {"app": "MINE = 1", "data": "MINE = 2", "main": PROGRAM}.items():
        (tmp_path / f"{name}.py").write_text(source)
    environment = os.environ | {"PYTHONPATH": str(install(tmp_path / "library"))}
    ran = subprocess.run(
        [sys.executable, tmp_path / "main.py"], env=environment, capture_output=True, text=True
    )
    assert (ran.stderr, ran.stdout) == ("", "1 2 3 True\n")


@pytest.mark.parametrize("game", GAMES)
def test_a_game_exports_what_its_page_documents_and_no_more(game):
    page = (ROOT / f"docs/games/{game}.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`.*?) \|", page.partition("## Library")[2], re.M)
    documented = {name for row in rows for name in re.findall(r"`(\w+)[(`]", row)}
    library = import_module(f"rules.{game}")
    assert set(library.__all__) == documented
    assert all(hasattr(library, name) for name in documented)


@pytest.mark.parametrize("game", GAMES)
def test_the_example_on_a_games_page_runs(game):
    page = (ROOT / f"docs/games/{game}.md").read_text(encoding="utf-8")
    [example] = re.findall(r"^```py\w+\n(.*?)^```", page, re.M | re.S)
    if example.startswith(">>>"):
        session = doctest.DocTestParser().get_doctest(example, {}, game, None, 0)
        assert doctest.DocTestRunner().run(session).failed == 0
    else:
        exec(example, {})
