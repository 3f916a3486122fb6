"""What the turn's screens need from a fight, be it a saved one or the quick check of one turn."""

from typing import Protocol

from app.services import preferences
from app.services.fights import FightRule
from app.ui.app import App
from app.ui.fight.session import FightSession
from app.ui.handlers import Handler
from rules.warz.house import House
from rules.warz.state import Fight, Step, Table
from rules.warz.stats import Stats
from rules.warz.turn import plan

Session = FightSession[Stats, Table]
MOST_STAT = 999
MOST_GENKI = 9999


class TurnHost(Protocol):
    app: App

    @property
    def fight(self) -> Fight: ...

    async def play(self, rule: FightRule[Stats, Table], then: Handler | None = None) -> None: ...


async def add_step(host: TurnHost, step: Step, then: Handler | None = None) -> None:
    await host.play(lambda fight, _: plan(fight, step), then)


def house_of(app: App) -> House:
    return preferences.house_rules(app.repo, "warz", House)
