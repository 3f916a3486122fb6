"""State at a glance: pips, bars, badges, dice and a total's working."""

from collections.abc import Callable, Iterable

import flet as ft

from app.ui import theme
from app.ui.kit.layout import UNCLIPPED, card, column, grow, outline, row, wrap
from app.ui.kit.typography import Style, figure, small, strong, text, words
from app.ui.kit.typography import icon as icon_
from app.ui.theme import Tone
from rules.core.total import Total, number, signed

_MOST_PIPS = 20


def health_tone(left: int, most: int) -> Tone:
    """For every game's health: green above two thirds, and red from a third down."""
    if 3 * left <= most:
        return Tone.DANGER
    return Tone.GOLD if 3 * left <= 2 * most else Tone.GOOD


def pips(filled: int, total: int, tone: Tone = Tone.ACCENT, height: float = 14) -> ft.Control:
    """A segment for each point, across the width. Past twenty it is a bar."""
    if total > _MOST_PIPS:
        return bar(filled, total, tone, height)
    edge = outline(tone.strong)
    segments: list[ft.Control] = [
        ft.Container(
            height=height,
            expand=True,
            bgcolor=tone.strong if point < filled else None,
            border=edge,
            border_radius=4,
            clip_behavior=UNCLIPPED,
        )
        for point in range(total)
    ]
    return row(*segments, spacing=4 if total <= 10 else 2)


def bar(value: float, total: float, tone: Tone = Tone.ACCENT, height: float = 10) -> ft.Control:
    share = round(1000 * min(1, max(0, value / total))) if total > 0 else 0
    parts = [(share, tone.strong), (1000 - share, None)]
    return ft.Container(
        row(*(ft.Container(expand=n, bgcolor=color) for n, color in parts if n), spacing=0),
        height=height,
        border=outline(tone.strong),
        border_radius=height / 2,
        clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
    )


def badge(label: str, tone: Tone = Tone.ACCENT, icon: ft.IconData | None = None) -> ft.Control:
    """A small label of state. It is not a button."""
    face = words(label, Style.LABEL_MEDIUM, tone.strong)
    if icon:
        face.expand, face.expand_loose = True, True
        face = ft.Row([icon_(icon, tone, 15), face], spacing=4, tight=True)
    return ft.Container(
        face,
        padding=ft.Padding(9, 4, 9, 4),
        bgcolor=tone.soft,
        border=outline(theme.EDGE if tone is Tone.PLAIN else tone.strong),
        border_radius=12,
        clip_behavior=UNCLIPPED,
    )


def banner(
    message: str,
    *more: ft.Control,
    title: str = "",
    tone: Tone = Tone.GOLD,
    icon: ft.IconData | None = None,
) -> ft.Control:
    """Something that the user must not miss, with what they can do about it below."""
    icon = icon or (ft.Icons.ERROR_OUTLINE if tone is Tone.DANGER else ft.Icons.INFO_OUTLINE)
    lines = [*([strong(title, tone)] if title else []), *([text(message)] if message else [])]
    return card(
        row(icon_(icon, tone, 26), grow(column(*lines, spacing=2)), spacing=10), *more, tone=tone
    )


def dice(
    faces: Iterable[int], counts: Callable[[int], bool] = lambda _: False, *, compact: bool = False
) -> ft.Control:
    """Rolled faces. Those that `counts` picks out are filled in."""
    side, style = (30, Style.TITLE_MEDIUM) if compact else (42, Style.TITLE_LARGE)

    def die(face: int) -> ft.Control:
        lit = counts(face)
        return ft.Container(
            words(str(face), style, theme.PAPER if lit else theme.INK, True),
            width=side,
            height=side,
            alignment=ft.Alignment.CENTER,
            bgcolor=Tone.ACCENT.strong if lit else theme.CARD,
            border=ft.Border.all(1.5, Tone.ACCENT.strong if lit else theme.EDGE),
            border_radius=side // 4,
            clip_behavior=UNCLIPPED,
        )

    return wrap(*map(die, faces), spacing=side // 7)


def working(total: Total, label: str = "Total") -> ft.Control:
    """Each part of a number, with those that do not count struck out, and the sum."""
    lines = []
    for position, part in enumerate(total.parts):
        amount = signed(part.amount) if position else number(part.amount)
        struck = bool(part.suppressed)
        lines.append(row(grow(text(part.label, struck=struck)), text(amount, struck=struck)))
        if struck:
            lines.append(small(part.suppressed))
    result = row(grow(strong(label)), figure(total.value))
    return column(*lines, ft.Divider(height=6, color=theme.LINE), result, spacing=4)
