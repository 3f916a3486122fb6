"""An icon with a count of what is unread."""

import flet as ft

from app.ui import theme
from app.ui.kit.typography import Style, words
from app.ui.theme import Tone

_MOST = 9


def counted_icon(
    icon: ft.IconData, unread: int, color: ft.ColorValue, padding: ft.PaddingValue
) -> ft.Control:
    """The count lies in the corner of the padding."""
    parts: list[ft.Control] = [ft.Container(ft.Icon(icon, color=color, size=24), padding=padding)]
    if unread:
        shown = str(unread) if unread <= _MOST else f"{_MOST}+"
        count = words(shown, Style.LABEL_MEDIUM, theme.PAPER, True)
        fill, inside = Tone.DANGER.strong, ft.Padding(6, 0, 6, 0)
        parts.append(
            ft.Container(count, bgcolor=fill, border_radius=12, padding=inside, top=1, right=0)
        )
    return ft.Stack(parts)


def spoken(label: str, unread: int) -> str:
    return f"{label}, {unread} unread" if unread else label
