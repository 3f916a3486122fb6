"""Answering an attack. Each answer is a move of its own, as it uncovers the attack's damage."""

from msgspec import Struct
from msgspec.structs import replace

from rules.core.dice import Dice
from rules.core.errors import RuleError
from rules.warz.arena import reaches
from rules.warz.casting import boost, cast, land, pay
from rules.warz.exchanges import NO_BLOW, Exchange, Reply, exchange
from rules.warz.game import GAME
from rules.warz.log import AnswerCast, Answered, Did, StruggleBegan, Verb
from rules.warz.post import close_ledger, publish_post, strike_details
from rules.warz.referee import charge_fatigue, require_settled
from rules.warz.state import (
    Attack,
    Fight,
    Move,
    Strike,
    Struggle,
    add_to_ledger,
    is_up,
    positions,
    turns_left,
    without,
)
from rules.warz.stats import force
from rules.warz.struggle import struggle_of, struggle_strength
from rules.warz.techniques import Technique


class Answer(Struct, frozen=True):
    reply: Reply
    technique: Technique | None = None
    casting: int = 0
    damage: int | None = None  # typed over what the stats give
    boosters: tuple[str, ...] = ()  # only a struggle may use them


class PricedAnswer(Struct, frozen=True):
    """An answer that is paid for and has not been resolved."""

    move: Move
    own: Strike | None
    result: Exchange
    in_range: bool


def incoming(fight: Fight) -> tuple[str, Strike] | None:
    """The attack to answer now, and its key. A brawler with no turn left answers at once."""
    waiting = [(k, s) for k, s in fight.table.strikes.items() if is_up(fight.fighters[s.target])]
    capped = [(key, s) for key, s in waiting if not turns_left(fight, s.target)]
    return next(iter(capped or [(key, s) for key, s in waiting if s.target == fight.turn]), None)


def correct_damage(fight: Fight, damage: int) -> Move:
    """Give the attack to be answered the damage that its player has since named."""
    key, strike = _require_incoming(fight)
    named = force(fight.fighters[strike.attacker].stats, strike.technique, damage).value
    strikes = {**fight.table.strikes, key: replace(strike, damage=named, force=named)}
    line = Did(Verb.DAMAGE_CORRECTED, what=strike.technique.name)
    return Move(fight.with_table(strikes=strikes), (line,))


def _require_incoming(fight: Fight) -> tuple[str, Strike]:
    if found := incoming(fight):
        return found
    raise RuleError("There is no attack to answer.")


def ways_to_meet(strike: Strike, technique: Technique) -> tuple[Reply, ...]:
    """The ways in which a technique can meet this attack."""
    if technique.defensive:
        return (Reply.DEFEND,)
    both_full = strike.technique.full_powered and technique.full_powered
    return Reply.BLOCK, Reply.STRUGGLE if both_full else Reply.COUNTER


def price_answer(fight: Fight, strike: Strike, choice: Answer) -> PricedAnswer:
    """Check an answer. No refusal depends on the hidden damage, so it is safe to show."""
    id, reply, move = strike.target, choice.reply, Move(fight)
    if choice.boosters and reply is not Reply.STRUGGLE:
        raise RuleError("Answer the attack first. Only a struggle can use boosters at once.")
    if reply is Reply.STRUGGLE:
        if not is_up(fight.fighters[strike.attacker]):
            raise RuleError("The attacker is out, so there is nobody to struggle with.")
        if struggle_of(fight, id) or struggle_of(fight, strike.attacker):
            raise RuleError("A fighter can be in only one struggle at a time.")
    for name in choice.boosters:
        move = move.then(boost(move.fight, id, name))
    own, in_range = None, True
    if reply not in (Reply.DODGE, Reply.TAKE):
        technique, squares = choice.technique, positions(fight)
        if technique is None or reply not in ways_to_meet(strike, technique):
            raise RuleError(f"Pick a technique that can {reply} here.")
        attack = Attack(strike.attacker, technique, choice.casting, damage=choice.damage)
        own = cast(move.fight, id, attack, blocking=reply is Reply.BLOCK)
        on_map = not fight.fighters[strike.attacker].gone
        in_range = on_map and reaches(technique, squares[id], squares[strike.attacker])
    result = exchange(strike.blow, reply, own.blow if own else NO_BLOW, in_range)
    paid = pay(move.fight, id, reply.title(), result.speed, result.stamina, result.focus)
    return PricedAnswer(Move(paid, move.log), own, result, in_range)


def answer(fight: Fight, choice: Answer, dice: Dice) -> Move:
    require_settled(fight)
    key, strike = _require_incoming(fight)
    id = strike.target
    priced = price_answer(
        fight.with_table(strikes=without(fight.table.strikes, key)), strike, choice
    )
    name, attacker = fight.fighters[id].name, fight.fighters[strike.attacker].name
    own = _own_cast(choice.reply, priced)
    technique = own.technique if own else ""
    answered = Answered(name, choice.reply, attacker, strike.technique.name, technique)
    move = priced.move.then(_resolve(priced.move.fight, key, strike, choice.reply, priced))
    details = (strike_details(priced.own),) if priced.own else ()
    posted = (answered.in_post(own), *move.lines)
    fight = add_to_ledger(move.fight, id, lines=posted, details=details)
    more = id == fight.turn or any(other.target == id for other in fight.table.strikes.values())
    if not (more and is_up(fight.fighters[id])):  # no turn follows to finish the post
        fight = close_ledger(publish_post(fight, id), id)
    # The log leads with what came of it, so that a short view of it shows the result.
    log = (answered, *move.log, *([own] if own else []))
    return charge_fatigue(GAME.settle(Move(fight, log), dice))


def _own_cast(reply: Reply, priced: PricedAnswer) -> AnswerCast | None:
    if not (own := priced.own):
        return None
    defensive = reply is Reply.DEFEND
    return AnswerCast(own.technique.name, own.casting, own.damage, defensive, priced.result.focus)


def _resolve(fight: Fight, key: str, strike: Strike, reply: Reply, priced: PricedAnswer) -> Move:
    own, result = priced.own, priced.result
    if own and reply is Reply.STRUGGLE:
        struggles = {**fight.table.struggles, key: Struggle(strike, own)}
        fight = add_to_ledger(fight.with_table(struggles=struggles), strike.target, pressed=True)
        mine, theirs = (struggle_strength(fight, each).value for each in (own, strike))
        return Move(fight, (StruggleBegan(mine, theirs),))
    if result.taken.value or reply is Reply.TAKE:
        return land(fight, strike, result.taken)
    if own is None:
        return Move(fight)
    if result.dealt.value:
        return land(fight, own, result.dealt)
    short = reply is Reply.COUNTER and own.damage > strike.damage
    verb = Verb.COUNTER_FALLS_SHORT if short else Verb.STOPS
    return Move(fight, (Did(verb, fight.fighters[strike.target].name, amount=strike.damage),))
