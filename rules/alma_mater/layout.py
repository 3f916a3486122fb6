"""Where format 1 keeps a stun. See `rules.core.stored`."""

from msgspec.structs import replace

from rules.alma_mater.state import STUN, Fight, Fighter, Stats, Table, stunned
from rules.core import fight as core
from rules.core.stored import recast

_NEVER = -1


class StoredStats(Stats, frozen=True):
    stunned_until: int = _NEVER  # the last option lost


def _packed(fighter: Fighter) -> Fighter:
    lost = (stun.expiry.at - 1 for stun in fighter.effects_of(STUN) if stun.expiry)
    stats = recast(fighter.stats, StoredStats, stunned_until=max(lost, default=_NEVER))
    return replace(fighter.without_effects(STUN), stats=stats)


def _unpacked(stored: core.Fighter[StoredStats]) -> Fighter:
    fighter: Fighter = recast(stored, core.Fighter, stats=recast(stored.stats, Stats))
    until = stored.stats.stunned_until
    return fighter if until == _NEVER else stunned(fighter, until)


def _pack(fight: Fight) -> Fight:
    return fight.with_fighters(*map(_packed, fight.fighters.values()))


def _unpack(stored: core.Fight[StoredStats, Table]) -> Fight:
    fighters = {id: _unpacked(fighter) for id, fighter in stored.fighters.items()}
    return recast(stored, core.Fight, fighters=fighters)


LAYOUT = core.Layout(StoredStats, Table, _pack, _unpack)
