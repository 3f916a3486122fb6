"""One fighter of a running fight, with ways to make the handlers of their buttons."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVarTuple

from app.services.fights import FightRule
from app.ui.fight.session import FightSession
from app.ui.handlers import Handler
from app.ui.screen import Screen
from app.ui.shared.panels import AskText, Menu, Option
from app.ui.shared.people_list import PickPerson
from rules.bakuhatsu.state import Fight, Fighter, Move, Table
from rules.bakuhatsu.stats import Stats
from rules.core.dice import Dice
from rules.core.errors import RuleError

Session = FightSession[Stats, Table]
_Terms = TypeVarTuple("_Terms")


class Actor:
    def __init__(self, session: Session, id: str) -> None:
        self.app, self.session, self.id = session.app, session, id

    @property
    def fight(self) -> Fight:
        return self.session.fight

    @property
    def fighter(self) -> Fighter:
        return self.fight.fighters[self.id]

    def playing(self, rule: FightRule[Stats, Table]) -> Handler:
        """Play a move, and go back to the fight's screen to show its result."""
        return partial(self.session.play, rule, self.session.show)

    def doing(self, rule: Callable[[Fight, str, *_Terms], Move], *terms: *_Terms) -> Handler:
        return self.playing(lambda fight, _: rule(fight, self.id, *terms))

    def rolling(
        self, rule: Callable[[Fight, str, *_Terms, Dice], Move], *terms: *_Terms
    ) -> Handler:
        return self.playing(lambda fight, dice: rule(fight, self.id, *terms, dice))

    def opening(self, screen: Callable[["Actor", *_Terms], Screen], *terms: *_Terms) -> Handler:
        return lambda: self.app.open(screen(self, *terms))

    def asking(
        self, label: str, rule: Callable[[Fight, str, str, *_Terms], Move], *terms: *_Terms
    ) -> Handler:
        """Play `rule` with a line of text as its first term."""

        def answered(text: str) -> object:
            if not text:
                raise RuleError("Type a few words for the log.")
            return self.doing(rule, text, *terms)()

        return partial(self.app.open, AskText(self.app, label, "", answered))

    def menu(self, title: str, options: Iterable[Option]) -> Handler:
        return partial(self.app.open, Menu(self.app, title, list(options)))

    def whom(self, title: str, people: Iterable[Option]) -> Handler:
        return partial(self.app.open, PickPerson(self.app, title, list(people)))
