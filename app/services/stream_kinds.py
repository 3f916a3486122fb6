"""The kinds of stream, each loaded when it is first met."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name

from msgspec import Struct

from app.journal.action import Action
from app.journal.dependencies import Dependencies
from app.journal.documents import EVENT, STAFF
from app.journal.history import History
from app.journal.vocabulary import Vocabulary
from app.services.games import FIRST_GAME, with_sheets
from rules.core.fact import Fact

FIGHT = "fight"

_HOMES = {
    FIGHT: "app.services.fights:KIND",
    EVENT: "app.services.event.event:KIND",
    STAFF: "app.services.event.staff_records:KIND",
}


class Summary(Struct, frozen=True):
    """What a list needs of a stream without opening it. A cache: it can always be rebuilt."""

    name: str


@dataclass(frozen=True)
class Kind:
    vocabulary: Vocabulary
    summarise: Callable[[History], Summary]
    # None: no action rests on another.
    dependencies: Callable[[History], Dependencies] | None = None
    # The events whose staff approved an action, and so have a say in undoing it.
    approvers: Callable[[History, Action], frozenset[bytes]] = lambda *_: frozenset()
    # That release cannot read an entry that has one of these, whatever else is in it.
    since_first_release: tuple[type[Fact], ...] = ()


def character_kind(game: str) -> str:
    """Each game's characters are a kind of their own, so a stream's id fixes its game."""
    return "character" if game == FIRST_GAME else f"character/{game}"


@cache
def game_of(kind: str) -> str:
    """Empty unless this is a kind of character that this release can open."""
    return next((game for game in with_sheets() if character_kind(game) == kind), "")


def is_character(kind: str) -> bool:
    return bool(game_of(kind))


def noun_for(kind: str) -> str:
    return "character" if is_character(kind) else kind


def is_known(name: str) -> bool:
    return name in _HOMES or is_character(name)


@cache
def kind_named(name: str) -> Kind:
    if not is_known(name):
        return Kind(Vocabulary(), lambda _: Summary("Something from a newer Tabard"))
    if game := game_of(name):
        kind: Kind = resolve_name("app.services.character_kind:kind_for")(game)
    else:
        kind = resolve_name(_HOMES[name])
    return kind
