"""The first screen. It imports little, to keep the start quick."""

from functools import partial

import flet as ft

from app.services import characters, fights, newer_data
from app.services.event import is_staff_anywhere
from app.services.games import GAMES
from app.ui import destinations as to
from app.ui import kit
from app.ui.destinations import Place
from app.ui.games import look_of
from app.ui.handlers import Handler
from app.ui.home.character_list import AllCharacters, character_item
from app.ui.home.deleted import recently_deleted
from app.ui.home.notices import after_installing, backup_reminder, notices, readiness
from app.ui.screen import Controls, Screen
from app.ui.shared.fight_list import fight_item

_CHARACTERS = 5
_FIGHTS = 3
_EVENTS = 2


class Home(Screen):
    def title(self) -> str:
        return "Tabard"

    def subtitle(self) -> str:
        return readiness(self.app)

    def actions(self) -> Controls:
        return [kit.icon_button("Settings", ft.Icons.SETTINGS, self._opens(to.Settings()))]

    def body(self) -> Controls:
        sample = kit.button("Try a sample character", self.sample, ft.Icons.AUTO_AWESOME)
        reminder = backup_reminder(self.app)
        top = [*notices(self.app), *self._staff_events()]
        rest = [*self._unopened(), *recently_deleted(self.app, only_recent=True), *reminder]
        return [*top, *self._characters(), sample, *self._under_way(), *rest]

    def _staff_events(self) -> Controls:
        if not is_staff_anywhere(self.repo):
            return []
        from app.ui.shared.event_list import event_items

        return event_items(self.app)[:_EVENTS]

    def _characters(self) -> Controls:
        listed = characters.listed(self.repo)
        if not listed:
            welcome = (
                "Keep your sheet, settle tests and run fights, with no signal and no account. "
                "Phones talk by showing each other codes."
            )
            return [kit.card(kit.heading("Ready for the woods"), kit.text(welcome), spacing=4)]
        playing = sorted((c for c in listed if not c.summary.retired), key=lambda c: not c.owned)
        items = [character_item(self.app, each) for each in playing[:_CHARACTERS]]
        if len(listed) > len(items):
            items.append(
                kit.button(f"All characters ({len(listed):,})", self.everyone, ft.Icons.GROUPS)
            )
        return [kit.column(*items, spacing=6)]

    def _under_way(self) -> Controls:
        listed = fights.listed(self.repo)
        unfinished = [each for each in listed if each.summary.game and not each.summary.result]
        items = [fight_item(self.app, each, name_game=True) for each in unfinished[:_FIGHTS]]
        items = [item for game in GAMES for item in look_of(game).under_way(self.app)] + items
        return [kit.section("Under way"), kit.column(*items, spacing=6)] if items else []

    def _unopened(self) -> Controls:
        if not (unopened := newer_data.unopened(self.repo)):
            return []
        show = self._opens(to.Unopened())
        detail = f"{len(unopened)} kept until this device is updated"
        return [kit.item("For a newer Tabard", show, ft.Icons.UPDATE, detail)]

    def side(self) -> Controls:
        games = (
            kit.item(game.title, self._opens(to.Game(id)), look_of(id).icon, game.blurb)
            for id, game in GAMES.items()
        )
        return [kit.section("Tests and fights"), kit.column(*games, spacing=6)]

    def footer(self) -> Controls:
        new = kit.primary("New character", self._begins(to.NewCharacter()), ft.Icons.PERSON_ADD)
        scan = kit.button("Scan", self._begins(to.Scan()), ft.Icons.QR_CODE_SCANNER)
        return [kit.evenly(new, scan)]

    def _opens(self, place: Place) -> Handler:
        return partial(self.app.open, place)

    def _begins(self, place: Place) -> Handler:
        return partial(after_installing, self.app, place)

    def everyone(self) -> None:
        self.app.open(AllCharacters(self.app))

    async def sample(self) -> None:
        from app.services import new_characters

        self.app.open(to.Sheet(await new_characters.sample(self.repo)))
