"""The look: three palettes, which take a game's accent, and the type scale.

Screens name colours by role, and Flutter resolves them in the theme of the moment.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

import flet as ft

from app.services.preferences import Preferences
from app.ui.games import look_of

PAPER = ft.Colors.SURFACE
CARD = ft.Colors.SURFACE_CONTAINER
INK = ft.Colors.ON_SURFACE
MUTED = ft.Colors.ON_SURFACE_VARIANT
LINE = ft.Colors.OUTLINE_VARIANT
EDGE = ft.Colors.OUTLINE
# For the sides in a fight. None is green, gold or red, which say how a fighter is doing.
SIDES = (ft.Colors.PRIMARY_FIXED, ft.Colors.SECONDARY_FIXED, ft.Colors.TERTIARY_FIXED)


class Tone(Enum):
    """A strong colour, and a soft ground for it. PAPER is legible on the strong one."""

    PLAIN = (INK, CARD)
    ACCENT = (ft.Colors.PRIMARY, ft.Colors.PRIMARY_CONTAINER)
    GOOD = (ft.Colors.SECONDARY, ft.Colors.SECONDARY_CONTAINER)
    GOLD = (ft.Colors.TERTIARY, ft.Colors.TERTIARY_CONTAINER)
    DANGER = (ft.Colors.ERROR, ft.Colors.ERROR_CONTAINER)

    @property
    def strong(self) -> ft.Colors:
        return self.value[0]

    @property
    def soft(self) -> ft.Colors:
        return self.value[1]


Pair = tuple[str, str]  # strong and soft


@dataclass(frozen=True)
class Palette:
    paper: str
    card: str
    ink: str
    muted: str
    line: str
    edge: str
    accent: Pair
    good: Pair
    gold: Pair
    danger: Pair
    sides: tuple[str, str, str]


DAY = Palette(
    paper="#F4EEDF",
    card="#FFFCF4",
    ink="#1E251F",
    muted="#565C51",
    line="#DCD2B9",
    edge="#878670",
    accent=("#24523A", "#D9E6D3"),
    good=("#25632F", "#DAEBD2"),
    gold=("#775000", "#F6E1AB"),
    danger=("#A02A1E", "#F8DAD1"),
    sides=("#1C4E9E", "#862A80", "#3F4750"),
)
DARK = Palette(
    paper="#111813",
    card="#1C261F",
    ink="#EEE9DA",
    muted="#ADB3A3",
    line="#2F3D33",
    edge="#738070",
    accent=("#93D0A3", "#23402E"),
    good=("#9BD48F", "#223D22"),
    gold=("#E8BC5E", "#40340F"),
    danger=("#FF9C8C", "#4B201A"),
    sides=("#92BCFF", "#EBA5E4", "#C6CED6"),
)
# Red alone keeps eyes adapted to the dark, so shape and words must carry every signal.
_RED: Pair = ("#FF4030", "#2B0502")
NIGHT = Palette(
    paper="#000000",
    card="#120100",
    ink="#FF4030",
    muted="#E83222",
    line="#470A04",
    edge="#A01C10",
    accent=_RED,
    good=_RED,
    gold=_RED,
    danger=_RED,
    sides=(_RED[0], _RED[0], _RED[0]),
)


def palettes(preferences: Preferences, game: str) -> tuple[Palette, Palette]:
    """For a device set to light, and for one set to dark."""
    by_day, by_dark = (game and look_of(game).accent) or (DAY.accent, DARK.accent)
    day, dark = replace(DAY, accent=by_day), replace(DARK, accent=by_dark)
    fixed = {"day": day, "dark": dark, "night": NIGHT}.get(preferences.theme)
    return (fixed, fixed) if fixed else (day, dark)


def themed(palette: Palette, large_text: bool, fonts: Sequence[str] = ()) -> ft.Theme:
    """`fonts` are the families to try for a character that the app's own lack."""

    def style(size: int, family: str = "Body", bold: bool = False) -> ft.TextStyle:
        return ft.TextStyle(
            size=size * (1.25 if large_text else 1),
            height=1.25,
            letter_spacing=0,
            font_family=family,
            font_family_fallback=["Roboto", *fonts] if fonts else None,
            weight=ft.FontWeight.BOLD if bold else ft.FontWeight.NORMAL,
            color=palette.ink,
        )

    return ft.Theme(
        font_family="Body",
        scaffold_bgcolor=palette.paper,
        highlight_color=ft.Colors.with_opacity(0.4, palette.edge),  # a pressed button's tint
        color_scheme=ft.ColorScheme(
            surface=palette.paper,
            surface_container=palette.card,
            on_surface=palette.ink,
            on_surface_variant=palette.muted,
            outline=palette.edge,
            outline_variant=palette.line,
            primary=palette.accent[0],
            on_primary=palette.paper,
            primary_container=palette.accent[1],
            secondary=palette.good[0],
            secondary_container=palette.good[1],
            tertiary=palette.gold[0],
            tertiary_container=palette.gold[1],
            error=palette.danger[0],
            error_container=palette.danger[1],
            primary_fixed=palette.sides[0],
            secondary_fixed=palette.sides[1],
            tertiary_fixed=palette.sides[2],
        ),
        text_theme=ft.TextTheme(
            display_small=style(34, bold=True),
            headline_small=style(23, "Display", bold=True),
            title_large=style(22, bold=True),
            title_medium=style(16, bold=True),
            body_large=style(17),
            body_medium=style(16),
            body_small=style(14),
            label_medium=style(13, bold=True),
        ),
    )
