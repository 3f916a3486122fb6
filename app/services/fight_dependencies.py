"""Which of a fight's moves rest on which: on arrivals, on the beginning, on a cast technique."""

from collections.abc import Iterator, Sequence
from typing import Any

from app.journal.action import Action
from app.journal.history import History
from rules.core.fight import Game
from rules.core.involvement import Involvement, involvement
from rules.core.record import Dropped, Edit, Put, arrival, edits, logged

_BEGINNING = Put(("round",), 1)


def _as_made(
    game: Game[Any, Any], history: History, moves: Sequence[Action]
) -> Iterator[tuple[Action, Involvement, bool]]:
    """Whom each move concerned when it was made, and whether the fight had begun."""
    place = {action: number for number, action in enumerate(history.actions)}
    fighters: set[str] = set()
    turns: list[tuple[Action, Any]] = []
    beginnings: list[tuple[Action, Any]] = []

    def latest(values: list[tuple[Action, Any]], move: Action) -> Any:
        while values and (undo := values[-1][0].undone_by) and place[undo] < place[move]:
            values.pop()
        return values[-1][1] if values else None

    for move in moves:
        made = edits(move.facts)
        whom = involvement(game, made, fighters, latest(turns, move))
        yield move, whom, bool(latest(beginnings, move))
        fighters.update(filter(None, map(arrival, made)))
        for edit in made:
            if edit == _BEGINNING:
                beginnings.append((move, True))
            elif isinstance(edit, Put) and edit.path == ("turn",):
                turns.append((move, edit.value if isinstance(edit.value, str) else None))


def upheld_arrivals(
    game: Game[Any, Any], history: History, moves: Sequence[Action]
) -> list[Action]:
    """Undone arrivals that stand all the same, because their fighter's blows still count.

    An undo takes such moves along, but not those of another device, or of an older app.
    """
    undone = {
        id: (move, move.undone_by)
        for move in moves
        if move.undone_by
        for id in filter(None, map(arrival, edits(move.facts)))
    }
    deeds: dict[str, list[Action]] = {id: [] for id in undone}
    for move, whom, _ in _as_made(game, history, moves) if undone else ():
        for id in whom.acting & undone.keys():
            # Made by someone for whom the fighter was still there.
            seen = (d.counts or not _knew_undone(history, move, d) for d in reversed(deeds[id]))
            if not history.knew(move, undone[id][1]) or any(seen):
                deeds[id].append(move)
    upheld = (undone[id][0] for id, done in deeds.items() if any(move.counts for move in done))
    return list(dict.fromkeys(upheld))


def _knew_undone(history: History, later: Action, earlier: Action) -> bool:
    return earlier.undone_by is not None and history.knew(later, earlier.undone_by)


class FightDependencies:
    """See `app.journal.dependencies.Dependencies`."""

    def __init__(self, game: Game[Any, Any], history: History, moves: Sequence[Action]) -> None:
        self._game = game
        self._made = {
            move.id: (whom, begun) for move, whom, begun in _as_made(game, history, moves)
        }
        self._arrivals = {
            arrival(edit): edit.value
            for move in moves
            for edit in edits(move.facts)
            if isinstance(edit, Put) and arrival(edit)
        }
        self._teams: dict[str, str] = {}  # of those who have arrived
        self._waiting: set[tuple[str, ...]] = set()
        self._begun = False

    def lacks(self, action: Action) -> str:
        if action.id not in self._made:
            return ""
        (whom, begun), made = self._made[action.id], edits(action.facts)
        if absent := whom.named - self._teams.keys():
            return f"{self._arrivals[min(absent)].get('name')} is not in the fight."
        if _BEGINNING in made:
            if self._begun:
                return "The fight has begun already."
            return "" if len(set(self._teams.values())) > 1 else "A fight needs two sides."
        decides = any(edit.path == ("result",) for edit in made)
        if begun and (whom.named or decides) and not self._begun:
            return "The fight has not begun."
        ended = (e.path for e in made if isinstance(e, Dropped) and self._is_awaited(e))
        return "" if self._waiting.issuperset(ended) else "What it answers has not happened."

    def _is_awaited(self, edit: Edit) -> bool:
        return len(edit.path) == 3 and edit.path[1] in self._game.awaited

    def add(self, action: Action) -> None:
        for edit in edits(action.facts):
            match edit:
                case Put(("fighters", id), dict(fighter)):
                    self._teams[id] = str(fighter.get("side") or id)
                case Put(("fighters", id, "side"), side) if id in self._teams:
                    self._teams[id] = str(side or id)
                case Put() if self._is_awaited(edit):
                    self._waiting.add(edit.path)
                case Dropped():
                    self._waiting.discard(edit.path)
            self._begun |= edit == _BEGINNING

    def headline(self, action: Action) -> str:
        return str(next(iter(logged(self._game, action.facts)), "A step"))
