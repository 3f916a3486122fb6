"""The attacks of one option. All roll to hit before any does damage."""

from msgspec.structs import replace

from rules.alma_mater.game import GAME, are_apart, targets, with_health
from rules.alma_mater.log import (
    Attacked,
    AttackVoid,
    ConstitutionLeft,
    Damaged,
    Did,
    NamedAttack,
    Verb,
    shock_lines,
)
from rules.alma_mater.options import Attack
from rules.alma_mater.rolls import coordination_roll, roll_damage, to_hit
from rules.alma_mater.state import Fight, Fighter, Hit, Move, option_number, stunned
from rules.alma_mater.tables import DamageType, Range, locations
from rules.alma_mater.wounds import roll_shock
from rules.core.dice import Dice
from rules.core.log import Line


def named_attack(fight: Fight, attack: Attack) -> NamedAttack:
    target = fight.fighters[attack.target].name
    return NamedAttack(attack.weapon.name, target, attack.aim, attack.range)


def strike(fight: Fight, attacker: Fighter, attack: Attack, dice: Dice) -> Move:
    """Roll to hit. A hit waits on the table for its location and damage."""
    target = fight.fighters[attack.target]
    named = named_attack(fight, attack)
    too_far = attack.range is Range.CLOSE and are_apart(fight, attacker.id, target.id)
    if too_far or target not in targets(fight, attacker):
        return Move(fight, (AttackVoid(attacker.name, named, too_far),))
    guards = list(target.stats.guards)
    meeting = (guard for guard in guards if guard.meets(attacker.id, attack))
    met = sorted(meeting, key=lambda guard: guard.modifier)[:1]
    for guard in met:
        if guard.uses:
            guards[guards.index(guard)] = replace(guard, uses=guard.uses - 1)
    fight = fight.with_fighters(target.with_stats(guards=tuple(guards)))
    needed = to_hit(attacker.stats.coordination, attack, met)
    check = coordination_roll(needed, dice, f"{attacker.name}: {named}")
    if check.success:
        hit = Hit(attacker.id, attack, locations(fight.table.house).get(attack.aim))
        fight = fight.with_table(hits=(*fight.table.hits, hit))
    return Move(fight, (Attacked(check, attacker.name, named),))


def voided_by(fight: Fight, hit: Hit) -> Fighter | None:
    """Whose going out keeps a hit that has waited for its location from landing, if anyone's."""
    attacker, target = fight.fighters[hit.attacker], fight.fighters[hit.attack.target]
    if attacker not in GAME.standing(fight):
        return attacker
    return None if target in targets(fight, attacker) else target


def without_void_hits(fight: Fight) -> Move:
    hits, lines = [], []
    for hit in fight.table.hits:
        if absent := voided_by(fight, hit):
            lines.append(Did(Verb.HIT_VOID, fight.fighters[hit.attacker].name, absent.name))
        else:
            hits.append(hit)
    return Move(fight.with_table(hits=tuple(hits)), tuple(lines))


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
        taken = Damaged(target.name, damage, weapon.damage_type, hit.location.name)
        move = move.then(Move(move.fight, (taken,)))
    for target_id, taken_blows in blows.items():
        move = move.then(_wound(move.fight, target_id, taken_blows, dice))
    return move


def _wound(fight: Fight, target_id: str, blows: list[tuple[int, DamageType]], dice: Dice) -> Move:
    target, house = fight.fighters[target_id], fight.table.house
    health = target.stats.health
    # The blows are simultaneous. Type B goes last, so it bleeds if together they pass 0.
    for damage, damage_type in sorted(blows, key=lambda blow: blow[1]):
        health = health.hit(damage, damage_type)
    lines: list[Line] = [ConstitutionLeft(target.name, health.left, health.constitution)]
    if not health.conscious:
        target = target.with_stats(guards=())
    for damage, _ in blows if health.conscious else ():
        stats = target.stats
        shock = roll_shock(
            damage, health.constitution, stats.coordination, dice, house, target.name
        )
        lines += shock_lines(shock, target.name)
        if shock.stunned:
            target = stunned(target, option_number(fight) + shock.stunned).with_stats(guards=())
        if shock.fell:
            target = target.with_stats(down=house.options_to_stand)
    return Move(fight, tuple(lines)).then(with_health(fight, target, health))
