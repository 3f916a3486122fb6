"""All that a character holds: its purse, its abilities and its things."""

from functools import partial
from typing import Any

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.character.session import CharacterScreen, CharacterSession
from app.ui.screen import Controls, Screen
from app.ui.shared.things import thing_item
from app.ui.things.thing import ThingPanel
from rules.core.sheet import AnySheet
from rules.core.things import Held


def possessions_screen(app: App, character_id: bytes, mark: str) -> Screen:
    session: CharacterSession[AnySheet, Any] = CharacterSession(app, character_id)
    held = session.sheet.possessions.get(mark)
    return ThingPanel(session, held.thing) if held else Possessions(session)


class Possessions(CharacterScreen[AnySheet, Any]):
    def title(self) -> str:
        return "Things"

    def subtitle(self) -> str:
        return self.sheet.name

    def body(self) -> Controls:
        return [kit.column(*map(self._line, self.sheet.possessions.values()), spacing=6)]

    def _line(self, held: Held) -> ft.Control:
        show = partial(self.app.open, ThingPanel(self.session, held.thing))
        return thing_item(held.thing, show, held.amount)

    def footer(self) -> Controls:
        return []
