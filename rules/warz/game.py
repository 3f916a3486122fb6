"""Who goes when: a duel's flip of the offence, a brawl's chain of targets, a round's tolls."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.dice import Dice, roll_one
from rules.core.fight import Game
from rules.core.total import Part, Total
from rules.warz.casting import land
from rules.warz.layout import LAYOUT
from rules.warz.log import LINES, Did, Drawn, Verb
from rules.warz.post import close_ledger
from rules.warz.state import (
    Fight,
    Fighter,
    Move,
    Table,
    add_to_ledger,
    add_wear,
    closes_round,
    is_brawl,
    is_up,
    ledger_of,
    positions,
    turns_left,
    without,
)
from rules.warz.stats import Stats
from rules.warz.struggle import detonate, struggle_of


def draw(names: Sequence[str], dice: Dice) -> int:
    """Random number selection: the position of the name that comes up."""
    if len(names) == 1:
        return 0
    key = ", ".join(f"{face} {name}" for face, name in enumerate(names, 1))
    return roll_one(dice, len(names), f"Who goes ({key})") - 1


class WarZ(Game[Stats, Table]):
    id = "warz"
    stats = Stats
    table = Table
    lines = LINES
    layout = LAYOUT
    tallies = frozenset({"wear"})
    seating = Game.seating | {"squares"}
    awaited = frozenset({"strikes"})

    def is_out(self, fight: Fight, fighter: Fighter) -> bool:
        return fighter.stats.genki <= 0

    def begin(self, fight: Fight, dice: Dice) -> Move:
        begun = super().begin(fight, dice).fight.with_table(squares=positions(fight))
        standing = self.standing(begun)
        stated = [fighter for fighter in standing if fighter.id == fight.table.first]
        move = _hand_over(begun, stated or standing, dice)
        first = move.fight.fighters[move.fight.turn or ""]
        ordered = replace(move.fight, order=tuple(dict.fromkeys((first.id, *begun.order))))
        opens = Verb.GOES_FIRST if is_brawl(fight) else Verb.CONTROLS_OFFENCE
        return Move(ordered, (Did(opens, first.name), *move.log))

    def place(self, fight: Fight, joiner: Fighter, dice: Dice) -> Move:
        # Level with whoever has had the fewest turns, so that a late arrival holds no round open.
        others = (f for f in self.standing(fight) if f.id != joiner.id)
        missed = min((fight.acted.count(f.id) for f in others), default=0)
        fight = replace(fight, acted=fight.acted + (joiner.id,) * missed)
        return super().place(fight.with_table(squares=positions(fight)), joiner, dice)

    def next_turn(self, fight: Fight, dice: Dice) -> Move:
        last = fight.turn or ""
        ledger, struggle = ledger_of(fight, last), struggle_of(fight, last)
        targets = (struggle[2].attacker,) if struggle else ledger.targets
        closing = closes_round(fight)
        fight = replace(close_ledger(fight, last).with_table(plan=()), acted=(*fight.acted, last))
        move = self._end_round(fight) if closing else Move(fight)
        fight, standing = move.fight, self.standing(move.fight)
        if closing and not is_brawl(fight) and last in (f.id for f in standing):
            carried = (
                Part(f"{p.label} carried over", p.amount) for p in ledger.stamina if p.suppressed
            )
            fight = add_to_ledger(fight, last, stamina=tuple(carried))
            flip = Move(fight, (Did(Verb.CONTROLS_OFFENCE, fight.fighters[last].name),))
            return move.then(flip).then(_hand_over(fight, [fight.fighters[last]], dice))
        due = [f for f in standing if turns_left(fight, f.id)] or standing
        others = [f for f in due if f.id != last]
        target = [f for f in others if f.id in targets[:1]]
        return move.then(_hand_over(fight, target or others or due, dice))

    def settle(self, move: Move, dice: Dice) -> Move:
        """Attacks on the fallen land unanswered, and attacks on the departed miss."""
        for key, strike in move.fight.table.strikes.items():
            target = move.fight.fighters[strike.target]
            if not is_up(target):
                fight = move.fight.with_table(strikes=without(move.fight.table.strikes, key))
                hit = Total.of("Damage", strike.damage)
                move = move.then(Move(fight) if target.gone else land(fight, strike, hit))
        if move.fight.round and move.fight.turn is None and not move.fight.result:
            return move.then(_hand_over(move.fight, self.standing(move.fight), dice))
        return super().settle(move, dice)

    def _end_round(self, fight: Fight) -> Move:
        move = Move(fight, (Did(Verb.ROUND_ENDS, amount=fight.round),))
        move = move.then(detonate(fight))
        for fighter in self.standing(fight):
            tolled = add_wear(move.fight, fighter.id, tolls=1)
            if over := fighter.stats.overspent_in(fight.round):
                owed = {**tolled.table.owed, fighter.id: over}
                line = Did(Verb.OVERSPENT, fighter.name, amount=over)
                move = move.then(Move(tolled.with_table(owed=owed), (line,)))
            else:
                move = move.then(Move(tolled))
        return Move(replace(move.fight, round=fight.round + 1, acted=()), move.log)


def _hand_over(fight: Fight, among: Sequence[Fighter], dice: Dice) -> Move:
    if not among:
        return Move(replace(fight, turn=None))
    drawn = draw([fighter.name for fighter in among], dice)
    chosen = among[drawn]
    lines = (Drawn(chosen.name, len(among), drawn + 1),) if len(among) > 1 else ()
    return Move(replace(add_wear(fight, chosen.id, turns=1), turn=chosen.id), lines)


GAME = WarZ()
