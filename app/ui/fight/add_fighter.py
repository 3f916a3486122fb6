"""Where a game with sheets adds fighters: from this device, by scanning, or new."""

from functools import partial
from typing import Generic

import flet as ft

from app.services import characters
from app.services.character import CharacterSummary
from app.services.event.staff import player_names
from app.services.repository import Listed
from app.ui import kit
from app.ui.fight.adding import Adding
from app.ui.fight.fighter_form import FighterForm, side_choice
from app.ui.fight.monsters import bestiary_option
from app.ui.fight.session import FightSession
from app.ui.fight.view import FighterView
from app.ui.screen import Controls, Screen
from app.ui.shared.character_list import character_item
from app.ui.shared.people_list import PeopleList
from app.ui.theme import Tone
from rules.core.fight import S, T


def add_fighter(session: FightSession[S, T], view: FighterView[S, T]) -> None:
    if view.stored:
        session.app.open(AddFighter(Adding(session, view.stored), view))
    else:
        session.app.open(FighterForm(session, view, None))


class AddFighter(Screen, Generic[S, T]):
    def __init__(self, adding: Adding[S, T], view: FighterView[S, T]) -> None:
        super().__init__(adding.session.app)
        self.adding, self.session, self.view = adding, adding.session, view
        self.list = PeopleList()

    def title(self) -> str:
        return "Add fighter"

    def subtitle(self) -> str:
        return self.session.fight.name

    def body(self) -> Controls:
        listed = characters.listed(self.repo, self.session.tracker.id)
        monsters = [
            kit.item(each.label, each.on_tap, each.icon, each.detail)
            for each in bestiary_option(self.session, self.view)
        ]
        if not (playing := [each for each in listed if not each.summary.retired]):
            return [*monsters, kit.banner("Scan the players' characters, or make up a fighter.")]
        present = self.adding.present()

        def line(listed: Listed[CharacterSummary]) -> ft.Control:
            add = partial(self.add, listed.id)
            if fighter := present.get(listed.id.hex()):
                badge = kit.badge(fighter.side or "In", Tone.ACCENT, ft.Icons.CHECK)
                return kit.item(
                    fighter.name, add, ft.Icons.SPORTS_KABADDI, "In the fight", trailing=badge
                )
            return character_item(listed.summary, add)

        players = player_names(self.repo) if self.list.query else {}
        *box, page = self.list.draw(
            playing, lambda each: f"{each.summary.name} {players.get(each.id, '')}", line
        )
        sides = [] if self.list.query else [side_choice(self.session, self.adding.side)]
        return [*monsters, *box, kit.column(*sides), page]

    def footer(self) -> Controls:
        ways = kit.evenly(
            kit.button("Scan players", self.scan, ft.Icons.QR_CODE_SCANNER),
            kit.button("New fighter", self.make_up, ft.Icons.PERSON_ADD),
        )
        return [ways, kit.primary("Done", self.close)]

    async def add(self, character_id: bytes) -> None:
        await self.adding.add(character_id)
        self.list.clear()

    def scan(self) -> None:
        from app.ui.fight.scan_players import ScanPlayers  # it loads all that reads a code

        self.app.replace(self, ScanPlayers(self.adding))

    def make_up(self) -> None:
        self.app.replace(self, FighterForm(self.session, self.view, None))
