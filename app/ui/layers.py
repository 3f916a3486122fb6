"""The screens that Flutter holds built: those in view, and a few that wait out of sight."""

from collections.abc import Sequence

import flet as ft

from app.ui.destinations import Stacked
from app.ui.screen import Screen

_TALL = 10_000  # logical pixels: with this much room, whatever was scrolled returns to its top


class Layers:
    """A spare is the drawing of a screen that its owner is likely to open. When a screen of that
    class opens, it takes the spare's controls, and only what differs is sent and built.
    """

    def __init__(self) -> None:
        self._built: dict[str, tuple[Screen, ft.Control]] = {}
        self._shown: list[str] = []
        self._owner: Screen | None = None
        self._spares: set[str] = set()

    def show(self, drawings: Sequence[tuple[Screen, ft.Control]], stack: list[Stacked]) -> None:
        """The drawings are of a page, and of any panel over it."""
        if self._owner not in stack:
            self._owner, self._spares = None, set()
        waiting = {*self._spares, self._key(self._owner)} if self._owner else set()
        shown = {self._key(screen): (screen, control) for screen, control in drawings}
        self._built = {key: each for key, each in self._built.items() if key in waiting} | shown
        self._shown = list(shown)

    def add_spare(self, owner: Screen, screen: Screen, control: ft.Control) -> None:
        """The owner stays built too, while other pages cover it. All go when it closes."""
        self._owner = owner
        self._spares.add(key := type(screen).__qualname__)
        self._built[key] = (screen, control)

    def _key(self, screen: Screen) -> str:
        kind = type(screen).__qualname__
        return kind if kind in self._spares else str(id(screen))

    def stacked(self) -> ft.Control:
        keys = sorted(self._built, key=lambda key: self._built[key][0].panel)
        return ft.Stack([*map(self._layer, keys)], clip_behavior=ft.ClipBehavior.NONE)

    def _layer(self, key: str) -> ft.Control:
        hidden, covered = key not in self._shown, key != self._shown[-1]
        named = ft.Semantics(content=self._built[key][1], hidden=hidden, exclude_semantics=covered)
        # Below the screen: a browser keeps an empty element for a hidden layer, and a tap on that
        # would take the keyboard from a text field under it.
        top, bottom = (_TALL, -2 * _TALL) if hidden else (0, 0)
        # A Container here would catch the taps that are meant for the layers below.
        fit = ft.StackFit.EXPAND
        return ft.Stack([named], fit=fit, key=key, left=0, top=top, right=0, bottom=bottom)
