"""A monster's card: showing it, printing it, and reading it on any phone."""

from collections.abc import Sequence

import flet as ft

from app.services import payloads
from app.services.errors import Refusal
from app.services.event.monsters import monster_cards
from app.services.event.monsters.bestiary import Profile
from app.services.event.staff import Staff, staff_roles
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.view import view_of
from app.ui.destinations import Place
from app.ui.screen import Controls, Screen
from app.ui.shared.monsters import briefing_card, carried
from app.ui.shared.saving import save_page
from app.ui.shared.words import counted


def show_card(app: App, staff: Staff, profile: Profile) -> None:
    caption = "Crew tap Scan to play it. Keep it from players."
    app.open(to.Code(monster_cards.code_for(staff, profile), profile.name, caption))


async def play_here(app: App, staff: Staff, profile: Profile) -> None:
    card = monster_cards.read(app.repo, payloads.opened(monster_cards.code_for(staff, profile))[1])
    app.open(to.Sheet(await monster_cards.play(app.repo, card)))


async def print_cards(app: App, staff: Staff, profiles: Sequence[Profile]) -> None:
    if not profiles:
        raise Refusal("There is no monster to print.")
    page, without_code = monster_cards.page(staff, profiles)
    advice = ""
    if without_code:
        advice = (
            f"{counted(len(without_code), 'card')}, such as {without_code[0]}, had too much loot "
            "for a printed code. Crew can scan those from a staff screen."
        )
    one = len(profiles) == 1
    title = f"{profiles[0].name} card" if one else f"{staff.event.plan.name} monsters"
    await save_page(app, title, page, advice)


def read_card(app: App, body: bytes) -> Place:
    preview = CardPreview(app, body)
    playing = None if preview.is_staff else monster_cards.in_play(app.repo, preview.card)
    return to.Sheet(playing) if playing else preview


class CardPreview(Screen):
    def __init__(self, app: App, body: bytes) -> None:
        super().__init__(app)
        self.card = monster_cards.read(app.repo, body)
        self.game = self.card.code.game
        self.is_staff = any(s.event_id == self.card.grant.event for s in staff_roles(app.repo))

    def title(self) -> str:
        return "A monster's card"

    def subtitle(self) -> str:
        return self.card.played_at.event

    def body(self) -> Controls:
        monster, (_, others) = self.card.monster, monster_cards.versions(self.repo, self.card)
        said = f"You play another version of {monster.name}. This one takes its place."
        return [
            *([kit.banner(said)] if others else []),
            view_of(self.game).summary(monster.sheet()),
            *briefing_card(self.card.code.briefing),
            *carried(monster),
        ]

    def footer(self) -> Controls:
        if self.is_staff:
            fight = kit.primary("Add to a fight", self.add_to_a_fight)
            return [kit.evenly(kit.button("Play it", self.play), fight)]
        return [
            kit.small("For crew. Your own character stays as it is.", centred=True),
            kit.evenly(
                kit.button("Cancel", self.close),
                kit.primary("Play it", self.play, ft.Icons.PLAY_ARROW),
            ),
        ]

    def add_to_a_fight(self) -> None:
        self.app.open(to.IntoFight(self.game, self.card.monster))

    async def play(self) -> None:
        id = await monster_cards.play(self.repo, self.card)
        self.app.replace(self, to.Sheet(id))
