"""Ways to give a value. Steppers and chips come before the keyboard."""

from collections.abc import Mapping
from functools import partial
from typing import TypeVar

import flet as ft

from app.paperwork.legible import is_invisible, without_broken
from app.ui import destinations as to
from app.ui import theme
from app.ui.app import Notice
from app.ui.form import Field
from app.ui.handlers import Handler
from app.ui.kit.buttons import chip, icon_button, tappable
from app.ui.kit.layout import RADIUS, column, grid, grow, row, wrap
from app.ui.kit.typography import figure, icon, section, small, text
from app.ui.screen import bound, drawing, repeating
from app.ui.theme import Tone
from rules.core.fact import MAX_NAME
from rules.core.total import signed

_T = TypeVar("_T")


def spoken(label: str, whose: str) -> str:
    """An input's accessible name. `whose` tells apart those that a screen shows more than once."""
    return f"{label} ({whose})" if whose else label


def choice(
    label: str,
    options: Mapping[_T, str],
    chosen: Field[_T] | Field[_T | None],
    columns: int = 0,
    *,
    whose: str = "",
) -> ft.Control:
    """One of a few. The chips wrap, or fill a grid if `columns` is given."""
    chips = [
        chip(
            name,
            chosen.to(option),
            option == chosen.value,
            name=spoken(name, whose) if whose else None,
            padding=4 if columns else 18,
        )
        for option, name in options.items()
    ]
    laid_out = grid(chips, columns, 6) if columns else wrap(*chips)
    return column(section(label), laid_out, spacing=4) if label else laid_out


def _labelled(label: str, hint: str) -> ft.Control:
    return grow(column(text(label), *([small(hint)] if hint else []), spacing=0))


def step_button(name: str, icon: ft.IconData, on_tap: Handler | None) -> ft.Control:
    """Every tap on it counts, however quick."""
    return icon_button(name, icon, repeating(name, on_tap), outlined=True)


def stepper(
    label: str,
    number: Field[int],
    low: int = 0,
    high: int = 99,
    *,
    hint: str = "",
    step: int = 1,
    plus: bool = True,
    whose: str = "",
) -> ft.Control:
    """Its buttons are named "Less <label>" and "More <label>". Tap the number to type one.

    A number that can go below 0 shows its plus sign, unless `plus` is off.
    """
    app, name, value = drawing.get().app, spoken(label, whose), number.value

    type_it = partial(app.open, to.Keypad(name, low, high, number.set))
    shown = signed(value) if low < 0 and (value < 0 or (value and plus)) else str(value)
    less = number.to(max(low, value - step)) if value > low else None
    more = number.to(min(high, value + step)) if value < high else None
    digit = 19 if app.preferences.large_text else 17
    face = ft.Container(figure(shown), width=max(52, digit * len(shown)))
    return row(
        _labelled(label, hint),
        step_button(f"Less {name}", ft.Icons.REMOVE, less),
        tappable(
            face,
            type_it,
            name=f"{name}: {shown}",
            fill=None,
            edge=None,
            padding=ft.Padding(0, 11, 0, 11),
        ),
        step_button(f"More {name}", ft.Icons.ADD, more),
        spacing=2,
    )


def switch(label: str, on: Field[bool], *, hint: str = "", whose: str = "") -> ft.Control:
    value = on.value
    box = ft.Icons.CHECK_BOX if value else ft.Icons.CHECK_BOX_OUTLINE_BLANK
    return tappable(
        row(_labelled(label, hint), icon(box, Tone.ACCENT if value else Tone.PLAIN, 28)),
        on.to(not value),
        name=spoken(label, whose) if whose else None,
        padding=ft.Padding(12, 10, 12, 10),
        selected=value,
    )


def _fit(label: str, typed: str, limit: int | None, secret: bool) -> tuple[str, str]:
    """What can be kept of it, and why the rest cannot."""
    whole = without_broken(typed)
    kept = whole[:limit]
    if not secret and is_invisible(kept):
        return "", f"“{label}” held only invisible characters. Type something that can be read."
    if kept != whole:
        return kept, f"“{label}” holds at most {limit} characters, so the rest is left out."
    if whole != typed:
        return kept, f"“{label}” held a broken character, which is left out. Check the rest."
    return kept, ""


def field(
    label: str,
    entered: Field[str],
    *,
    hint: str = "",
    limit: int | None = MAX_NAME,
    lines: int = 1,
    live: bool = False,
    secret: bool = False,
    focus: bool = False,
    on_submit: Handler | None = None,
) -> ft.TextField:
    """Typing redraws the screen only if `live`, as a search box needs."""
    app, value = drawing.get().app, entered.value

    app.fonts.show(label + value + hint)

    def typed(event: ft.Event[ft.TextField]) -> None:
        app.fonts.show(event.data or "")
        kept, problem = _fit(label, event.data or "", limit, secret)
        entered.set(kept)
        if problem:
            app.notice = Notice(problem, refusal=True)
        if live or problem:
            app.redraw()

    return ft.TextField(
        label=label,
        value=value,
        hint_text=hint or None,
        max_length=limit and limit + 1,  # at the limit itself, Flutter would cut it in silence
        counter="",
        multiline=lines > 1,
        align_label_with_hint=lines > 1,
        min_lines=lines,
        max_lines=lines,
        password=secret,
        autofocus=focus,
        filled=True,
        fill_color=theme.CARD,
        border_color=theme.EDGE,
        border_radius=RADIUS,
        on_change=typed,
        on_submit=bound(on_submit) if on_submit else None,
    )
