"""Where format 1 keeps the boosters in use. See `rules.core.stored`."""

from msgspec import field
from msgspec.structs import replace

from rules.core import fight as core
from rules.core.stored import recast
from rules.warz.state import Fight, Fighter, Table
from rules.warz.stats import Stats
from rules.warz.techniques import Booster


class StoredStats(Stats, frozen=True):
    # By booster: the turn at whose start it lapses, or 0 for never.
    lit: dict[str, int] = field(default_factory=dict)


def _packed(fighter: Fighter) -> Fighter:
    lit = {boost.name: boost.expiry.at if boost.expiry else 0 for boost in fighter.stats.boosts}
    return replace(fighter, stats=recast(fighter.stats, StoredStats, boosts=(), lit=lit))


def _unpacked(stored: core.Fighter[StoredStats]) -> Fighter:
    known = {booster.name: booster for booster in stored.stats.boosters}
    boosts = tuple(
        known.get(name, Booster(name)).effect(until=max(0, until))
        for name, until in stored.stats.lit.items()
    )
    return recast(stored, core.Fighter, stats=recast(stored.stats, Stats, boosts=boosts))


def _pack(fight: Fight) -> Fight:
    return fight.with_fighters(*map(_packed, fight.fighters.values()))


def _unpack(stored: core.Fight[StoredStats, Table]) -> Fight:
    fighters = {id: _unpacked(fighter) for id, fighter in stored.fighters.items()}
    return recast(stored, core.Fight, fighters=fighters)


LAYOUT = core.Layout(StoredStats, Table, _pack, _unpack)
