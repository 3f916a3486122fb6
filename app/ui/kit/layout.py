"""Rows, columns and cards."""

from collections.abc import Sequence
from functools import cache

import flet as ft

from app.ui import theme
from app.ui.kit.typography import section
from app.ui.theme import Tone

RADIUS = 14
STRETCH = ft.CrossAxisAlignment.STRETCH
UNCLIPPED = ft.ClipBehavior.NONE  # Flet clips to every rounded corner, which slows each frame


@cache
def outline(color: ft.ColorValue) -> ft.Border:
    """Shared, since a redraw compares a value field by field unless it is the same object."""
    return ft.Border.all(1, color)


def column(*controls: ft.Control, spacing: float = 8, centred: bool = False) -> ft.Control:
    """Its children are as wide as it is, unless centred. In a row, `grow` it."""
    across = ft.CrossAxisAlignment.CENTER if centred else STRETCH
    return ft.Column(list(controls), spacing=spacing, tight=True, horizontal_alignment=across)


def row(*controls: ft.Control, spacing: float = 8, centred: bool = False) -> ft.Control:
    along = ft.MainAxisAlignment.CENTER if centred else ft.MainAxisAlignment.START
    return ft.Row(list(controls), spacing=spacing, alignment=along)


def grow(control: ft.Control, share: int = 1) -> ft.Control:
    """Take the room that is left in a row."""
    control.expand = share
    return control


def evenly(*controls: ft.Control, spacing: float = 8) -> ft.Control:
    """Side by side, all of one width and one height."""
    cells = [grow(control) for control in controls]
    return ft.Row(cells, spacing=spacing, intrinsic_height=True, vertical_alignment=STRETCH)


def grid(controls: Sequence[ft.Control], columns: int, spacing: float = 8) -> ft.Control:
    cells = [*controls, *(ft.Container() for _ in range(-len(controls) % columns))]
    starts = range(0, len(cells), columns)
    return column(
        *(evenly(*cells[i : i + columns], spacing=spacing) for i in starts), spacing=spacing
    )


def wrap(*controls: ft.Control, spacing: float = 6, centred: bool = False) -> ft.Control:
    along = ft.MainAxisAlignment.CENTER if centred else ft.MainAxisAlignment.START
    return ft.Row(list(controls), wrap=True, spacing=spacing, run_spacing=spacing, alignment=along)


def card(*controls: ft.Control, tone: Tone = Tone.PLAIN, spacing: float = 8) -> ft.Control:
    return ft.Container(
        column(*controls, spacing=spacing),
        padding=12,
        bgcolor=tone.soft,
        border=outline(theme.LINE if tone is Tone.PLAIN else tone.strong),
        border_radius=RADIUS,
        clip_behavior=UNCLIPPED,
    )


def titled_card(title: str, *controls: ft.Control) -> ft.Control:
    return column(section(title), card(*controls), spacing=4)
