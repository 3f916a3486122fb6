"""Where format 1 keeps the locks on Traits. See `rules.core.stored`."""

from msgspec import field
from msgspec.structs import replace

from rules.bapa.state import LOCK, Fight, Stats, Table, lock
from rules.core import fight as core
from rules.core.stored import recast


class StoredTable(Table, frozen=True):
    # By "fighter/trait": the last round in which it cannot be used.
    locks: dict[str, int] = field(default_factory=dict)


def _pack(fight: Fight) -> Fight:
    locks = {}
    for fighter in fight.fighters.values():
        for effect in fighter.effects_of(LOCK):
            if effect.expiry:
                locks[f"{fighter.id}/{effect.name}"] = effect.expiry.at - 1
    others = (fighter.without_effects(LOCK) for fighter in fight.fighters.values())
    table = recast(fight.table, StoredTable, locks=locks)
    return replace(fight.with_fighters(*others), table=table)


def _unpack(stored: core.Fight[Stats, StoredTable]) -> Fight:
    fight: Fight = recast(stored, core.Fight, table=recast(stored.table, Table))
    for key, last_round in stored.table.locks.items():
        fighter_id, _, trait_id = key.partition("/")
        if fighter_id in fight.fighters:
            fight = lock(fight, fighter_id, [trait_id], until=last_round)
    return fight


LAYOUT = core.Layout(Stats, StoredTable, _pack, _unpack)
