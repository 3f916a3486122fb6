"""A fight with its stored characters as they are now."""

from typing import Generic

from app.services import fights
from app.services.repository import Repository
from rules.core.fight import Fight, S, T
from rules.core.house import house_of

_SECONDS = 5  # for which a condition may be shown after it has run out


class LiveFight(Generic[S, T]):
    """A redraw asks for it many times, so it is kept until one of its sources changes."""

    def __init__(self, repo: Repository, fight_id: bytes) -> None:
        self._repo, self._fight_id = repo, fight_id
        self._kept: tuple[list[object], Fight[S, T]] | None = None

    def get(self) -> Fight[S, T]:
        now, history = fights.get(self._repo, self._fight_id), self._repo.history
        held = (history(bytes.fromhex(id)) for id in now.game.characters(now.fight))
        time = self._repo.now()
        sources: list[object] = [now.history, house_of(now.fight.table), time // _SECONDS, *held]
        if self._kept is None or self._kept[0] != sources:
            self._kept = (sources, fights.live(history, now, time))
        return self._kept[1]
