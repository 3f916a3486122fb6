"""Bakuhatsu Gakuen on the shared fight tracker."""

from msgspec.structs import replace

from rules.bakuhatsu import harm, initiative
from rules.bakuhatsu.layout import LAYOUT
from rules.bakuhatsu.log import LINES, Did, Verb
from rules.bakuhatsu.state import (
    UNTIL_NEXT_TURN,
    WAKING,
    Fight,
    Fighter,
    Move,
    Table,
    is_up,
    rounds_to_wake,
    with_entries,
)
from rules.bakuhatsu.stats import Stats
from rules.bakuhatsu.terms import Affliction, Fate, Kind
from rules.core.dice import Dice
from rules.core.errors import RuleError
from rules.core.fight import Game


class Bakuhatsu(Game[Stats, Table]):
    id = "bakuhatsu"
    stats = Stats
    table = Table
    lines = LINES
    layout = LAYOUT
    tallies = frozenset({"damage", "casualties", "turns"})

    def is_out(self, fight: Fight, fighter: Fighter) -> bool:
        return not fighter.gone and not is_up(fight, fighter)

    def standing(self, fight: Fight) -> list[Fighter]:
        """Objects are only targets: they take no turns and win no fights."""
        return [f for f in super().standing(fight) if f.stats.kind is not Kind.OBJECT]

    def begin(self, fight: Fight, dice: Dice) -> Move:
        super().begin(fight, dice)  # for its refusal, which must come before any roll
        animate = [f for f in fight.participants if f.stats.kind is not Kind.OBJECT]
        rolled = initiative.roll_order(fight, animate, dice)
        first = self.standing(rolled.fight)[0].id
        return rolled.then(Move(self._open_turn(replace(rolled.fight, round=1, turn=first))))

    def place(self, fight: Fight, joiner: Fighter, dice: Dice) -> Move:
        if joiner.stats.kind is Kind.OBJECT:
            return Move(fight)
        return initiative.place_late(fight, joiner, dice)

    def next_turn(self, fight: Fight, dice: Dice) -> Move:
        move, ending = Move(fight), fight.current
        if ending and is_up(fight, ending):
            move = harm.tick(fight, ending.id, dice)
        fight = move.fight
        # Being owed a turn ends here, before the tracker looks for who still stands.
        fight = fight.with_table(moment=tuple(id for id in fight.table.moment if id != fight.turn))
        move = move.then(super().next_turn(self._past_earlier_places(fight), dice))
        if move.fight.round > fight.round:
            move = move.then(self._open_round(move.fight.with_table(moment=())))
        fight = self._open_turn(move.fight)
        up_next = tuple(Did(Verb.TURN, f.name) for f in self.standing(fight) if f.id == fight.turn)
        return move.then(Move(fight, up_next))

    def verdict(self, fight: Fight) -> str:
        fallen = (f.stats.is_down(fight.table.house) for f in self.standing(fight))
        return "" if any(fallen) else super().verdict(fight)

    def end(self, fight: Fight, result: str = "") -> Move:
        return super().end(fight.with_table(moment=()), result)

    def apply_fate(self, fight: Fight, id: str, fate: Fate) -> Move:
        fighter = fight.fighters[id]
        if not fighter.stats.is_down(fight.table.house):
            raise RuleError(f"{fighter.name} would have to be knocked out first.")
        if fate is not Fate.MAIMED:
            return self.leave(fight.with_fighters(fighter.without_effects(WAKING)), id, fate)
        maimed = fighter.with_condition(fate)
        return Move(fight.with_fighters(maimed), (Did(Verb.SUFFERS, fighter.name, fate.lower()),))

    def _past_earlier_places(self, fight: Fight) -> Fight:
        """Whoever joins or gets up after their place in the order has gone by waits a round."""
        earlier = fight.order[: fight.order.index(fight.turn)] if fight.turn in fight.order else ()
        return replace(fight, acted=tuple(dict.fromkeys((*fight.acted, *earlier))))

    def _open_round(self, fight: Fight) -> Move:
        move = Move(fight)
        for fighter in fight.participants:
            down = fighter.stats.is_down(fight.table.house)
            due = rounds_to_wake(fight, fighter) == 0
            if down and due and not fighter.gone and fighter.stats.kind is Kind.CHARACTER:
                move = move.then(harm.wake(move.fight, fighter.id))
            # An object has no turn of its own to burn in.
            burning = Affliction.BURNING in fighter.conditions
            if burning and fighter.stats.kind is Kind.OBJECT and not down:
                move = move.then(harm.burn(move.fight, fighter.id))
        return move

    def _open_turn(self, fight: Fight) -> Fight:
        if (id := fight.turn) is None:
            return fight
        fight = with_entries(fight, id, **dict.fromkeys(UNTIL_NEXT_TURN))
        if id in fight.table.moment:
            return fight
        slot = next((s for s in initiative.slots(fight) if fight.fighters[id] in s), [])
        tied = tuple(f.id for f in slot if is_up(fight, f) and f.id not in fight.acted)
        return fight.with_table(moment=tied if len(tied) > 1 else ())


GAME = Bakuhatsu()
