"""What can be done in an Alma Mater fight, from the first strike to recovery."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from rules.alma_mater.attacks import land_hits, strike, without_void_hits
from rules.alma_mater.defences import NEEDS_TARGET, defend, freed, start_moving
from rules.alma_mater.game import (
    GAME,
    Step,
    holder,
    plan_of,
    require,
    step,
    targets,
    undeclared,
    with_health,
)
from rules.alma_mater.health import MINUTE
from rules.alma_mater.log import ConstitutionChanged, Did, Located, OptionRevealed, TimePassed, Verb
from rules.alma_mater.options import WAIT, Attack, Defence, Movement, Option
from rules.alma_mater.rolls import Opening, first_striker, modified_courage
from rules.alma_mater.state import OPTIONS_A_TURN, STUN, Fight, Fighter, Move, Plan, stunned_for
from rules.alma_mater.tables import Location, Range
from rules.core.dice import Dice
from rules.core.errors import RuleError
from rules.core.log import Working
from rules.core.total import Total


def courage_of(fight: Fight, openings: Mapping[str, Opening]) -> dict[str, Total]:
    return {
        fighter.id: modified_courage(fighter.stats.courage, openings.get(fighter.id, Opening()))
        for fighter in GAME.standing(fight)
    }


def compare_courage(fight: Fight, openings: Mapping[str, Opening]) -> Move:
    require(fight, Step.COURAGE)
    courage = courage_of(fight, openings)
    working = tuple(Working(total, fight.fighters[id].name) for id, total in courage.items())
    striker = first_striker({id: total.value for id, total in courage.items()})
    if striker is None:
        return Move(fight.with_table(option=1), (Did(Verb.COURAGE_TIED), *working))
    headline = Did(Verb.HAS_FIRST_STRIKE, fight.fighters[striker].name)
    return Move(fight.with_table(striker=striker), (headline, *working))


def first_strike(fight: Fight, attack: Attack | None, dice: Dice) -> Move:
    """One free attack that nobody can defend against. `None` passes it up."""
    require(fight, Step.FIRST_STRIKE)
    striker = fight.fighters[fight.table.striker]
    if attack is None:
        return Move(fight.with_table(option=1), (Did(Verb.PASSES_UP, striker.name),))
    _check(fight, striker, attack)
    move = Move(fight, (Did(Verb.FIRST_STRIKE),)).then(strike(fight, striker, attack, dice))
    return _finish_option(move, dice)


def declare(fight: Fight, fighter_id: str, options: Sequence[Option]) -> Move:
    """Two options, or one movement. The log does not say which."""
    require(fight, Step.DECLARATIONS)
    fighter = fight.fighters[fighter_id]
    if fighter not in undeclared(fight):
        raise RuleError(f"{fighter.name} has declared already, or cannot act this turn.")
    moving = any(isinstance(option, Movement) for option in options)
    if len(options) != (1 if moving else OPTIONS_A_TURN):
        raise RuleError("A turn is two options, or one movement that takes both.")
    if moving and stunned_for(fight, fighter):
        raise RuleError(f"Moving takes the whole turn, and {fighter.name} starts it stunned.")
    for option in options:
        _check(fight, fighter, option)
    plans = {**fight.table.plans, fighter.id: Plan(fight.round, tuple(options))}
    return Move(fight.with_table(plans=plans), (Did(Verb.DECLARES, fighter.name),))


def resolve_option(fight: Fight, dice: Dice) -> Move:
    """Reveal everyone's next option and roll it: defences, then attacks, then damage."""
    require(fight, Step.RESOLUTION)
    index = fight.table.option - 1
    move = Move(fight, (OptionRevealed(fight.round, fight.table.option),))
    chosen: dict[str, Option] = {}
    for fighter in GAME.standing(fight):
        if stunned_for(fight, fighter):
            move = move.then(Move(fight, (Did(Verb.LOSES_OPTION, fighter.name),)))
        elif index < len(plan := plan_of(fight, fighter)):
            chosen[fighter.id] = plan[index]
    for id, option in chosen.items():
        if isinstance(option, Movement):
            move = move.then(start_moving(move.fight, move.fight.fighters[id], option))
    defences = {id: option for id, option in chosen.items() if isinstance(option, Defence)}
    move = move.then(defend(move.fight, defences, dice))
    for id, option in chosen.items():
        if isinstance(option, Attack):
            move = move.then(strike(move.fight, move.fight.fighters[id], option, dice))
    return _finish_option(move, dice)


def locate(fight: Fight, location: Location, dice: Dice) -> Move:
    """Say where the next unaimed hit landed. Damage is rolled once every hit has a place."""
    require(fight, Step.LOCATION)
    hits = list(fight.table.hits)
    index, hit = next((i, hit) for i, hit in enumerate(hits) if hit.location is None)
    hits[index] = replace(hit, location=location)
    attacker, target = fight.fighters[hit.attacker], fight.fighters[hit.attack.target]
    line = Located(attacker.name, target.name, location.name)
    return _finish_option(Move(fight.with_table(hits=tuple(hits)), (line,)), dice)


def pass_over_void_hits(fight: Fight, dice: Dice) -> Move:
    """Go on without the waiting hits whose attacker or target has gone out since the roll."""
    require(fight, Step.LOCATION)
    return _finish_option(Move(fight), dice)


def can_hold_back(fight: Fight) -> list[Fighter]:
    """Those whose second option attacks someone who has since dropped."""
    if step(fight) is not Step.RESOLUTION or fight.table.option != OPTIONS_A_TURN:
        return []
    return [
        fighter
        for fighter in GAME.standing(fight)
        for option in plan_of(fight, fighter)[1:]
        if isinstance(option, Attack) and GAME.is_out(fight, fight.fighters[option.target])
    ]


def hold_back(fight: Fight, fighter_id: str) -> Move:
    fighter = fight.fighters[fighter_id]
    if fighter not in can_hold_back(fight):
        raise RuleError("A declared attack can be held back only once its target is down.")
    plans = {**fight.table.plans, fighter_id: Plan(fight.round, (plan_of(fight, fighter)[0], WAIT))}
    return Move(fight.with_table(plans=plans), (Did(Verb.HOLDS_BACK, fighter.name),))


def release(fight: Fight, fighter_id: str) -> Move:
    """Whoever holds this fighter lets go, which costs no option."""
    fighter = fight.fighters[fighter_id]
    grabber = holder(fight, fighter)
    if grabber is None:
        raise RuleError(f"Nobody is holding {fighter.name}.")
    line = Did(Verb.LETS_GO, grabber.name, fighter.name)
    return Move(fight.with_fighters(freed(fighter)), (line,))


def first_aid(fight: Fight, fighter_id: str, extra_a_day: int = 0) -> Move:
    """Record First Aid that succeeded."""
    fighter = fight.fighters[fighter_id]
    health = fighter.stats.health
    treated = fighter.with_stats(health=health.first_aid(extra_a_day))
    lines = [Did(Verb.FIRST_AID, fighter.name)]
    if health.bleeding:
        lines.append(Did(Verb.BLEEDING_STOPS, fighter.name))
    if health.type_b:
        lines.append(Did(Verb.HEALS_FASTER, fighter.name, amount=1 + extra_a_day))
    return Move(fight.with_fighters(treated), tuple(lines))


def pass_time(fight: Fight, seconds: int, active: Collection[str] = ()) -> Move:
    """A lull between turns. The `active`, by id, spend it in strenuous activity and do not heal."""
    if seconds < MINUTE:
        raise RuleError("Let at least a minute pass, or play the turns.")
    if fight.table.hits or any(plan_of(fight, fighter) for fighter in fight.participants):
        if not (fight.result or GAME.verdict(fight)):
            raise RuleError("Finish the turn before letting time pass.")
        fight = fight.with_table(option=1, plans={}, hits=())  # nobody is left to finish it against
    move = Move(fight, (TimePassed(seconds),))
    for fighter in fight.participants:
        before = fighter.stats.health
        health = before.after(seconds, resting=fighter.id not in active or not before.conscious)
        if health.left != before.left:
            change = ConstitutionChanged(fighter.name, before.left, health.left)
            move = move.then(Move(move.fight, (change,)))
        # No stun lasts a minute, and that is time enough to get up.
        recovered = fighter.without_effects(STUN).with_stats(down=0, guards=())
        move = move.then(with_health(move.fight, recovered, health))
    return move


def _check(fight: Fight, fighter: Fighter, option: Option) -> None:
    if isinstance(option, Movement):
        return
    needs_target = isinstance(option, Attack) or option.kind in NEEDS_TARGET or option.target
    if needs_target and option.target not in {other.id for other in targets(fight, fighter)}:
        raise RuleError("Pick a target: someone else who is alive and still here.")
    if isinstance(option, Attack) and option.weapon.unarmed and option.range is not Range.CLOSE:
        raise RuleError(f"{option.weapon.name} is a close attack. At range, pick a weapon.")


def _finish_option(move: Move, dice: Dice) -> Move:
    move = move.then(without_void_hits(move.fight))
    if step(move.fight) is Step.LOCATION:
        return move
    move = move.then(land_hits(move.fight, dice))
    if move.fight.table.option == OPTIONS_A_TURN:
        return move.then(GAME.next_turn(move.fight, dice))
    return move.then(Move(move.fight.with_table(option=move.fight.table.option + 1)))
