"""The battle map. Each square is a button with its own name, so a screen reader can play."""

from collections.abc import Callable, Iterable, Set
from functools import partial
from itertools import chain, count

import flet as ft

from app.ui import kit, theme
from app.ui.app import App
from app.ui.fight.sides import SideLook, side_looks
from app.ui.frame import MARGIN
from app.ui.handlers import Handler
from app.ui.kit.typography import drawable
from app.ui.screen import drawing
from app.ui.theme import Tone
from rules.core.total import number
from rules.warz.arena import Arena, Square
from rules.warz.state import Fight, Fighter, is_up, positions

_SMALLEST, _LARGEST = 48, 68
_LABEL = 12


def occupants(fight: Fight) -> dict[Square, list[Fighter]]:
    found: dict[Square, list[Fighter]] = {}
    squares = positions(fight)
    for fighter in fight.participants:
        if not fighter.gone:
            found.setdefault(squares[fighter.id], []).append(fighter)
    return found


def board(
    app: App,
    fight: Fight,
    on_tap: Callable[[Square], object] | None = None,
    lit: Set[Square] = frozenset(),
    active: str | None = None,
) -> ft.Control:
    """`lit` squares stand out. A map too wide for fingers scrolls sideways."""
    arena, people = fight.table.arena, occupants(fight)
    room = (min(app.width / 2, 590) if app.wide else min(app.width, 600)) - 2 * MARGIN
    size = max(_SMALLEST, min(_LARGEST, room // arena.width, app.height * 0.6 // arena.height))
    shows = (arena, people, on_tap is None, lit, active, room, size)
    make = partial(_grid, arena, people, side_looks(fight), on_tap, lit, active, room, size)
    return drawing.get().kept("board", shows, make)


def _grid(
    arena: Arena,
    people: dict[Square, list[Fighter]],
    sides: dict[str, SideLook],
    on_tap: Callable[[Square], object] | None,
    lit: Set[Square],
    active: str | None,
    room: float,
    size: float,
) -> ft.Control:
    tags = _tags(chain.from_iterable(people.values()))

    def cell(square: Square) -> ft.Control:
        tap = partial(on_tap, square) if on_tap else None
        if square in people:
            side, *mixed = {sides.get(fighter.side) for fighter in people[square]}
            return _token(square, people[square], tags, None if mixed else side, active, tap)
        if not arena.is_open(square):
            rock = ft.Icon(ft.Icons.TERRAIN, color=theme.PAPER)
            name = f"Obstacle on {square}"
            return kit.tappable(rock, tap, name=name, fill=theme.EDGE, padding=0, radius=6)
        on = square in lit
        label = ft.Text(
            str(square),
            size=_LABEL,
            color=Tone.ACCENT.strong if on else theme.EDGE,
            weight=ft.FontWeight.BOLD if on else None,
            text_align=ft.TextAlign.CENTER,
        )
        return kit.tappable(
            label,
            tap,
            fill=Tone.ACCENT.soft if on else theme.CARD,
            edge=theme.EDGE if on else theme.LINE,
            padding=ft.Padding.only(top=size / 2 - _LABEL + 2),
            radius=6,
            selected=on or None,
        )

    rows: list[ft.Control] = [
        ft.Row(
            [kit.grow(cell(Square(x, y))) for x in range(1, arena.width + 1)],
            spacing=2,
            width=size * arena.width,
            height=size - 2,
            vertical_alignment=kit.STRETCH,
        )
        for y in range(1, arena.height + 1)
    ]
    scroll = ft.ScrollMode.ALWAYS if size * arena.width > room else None
    grid = ft.Row(
        [ft.Column(rows, spacing=2)], scroll=scroll, alignment=ft.MainAxisAlignment.CENTER
    )
    # Whole squares can fill the width exactly, which would look like the map's edge.
    more = [kit.small(f"Swipe sideways for all {arena.width} columns", centred=True)]
    return kit.column(*(more if scroll else []), grid, spacing=2)


def _token(
    square: Square,
    here: list[Fighter],
    all_tags: dict[str, str],
    side: SideLook | None,
    active: str | None,
    on_tap: Handler | None,
) -> ft.Control:
    """Whoever is acting is a disc, the rest are tiles, and the fallen are struck through.

    One who is alone on a square shows their genki, as the fighters' list is off a phone's screen.
    """
    acting = any(fighter.id == active for fighter in here)
    up = any(map(is_up, here))
    tags = [all_tags[fighter.id] for fighter in here]
    name = f"{' and '.join(fighter.name for fighter in here)} on {square}"
    if len(here) == 1:
        below = number(here[0].stats.genki)
        name += f", genki {below}"
    else:
        below = tags[1] if len(here) == 2 else f"+{len(here) - 1}"
    ink = theme.PAPER if up else theme.INK

    def line(text: str) -> ft.Control:
        struck = None if up else ft.TextStyle(decoration=ft.TextDecoration.LINE_THROUGH)
        bold = ft.FontWeight.BOLD
        return ft.Text(
            drawable(text), size=_LABEL + 1, weight=bold, color=ink, no_wrap=True, style=struck
        )

    emblem = [ft.Icon(side.emblem, color=ink, size=_LABEL + 1)] if side else []
    lines = line(tags[0]), kit.row(*emblem, line(below), spacing=1, centred=True)
    color = side.color if side else Tone.ACCENT.strong if acting else theme.INK
    return kit.tappable(
        ft.Container(kit.column(*lines, spacing=0, centred=True), alignment=ft.Alignment.CENTER),
        on_tap,
        name=name,
        fill=color if up else theme.CARD,
        edge=theme.EDGE,
        padding=0,
        radius=_LARGEST if acting else 6,
    )


def _tags(fighters: Iterable[Fighter]) -> dict[str, str]:
    """Names short enough for a square. Those that would look alike are numbered."""
    tags: dict[str, str] = {}
    for fighter in fighters:
        name, last = fighter.name, fighter.name.rpartition(" ")[2]
        plain = name[:2] + last[-2:] if last.isdigit() and last != name else name[:3]
        options = chain([plain], (f"{name[:2]}{n}" for n in count(2)))
        tags[fighter.id] = next(tag for tag in options if tag not in tags.values())
    return tags
