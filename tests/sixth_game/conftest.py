"""Adds Conkers to the app, as if its folders were copied in and its line were in the registry."""

from importlib import import_module
from pathlib import Path

import pytest

from app.services import stream_kinds
from app.services.games import GAMES, GameEntry
from rules.core import data_files

HERE = Path(__file__).parent
LINE = GameEntry("conkers", "Conkers", "Swing and crack", has_sheet=True, codes=(40,))


def _forget_kinds():
    stream_kinds.game_of.cache_clear()
    stream_kinds.kind_named.cache_clear()


@pytest.fixture
def conkers(monkeypatch, tmp_path):
    for name in ("rules", "app.services", "app.ui"):
        package = import_module(name)
        folder = HERE.joinpath(*name.split("."))
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(folder)])
    for folder in (*data_files._folder().iterdir(), HERE / "data/conkers"):
        (tmp_path / folder.name).symlink_to(folder)
    monkeypatch.setattr(data_files, "_folder", lambda: tmp_path)
    monkeypatch.setitem(GAMES, LINE.id, LINE)
    _forget_kinds()
    yield
    _forget_kinds()
