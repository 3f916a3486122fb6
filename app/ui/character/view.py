"""How a game draws its characters. See docs/adding-a-game.md."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import Any, Generic, NamedTuple

import flet as ft

from app.services.character import Character
from app.ui import kit
from app.ui.app import App
from app.ui.character.session import CharacterSession, H
from app.ui.form import Field
from app.ui.screen import Controls, Screen, drawing
from app.ui.shared import conditions
from app.ui.shared.panels import Option
from rules.core.conditions import as_of
from rules.core.fact import Fact
from rules.core.limits import Limits
from rules.core.sheet import AnySheet, S


@dataclass(frozen=True)
class Brief(Generic[H]):
    """A character that is to be made, for a player or at a desk, and what is known of it."""

    house: H
    on_create: Callable[[Sequence[Fact]], Awaitable[object]]  # takes its first facts
    name: str = ""
    class_name: str = ""
    limits: Limits | None = None  # of the event that it is for


class UsualOptions(NamedTuple):
    """Those of every character's menu, for a game to put its own among."""

    other_device: Option
    rules: Option
    delete: Option


@dataclass(frozen=True)
class Hints:
    """The small print of the staff screens."""

    sheet: str = ""  # what staff open the sheet for
    session: str = ""  # what a new session gives back
    blast: str = ""  # what protects against a blast
    damage: str = ""  # how its damage is counted


@dataclass(frozen=True, kw_only=True)
class SheetView(Generic[S, H]):
    """`app.ui.<id>.sheet_view` has one of these, as `VIEW`."""

    create: Callable[[App, Brief[H]], Screen]
    sections: Callable[[Screen, CharacterSession[S, H]], Controls]  # the screen is for `kept`
    buttons: Callable[[Screen, CharacterSession[S, H]], Controls]  # under Show code and Scan
    summary: Callable[[S], ft.Control]  # a card, for previews and staff
    values: Callable[[S], Mapping[str, object]]  # by label: what a preview compares
    # The inputs for a monster's numbers, given the event's weapons and the game's `Monster`.
    monster_form: Callable[[App, Sequence[Any], Field[Any]], Controls]
    menu: Callable[[CharacterSession[S, H], UsualOptions], Sequence[Option]] = lambda _, usual: (
        usual
    )
    staff_buttons: Callable[[CharacterSession[S, H]], Controls] = lambda _: []  # after Award
    # The screens that a sheet builds ahead. See `Screen.likely`.
    likely: Callable[[CharacterSession[S, H]], Sequence[Callable[[], Screen]]] = lambda _: ()
    # Edits an event's weapons and its limits.
    event_gear: Callable[[App, Field[tuple[Any, ...]], Field[Any]], Screen] | None = None
    hints: Hints = Hints()

    def changes(self, before: S, after: S) -> Controls:
        return change_rows(self.values(before), self.values(after))


@cache
def view_of(game: str) -> SheetView[Any, Any]:
    view: SheetView[Any, Any] = resolve_name(f"app.ui.{game}.sheet_view:VIEW")
    return view


def summary_card(character: Character) -> ft.Control:
    return sheet_card(character.game, character.sheet)


def sheet_card(game: str, sheet: AnySheet, conditions_row: Controls | None = None) -> ft.Control:
    """The game's summary, under any death and conditions."""
    if not sheet.effects:
        return view_of(game).summary(sheet)
    sheet = as_of(sheet, drawing.get().repo.now())
    above = [*conditions.fate_banner(sheet), *(conditions_row or conditions.badges(sheet))]
    return kit.column(*above, view_of(game).summary(sheet), spacing=6)


def change_rows(before: Mapping[str, object], after: Mapping[str, object]) -> Controls:
    """A row for each thing that differs: what it was, and what it becomes."""
    return [
        kit.row(kit.text(label), kit.grow(kit.strong(f"{before[label]} → {value}", end=True)))
        for label, value in after.items()
        if value != before[label]
    ]
