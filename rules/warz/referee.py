"""What the rules leave to the GM: the map, fatigue, a blast, a death, and any correction."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.core.errors import RuleError
from rules.core.total import Total
from rules.warz.arena import LARGEST, SMALLEST, Square
from rules.warz.casting import wound
from rules.warz.game import GAME
from rules.warz.house import House
from rules.warz.log import Did, FatiguePaid, MapResized, StatsChanged, Verb
from rules.warz.state import Fight, Fighter, Move, add_wear, moved, positions, without
from rules.warz.stats import is_lethal, lowest_alive
from rules.warz.techniques import Stat, tables

DEAD = "Dead"


def resize(fight: Fight, width: int, height: int) -> Move:
    if not (SMALLEST <= width <= LARGEST and SMALLEST <= height <= LARGEST):
        raise RuleError(f"A map is {SMALLEST} to {LARGEST} squares each way.")
    arena = replace(fight.table.arena, width=width, height=height)
    if fight.round:
        for fighter in fight.participants:
            square = positions(fight)[fighter.id]
            if not fighter.gone and not arena.is_open(square):
                raise RuleError(f"{fighter.name} is at {square}, off that map. Move them first.")
    return Move(fight.with_table(arena=arena), (MapResized(width, height),))


def toggle_obstacle(fight: Fight, square: Square) -> Move:
    arena, name = fight.table.arena, str(square)
    if name in arena.obstacles:
        obstacles, verb = without(arena.obstacles, name), Verb.OBSTACLE_CLEARED
    else:
        for fighter in fight.participants:
            if not fighter.gone and positions(fight)[fighter.id] == square:
                raise RuleError(f"{fighter.name} is at {square}. Move them first.")
        obstacles, verb = {**arena.obstacles, name: True}, Verb.OBSTACLE_SET
    arena = replace(arena, obstacles=obstacles)
    return Move(fight.with_table(arena=arena), (Did(verb, what=name),))


def put(fight: Fight, id: str, square: Square) -> Move:
    """Place a fighter, at no cost."""
    if not fight.table.arena.is_open(square):
        raise RuleError(f"Nobody can stand at {square}. Pick an open square.")
    return Move(moved(fight, id, square), (Did(Verb.PLACED, fight.fighters[id].name, str(square)),))


def house_toll(overspent: int, house: House) -> int:
    """What the house formula takes from each stat."""
    return -(-overspent // house.fatigue_step) * house.fatigue_loss


def pay_fatigue(fight: Fight, id: str, losses: Mapping[Stat, int]) -> Move:
    if any(loss < 0 for loss in losses.values()):
        raise RuleError("A fatigue toll cannot raise a stat.")
    fight = add_wear(fight, id, fatigue=losses).with_table(owed=without(fight.table.owed, id))
    return Move(fight, (FatiguePaid(fight.fighters[id].name, dict(losses)),))


def charge_fatigue(move: Move) -> Move:
    """Settle whatever is owed, where the table plays by the house formula."""
    house = move.fight.table.house
    for id, over in move.fight.table.owed.items() if house.fixed_fatigue else ():
        move = move.then(pay_fatigue(move.fight, id, dict.fromkeys(Stat, house_toll(over, house))))
    return move


def blast(fight: Fight, damage: Mapping[str, int]) -> Move:
    """What a detonation does to each fighter. Bystanders can be caught in it too."""
    if any(amount < 0 for amount in damage.values()):
        raise RuleError("Damage cannot be below 0.")
    line = Did(Verb.BLAST if any(damage.values()) else Verb.HARMLESS_BLAST)
    move = Move(fight.with_table(blast=()), (line,))
    for id, amount in damage.items():
        if amount:
            move = move.then(wound(move.fight, id, Total.of("Blast", amount)))
    return move


def dying(fight: Fight) -> list[Fighter]:
    """Those past the line of death, whose fate has yet to be confirmed."""
    return [f for f in fight.participants if not f.gone and is_lethal(f.stats, fight.table.house)]


def kill(fight: Fight, id: str) -> Move:
    return GAME.leave(fight, id, DEAD)


def spare(fight: Fight, id: str) -> Move:
    """The blow was pulled: they stay at the least genki that they can survive."""
    fighter = fight.fighters[id]
    back = max(0, lowest_alive(fighter.stats.max_genki, fight.table.house) - fighter.stats.genki)
    return Move(add_wear(fight, id, damage=-back), (Did(Verb.SPARED, fighter.name),))


def hurt(fight: Fight, id: str, amount: int, limb: str = "") -> Move:
    """Damage from outside the turns. A negative amount heals."""
    if amount >= 0:
        return wound(fight, id, Total.of("Damage", amount), limb)
    fighter = fight.fighters[id]
    healed = min(-amount, fighter.stats.limb_damage(limb) if limb else fighter.stats.wear.damage)
    if healed <= 0:
        raise RuleError(f"{fighter.name} has nothing to heal there.")
    where = tables().limbs[limb].name.lower() if limb else ""
    fight = (
        add_wear(fight, id, limbs={limb: -healed}) if limb else add_wear(fight, id, damage=-healed)
    )
    return Move(fight, (Did(Verb.HEALS_LIMB if limb else Verb.HEALS, fighter.name, where, healed),))


def adjust(fight: Fight, id: str, by: Mapping[Stat, int], poison: int, bloodloss: int) -> Move:
    """Raise or lower stats, and set the genki that poison and bloodloss take each day."""
    if min(poison, bloodloss) < 0:
        raise RuleError("Poison and bloodloss cannot be below 0.")
    fighter = fight.fighters[id]
    wear = fighter.stats.wear
    daily = {"poison": poison - wear.poison, "bloodloss": bloodloss - wear.bloodloss}
    if not any((*by.values(), *daily.values())):
        raise RuleError("Nothing was changed.")
    fight = add_wear(fight, id, drained={stat: -amount for stat, amount in by.items()}, **daily)
    return Move(fight, (StatsChanged(fighter.name, dict(by), **daily),))


def require_settled(fight: Fight) -> None:
    """Play goes on only once the stats that it depends on are known."""
    if fight.result:
        raise RuleError("This fight is over.")
    if fight.current is None:
        raise RuleError("It is nobody's turn. Begin the fight first.")
    if fight.table.blast:
        raise RuleError("Settle the blast first.")
    for id in fight.table.owed:
        raise RuleError(f"Settle {fight.fighters[id].name}'s fatigue toll first.")
