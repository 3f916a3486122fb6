"""BAPA on the fight tracker: beginning, joining, and applying tests to the fighters."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from msgspec.structs import replace

from rules.bapa import group as groups
from rules.bapa import initiative
from rules.bapa.facts import Noted
from rules.bapa.group import Group
from rules.bapa.layout import LAYOUT
from rules.bapa.log import LINES, Ahead, Charged, Did, GroupWon, HelpersThrew, Tested, Verb
from rules.bapa.opposed import Test
from rules.bapa.outcome import charges, hit_points_lost
from rules.bapa.sheet import Attribute
from rules.bapa.state import (
    Fight,
    Fighter,
    Move,
    Stats,
    Table,
    charge,
    charges_of,
    lock,
    sheet_of,
    team_name,
)
from rules.bapa.throws import SEATS, other
from rules.core.conditions import RoundPassed
from rules.core.dice import Dice, roll_one
from rules.core.effects import Clock
from rules.core.errors import RuleError
from rules.core.fight import Game
from rules.core.log import Line, Working
from rules.core.sheet import SheetFact


class Bapa(Game[Stats, Table]):
    id = "bapa"
    stats = Stats
    table = Table
    lines = LINES
    layout = LAYOUT

    def is_out(self, fight: Fight, fighter: Fighter) -> bool:
        return sheet_of(fight, fighter).incapacitated

    def characters(self, fight: Fight) -> tuple[str, ...]:
        stored = (fighter.stats.character for fighter in fight.fighters.values())
        return tuple(filter(None, dict.fromkeys(stored)))

    def as_of(self, fight: Fight, time: int) -> Fight:
        timed = any(_lasting(fight, each, Clock.SECONDS) for each in fight.participants)
        return fight.with_table(time=time) if timed else fight

    def begin(self, fight: Fight, dice: Dice) -> Move:
        standing = self.standing(fight)
        winners: list[int] = []
        while (ranking := initiative.rank(fight, standing, winners)).tied:
            names = ", ".join(f"{at} {f.name}" for at, f in enumerate(ranking.tied, 1))
            winners.append(roll_one(dice, len(ranking.tied), f"Who wins the throw: {names}"))
        reasons = tuple(
            Ahead(first.name, second.name, initiative.ahead_on(fight, first, second))
            for first, second in pairwise(ranking.ranked)
        )
        for fighter_id, trait_id in fight.table.tie_traits.items():
            if fighter_id in fight.fighters:
                fight = lock(fight, fighter_id, [trait_id], until=1)
        ordered = replace(fight, order=initiative.turn_order(fight, ranking.ranked))
        begun = super().begin(ordered, dice)
        return Move(begun.fight, begun.log + reasons)

    def place(self, fight: Fight, joiner: Fighter, dice: Dice) -> Move:
        at = initiative.place_of(fight, joiner)
        return Move(replace(fight, order=(*fight.order[:at], joiner.id, *fight.order[at:])))


GAME = Bapa()


def _lasting(fight: Fight, fighter: Fighter, clock: Clock) -> bool:
    """Whether they have an effect that this clock ends."""
    return any(e.expiry and e.expiry.clock is clock for e in sheet_of(fight, fighter).effects)


def count_round(before: Fight, move: Move, action: str) -> Move:
    """If the move began another round, what lasts for rounds has one fewer to go.

    That is charged with whatever else the move charged, or else as this `action`.
    """
    fight = move.fight
    if not 0 < before.round < fight.round:
        return move
    action = next((id for id in fight.table.ledger if id not in before.table.ledger), action)
    charged = fight.table.ledger.get(action, {})
    counted = {
        each.id: (*charged.get(each.id, ()), RoundPassed())
        for each in fight.participants
        if not each.gone and _lasting(fight, each, Clock.ROUNDS)
    }
    return Move(charge(fight, action, charged | counted), move.log) if counted else move


def foes(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Whom they might attack: first the one they are fighting, then anyone fighting them."""
    targets = fight.table.targets
    return sorted(
        (foe for foe in GAME.standing(fight) if foe.team != fighter.team),
        key=lambda foe: (targets.get(fighter.id) != foe.id, targets.get(foe.id) != fighter.id),
    )


def pass_turn(fight: Fight, dice: Dice) -> Move:
    passed = (Did(Verb.ENDS_TURN, fight.current.name),) if fight.current else ()
    return Move(fight, passed).then(GAME.next_turn(fight, dice))


def apply_test(fight: Fight, test: Test, dice: Dice) -> Move:
    """Charge both sides. An attack on the attacker's own turn also ends that turn."""
    _check_fresh(fight, test, [side.who for side in test.sides if side.who])
    charged = {
        who: charges(test, seat, sheet_of(fight, fight.fighters[who]))
        for seat in SEATS
        if (who := test.sides[seat].who)
    }
    lost = hit_points_lost(test)
    lines = [Tested.of(test, lost), *_working(test), *([Working(lost, "Damage")] if lost else [])]
    move = _charged(_locked(fight, test), test.id, charged, lines)
    attacker, target = test.sides
    if not (test.is_attack and attacker.who and target.who):
        return move
    fight = move.fight.with_table(targets={**fight.table.targets, attacker.who: target.who})
    if attacker.attribute is Attribute.STRENGTH:
        stance = fight.fighters[target.who].with_stats(aggressive=target.damage is not None)
        fight = fight.with_fighters(stance)
    move = Move(fight, move.log)
    return move.then(GAME.next_turn(fight, dice)) if fight.turn == attacker.who else move


def apply_surprise(fight: Fight, test: Test, dice: Dice) -> Move:
    """The first side of the test is creeping up on the second."""
    move = apply_test(fight, test, dice)
    sneak = fight.fighters[test.sides[0].who]
    if test.winner != 0:
        return move.then(Move(move.fight.with_table(surprise=""), (Did(Verb.NO_SURPRISE),)))
    surprised = move.fight.with_table(surprise=sneak.team)
    return move.then(Move(surprised, (Did(Verb.SURPRISES, team_name(sneak)),)))


def apply_group(fight: Fight, group: Group) -> Move:
    groups.check_finished(group)
    _check_fresh(fight, group.test, [member.who for member in group.members])
    victor, loser = group.victor, other(group.victor)
    dealt = (group.damage(victor).value, group.damage(loser).value) if group.combat else None
    lines = [
        GroupWon(group.names[victor], group.names[loser], dealt),
        Tested.of(group.test),
        *_working(group.test),
        HelpersThrew(group.names, (group.tally(0), group.tally(1))),
    ]
    if group.combat:
        lines += [Working(group.damage(s), f"Damage from {group.names[s]}") for s in SEATS]
    charged = {member.who: group.charges(member) for member in group.members}
    return _charged(_locked(fight, group.test), group.test.id, charged, lines)


def apply_facts(fight: Fight, action: str, who: str, facts: Sequence[SheetFact]) -> Move:
    """A referee's own hit, healing or revival."""
    return _charged(fight, action, {who: list(facts)}, [])


def obstacle(fight: Fight, fighter_ids: Iterable[str]) -> str:
    """Why a test between these fighters, begun some time ago, cannot go on. Empty if it can."""
    if fight.result:
        return "The fight is over."
    for fighter in map(fight.fighters.get, fighter_ids):
        if fighter is None:
            return "Someone in this test is not in the fight."
        if fighter.gone:
            return f"{fighter.name} is no longer in the fight."
        if GAME.is_out(fight, fighter):
            return f"{fighter.name} has been incapacitated since this test began."
    return ""


def _working(test: Test) -> list[Line]:
    lines: list[Line] = [Working(side.value, side.name) for side in test.sides]
    difficulty = test.difficulty
    return [*lines, Working(difficulty, "Difficulty")] if len(difficulty.parts) > 1 else lines


def _check_fresh(fight: Fight, test: Test, fighter_ids: Sequence[str]) -> None:
    if test.id in fight.table.ledger:
        raise RuleError("This test is already on the sheets.")
    if reason := obstacle(fight, fighter_ids):
        raise RuleError(f"{reason} Drop the test.")


def _locked(fight: Fight, test: Test) -> Fight:
    """Traits spoken in a Battle of Traits rest for this round and the next."""
    for seat in SEATS:
        if who := test.sides[seat].who:
            spoken = [trait.id for trait in test.spoken(seat)]
            fight = lock(fight, who, spoken, until=fight.round + 1)
    return fight


def _charged(
    fight: Fight, action: str, charged: Mapping[str, Sequence[SheetFact]], lines: list[Line]
) -> Move:
    fight = charge(fight, action, charged)
    for who in charged:
        fighter = fight.fighters[who]
        changes = (fact for fact in charges_of(fight, who)[action] if not isinstance(fact, Noted))
        if shown := tuple(changes):
            lines = [*lines, Charged(fighter.name, shown, GAME.is_out(fight, fighter))]
    return Move(fight, tuple(lines))
