"""The defences of one option, which are settled before its attacks."""

from collections.abc import Mapping

from rules.alma_mater.game import are_apart, holder, pair, targets
from rules.alma_mater.house import House
from rules.alma_mater.log import Defended, DefendedWithoutRoll, Did, Moved, NamedDefence, Verb
from rules.alma_mater.options import Defence, Guard, Manoeuvre, Movement
from rules.alma_mater.rolls import coordination_roll
from rules.alma_mater.state import Fight, Fighter, Move
from rules.core.dice import Dice
from rules.core.log import Line
from rules.core.total import Total

UNROLLED = frozenset({Manoeuvre.STAND, Manoeuvre.WAIT})
NEEDS_TARGET = frozenset({Manoeuvre.GRAB, Manoeuvre.ADVANCE})


def to_defend(coordination: int, defence: Defence, house: House) -> Total:
    """The highest d10 that succeeds."""
    escaping = house.escape_modifier if defence.kind is Manoeuvre.BREAK_FREE else 0
    total = Total.of("Coordination", coordination).plus("House rule", escaping)
    return total.plus("Situation", defence.modifier)


def named_defence(fight: Fight, defence: Defence) -> NamedDefence:
    target = fight.fighters.get(defence.target)
    return NamedDefence(defence.kind, target.name if target else "", defence.split, defence.hold)


def start_moving(fight: Fight, fighter: Fighter, movement: Movement) -> Move:
    guard = Guard(movement.name, movement.modifier)
    return Move(_guarded(fight, fighter, guard), (Moved(fighter.name, movement),))


def defend(fight: Fight, defences: Mapping[str, Defence], dice: Dice) -> Move:
    """Roll them all before applying any, so that nobody gains by being listed first."""
    lines: list[Line] = []
    succeeded = {}
    for fighter_id, defence in defences.items():
        fighter = fight.fighters[fighter_id]
        named = named_defence(fight, defence)
        if defence.kind in UNROLLED:
            lines.append(DefendedWithoutRoll(fighter.name, named))
            succeeded[fighter_id] = defence
            continue
        needed = to_defend(fighter.stats.coordination, defence, fight.table.house)
        check = coordination_roll(needed, dice, f"{fighter.name}: {named}")
        lines.append(Defended(check, fighter.name, named))
        if check.success:
            succeeded[fighter_id] = defence
    move = Move(fight, tuple(lines)).then(_change_reach(fight, succeeded))
    # Grabs come last: breaking free of one hold is no escape from the next.
    for fighter_id in sorted(succeeded, key=lambda id: succeeded[id].kind is Manoeuvre.GRAB):
        move = move.then(_apply(move.fight, move.fight.fighters[fighter_id], succeeded[fighter_id]))
    return move


def _change_reach(fight: Fight, succeeded: Mapping[str, Defence]) -> Move:
    opened = {
        pair(fighter_id, other.id)
        for fighter_id, defence in succeeded.items()
        if defence.kind is Manoeuvre.RETREAT
        for other in targets(fight, fight.fighters[fighter_id])
    }
    closed = {pair(id, d.target) for id, d in succeeded.items() if d.kind is Manoeuvre.ADVANCE}
    apart = (fight.table.apart.keys() | (opened - closed)) - (closed - opened)
    fight = fight.with_table(apart=dict.fromkeys(sorted(apart), True))
    parted = [
        f
        for f in fight.participants
        if holder(fight, f) and are_apart(fight, f.id, f.stats.held_by)
    ]
    lines = [Did(Verb.HOLD_BROKEN, fighter.name) for fighter in parted]
    if opened & closed:
        lines.append(Did(Verb.REACH_UNCHANGED))
    return Move(fight.with_fighters(*map(freed, parted)), tuple(lines))


def freed(fighter: Fighter) -> Fighter:
    return fighter.with_stats(held_by="", hold="")


def _apply(fight: Fight, fighter: Fighter, defence: Defence) -> Move:
    match defence.kind:
        case Manoeuvre.BLOCK | Manoeuvre.DODGE:
            return Move(_guarded(fight, fighter, Guard.raised_by(defence)))
        case Manoeuvre.BREAK_FREE:
            return Move(fight.with_fighters(freed(fighter)))
        case Manoeuvre.STAND:
            down = max(0, fighter.stats.down - 1)
            lines = (Did(Verb.STILL_DOWN, fighter.name, amount=down),) if down else ()
            return Move(fight.with_fighters(fighter.with_stats(down=down)), lines)
        case Manoeuvre.GRAB:
            target = fight.fighters[defence.target]
            if target.gone or are_apart(fight, fighter.id, target.id):
                return Move(fight, (Did(Verb.NO_HOLD, fighter.name, target.name),))
            return Move(
                fight.with_fighters(target.with_stats(held_by=fighter.id, hold=defence.hold))
            )
    return Move(fight)


def _guarded(fight: Fight, fighter: Fighter, guard: Guard) -> Fight:
    return fight.with_fighters(fighter.with_stats(guards=(*fighter.stats.guards, guard)))
