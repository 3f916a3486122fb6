"""An open fight, as its screens read it and make moves in it. Nothing here draws."""

import re
from collections.abc import Awaitable, Callable, Iterable, Iterator
from itertools import count, islice
from typing import Any, Generic, TypeVar

from app.services import fights
from app.services.fights import FightRule, OpenFight
from app.services.live_fight import LiveFight
from app.services.repository import Repository
from app.ui.app import App
from app.ui.handlers import Handler, done
from rules.core.dice import Dice
from rules.core.effects import Effect
from rules.core.fact import MAX_NAME
from rules.core.fight import Fight, Fighter, Game, S, T
from rules.core.log import Line

_M = TypeVar("_M")
AroundMove = Callable[[Repository, FightRule[S, T]], FightRule[S, T]]


class FightSession(Generic[S, T]):
    """`roll` runs a move with the app's dice or with real ones, and `show` closes whatever covers
    the fight's screen. Every move's rule is passed through `around_move`.
    """

    def __init__(
        self,
        app: App,
        fight_id: bytes,
        roll: Callable[[Callable[[Dice], Awaitable[None]]], Awaitable[None]],
        show: Handler,
        around_move: AroundMove[S, T],
    ) -> None:
        self.app, self.fight_id = app, fight_id
        self._roll, self.show, self._around_move = roll, show, around_move
        self._live = LiveFight[S, T](app.repo, fight_id)
        self._memories: dict[type, Any] = {}

    @property
    def now(self) -> OpenFight[S, T]:
        return fights.get(self.app.repo, self.fight_id)

    @property
    def tracker(self) -> Game[S, T]:
        return self.now.game

    @property
    def fight(self) -> Fight[S, T]:
        return self._live.get()

    @property
    def last_lines(self) -> tuple[Line, ...]:
        """What the log says of the newest move."""
        last = self.now.last_move
        return self.now.log(last) if last else ()

    def memory(self, kind: type[_M]) -> _M:
        """The one `kind()` of this session, for choices that last until the screen closes."""
        memory: _M = self._memories.setdefault(kind, kind())
        return memory

    async def play(self, rule: FightRule[S, T], then: Handler | None = None) -> None:
        """Roll, save and log a move. `then` runs once it is saved."""

        async def act(dice: Dice) -> None:
            repo = self.app.repo
            await fights.play(repo, self.fight_id, self._around_move(repo, rule), dice)
            if then:
                await done(then())

        await self._roll(act)

    async def join(
        self,
        name: str,
        stats: S,
        side: str = "",
        copies: int = 1,
        then: Handler | None = None,
        effects: Iterable[Effect] = (),
    ) -> None:
        names = islice(free_names((each.name for each in self.fight.participants), name), copies)
        repo, keyed = self.app.repo, {effect.key: effect for effect in effects}
        joiners = [Fighter(fights.new_fighter_id(repo), n, stats, side, keyed) for n in names]
        await self.play(lambda fight, dice: self.tracker.join(fight, joiners, dice), then)

    async def begin(self) -> None:
        await self.play(self.tracker.begin)

    async def end(self) -> None:
        await self.play(lambda fight, _: self.tracker.end(fight))

    def has_turn(self, fighter: Fighter[S]) -> bool:
        fight = self.fight
        return fighter.id == fight.turn and not (fight.result or self.tracker.verdict(fight))


def free_names(used: Iterable[str], name: str) -> Iterator[str]:
    """Goblin, Goblin 2, Goblin 3 and so on, less those that are used."""
    taken = set(used)
    stem = (re.sub(r" *[0-9]+$", "", name) or name)[: MAX_NAME - 3]
    if name not in taken:
        taken.add(name)
        yield name
    yield from (numbered for n in count(2) if (numbered := f"{stem} {n}") not in taken)
