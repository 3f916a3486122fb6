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

CHARACTER = "character"
FIGHT = "fight"

_HOMES = {
    CHARACTER: "app.services.character:KIND",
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


def is_known(name: str) -> bool:
    return name in _HOMES


@cache
def kind_named(name: str) -> Kind:
    if not is_known(name):
        return Kind(Vocabulary(), lambda _: Summary("Something from a newer Tabard"))
    kind: Kind = resolve_name(_HOMES[name])
    return kind
