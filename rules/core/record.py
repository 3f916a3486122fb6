"""A fight as journal facts: what each move changed, never a command to run again."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from rules.core.fact import Fact, Name
from rules.core.fight import REMOVED, Fight, Game, Move, S, T
from rules.core.house import HouseRules
from rules.core.log import LINES, Line, Text
from rules.core.stored import pack, stored_shape, unpack
from rules.core.validation import fits

Path = Annotated[tuple[str, ...], Meta(min_length=1, max_length=12)]


class Opened(Fact, frozen=True, tag="fight"):
    game: Name
    name: Name
    table: dict[str, Any]


class Put(Fact, frozen=True, tag="put"):
    path: Path
    value: Any


class Shifted(Fact, frozen=True, tag="shift"):
    path: Path
    by: Annotated[int, Meta(ge=-(2**31), le=2**31)]


class Dropped(Fact, frozen=True, tag="drop"):
    path: Path


class Logged(Fact, frozen=True, tag="log"):
    """Each line twice: in words, for a release that does not know it, and as a `Line`."""

    words: tuple[str, ...]
    lines: tuple[Raw, ...] = ()  # the first release stored none


class Synced(Fact, frozen=True, tag="sync"):
    """Its entry brings in what happened outside the fight. That is no move, and has no undo."""


FACTS = (Opened, Put, Shifted, Dropped, Logged, Synced)

Edit = Put | Shifted | Dropped
_ABSENT = object()
_HOUSE = ("table", "house")
_Overwritten = list[tuple[dict[str, Any], str, Any]]


def opening(game: Game[S, T], name: str, table: T) -> Opened:
    return Opened(game.id, name, msgspec.to_builtins(table))


def record(game: Game[S, T], before: Fight[S, T], move: Move[S, T]) -> list[Fact]:
    facts = list(_differences(pack(game, before), pack(game, move.fight), (), game.tallies))
    stored = tuple(Raw(msgspec.msgpack.encode(line)) for line in move.log)
    return [*facts, Logged(move.lines, stored)] if move.log else facts


def logged(game: Game[S, T], facts: Iterable[Fact]) -> tuple[Line, ...]:
    """What the log says of a recorded move."""
    return tuple(
        _line(game, words, fact.lines[at] if at < len(fact.lines) else None)
        for fact in facts
        if isinstance(fact, Logged)
        for at, words in enumerate(fact.words)
    )


def _line(game: Game[S, T], words: str, stored: Raw | None) -> Line:
    """A line that is missing, unknown or damaged is shown by the words that were stored with it."""
    if stored is not None:
        with suppress(ValueError):
            line = _line_decoder(game.lines).decode(stored)
            str(line)  # a total with no parts decodes, but has no words
            return line
    return Text(words)


@cache
def _line_decoder(lines: tuple[type[Line], ...]) -> msgspec.msgpack.Decoder[Line]:
    return msgspec.msgpack.Decoder(reduce(or_, (*LINES, *lines)))


def carries_house(opened: Opened, facts: Iterable[Fact]) -> bool:
    """The first release stored a fight's house rules for only one game."""
    return "house" in opened.table or any(edit.path == _HOUSE for edit in edits(facts))


def house_adopted(house: HouseRules) -> Put:
    return Put(_HOUSE, msgspec.to_builtins(house))


def edits(facts: Iterable[Fact]) -> list[Edit]:
    return [fact for fact in facts if isinstance(fact, Edit)]


def arrival(edit: Edit) -> str:
    """The id of the fighter whom it brings into the fight, if it does."""
    match edit:
        case Put(("fighters", id), dict()):
            return id
    return ""


def _differences(
    old: Any, new: Any, path: tuple[str, ...], tallies: frozenset[str]
) -> Iterator[Fact]:
    if old is new or old == new:
        return
    before, after = _parts(old), _parts(new)
    if before is None or after is None or type(old) is not type(new):
        yield _change(old, new, path, tallies)
        return
    yield from (Dropped((*path, key)) for key in before if key not in after)
    for key, value in after.items():
        if key in before:
            yield from _differences(before[key], value, (*path, key), tallies)
        else:
            yield _change(0, value, (*path, key), tallies)


def _parts(value: Any) -> dict[str, Any] | None:
    """By their stored names. None for a value that is stored whole."""
    if isinstance(value, dict):
        return {str(key): each for key, each in value.items()}
    if not isinstance(value, Struct) or value.__struct_config__.array_like:
        return None
    if value.__struct_config__.omit_defaults:
        return dict(msgspec.to_builtins(value))
    return msgspec.structs.asdict(value)


def _change(old: Any, new: Any, path: tuple[str, ...], tallies: frozenset[str]) -> Fact:
    if type(old) is type(new) is int and tallies.intersection(path):
        return Shifted(path, new - old)
    return Put(path, msgspec.to_builtins(new))


def replay(
    game: Game[S, T], opened: Opened, actions: Sequence[tuple[Sequence[Fact], bool]]
) -> tuple[Fight[S, T], list[int]]:
    """Fold `(facts, counts)` pairs. Also gives the positions of actions that no longer fit."""
    shape = stored_shape(game)

    def start() -> dict[str, Any]:
        # Through the type, so that fields added since the fight was opened have their defaults.
        blank = msgspec.convert({"name": opened.name, "table": opened.table}, shape)
        return dict(msgspec.to_builtins(blank))

    state = start()
    for facts, counts in actions:
        _apply(state, facts, counts)
    try:
        return unpack(game, msgspec.convert(state, shape)), []
    except msgspec.ValidationError:
        pass
    # An undo or a merge has left some action with nothing to stand on.
    state, misfits = start(), []
    for position, (facts, counts) in enumerate(actions):
        overwritten = _apply(state, facts, counts)
        if overwritten and not fits(state, shape, (edit.path for edit in edits(facts))):
            misfits.append(position)
            _restore(overwritten)
    return unpack(game, msgspec.convert(state, shape)), misfits


def _apply(state: dict[str, Any], facts: Sequence[Fact], counts: bool) -> _Overwritten:
    overwritten: _Overwritten = []
    for edit in edits(facts):
        *parents, key = edit.path
        parent: Any = state
        for step in parents:
            parent = parent.get(step) if isinstance(parent, dict) else None
        if not isinstance(parent, dict):
            continue
        overwritten.append((parent, key, parent.get(key, _ABSENT)))
        match edit:
            case Put() if counts and arrival(edit):
                # The first release wrote no `effects`, and a change needs its parent.
                parent[key] = {"effects": {}, **deepcopy(edit.value)}
            case Put() if counts:
                parent[key] = deepcopy(edit.value)
            case Put() if arrival(edit):
                # An undone arrival keeps its id, which later moves may still name.
                parent.setdefault(key, {**deepcopy(edit.value), "gone": REMOVED})
            case Shifted() if counts and isinstance(parent.get(key, 0), int):
                parent[key] = parent.get(key, 0) + edit.by
            case Dropped() if counts:
                parent.pop(key, None)
    return overwritten


def _restore(overwritten: _Overwritten) -> None:
    for parent, key, value in reversed(overwritten):
        if value is _ABSENT:
            parent.pop(key, None)
        else:
            parent[key] = value
