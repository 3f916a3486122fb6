"""The turn order: surprise, then Enhanced Speed, then a Gym Test."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace

from rules.bakuhatsu.log import Rolled
from rules.bakuhatsu.pools import roll
from rules.bakuhatsu.state import Fight, Fighter, Move, Rank, stance, with_entries
from rules.bakuhatsu.terms import Subject
from rules.core.dice import Dice
from rules.core.log import Line, Order, Tracked, TrackerVerb


def set_surprise(fight: Fight, team: str) -> Move:
    name = next((f.side or f.name for f in fight.participants if f.team == team), "Nobody")
    return Move(fight.with_table(surprise=team), (Tracked(TrackerVerb.SURPRISE, name),))


def roll_order(fight: Fight, fighters: list[Fighter], dice: Dice) -> Move:
    ranks = {f.id: Rank(f.team == fight.table.surprise, f.stats.speed) for f in fighters}
    sharing = Counter(ranks.values())
    rolling = [id for id, rank in ranks.items() if sharing[rank] > 1]
    rolled = _roll_gym(fight.with_table(ranks=ranks), rolling, dice)
    ranks = rolled.fight.table.ranks
    order = sorted(ranks, key=lambda id: (ranks[id].surprise, ranks[id].quickness), reverse=True)
    return _announce(replace(rolled.fight, order=tuple(order)), rolled.log)


def place_late(fight: Fight, joiner: Fighter, dice: Dice) -> Move:
    """Ahead of the first fighter that they outpace, as if nobody had been surprised."""
    order = [id for id in fight.order if id != joiner.id]
    ranked = [id for id in order if id in fight.table.ranks]
    peers = [id for id in ranked if fight.table.ranks[id].speed == joiner.stats.speed]
    rolling = [joiner.id, *(id for id in peers if fight.table.ranks[id].marks is None)]
    fight = with_entries(fight, joiner.id, ranks=Rank(False, joiner.stats.speed))
    rolled = _roll_gym(fight, rolling if peers else [], dice)
    ranks = rolled.fight.table.ranks
    own = ranks[joiner.id]
    next_up = next((id for id in ranked if ranks[id].quickness <= own.quickness), None)
    if next_up is None:
        order.append(joiner.id)
    else:
        own = replace(own, surprise=ranks[next_up].surprise)
        tied = [id for id in ranked if ranks[id] == own]
        order.insert(order.index(tied[-1]) + 1 if tied else order.index(next_up), joiner.id)
    placed = replace(with_entries(rolled.fight, joiner.id, ranks=own), order=tuple(order))
    return _announce(placed, rolled.log)


def slots(fight: Fight) -> list[list[Fighter]]:
    """The turn order, with those who act at the same time together."""
    ranks = fight.table.ranks
    ordered = (f for f in fight.participants if f.id in fight.order)
    return [list(tied) for _, tied in groupby(ordered, lambda f: ranks.get(f.id) or f.id)]


def _roll_gym(fight: Fight, ids: Iterable[str], dice: Dice) -> Move:
    lines = []
    for id in ids:
        gym = stance(fight, id).pool(Subject.GYM)
        rolled = roll(gym, dice, fight.table.house, fight.fighters[id].name)
        fight = with_entries(fight, id, ranks=replace(fight.table.ranks[id], marks=rolled.marks))
        lines.append(Rolled(rolled))
    return Move(fight, tuple(lines))


def _announce(fight: Fight, working: tuple[Line, ...]) -> Move:
    order = Order(tuple(tuple(f.name for f in slot) for slot in slots(fight)))
    return Move(fight, (order, *working))
