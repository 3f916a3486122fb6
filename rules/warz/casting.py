"""Paying for an action, casting a technique, using a booster, and landing a hit."""

from rules.core.errors import RuleError
from rules.core.log import Line
from rules.core.total import Part, Total
from rules.warz.exchanges import afford
from rules.warz.log import Did, StatsChanged, Verb, Wounded
from rules.warz.post import booster_details
from rules.warz.state import (
    Attack,
    Fight,
    Move,
    Strike,
    add_to_ledger,
    add_wear,
    moved,
    positions,
    speed_left,
    with_stats,
)
from rules.warz.stats import Stats, after_broken_limbs, force, require_limbs
from rules.warz.techniques import Stat, tables


def pay(
    fight: Fight,
    id: str,
    what: str,
    speed: int = 0,
    stamina: int = 0,
    focus: int = 0,
    carry: bool = False,
) -> Fight:
    """With `carry`, the stamina counts against the next round instead of this one."""
    if min(speed, stamina, focus) < 0:
        raise RuleError(f"{what} cannot cost less than nothing.")
    focus_left = fight.fighters[id].stats.level(Stat.FOCUS).value
    afford(what, speed, speed_left(fight, id), focus, focus_left)
    fight = add_wear(fight, id, stamina={str(fight.round + carry): stamina}, focus=focus)
    later = f"carries over to round {fight.round + 1}" if carry else ""
    return add_to_ledger(
        fight,
        id,
        speed=(Part(what, speed),) if speed else (),
        stamina=(Part(what, stamina, later),) if stamina else (),
    )


def booster_bonus(stats: Stats) -> int:
    return sum(booster.struggle_bonus for booster in stats.active)


def damage_of(stats: Stats, attack: Attack, blocking: bool = False) -> Total:
    technique = attack.technique
    require_limbs(stats, technique.name, technique.style.needs)
    also = ("arms",) if blocking else ()
    require_limbs(stats, "Blocking", *also)
    return after_broken_limbs(
        force(stats, technique, attack.damage), stats, technique.style.needs, *also
    )


def cast(fight: Fight, id: str, attack: Attack, blocking: bool = False) -> Strike:
    stats, technique = fight.fighters[id].stats, attack.technique
    if attack.casting < 1:
        raise RuleError("A technique takes a casting of at least 1.")
    if attack.limb and attack.limb not in tables().limbs:
        raise RuleError(f"There is no limb called {attack.limb}.")
    return Strike(
        id,
        attack.target,
        technique,
        attack.casting,
        damage=damage_of(stats, attack, blocking).value,
        force=force(stats, technique, attack.damage).value,
        lift=booster_bonus(stats),
        limb=attack.limb,
    )


def boost(fight: Fight, id: str, name: str) -> Move:
    stats = fight.fighters[id].stats
    booster = next((booster for booster in stats.boosters if booster.name == name), None)
    if booster is None:
        raise RuleError(f"{fight.fighters[id].name} has no booster called {name}.")
    if not stats.uses_left(booster):
        raise RuleError(f"{name} is used up.")
    if booster in stats.active:
        raise RuleError(f"{name} is in effect already.")
    fight = pay(fight, id, name, booster.speed, booster.stamina, booster.focus)
    fight = with_stats(fight, id, fight.fighters[id].stats.boosted(name))
    verb = Verb.BOOSTS_WITH_FOCUS if booster.focus else Verb.BOOSTS
    said = Did(verb, fight.fighters[id].name, name, booster.focus)
    return Move(
        add_to_ledger(fight, id, pressed=True, details=(booster_details(booster),)), (said,)
    )


def wound(fight: Fight, id: str, damage: Total, limb: str = "") -> Move:
    """Damage to genki, or to one limb instead."""
    name, before = fight.fighters[id].name, fight.fighters[id].stats
    if limb not in tables().limbs:
        after = before.add_wear(damage=damage.value)
        lines: list[Line] = [Wounded(name, damage)]
        if after.genki <= 0 < before.genki:
            lines.append(Did(Verb.KNOCKED_OUT, name))
        return Move(with_stats(fight, id, after), tuple(lines))
    part = tables().limbs[limb]
    room = before.durability - before.limb_damage(limb)
    after = before.add_wear(limbs={limb: min(damage.value, room)})
    lost = dict.fromkeys(part.lowers, after.limb_loss(limb) - before.limb_loss(limb))
    lines = [Wounded(name, damage, part.name, lost)]
    if after.is_broken(limb) and not before.is_broken(limb):
        lines.append(Did(Verb.LIMB_BREAKS, name, part.when_broken.lower()))
    return Move(with_stats(fight, id, after), tuple(lines))


def land(fight: Fight, strike: Strike, damage: Total) -> Move:
    """A strike gets through, with its technique's effects."""
    id, technique = strike.target, strike.technique
    name, squares = fight.fighters[id].name, positions(fight)
    move = wound(fight, id, damage, strike.limb)
    if any(technique.drains.values()):
        lost = {stat: -amount for stat, amount in technique.drains.items()}
        drained = add_wear(move.fight, id, drained=technique.drains)
        move = move.then(Move(drained, (StatsChanged(name, lost),)))
    if technique.knockback:
        to = fight.table.arena.knocked(squares[id], squares[strike.attacker], technique.knockback)
        went = Did(Verb.STAYS if to == squares[id] else Verb.KNOCKED_BACK, name, str(to))
        move = move.then(Move(moved(move.fight, id, to), (went,)))
    return move
