"""The rules for screens that `lint-imports` cannot see. See docs/screens.md."""

import ast
import re
import subprocess
import sys
from functools import cache
from itertools import chain
from pathlib import Path

import app.ui
from app.services.games import GAMES, with_sheets

UI = Path(app.ui.__file__).parent
BASES = {"Screen", "Panel", "StaffScreen"}
NOT_STORAGE = {"now", "random", "saves"}  # the last is only a count


@cache
def _parsed(path):
    return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def _nodes(kind):
    for path in UI.glob("*/**/*.py"):
        for node in _parsed(path):
            if isinstance(node, kind):
                yield f"{path.name}:{node.lineno}", node


def test_screens_leave_storage_to_the_services():
    uses = [
        f"{where} {ast.unparse(node)}"
        for where, node in _nodes(ast.Attribute)
        if ast.unparse(node.value).endswith("repo") and node.attr not in NOT_STORAGE
    ]
    assert uses == []


def test_no_screen_extends_another():
    screens = {
        node.name
        for _, node in _nodes(ast.ClassDef)
        if any(isinstance(each, ast.FunctionDef) and each.name == "body" for each in node.body)
    }
    extending = [
        f"{where} {node.name}"
        for where, node in _nodes(ast.ClassDef)
        if {ast.unparse(base).partition("[")[0] for base in node.bases} & screens - BASES
    ]
    assert extending == []


def _loaded_by(modules):
    command = [sys.executable, "-c", f"import sys, {modules}; print(*sys.modules)"]
    return subprocess.check_output(command, cwd=UI.parents[1], text=True).split()


def test_the_start_loads_no_other_feature_and_no_games_rules():
    looks = ", ".join(f"app.ui.{game}.look" for game in GAMES)
    loaded = _loaded_by(f"app.ui.start, {looks}")
    assert "app.ui.home.home" in loaded
    later = ("app.ui.event", "app.ui.sharing", "app.ui.fight", "app.ui.character")
    later += ("app.services.event.", "app.services.pocket.", "app.paperwork.roster")
    later += tuple(f"rules.{game}" for game in GAMES)
    assert [name for name in loaded if name.startswith(later)] == []


def test_a_sheet_loads_nothing_that_is_for_staff():
    sheets = ", ".join(f"app.ui.{game}.sheet_view" for game in with_sheets())
    loaded = _loaded_by(f"app.ui.character.sheet, app.services.character_kind, {sheets}")
    for_staff = ("app.ui.event", "app.services.event.staff", "app.paperwork.roster")
    assert [name for name in loaded if name.startswith(for_staff)] == []


def test_only_the_registry_names_a_game():
    named = re.compile(f"[\"'.]({'|'.join(GAMES)})[\"'./ ]")
    root = UI.parents[1]
    files = (
        (root / "app").rglob("*.py"),
        (root / "build").glob("*/*.py"),
        root.glob("rules/core/*.py"),
    )
    generic = (path for path in chain(*files) if GAMES.keys().isdisjoint(path.parts))
    naming = [path for path in generic if named.search(path.read_text(encoding="utf-8"))]
    assert naming == [root / "app/services/games.py"]
