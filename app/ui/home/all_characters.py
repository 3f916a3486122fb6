"""All of this device's own characters, or all of other people's."""

from functools import partial

import flet as ft

from app.services import characters
from app.services.character import CharacterSummary
from app.services.event.staff import player_names
from app.services.repository import Listed
from app.ui import destinations as to
from app.ui.app import App
from app.ui.screen import Controls, Screen
from app.ui.shared.character_list import character_item
from app.ui.shared.people_list import PeopleList


class AllCharacters(Screen):
    def __init__(self, app: App, owned: bool) -> None:
        super().__init__(app)
        self.owned, self.list = owned, PeopleList()

    def title(self) -> str:
        return "Your characters" if self.owned else "Other people's characters"

    def body(self) -> Controls:
        listed = [each for each in characters.listed(self.repo) if each.owned == self.owned]
        if not self.owned:
            listed += (each for each in characters.monsters(self.repo) if not each.owned)
        players = player_names(self.repo) if self.list.query else {}
        return self.list.draw(
            listed, lambda each: f"{each.summary.name} {players.get(each.id, '')}", self._line
        )

    def _line(self, listed: Listed[CharacterSummary]) -> ft.Control:
        return character_item(listed.summary, partial(self.app.open, to.Sheet(listed.id)))
