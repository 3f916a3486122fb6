"""Checking one turn with no fight set up: the same map and steps, and nothing is saved."""

from functools import partial

import flet as ft

from app.services import fights
from app.services.fights import FightRule
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.handlers import Handler, done
from app.ui.screen import Controls, Screen
from app.ui.shared.keypad import Keypad
from app.ui.shared.panels import Option
from app.ui.shared.people_list import name_chips
from app.ui.warz import forms, planning
from app.ui.warz.posts import Post, PostScreen
from app.ui.warz.referee import MapScreen
from app.ui.warz.turn_host import MOST_STAT, add_step
from rules.warz import GAME, Blow, Reply, exchange
from rules.warz.state import Fight, Fighter, OtherAction, Table, with_stats
from rules.warz.stats import Stats
from rules.warz.turn import require_legal

_ME = "me"


class UnsavedFight:
    """A `TurnHost` of two fighters, whose moves are kept only in memory."""

    def __init__(self, app: App) -> None:
        self.app = app
        pair = Fighter(_ME, "You", Stats()), Fighter("rival", "Foe", Stats())
        self.fight: Fight = Fight("", Table(), round=1, turn=_ME).with_fighters(*pair)

    async def play(self, rule: FightRule[Stats, Table], then: Handler | None = None) -> None:
        move = rule(self.fight, self.app.dice)
        assert not isinstance(move, fights.Outcome)
        self.fight = move.fight
        if then:
            await done(then())

    @property
    def stats(self) -> Field[Stats]:
        def change(stats: Stats) -> None:
            self.fight = with_stats(self.fight, _ME, stats)

        return Field(self.fight.fighters[_ME].stats, change)


class QuickTurn(Screen):
    game, topic = "warz", "turn"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.host = UnsavedFight(app)

    def title(self) -> str:
        return "Check a turn"

    def actions(self) -> Controls:
        return [
            kit.icon_button("Map", ft.Icons.GRID_ON, lambda: self.app.open(MapScreen(self.host)))
        ]

    def body(self) -> Controls:
        return [
            kit.stepper("Your Speed", self.host.stats.part(lambda s: s.speed), 0, MOST_STAT),
            planning.turn_map(self.host),
            *planning.steps(self.host),
        ]

    def side(self) -> Controls:
        stats, saved = self.host.stats, fights.saved_fighters(self.repo, GAME)
        in_use = [name for name, each in saved.items() if each == stats.value]
        chips = name_chips({name: name for name in saved}, lambda n: stats.set(saved[n]), in_use)
        edit = kit.item(
            "Your stats and techniques", lambda: self.app.open(_Numbers(self.app, stats))
        )
        return [edit, *([kit.section("Saved fighters"), kit.wrap(*chips)] if chips else [])]

    def footer(self) -> Controls:
        ask = Keypad(self.app, "The attack's casting", 1, MOST_STAT, self.dodge)
        dodge = Option("Dodge an attack", partial(self.app.open, ask), ft.Icons.AIR)
        return planning.turn_footer(self.host, self.open_post, [dodge])

    async def dodge(self, casting: int) -> None:
        cost = exchange(Blow(casting, 0), Reply.DODGE)
        said = f"Dodges (casting {casting})"
        await add_step(self.host, OtherAction(said, cost.speed, cost.stamina, "Dodge"))

    def open_post(self) -> None:
        checked = require_legal(self.host.fight)
        _, post = checked.post.split("\n", 1)  # there is no round or turn to head it with
        stats = checked.after.fighters[_ME].stats
        self.app.open(PostScreen(Post(self.app, post, stats, checked.warnings)))


class _Numbers(Screen):
    def __init__(self, app: App, stats: Field[Stats]) -> None:
        super().__init__(app)
        self.stats = stats

    def title(self) -> str:
        return "Your fighter"

    def body(self) -> Controls:
        return forms.stats_form(self.app, self.stats)

    def footer(self) -> Controls:
        return [kit.primary("Done", self.close, ft.Icons.CHECK)]
