"""Where format 1 keeps how long Afflictions and knock-outs last. See `rules.core.stored`."""

from msgspec import field
from msgspec.structs import replace

from rules.bakuhatsu.state import WAKING, Fight, Table, after_turns, pair, waking
from rules.bakuhatsu.stats import Stats
from rules.core import fight as core
from rules.core.effects import CONDITION, Clock, Effect
from rules.core.stored import recast

# An undo can leave a timer with no Affliction. It is kept, and does nothing, until the Affliction
# is given again. That move then takes it out, or the new Affliction would inherit it.
_SPARE_TIMER = "timer"


class StoredTable(Table, frozen=True):
    timers: dict[str, int] = field(default_factory=dict)  # by fighter and Affliction: turns left
    wakes: dict[str, int] = field(default_factory=dict)  # the round in which each comes to


def _pack(fight: Fight) -> Fight:
    timers, wakes = {}, {}
    for id, fighter in fight.fighters.items():
        spare = (e for e in fighter.effects_of(_SPARE_TIMER) if e.name not in fighter.conditions)
        for effect in (*spare, *fighter.effects_of(CONDITION)):
            if effect.expiry and effect.expiry.clock is Clock.TURNS:
                timers[pair(id, effect.name)] = effect.expiry.at - fighter.stats.turns
                fighter = fighter.with_effect(replace(effect, expiry=None))
        for effect in fighter.effects_of(WAKING):
            if effect.expiry:
                wakes[id] = effect.expiry.at
        fight = fight.with_fighters(fighter.without_effects(WAKING).without_effects(_SPARE_TIMER))
    return replace(fight, table=recast(fight.table, StoredTable, timers=timers, wakes=wakes))


def _unpack(stored: core.Fight[Stats, StoredTable]) -> Fight:
    fighters = dict(stored.fighters)
    for key, turns in stored.table.timers.items():
        id, _, name = key.partition("/")
        if fighter := fighters.get(id):
            effect = fighter.effect(CONDITION, name) or Effect(name, _SPARE_TIMER)
            fighters[id] = fighter.with_effect(replace(effect, expiry=after_turns(fighter, turns)))
    for id, round in stored.table.wakes.items():
        if id in fighters:
            fighters[id] = fighters[id].with_effect(waking(round))
    return recast(stored, core.Fight, fighters=fighters, table=recast(stored.table, Table))


LAYOUT = core.Layout(Stats, StoredTable, _pack, _unpack)
