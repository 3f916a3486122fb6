"""Whom a recorded move concerns, read from what it changed."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rules.core.fight import Game
from rules.core.record import Edit, Put, arrival


@dataclass(frozen=True)
class Involvement:
    named: frozenset[str]  # everyone who must be in the fight for the move to make sense
    acting: frozenset[str]  # those whose part in it left a mark on more than themselves


def involvement(
    game: Game[Any, Any], edits: Sequence[Edit], fighters: Collection[str], turn: str | None
) -> Involvement:
    """`turn` is whose turn it was. A move that ends the turn is that fighter's."""
    changed: set[str] = set()
    acting: set[str] = set()
    on_table = False
    for edit in edits:
        if arrival(edit) or game.seating.intersection(edit.path[:2]):
            continue
        if edit.path[0] == "fighters":
            changed.update(edit.path[1:2])
        elif edit.path[0] == "table":
            on_table = True
            acting.update(edit.path, _words(edit.value) if isinstance(edit, Put) else ())
    named = changed | acting
    passing = [e for e in edits if isinstance(e, Put) and e.path in (("turn",), ("round",))]
    if passing and turn:
        named.add(turn)
        if on_table or changed - {turn}:
            acting.add(turn)
    named.update(word for edit in passing for word in _words(edit.value))
    return Involvement(*(frozenset(id for id in ids if id in fighters) for ids in (named, acting)))


def _words(value: Any) -> Iterator[str]:
    waiting = [value]
    while waiting:
        match waiting.pop():
            case str(word):
                yield word
            case dict(items):
                waiting += [*items, *items.values()]
            case list(items) | tuple(items):
                waiting += items
