"""What the first screen and the scanner take from a game's folder. See docs/adding-a-game.md."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pkgutil import resolve_name

import flet as ft

from app.services.games import GAMES
from app.ui.app import App
from app.ui.destinations import Place

Reader = Callable[[App, bytes], Place]  # gives the preview of a code's body


@dataclass(frozen=True)
class Look:
    """`app.ui.<id>.look` has one, as `LOOK`. Every start loads it, so it imports little."""

    icon: ft.IconData
    # A strong colour and a soft ground for it, by day and in the dark. None keeps the app's green.
    accent: tuple[tuple[str, str], tuple[str, str]] | None = None
    class_icons: Mapping[str, ft.IconData] = field(default_factory=dict)
    under_way: Callable[[App], list[ft.Control]] = lambda _: []  # the ways back to half-done things


@cache
def look_of(game: str) -> Look:
    look: Look = resolve_name(f"app.ui.{game}.look:LOOK")
    return look


def reader_for(kind: int) -> Reader:
    """A game that has kinds of code of its own lists `READERS` in `app.ui.<id>.codes`."""
    (game,) = (id for id, each in GAMES.items() if kind in each.codes)
    readers: Mapping[int, Reader] = resolve_name(f"app.ui.{game}.codes:READERS")
    return readers[kind]
