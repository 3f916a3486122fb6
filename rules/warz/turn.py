"""A turn is planned step by step, checked as a whole, and committed as one move."""

from msgspec import Struct

from rules.core.dice import Dice
from rules.core.errors import RuleError
from rules.core.log import Line, Text
from rules.warz.answers import incoming
from rules.warz.arena import Square, gap, reaches
from rules.warz.casting import boost, cast, land, pay
from rules.warz.exchanges import overpower
from rules.warz.game import GAME
from rules.warz.log import Cast, Did, Verb, Walked
from rules.warz.post import costs, headline, publish_post, strike_details, write
from rules.warz.referee import charge_fatigue, require_settled
from rules.warz.state import (
    Attack,
    Boost,
    Fight,
    Leave,
    Move,
    OtherAction,
    Step,
    Walk,
    add_to_ledger,
    closes_round,
    is_brawl,
    is_up,
    ledger_of,
    moved,
    positions,
)
from rules.warz.struggle import end_struggle_turn, struggle_of
from rules.warz.techniques import Technique, tables

AIM_SPEED = 1
MAX_STEPS = 30


class Check(Struct, frozen=True):
    """What the planned turn would do."""

    after: Fight  # once the legal steps are taken, so further steps are planned against it
    steps: tuple[str, ...]  # a line for each of them
    error: str  # why the next step, or the turn, is not legal
    warnings: tuple[str, ...]
    post: str
    ending: Fight  # once the turn is over too, with any struggle that it loses
    log: tuple[Line, ...] = ()  # up to that ending


def check(fight: Fight) -> Check:
    id, taken, steps = fight.turn or "", Move(fight), []
    try:
        _require_ready(fight)
        for step in fight.table.plan:
            move = _posted(_take(taken.fight, id, step), id)
            taken = taken.then(move)
            steps.append(". ".join(move.lines))
    except RuleError as refusal:
        return Check(taken.fight, tuple(steps), str(refusal), (), "", taken.fight)
    after, ended = taken.fight, taken.then(_finish(taken.fight, id))
    post = write(ended.fight, id)
    return Check(after, tuple(steps), "", _warnings(after, id), post, ended.fight, ended.log)


def _posted(move: Move, id: str) -> Move:
    """Add a move's lines to the post that the fighter is writing."""
    return Move(add_to_ledger(move.fight, id, lines=move.lines), move.log)


def require_legal(fight: Fight) -> Check:
    checked = check(fight)
    if checked.error:
        raise RuleError(checked.error)
    return checked


def plan(fight: Fight, step: Step) -> Move:
    """Add a step to the turn, if it is legal. Nothing is spent until `commit`."""
    if len(fight.table.plan) >= MAX_STEPS:
        raise RuleError(f"A turn holds at most {MAX_STEPS} steps.")
    longer = fight.with_table(plan=(*fight.table.plan, step))
    require_legal(longer)
    return Move(longer)


def unplan(fight: Fight, position: int) -> Move:
    steps = fight.table.plan
    return Move(fight.with_table(plan=steps[:position] + steps[position + 1 :]))


def approach(fight: Fight, technique: Technique, target: str) -> tuple[Square, int] | None:
    """The nearest square from which the technique reaches, and the speed to walk there."""
    squares = positions(fight)
    walks = fight.table.arena.walks(squares[fight.turn or ""]).items()
    return next((walk for walk in walks if reaches(technique, walk[0], squares[target])), None)


def commit(fight: Fight, dice: Dice) -> Move:
    checked, id = require_legal(fight), fight.turn or ""
    after = publish_post(checked.ending, id)
    move = Move(after, (headline(fight, id), *checked.log, *costs(after, id)))
    move = GAME.settle(move.then(GAME.next_turn(after, dice)), dice)
    return charge_fatigue(move)


def _require_ready(fight: Fight) -> None:
    require_settled(fight)
    if found := incoming(fight):
        _, strike = found
        name = fight.fighters[strike.target].name
        raise RuleError(f"{name} must answer {strike.technique.name} first.")


def _take(fight: Fight, id: str, step: Step) -> Move:
    if fight.fighters[id].gone:
        raise RuleError("Nothing can follow leaving the fight.")
    if isinstance(step, Walk | Attack) and struggle_of(fight, id):
        raise RuleError("A fighter in a struggle cannot move or attack. Boost, or end the turn.")
    match step:
        case Walk():
            return _walk(fight, id, step)
        case Attack():
            return _attack(fight, id, step)
        case Boost(name):
            return boost(fight, id, name)
        case OtherAction(text, speed, stamina, label):
            if not text.strip():
                raise RuleError("Say what the fighter does.")
            return Move(pay(fight, id, label, speed, stamina), (Text(text.strip()),))
        case Leave(retreat):
            left = GAME.leave(fight, id, "Retreated" if retreat else "Surrendered")
            verb = Verb.RETREATS if retreat else Verb.SURRENDERS
            return Move(left.fight, (Did(verb, fight.fighters[id].name),))


def _walk(fight: Fight, id: str, walk: Walk) -> Move:
    start = positions(fight)[id]
    cost = fight.table.arena.walks(start).get(walk.to)
    if cost is None:
        raise RuleError(f"There is no way to {walk.to}. Pick an open square.")
    if not cost:
        raise RuleError(f"{fight.fighters[id].name} is at {start} already.")
    fight = moved(pay(fight, id, "Move", cost), id, walk.to)
    return Move(fight, (Walked(start, walk.to, cost),))


def _attack(fight: Fight, id: str, attack: Attack) -> Move:
    technique, target = attack.technique, fight.fighters.get(attack.target)
    if target is None or target.gone or target.id == id:
        raise RuleError("Pick another fighter on the map to attack.")
    if technique.defensive:
        raise RuleError(f"{technique.name} is a Defensive Technique, and cannot attack.")
    source, square = positions(fight)[id], positions(fight)[target.id]
    if not reaches(technique, source, square):
        if not (away := gap(technique, source, square)):
            raise RuleError(f"{technique.name} cannot hit its own square. Step away first.")
        raise RuleError(
            f"{target.name} is at range {away}, and {technique.name} "
            f"reaches {technique.range}. Move closer first."
        )
    strike = cast(fight, id, attack)
    carry = closes_round(fight) and not is_brawl(fight)
    fight = pay(fight, id, "Aim", AIM_SPEED if attack.limb else 0)
    fight = pay(fight, id, technique.name, attack.casting, technique.stamina, carry=carry)
    fight = add_to_ledger(fight, id, targets=(target.id,), details=(strike_details(strike),))
    limb = tables().limbs[attack.limb].name if attack.limb else ""
    said = Cast(technique.name, target.name, square, limb, attack.casting)
    if not is_up(target):
        return Move(fight, (said,)).then(land(fight, strike, overpower(strike.damage, 0)))
    key = f"{fight.round}.{len(fight.acted)}.{len(ledger_of(fight, id).targets)}"
    return Move(fight.with_table(strikes={**fight.table.strikes, key: strike}), (said,))


def _finish(fight: Fight, id: str) -> Move:
    move = _posted(end_struggle_turn(fight, id), id)
    fight, fighter = move.fight, move.fight.fighters[id]
    verbs = [] if ledger_of(fight, id).lines else [Verb.WAITS]
    if closes_round(fight) and is_up(fighter):
        if struggle_of(fight, id):
            verbs.append(Verb.STRUGGLE_UNDECIDED)
        verbs.append(Verb.PAYS_TOLLS if fighter.stats.overspent_in(fight.round) else Verb.PAYS_TOLL)
    return move.then(_posted(Move(fight, tuple(Did(verb, fighter.name) for verb in verbs)), id))


def _warnings(fight: Fight, id: str) -> tuple[str, ...]:
    found = []
    if over := fight.fighters[id].stats.overspent_in(fight.round):
        found.append(f"{over} over Stamina capacity: a fatigue toll is due when the round ends.")
    if struggle_of(fight, id):
        if not struggle_of(end_struggle_turn(fight, id).fight, id):
            found.append("Ending the turn without a booster loses the struggle.")
        elif closes_round(fight):
            found.append("The round ends with this turn, so both attacks will detonate.")
    return tuple(found)
