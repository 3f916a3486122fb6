"""The attacks of one option. All roll to hit before any does damage."""

from msgspec.structs import replace

from rules.alma_mater.fight import (
    GAME,
    Fight,
    Fighter,
    Hit,
    Move,
    are_apart,
    option_number,
    targets,
    with_health,
)
from rules.alma_mater.options import Attack
from rules.alma_mater.rolls import coordination_roll, roll_damage, to_hit
from rules.alma_mater.tables import DamageType, Range, locations
from rules.alma_mater.wounds import roll_shock
from rules.core.dice import Dice
from rules.core.total import number


def describe_attack(fight: Fight, attack: Attack) -> str:
    target = fight.fighters[attack.target].name
    spot = f"{target}’s {attack.aim.lower()}" if attack.aim else target
    distance = "" if attack.range is Range.CLOSE else f" at {attack.range.lower()} range"
    return f"{attack.weapon.name} at {spot}{distance}"


def strike(fight: Fight, attacker: Fighter, attack: Attack, dice: Dice) -> Move:
    """Roll to hit. A hit waits on the table for its location and damage."""
    target = fight.fighters[attack.target]
    attempt = f"{attacker.name}: {describe_attack(fight, attack)}"
    too_far = attack.range is Range.CLOSE and are_apart(fight, attacker.id, target.id)
    if too_far or target not in targets(fight, attacker):
        return Move(fight, (f"{attempt} is void: {'out of reach' if too_far else 'no target'}",))
    guards = list(target.stats.guards)
    meeting = (guard for guard in guards if guard.meets(attacker.id, attack))
    met = sorted(meeting, key=lambda guard: guard.modifier)[:1]
    for guard in met:
        if guard.uses:
            guards[guards.index(guard)] = replace(guard, uses=guard.uses - 1)
    fight = fight.with_fighters(target.with_stats(guards=tuple(guards)))
    check = coordination_roll(to_hit(attacker.stats.coordination, attack, met), dice, attempt)
    if check.success:
        hit = Hit(attacker.id, attack, locations(fight.table.house).get(attack.aim))
        fight = fight.with_table(hits=(*fight.table.hits, hit))
    return Move(fight, (f"{attempt} {'hits' if check.success else 'misses'}: {check}",))


def void_because(fight: Fight, hit: Hit) -> str:
    """Why a hit that has waited for its location cannot land. Empty if it can."""
    attacker, target = fight.fighters[hit.attacker], fight.fighters[hit.attack.target]
    if attacker not in GAME.standing(fight):
        return f"{attacker.name} is out of the fight"
    return "" if target in targets(fight, attacker) else f"{target.name} is out of the fight"


def without_void_hits(fight: Fight) -> Move:
    reasons = [(hit, void_because(fight, hit)) for hit in fight.table.hits]
    lines = (f"{fight.fighters[h.attacker].name}’s hit is void: {why}" for h, why in reasons if why)
    return Move(fight.with_table(hits=tuple(h for h, why in reasons if not why)), tuple(lines))


def land_hits(fight: Fight, dice: Dice) -> Move:
    """Roll the damage of every hit, then the checks of those who are still conscious."""
    move = Move(fight.with_table(hits=()))
    blows: dict[str, list[tuple[int, DamageType]]] = {}
    for hit in fight.table.hits:
        assert hit.location
        attacker, target = fight.fighters[hit.attacker], fight.fighters[hit.attack.target]
        weapon = hit.attack.weapon
        purpose = f"Damage of {attacker.name}’s {weapon.name} to {target.name}"
        damage = roll_damage(weapon, attacker.stats.strength_modifier, hit.location, dice, purpose)
        blows.setdefault(target.id, []).append((damage.value, weapon.damage_type))
        taken = f"{target.name} takes {damage.value} type {weapon.damage_type}"
        move = move.then(Move(move.fight, (f"{taken} ({hit.location.name.lower()}): {damage}",)))
    for target_id, taken_blows in blows.items():
        move = move.then(_wound(move.fight, target_id, taken_blows, dice))
    return move


def _wound(fight: Fight, target_id: str, blows: list[tuple[int, DamageType]], dice: Dice) -> Move:
    target, house = fight.fighters[target_id], fight.table.house
    health = target.stats.health
    # The blows are simultaneous. Type B goes last, so it bleeds if together they pass 0.
    for damage, damage_type in sorted(blows, key=lambda blow: blow[1]):
        health = health.hit(damage, damage_type)
    left = f"{target.name} is at Constitution {number(health.left)} of {health.constitution}"
    lines = [left]
    if not health.conscious:
        target = target.with_stats(guards=())
    for damage, _ in blows if health.conscious else ():
        stats = target.stats
        shock = roll_shock(
            damage, health.constitution, stats.coordination, dice, house, target.name
        )
        lines += shock.lines(target.name)
        if shock.stunned:
            until = max(stats.stunned_until, option_number(fight) + shock.stunned)
            target = target.with_stats(stunned_until=until, guards=())
        if shock.fell:
            target = target.with_stats(down=house.options_to_stand)
    return Move(fight, tuple(lines)).then(with_health(fight, target, health))
