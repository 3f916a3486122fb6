"""Two full-powered attacks, locked together until one side gives way or the round ends."""

from rules.core.total import Total
from rules.warz.arena import reaches
from rules.warz.casting import booster_bonus, land
from rules.warz.exchanges import overpower
from rules.warz.log import Detonated, Did, Struggled, Verb
from rules.warz.state import Fight, Move, Strike, is_up, ledger_of, positions, without
from rules.warz.stats import after_broken_limbs


def locked(fight: Fight) -> dict[str, tuple[Strike, Strike]]:
    """The struggles in which both sides still stand."""
    return {
        key: (struggle.attack, struggle.answer)
        for key, struggle in fight.table.struggles.items()
        if all(is_up(fight.fighters[s.attacker]) for s in (struggle.attack, struggle.answer))
    }


def struggle_of(fight: Fight, id: str) -> tuple[str, Strike, Strike] | None:
    """Its key, the fighter's own attack, and their rival's."""
    for key, (one, other) in locked(fight).items():
        if id in (one.attacker, other.attacker):
            return (key, one, other) if id == one.attacker else (key, other, one)
    return None


def struggle_strength(fight: Fight, strike: Strike) -> Total:
    """What an attack is worth now, as boosters come and lapse."""
    stats = fight.fighters[strike.attacker].stats
    total = Total.of(strike.technique.name, strike.force)
    total = total.plus("Boosters since", booster_bonus(stats) - strike.lift).at_least(0)
    return after_broken_limbs(total, stats, strike.technique.style.needs)


def end_struggle_turn(fight: Fight, id: str) -> Move:
    """End a turn in a struggle. Whoever trails and has not boosted loses it."""
    found = struggle_of(fight, id)
    if found is None:
        return Move(fight)
    key, own, rival = found
    mine, theirs = struggle_strength(fight, own).value, struggle_strength(fight, rival).value
    held = mine >= theirs or ledger_of(fight, id).pressed
    score = Struggled(held, own.technique.name, mine, rival.technique.name, theirs)
    if held:
        return Move(fight, (score,))
    squares, winner = positions(fight), fight.fighters[rival.attacker].name
    lost = Move(fight.with_table(struggles=without(fight.table.struggles, key)), (score,))
    if not reaches(rival.technique, squares[rival.attacker], squares[id]):
        return lost.then(Move(lost.fight, (Did(Verb.OUT_OF_RANGE, winner),)))
    return lost.then(land(lost.fight, rival, overpower(theirs, mine)))


def detonate(fight: Fight) -> Move:
    pairs = locked(fight).values()
    caught = tuple(strike.attacker for pair in pairs for strike in pair)
    lines = (Detonated((a.technique.name, b.technique.name)) for a, b in pairs)
    return Move(fight.with_table(struggles={}, blast=fight.table.blast + caught), tuple(lines))
