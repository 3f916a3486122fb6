"""How the sides of a fight are told apart: by colour, and at night by shape and fill alone."""

from dataclasses import dataclass

import flet as ft

from app.ui import theme
from app.ui.kit.layout import outline
from app.ui.kit.typography import Style, words
from rules.core.fight import Fight, S, T

_EMBLEMS = (
    ft.Icons.SHIELD,
    ft.Icons.CHANGE_HISTORY,
    ft.Icons.STAR,
    ft.Icons.CIRCLE_OUTLINED,
    ft.Icons.SQUARE,
    ft.Icons.CLOSE,
    ft.Icons.HEXAGON,
)
_LONGEST = 14  # letters of a side's name, so that it leaves room for the fighter's


@dataclass(frozen=True)
class SideLook:
    name: str
    color: ft.Colors
    emblem: ft.IconData
    filled: bool

    def tag(self) -> ft.Control:
        ink = theme.PAPER if self.filled else self.color
        name = self.name if len(self.name) <= _LONGEST else self.name[: _LONGEST - 1] + "…"
        face = [ft.Icon(self.emblem, color=ink, size=16), words(name, Style.LABEL_MEDIUM, ink)]
        return ft.Container(
            ft.Row(face, spacing=4, tight=True),
            padding=ft.Padding(7, 2, 9, 2),
            bgcolor=self.color if self.filled else None,
            border=outline(self.color),
            border_radius=4 if self.filled else 12,
        )


def side_looks(fight: Fight[S, T]) -> dict[str, SideLook]:
    """By name. They go by order of arrival, so no side changes its look when others leave."""
    names = dict.fromkeys(fighter.side for fighter in fight.fighters.values() if fighter.side)
    colors = theme.SIDES
    return {
        name: SideLook(name, colors[at % len(colors)], _EMBLEMS[at % len(_EMBLEMS)], at % 2 == 0)
        for at, name in enumerate(names)
    }
