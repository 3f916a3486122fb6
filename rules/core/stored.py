"""A fight as it is stored, which is not quite as the rules see it.

Format 1 keeps conditions by name, and each game's durations in fields of its own. Reading a fight
makes effects of them. Writing puts them back, so that a device of the first release can play on.
"""

from typing import Any, Generic, TypeVar

from msgspec import Struct, field
from msgspec.structs import asdict

from rules.core.effects import Effect
from rules.core.fight import Fight, Fighter, Game, S, T

_V = TypeVar("_V", bound=Struct)


class StoredFighter(Struct, Generic[S], frozen=True):
    id: str
    name: str
    stats: S
    side: str = ""
    conditions: dict[str, str] = {}  # name, and a note on it
    gone: str = ""
    effects: dict[str, Effect] = {}  # those that have no older place


class StoredFight(Fight[S, T], Generic[S, T], frozen=True):
    fighters: dict[str, StoredFighter[S]] = field(default_factory=dict)  # type: ignore[assignment]


def recast(value: Struct, shape: type[_V], **changes: Any) -> _V:
    """The same value in another shape, less the fields which that lacks."""
    kept = {name: each for name, each in asdict(value).items() if name in shape.__struct_fields__}
    return shape(**kept | changes)


def stored_shape(game: Game[S, T]) -> type[StoredFight[Any, Any]]:
    source = game.layout or game
    return StoredFight[source.stats, source.table]  # type: ignore[name-defined]


def pack(game: Game[S, T], fight: Fight[S, T]) -> StoredFight[Any, Any]:
    laid_out = game.layout.pack(fight) if game.layout else fight
    fighters = {id: _packed(fighter) for id, fighter in laid_out.fighters.items()}
    return recast(laid_out, StoredFight, fighters=fighters)


def unpack(game: Game[S, T], stored: StoredFight[Any, Any]) -> Fight[S, T]:
    fighters = {id: _unpacked(fighter) for id, fighter in stored.fighters.items()}
    fight: Fight[Any, Any] = recast(stored, Fight, fighters=fighters)
    return game.layout.unpack(fight) if game.layout else fight


def _packed(fighter: Fighter[S]) -> StoredFighter[S]:
    conditions, others = {}, {}
    for key, effect in fighter.effects.items():
        if effect == Effect(effect.name, note=effect.note):
            conditions[effect.name] = effect.note
        else:
            others[key] = effect
    return recast(fighter, StoredFighter, conditions=conditions, effects=others)


def _unpacked(stored: StoredFighter[S]) -> Fighter[S]:
    conditions = (Effect(name, note=note) for name, note in stored.conditions.items())
    effects = {effect.key: effect for effect in (*conditions, *stored.effects.values())}
    return recast(stored, Fighter, effects=effects)
