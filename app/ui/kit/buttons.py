"""Everything that is tapped. Each is 48 dp or more, and has an accessible name.

A handler of None draws it disabled. Prefer leaving it on, and letting the rules say why not.
"""

import flet as ft

from app.ui import theme
from app.ui.handlers import Handler
from app.ui.kit import typography as type_
from app.ui.kit.layout import RADIUS, UNCLIPPED, column, grow, outline, row
from app.ui.kit.typography import Style, words
from app.ui.screen import bound, drawing
from app.ui.theme import Tone


def tappable(
    content: ft.Control,
    on_tap: Handler | None,
    *,
    name: str | None = None,
    fill: ft.ColorValue | None = theme.CARD,
    edge: ft.ColorValue | None = theme.LINE,
    padding: ft.PaddingValue = 12,
    radius: float = RADIUS,
    selected: bool | None = None,
) -> ft.Control:
    """Any content as a button. Its accessible name is its text, unless `name` is given."""
    if name and isinstance(content, ft.Text | ft.Icon):
        content.semantics_label, name = name, None
    shell = drawing.get().app.device.shell
    box = ft.Container(
        ft.Semantics(content=content, exclude_semantics=True) if name else content,
        padding=padding,
        bgcolor=fill,
        border=outline(edge) if edge else None,
        border_radius=radius,
        clip_behavior=UNCLIPPED,
        ink=shell.status.focusable_buttons,
        on_click=bound(on_tap) if on_tap else None,
        on_tap_down=shell.on_tap_down,
    )
    return ft.Semantics(
        content=box, button=True, container=True, label=name, selected=selected, disabled=not on_tap
    )


def _face(
    label: str, icon: ft.IconData | None, color: ft.ColorValue, name: str | None
) -> ft.Control:
    text = words(label, Style.TITLE_MEDIUM, color, centred=True, name=name)
    text.expand, text.expand_loose = True, True
    parts = [ft.Icon(icon, color=color, size=20), text] if icon else [text]
    return ft.Row(parts, spacing=6, tight=True, alignment=ft.MainAxisAlignment.CENTER)


def primary(
    label: str,
    on_tap: Handler | None,
    icon: ft.IconData | None = None,
    tone: Tone = Tone.ACCENT,
    *,
    name: str | None = None,
) -> ft.Control:
    """The one thing that most people came to do."""
    fill, color = (tone.strong, theme.PAPER) if on_tap else (theme.LINE, theme.MUTED)
    face = _face(label, icon, color, name)
    return tappable(face, on_tap, fill=fill, edge=fill, padding=ft.Padding(10, 16, 10, 16))


def button(
    label: str,
    on_tap: Handler | None,
    icon: ft.IconData | None = None,
    tone: Tone = Tone.PLAIN,
    *,
    name: str | None = None,
) -> ft.Control:
    face = _face(label, icon, tone.strong if on_tap else theme.EDGE, name)
    edge = theme.LINE if not on_tap else theme.EDGE if tone is Tone.PLAIN else tone.strong
    padding = ft.Padding(10, 14, 10, 14)
    return tappable(face, on_tap, fill=tone.soft, edge=edge, padding=padding)


def link(label: str, on_tap: Handler | None, *, name: str | None = None) -> ft.Control:
    face = words(label, Style.TITLE_MEDIUM, Tone.ACCENT.strong if on_tap else theme.EDGE, True)
    return tappable(face, on_tap, name=name, fill=None, edge=None, padding=14)


def chip(
    label: str,
    on_tap: Handler | None,
    selected: bool = False,
    icon: ft.IconData | None = None,
    *,
    name: str | None = None,
    padding: float = 18,
) -> ft.Control:
    accent = Tone.ACCENT.strong
    color = theme.PAPER if selected else theme.INK if on_tap else theme.EDGE
    return tappable(
        _face(label, icon, color, name),
        on_tap,
        fill=accent if selected else theme.CARD,
        edge=accent if selected else theme.EDGE if on_tap else theme.LINE,
        padding=ft.Padding(padding, 13, padding, 13),
        selected=selected,
    )


def icon_button(
    name: str, icon: ft.IconData, on_tap: Handler | None, *, outlined: bool = False
) -> ft.Control:
    return tappable(
        ft.Icon(icon, color=theme.INK if on_tap else theme.LINE, size=24),
        on_tap,
        name=name,
        fill=theme.CARD if outlined else None,
        edge=(theme.EDGE if on_tap else theme.LINE) if outlined else None,
        radius=RADIUS if outlined else 24,
    )


def item(
    title: str,
    on_tap: Handler | None,
    icon: ft.IconData | None = None,
    detail: str = "",
    *,
    trailing: ft.Control | None = None,
    tone: Tone = Tone.ACCENT,
) -> ft.Control:
    """A line of a list or a menu."""
    lines = [type_.strong(title), *([type_.small(detail)] if detail else [])]
    parts = [
        *([type_.icon(icon, tone, 24)] if icon else []),
        grow(column(*lines, spacing=1)),
        trailing or ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.EDGE, size=24),
    ]
    return tappable(row(*parts, spacing=12), on_tap)


def tile(label: str, on_tap: Handler, icon: ft.IconData | None, detail: str = "") -> ft.Control:
    """One of a few things to do, side by side."""
    parts = [
        *([type_.icon(icon, Tone.ACCENT, 28)] if icon else []),
        type_.strong(label, centred=True),
        *([type_.small(detail, centred=True)] if detail else []),
    ]
    return tappable(column(*parts, spacing=2), on_tap, edge=theme.EDGE, padding=10)
