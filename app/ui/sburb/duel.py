"""Exact odds of a duel: live in a fight, and for any two duellists."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.sburb.parts import caste_form, house_rules, mode_choice, six_places, tug_of_war
from app.ui.screen import Controls, Panel, Screen
from app.ui.theme import Tone
from rules.sburb import GAME, Mode, castes, first_mover_wins, hit_points
from rules.sburb.game import Fight, duel_odds, hit_points_left


def live_odds(app: App, fight: Fight) -> Controls:
    """Shown while two opponents are left."""
    if not (odds := duel_odds(fight)):
        return []
    left, right = GAME.standing(fight)
    explain = partial(app.open, OddsWorking(app, fight, odds))
    return [kit.tappable(tug_of_war(left.name, right.name, odds[left.id]), explain, padding=8)]


class OddsWorking(Panel):
    game, topic = GAME.id, "odds"

    def __init__(self, app: App, fight: Fight, odds: dict[str, Fraction]) -> None:
        super().__init__(app)
        self.fight, self.odds = fight, odds

    def title(self) -> str:
        return "Chance of winning"

    def body(self) -> Controls:
        fight, cards = self.fight, []
        for fighter in GAME.standing(fight):
            facts = [f"{hit_points_left(fight, fighter)} HP"]
            if fighter.stats.bonus:
                facts.append("+1 in hand")
            if fighter.id == fight.turn:
                facts.append("attacks next")
            who = kit.column(kit.strong(fighter.name), kit.small(" · ".join(facts)), spacing=0)
            exact = kit.figure(six_places(self.odds[fighter.id]), Tone.ACCENT)
            cards.append(kit.card(kit.row(kit.grow(who), exact)))
        note = "Every run of rolls is counted, if both keep attacking."
        return [*cards, kit.small(note if fight.round else f"{note} Either may go first.")]


@dataclass
class Duellist:
    role: str
    caste: str = "Human"
    modifier: int = 3
    damage: int = 0


class DuelOdds(Screen):
    game, topic = GAME.id, "odds"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.mode, self.bonus = Mode.NON_LETHAL, Field(False)
        self.duellists = Duellist("First"), Duellist("Second")

    def title(self) -> str:
        return "Duel odds"

    def body(self) -> Controls:
        first, second = map(self._left, self.duellists)
        odds = first_mover_wins(
            first, second, bonus_first=self.bonus.value, house=house_rules(self.app)
        )
        exact = kit.small(f"First wins {six_places(odds)}, if both keep attacking", centred=True)
        return [
            kit.card(tug_of_war("First", "Second", odds), exact, spacing=4),
            mode_choice(Field(self.mode, self.set_mode)),
        ]

    def side(self) -> Controls:
        bonus = kit.switch("First has +1 in hand", self.bonus)
        return [*map(self._card, self.duellists), bonus]

    def _left(self, duellist: Duellist) -> int:
        return hit_points(self.mode, duellist.caste, duellist.modifier).value - duellist.damage

    def _card(self, duellist: Duellist) -> ft.Control:
        full = hit_points(self.mode, duellist.caste, duellist.modifier)

        def set_left(left: int) -> None:
            duellist.damage = full.value - left

        pick = partial(self.app.open, CastePanel(self.app, duellist))
        return kit.column(
            kit.item(f"{duellist.role}: {duellist.caste}", pick, detail=str(full)),
            kit.stepper(
                f"{duellist.role}’s Hit Points",
                Field(self._left(duellist), set_left),
                1,
                full.value,
            ),
            spacing=4,
        )

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        for duellist in self.duellists:
            duellist.damage = 0


class CastePanel(Panel):
    topic = "hit-points"
    game = GAME.id

    def __init__(self, app: App, duellist: Duellist) -> None:
        super().__init__(app)
        self.duellist = duellist

    def title(self) -> str:
        return self.duellist.role

    def body(self) -> Controls:
        return caste_form(self.duellist.caste, self.duellist.modifier, self.pick)

    def pick(self, caste: str, modifier: int) -> None:
        self.duellist.caste, self.duellist.modifier, self.duellist.damage = caste, modifier, 0
        if caste in castes():
            self.close()
