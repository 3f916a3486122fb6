"""Words and icons. Sizes come from the theme, so that large text reaches all of them."""

import flet as ft

from app.paperwork.direction import isolated
from app.ui import theme
from app.ui.screen import drawing
from app.ui.theme import Tone

Style = ft.TextThemeStyle
_STRUCK = ft.TextStyle(decoration=ft.TextDecoration.LINE_THROUGH)


def drawable(value: str) -> str:
    """Text on its way to the screen: its fonts are sent for, and its direction is settled."""
    if value.isascii():
        return value
    if screen := drawing.get(None):
        screen.app.fonts.show(value)
    return isolated(value)


def words(
    value: str,
    style: Style,
    color: ft.ColorValue | None = None,
    centred: bool = False,
    lines: int | None = None,
    struck: bool = False,
    end: bool = False,
    name: str | None = None,
) -> ft.Control:
    """`name` is what a screen reader says in its place."""
    align = ft.TextAlign.CENTER if centred else ft.TextAlign.END if end else ft.TextAlign.START
    drawn = drawable(value)
    return ft.Text(
        drawn,
        semantics_label=name or (None if drawn == value else value),
        theme_style=style,
        color=color,
        text_align=align,
        max_lines=lines,
        overflow=ft.TextOverflow.ELLIPSIS if lines else ft.TextOverflow.CLIP,
        style=_STRUCK if struck else None,
    )


def text(
    value: str, tone: Tone = Tone.PLAIN, *, centred: bool = False, struck: bool = False
) -> ft.Control:
    color = theme.MUTED if struck else tone.strong
    return words(value, Style.BODY_MEDIUM, color, centred, struck=struck)


def strong(
    value: str,
    tone: Tone = Tone.PLAIN,
    *,
    centred: bool = False,
    lines: int | None = None,
    end: bool = False,
) -> ft.Control:
    return words(value, Style.TITLE_MEDIUM, tone.strong, centred, lines, end=end)


def reversed_out(value: str, *, big: bool = False) -> ft.Control:
    """Words on a ground of a tone's strong colour."""
    return words(value, Style.TITLE_LARGE if big else Style.TITLE_MEDIUM, theme.PAPER, True)


def small(
    value: str, tone: Tone | None = None, *, centred: bool = False, lines: int | None = None
) -> ft.Control:
    return words(value, Style.BODY_SMALL, tone.strong if tone else theme.MUTED, centred, lines)


def heading(
    value: str,
    tone: Tone = Tone.PLAIN,
    *,
    centred: bool = False,
    lines: int | None = None,
    compact: bool = False,
) -> ft.Control:
    style = Style.TITLE_MEDIUM if compact else Style.HEADLINE_SMALL
    title = words(value, style, tone.strong, centred, lines)
    return ft.Semantics(content=title, header=True, container=True)


def figure(value: object, tone: Tone = Tone.PLAIN, *, big: bool = False) -> ft.Control:
    """A number to be read at a glance."""
    shown = str(value).replace("-", "−") if isinstance(value, int) else str(value)
    return words(shown, Style.DISPLAY_SMALL if big else Style.TITLE_LARGE, tone.strong, True)


def section(title: str) -> ft.Control:
    label = words(title, Style.LABEL_MEDIUM, theme.MUTED)
    return ft.Container(label, padding=ft.Padding(2, 6, 0, 0))


def icon(name: ft.IconData, tone: Tone = Tone.PLAIN, size: float = 22) -> ft.Control:
    return ft.Icon(name, color=tone.strong, size=size)
