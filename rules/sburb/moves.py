"""What can be done in a SBURBVIVOR fight."""

from msgspec.structs import replace

from rules.core.dice import Dice
from rules.core.errors import RuleError
from rules.core.fact import MAX_NOTE
from rules.core.log import Line
from rules.core.total import Total
from rules.sburb.game import (
    GAME,
    Fight,
    Fighter,
    Mark,
    Move,
    at_mercy,
    cornered,
    full_hit_points,
    hit_points_left,
    need_fates_decided,
)
from rules.sburb.health import Mode
from rules.sburb.log import Did, FateDecided, HitPointsLeft, MarkDescribed, Rolled, Verb
from rules.sburb.rolls import Attack, Escape, roll_attack, roll_escape

ESCAPED = "Escaped"
_ESCAPES = {
    Escape.WOUNDED: Verb.ESCAPES_WOUNDED,
    Escape.UNHURT: Verb.ESCAPES_UNHURT,
    Escape.CORNERED: Verb.CANNOT_ESCAPE,
}


def choose_mode(fight: Fight, mode: Mode) -> Move:
    if fight.round or any(f.stats.refusal or f.gone == ESCAPED for f in fight.participants):
        raise RuleError("The mode is fixed once dice are rolled. Start a new fight to change it.")
    return Move(fight.with_table(mode=mode), (Did(Verb.MODE, what=mode),))


def attack(fight: Fight, target_id: str, dice: Dice) -> Move:
    """Whoever has the turn attacks the target that they declared."""
    attacker, target = _mover(fight), _standing(fight, target_id)
    if target.id == attacker.id:
        raise RuleError("A fighter cannot target themselves. Pick someone else.")
    purpose = f"{attacker.name} attacks {target.name}"
    roll = roll_attack(dice, fight.table.mode, attacker.stats.bonus, fight.table.house, purpose)
    target = target.with_stats(
        damage=target.stats.damage + roll.damage,
        bonus=target.stats.bonus or roll.fumble,
        took_critical=roll.critical,
    )
    headline = Did(_attack_verb(roll, fight.table.mode), attacker.name, target.name, roll.damage)
    lines: list[Line] = [headline, Rolled(roll.face, roll.total)]
    if roll.fumble:
        lines.append(Did(Verb.GAINS_BONUS, target.name))
    if roll.mark:
        cause = f"From {attacker.name}’s {roll.total.value} in round {fight.round}"
        target = _marked(target, f"{fight.round} {attacker.id}", Mark(roll.mark, cause))
        lines.append(Did(Verb.MARKED, target.name, roll.mark))
    if GAME.is_out(fight, target):
        target = target.with_stats(felled_by=attacker.name, fate="")
        lethal = fight.table.mode is Mode.MURDER
        lines.append(Did(Verb.AT_MERCY if lethal else Verb.KNOCKED_OUT, target.name))
    elif roll.damage:
        left, full = hit_points_left(fight, target), full_hit_points(fight, target)
        lines.append(HitPointsLeft(target.name, left, full))
    after = fight.with_fighters(attacker.with_stats(bonus=False), target)
    return _pass_turn(Move(after, tuple(lines)), dice)


def flee(fight: Fight, dice: Dice) -> Move:
    """Whoever has the turn tries to get away instead of attacking."""
    fighter = _mover(fight)
    return _pass_turn(_escape(fight, fighter, dice), dice)


def refuse_fight(fight: Fight, fighter_id: str, dice: Dice) -> Move:
    """An unwilling target of murder rolls to get away, before the order is rolled."""
    if fight.round or fight.table.mode is not Mode.MURDER:
        raise RuleError(
            "Only a target of Willful Murder can refuse, before it begins. Flee instead."
        )
    fighter = _standing(fight, fighter_id)
    if fighter.stats.refusal:
        raise RuleError(f"{fighter.name} has had their one try. They can flee on their turn.")
    _need_opponent(fight)
    move = _escape(fight, fighter, dice)
    if move.fight.fighters[fighter_id].gone:
        return _end_if_unopposed(move, f"{fighter.name} got away")
    trapped = move.fight.with_fighters(fighter.with_stats(refusal="Cornered"))
    return move.then(Move(trapped, (Did(Verb.CORNERED, fighter.name),)))


def stand_and_fight(fight: Fight, fighter_id: str) -> Move:
    fighter = _cornered(fight, fighter_id).with_stats(refusal="Fighting")
    return Move(fight.with_fighters(fighter), (Did(Verb.TURNS_TO_FIGHT, fighter.name),))


def accept_death(fight: Fight, fighter_id: str) -> Move:
    fighter = _cornered(fight, fighter_id)
    move = GAME.leave(fight, fighter.id, "Accepted death")
    return _end_if_unopposed(move, f"{fighter.name} died without a fight")


def decide_fate(fight: Fight, fighter_id: str, *, kill: bool) -> Move:
    fighter = next((f for f in at_mercy(fight) if f.id == fighter_id), None)
    if fighter is None:
        raise RuleError("Only someone just felled in Willful Murder can be killed or spared.")
    decided = fighter.with_stats(fate="Killed" if kill else "Spared")
    line = FateDecided(fighter.name, kill, fighter.stats.felled_by)
    return Move(fight.with_fighters(decided), (line,))


def agree(fight: Fight, winner_id: str) -> Move:
    """End a Non-Lethal fight with the winner that the players chose."""
    if fight.table.mode is not Mode.NON_LETHAL:
        raise RuleError("Only a Non-Lethal fight can be settled by agreement. Roll it out.")
    winner = _standing(fight, winner_id)
    _need_opponent(fight)
    return GAME.end(fight, f"Victory for {winner.side or winner.name}, by agreement")


def describe_mark(fight: Fight, fighter_id: str, mark_id: str, words: str) -> Move:
    fighter = fight.fighters[fighter_id]
    if mark_id not in fighter.stats.marks:
        raise RuleError(f"{fighter.name} no longer has that mark.")
    if len(words) > MAX_NOTE:
        raise RuleError(f"Describe a mark in at most {MAX_NOTE} characters.")
    mark = replace(fighter.stats.marks[mark_id], words=words.strip())
    line = MarkDescribed(fighter.name, mark.kind, mark.words)
    return Move(fight.with_fighters(_marked(fighter, mark_id, mark)), (line,))


def _attack_verb(roll: Attack, mode: Mode) -> Verb:
    if roll.fumble:
        return Verb.FUMBLES
    if roll.critical:
        return Verb.KILLING_BLOW if mode is Mode.MURDER else Verb.KNOCK_OUT
    return Verb.HITS if roll.damage else Verb.FAILS_TO_HURT


def _escape(fight: Fight, fighter: Fighter, dice: Dice) -> Move:
    roll = roll_escape(dice, f"{fighter.name} tries to escape")
    if roll is Escape.WOUNDED:
        fighter = _marked(fighter, "escape", Mark("Mild wound", "From the escape"))
    if roll is not Escape.CORNERED:
        fighter = replace(fighter, gone=ESCAPED)
    die = Rolled(roll.value, Total.of("d3 shows", roll.value))
    return Move(fight.with_fighters(fighter), (Did(_ESCAPES[roll], fighter.name), die))


def _marked(fighter: Fighter, mark_id: str, mark: Mark) -> Fighter:
    return fighter.with_stats(marks={**fighter.stats.marks, mark_id: mark})


def _pass_turn(move: Move, dice: Dice) -> Move:
    passed = GAME.next_turn(move.fight, dice)
    # The turn moves on even after the last blow, in case someone joins, but no round is announced.
    return move.then(passed) if opposed(move.fight) else Move(passed.fight, move.log)


def _end_if_unopposed(move: Move, result: str) -> Move:
    return move if opposed(move.fight) else move.then(GAME.end(move.fight, result))


def opposed(fight: Fight) -> bool:
    return len({fighter.team for fighter in GAME.standing(fight)}) > 1


def _need_opponent(fight: Fight) -> None:
    if not opposed(fight):
        raise RuleError("There is no opponent. Add one first.")


def _mover(fight: Fight) -> Fighter:
    if fight.result or fight.current is None:
        raise RuleError("The fight is over." if fight.result else "Roll the order first.")
    need_fates_decided(fight)
    return _standing(fight, fight.current.id)


def _standing(fight: Fight, fighter_id: str) -> Fighter:
    for fighter in GAME.standing(fight):
        if fighter.id == fighter_id:
            return fighter
    raise RuleError("That fighter is out of the fight. Pick someone who is standing.")


def _cornered(fight: Fight, fighter_id: str) -> Fighter:
    for fighter in cornered(fight):
        if fighter.id == fighter_id:
            return fighter
    raise RuleError("Only an unwilling target who failed to escape has that choice.")
