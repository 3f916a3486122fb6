"""The pieces that BAPA's screens share: the throw pad, the throws made, a sheet at a glance."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import flet as ft

from app.ui import kit, theme
from app.ui.bapa.character import parts
from app.ui.handlers import Handler
from app.ui.kit.layout import UNCLIPPED
from app.ui.kit.typography import Style, words
from app.ui.screen import Controls, drawing
from app.ui.theme import Tone
from rules.bapa.facts import Noted
from rules.bapa.opposed import Test
from rules.bapa.sheet import Attribute, Sheet
from rules.bapa.throws import Hand, Seat, Throw, other
from rules.core.sheet import SheetFact, after
from rules.core.total import number

OnThrow = Callable[[Throw], Awaitable[object] | object]

SHORT_NAMES = {attribute: parts.short(attribute) for attribute in Attribute}
_HANDS = {
    Hand.ROCK: ft.Icons.HEXAGON,
    Hand.PAPER: ft.Icons.DESCRIPTION,
    Hand.SCISSORS: ft.Icons.CONTENT_CUT,
}
_MOST_PIPS = 80
_TILE = 62  # five fit across a phone


def _look(winner: Seat | None, me: Seat) -> tuple[str, ft.IconData, Tone]:
    if winner is None:
        return "Tied", ft.Icons.DRAG_HANDLE, Tone.PLAIN
    if winner == me:
        return "Won", ft.Icons.CHECK, Tone.GOOD
    return "Lost", ft.Icons.CLOSE, Tone.DANGER


def throw_pad(me: Seat, on_throw: OnThrow | None, by_app: Handler) -> ft.Control:
    """Big keys, for a thumb that is not looking. Without `on_throw` all are off."""
    large_text = drawing.get().app.preferences.large_text

    def key(label: str, icon: ft.IconData, tone: Tone, on_tap: Handler | None) -> ft.Control:
        solid = tone is not Tone.PLAIN and on_tap is not None
        color = theme.PAPER if solid else theme.INK if on_tap else theme.EDGE
        style = Style.TITLE_MEDIUM if " " not in label else Style.LABEL_MEDIUM
        face = [ft.Icon(icon, color=color, size=26), words(label, style, color, True)]
        if large_text and " " in label:
            del face[0]  # its two lines take the icon's place
        return kit.tappable(
            ft.Container(kit.column(*face, spacing=2, centred=True), alignment=ft.Alignment.CENTER),
            on_tap,
            name=label,
            fill=tone.strong if solid else theme.CARD,
            edge=tone.strong if solid else theme.EDGE,
            padding=ft.Padding.symmetric(vertical=8 if large_text else 12),
        )

    keys = (
        key(*_look(winner, me), partial(on_throw, Throw(winner)) if on_throw else None)
        for winner in (me, None, other(me))
    )
    app = key("App throws", ft.Icons.CASINO, Tone.PLAIN, by_app if on_throw else None)
    return kit.evenly(*keys, app, spacing=6)


def prompt(text: str, *buttons: ft.Control) -> ft.Control:
    """The line over the pad. Buttons come and go here, so that the pad never moves."""
    return kit.row(kit.grow(kit.small(text, Tone.PLAIN, centred=not buttons)), *buttons, spacing=6)


def _counted(throw: Throw, me: Seat, tie_winner: Seat | None) -> tuple[str, ft.IconData, Tone]:
    """A tie that the house gives to one side keeps its sign, and says which way it went."""
    if throw.winner is not None or tie_winner is None:
        return _look(throw.winner, me)
    label, _, tone = _look(tie_winner, me)
    return label, ft.Icons.DRAG_HANDLE, tone


def throw_words(throw: Throw, me: Seat, tie_winner: Seat | None) -> str:
    label = _counted(throw, me, tie_winner)[0]
    if throw.winner is None and tie_winner is not None:
        label = f"Tie {label.lower()}"
    if throw.hands is None:
        return label
    mine, theirs = (throw.hands[seat].name.lower() for seat in (me, other(me)))
    return f"{label}: {mine} against {theirs}"


def _tile(face: ft.Control | None, fill: ft.ColorValue | None, edge: ft.ColorValue) -> ft.Control:
    return ft.Container(
        face,
        width=_TILE,
        height=_TILE,
        alignment=ft.Alignment.CENTER,
        bgcolor=fill,
        border=ft.Border.all(1.5, edge),
        border_radius=_TILE / 2,
        clip_behavior=UNCLIPPED,
    )


def throws(test: Test, me: Seat, to_come: int = 0) -> ft.Control:
    """A token for each throw, and an empty ring for each that is still due."""
    tiles = []
    for count, throw in enumerate(test.taken(Throw), 1):
        label, icon, tone = _counted(throw, me, test.tie_winner)
        icons = [_HANDS[throw.hands[seat]] for seat in (me, other(me))] if throw.hands else [icon]
        marks = (kit.icon(each, tone, 19 if throw.hands else 24) for each in icons)
        face = kit.column(
            kit.row(*marks, spacing=2, centred=True),
            words(label, Style.LABEL_MEDIUM, tone.strong, True),
            spacing=0,
        )
        tile = _tile(face, tone.soft, theme.EDGE if tone is Tone.PLAIN else tone.strong)
        said = f"Throw {count}. {throw_words(throw, me, test.tie_winner)}"
        tiles.append(ft.Semantics(content=tile, label=said, container=True, exclude_semantics=True))
    rings = (_tile(None, None, theme.EDGE) for _ in range(to_come))
    return kit.wrap(*tiles, *rings, spacing=6, centred=True)


def health(sheet: Sheet, crowd: int) -> ft.Control:
    """Each pip is a control to redraw, so a crowd gets bars."""
    left, most = sheet.hit_points, sheet.max_hit_points
    meter = kit.pips if most * crowd <= _MOST_PIPS else kit.bar
    return meter(left, most, kit.health_tone(left, most), 9)


def state(sheet: Sheet) -> str:
    said = [f"{sheet.hit_points} of {sheet.max_hit_points} HP"]
    said += [f"{number(sheet.points)} CP"] if sheet.points else []
    said += [f"Armour {sheet.protection}"] if sheet.protection else []
    return " · ".join([*said, str(sheet.fatigue)] if sheet.fatigue else said)


def changes(sheet: Sheet, facts: Sequence[SheetFact]) -> Controls:
    """What these facts will do to a sheet. Nothing, if they are only notes."""
    said = [fact.describe() for fact in facts if not isinstance(fact, Noted)]
    if not said:
        return []
    later = after(sheet, facts)
    head = [kit.grow(kit.strong(sheet.name, lines=1))]
    if later.incapacitated:
        head.append(kit.badge("Incapacitated", Tone.DANGER))
    lines = [kit.row(*head), parts.health_pips(later, 10), *parts.changes(sheet, later)]
    return [kit.card(*lines, kit.small(" · ".join(said)), spacing=4)]


def halted(reason: str) -> ft.Control:
    """In place of a half-done test that cannot go on."""
    said = f"{reason} Drop the test, or go back and undo that to finish it."
    return kit.banner(said, title="This test cannot go on", tone=Tone.DANGER)
