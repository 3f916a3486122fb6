"""The rules for screens that `lint-imports` cannot see. See docs/screens.md."""

import ast
import subprocess
import sys
from functools import cache
from pathlib import Path

import app.ui

UI = Path(app.ui.__file__).parent
BASES = {"Screen", "Panel", "StaffScreen"}
NOT_STORAGE = {"now", "random"}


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


def test_the_start_loads_no_screen_of_events_sharing_or_fights():
    code = "import sys, app.ui.start; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=UI.parents[1], text=True)
    assert "app.ui.home.home" in loaded.split()
    later = ("app.ui.event", "app.ui.sharing", "app.ui.fight")
    assert [name for name in loaded.split() if name.startswith(later)] == []
