"""A game's front page: its quick resolvers, its fights, its rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pkgutil import resolve_name
from typing import Any

import flet as ft

from app.services import fights
from app.services.games import GAMES
from app.services.repository import Listed
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.fight.adding import Adding
from app.ui.fight.monsters import HowMany
from app.ui.fight.screen import FightScreen
from app.ui.fight.view import FightView
from app.ui.screen import Controls, Screen
from app.ui.shared.fight_list import fight_item
from app.ui.shared.house import HouseScreen
from app.ui.shared.panels import Menu, Option
from app.ui.shared.people_list import FEW
from app.ui.shared.words import counted
from rules.core.monsters import Monster

_Fights = list[Listed[fights.FightSummary]]


@dataclass(frozen=True)
class Resolver:
    title: str
    blurb: str
    icon: ft.IconData
    screen: Callable[[App], Screen]


@dataclass(frozen=True)
class GameScreens:
    """Each game's `app.ui.<id>.screens` has one of these, as `SCREENS`."""

    fight: FightView[Any, Any]
    resolvers: Sequence[Resolver]  # the first is what a referee's Test button opens


def screens_of(game: str) -> GameScreens:
    screens: GameScreens = resolve_name(f"app.ui.{game}.screens:SCREENS")
    return screens


def fight_screen(app: App, fight_id: bytes) -> FightScreen[Any, Any]:
    game = fights.get(app.repo, fight_id).game.id
    return FightScreen(app, fight_id, screens_of(game).fight)


def scan_into(app: App, fight_id: bytes) -> Screen:
    """Opens the fight too, so that it lies under the camera."""
    from app.ui.fight.scan_players import ScanPlayers

    fight = fight_screen(app, fight_id)
    if (stored := fight.view.fighters.stored) is None:
        return fight
    app.open(fight)
    return ScanPlayers(Adding(fight.session, stored))


def choose_fight(app: App, game: str, monster: Monster | bytes) -> Screen:
    """For a monster of the bestiary, or one that crew play, by its character's id."""

    async def enter(fight_id: bytes | None) -> None:
        for screen in app.stack:
            if isinstance(screen, FightScreen):
                app.close(screen)
        fight = fight_screen(app, fight_id or await fights.new(app.repo, game))
        app.open(fight)
        if stored := fight.view.fighters.stored:
            adding = Adding(fight.session, stored)
            if isinstance(monster, Monster):
                app.open(HowMany(adding, monster))
            else:
                await adding.add(monster)

    running = (
        c for c in fights.listed(app.repo) if c.summary.game == game and not c.summary.result
    )
    options = [
        Option(c.summary.name, partial(enter, c.id), detail=counted(c.summary.fighters, "fighter"))
        for c in islice(running, FEW)
    ]
    new = Option("New fight", partial(enter, None), ft.Icons.ADD)
    return Menu(app, "Which fight?", [*options, new])


def quick_test(app: App, game: str) -> Screen:
    resolvers = screens_of(game).resolvers
    screen = resolvers[0].screen(app) if resolvers else GameHub(app, game)
    screen.game = game
    return screen


class GameHub(Screen):
    topic = ""

    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self.game = game
        self.screens = screens_of(game)

    def title(self) -> str:
        return GAMES[self.game].title

    def actions(self) -> Controls:
        house = partial(self.app.open, HouseScreen(self.app, self.game))
        return [kit.icon_button("House rules", ft.Icons.TUNE, house)]

    def body(self) -> Controls:
        items = (
            kit.item(each.title, partial(self.resolve, each), each.icon, each.blurb)
            for each in self.screens.resolvers
        )
        quick = [kit.section("Quick, with no set-up"), kit.column(*items, spacing=6)]
        leading, _ = self._fights()
        return [*self._listing("Carry on", leading), *(quick if self.screens.resolvers else [])]

    def side(self) -> Controls:
        leading, rest = self._fights()
        if leading or rest:
            return self._listing("Other fights" if leading else "Fights", rest)
        empty = "A fight keeps turns, wounds and a log. It is still here after a restart."
        return [kit.section("Fights"), kit.small(empty)]

    def _fights(self) -> tuple[_Fights, _Fights]:
        """Those to show first, as the resolvers can fill a phone's screen, and the rest."""
        listed = [each for each in fights.listed(self.repo) if each.summary.game == self.game]
        listed.sort(key=lambda each: bool(each.summary.result))
        leading = int(bool(listed) and not listed[0].summary.result and not self.app.wide)
        return listed[:leading], listed[leading:]

    def _listing(self, title: str, listed: _Fights) -> Controls:
        items = [fight_item(self.app, each, name_game=False) for each in listed]
        return [kit.section(title), kit.column(*items, spacing=6)] if items else []

    def footer(self) -> Controls:
        return [kit.primary("New fight", self.new_fight, ft.Icons.ADD)]

    def resolve(self, resolver: Resolver) -> None:
        self.app.open(resolver.screen(self.app))

    async def new_fight(self) -> None:
        self.app.open(to.Fight(await fights.new(self.repo, self.game)))
