"""Damage and Afflictions as they land on a fighter, wear off and are healed."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.bakuhatsu import healing
from rules.bakuhatsu.afflictions import FROM_BURNING, PHYSICAL, cured
from rules.bakuhatsu.checks import plain_test
from rules.bakuhatsu.damage import damage_taken
from rules.bakuhatsu.groups import casualty_guess, group_size
from rules.bakuhatsu.log import (
    Afflicted,
    CasualtiesCounted,
    Cured,
    Did,
    Hurt,
    MobHit,
    Restored,
    RolledToRecover,
    Tested,
    Treated,
    Verb,
)
from rules.bakuhatsu.pools import SIDES
from rules.bakuhatsu.state import (
    TURNS_A_MINUTE,
    WAKING,
    Fight,
    Fighter,
    Move,
    after_turns,
    stance,
    turns_left,
    waking,
    with_entries,
)
from rules.bakuhatsu.terms import (
    Affinity,
    Affliction,
    DamageType,
    Difficulty,
    Fate,
    Focus,
    Kind,
    Subject,
)
from rules.core.dice import Dice
from rules.core.effects import CONDITION
from rules.core.errors import RuleError
from rules.core.log import Working
from rules.core.total import Total


def wound(fight: Fight, id: str, damage: int, caught: int = 0) -> Move:
    """Damage that is past all reductions. Of a mob, `caught` people each take it."""
    fighter, house = fight.fighters[id], fight.table.house
    stats = fighter.stats
    if not damage:
        return Move(fight)
    if stats.kind is Kind.MOB:
        caught = min(caught, stats.headcount) or stats.headcount
        guess = casualty_guess(caught, damage, stats.damage_to_fell(house))
        fight = with_entries(fight, id, estimates=fight.table.estimates.get(id, 0) + guess)
        return Move(fight, (MobHit(fighter.name, caught, damage, stats.hit_points),))
    hurt = fighter.with_stats(damage=max(0, stats.damage) + damage)
    fight = with_entries(fight.with_fighters(hurt), id, treated=None)
    if hurt.stats.is_down(house):
        verb = Verb.DESTROYED if stats.kind is Kind.OBJECT else Verb.KNOCKED_OUT
        return Move(fight, (Did(verb, fighter.name),))
    left = Did(Verb.HIT_POINTS_LEFT, fighter.name, amount=hurt.stats.hit_points_left)
    return Move(fight, (left,))


def hurt(fight: Fight, id: str, amount: int, types: Sequence[DamageType]) -> Move:
    """Damage with no attack roll, such as a fall."""
    fighter = fight.fighters[id]
    taken = damage_taken(Total.of("Damage", amount), types, fighter.stats, fight.table.house)
    lines = (Hurt(fighter.name, taken.value, tuple(types)), Working(taken))
    return Move(fight, lines).then(wound(fight, id, taken.value))


def count_casualties(fight: Fight, id: str, fallen: int) -> Move:
    """The GM's estimate of what an attack did to a mob."""
    mob = fight.fighters[id]
    if not 0 <= fallen <= mob.stats.headcount:
        raise RuleError(f"{mob.name} can lose from 0 to {mob.stats.headcount:,} people.")
    mob = mob.with_stats(casualties=max(0, mob.stats.casualties) + fallen)
    left = mob.stats.headcount
    fight = with_entries(fight.with_fighters(mob), id, estimates=None)
    return Move(fight, (CasualtiesCounted(mob.name, fallen, left, group_size(left)),))


def afflict(
    fight: Fight,
    id: str,
    affliction: Affliction,
    dice: Dice,
    *,
    note: str = "",
    turns: int = 0,
    resist: Difficulty | None = None,
) -> Move:
    """The `note` is a damage type for Burning, and "Mental" or "Physical" for Confused.

    With `resist`, a Test comes first. With `turns`, it ends by itself after that many of theirs.
    """
    fighter, house, name = fight.fighters[id], fight.table.house, fight.fighters[id].name
    burning = affliction is Affliction.BURNING
    if affliction in fighter.conditions:
        raise RuleError(f"{name} is already {affliction}.")
    if burning and note in list(DamageType):
        affinity = fighter.stats.affinity(DamageType(note))
        if affinity in (Affinity.RESISTANCE, Affinity.IMMUNITY):
            why = Verb.IMMUNE if affinity is Affinity.IMMUNITY else Verb.RESISTANT
            return Move(fight, (Did(Verb.DOES_NOT_BURN, name), Did(why, name, note)))
    working = []
    if resist:
        check = plain_test(stance(fight, id).pool(resisted_by(note)), resist, dice, house, name)
        if check.passed:
            return Move(fight, (Did(Verb.RESISTS, name, affliction), Tested.of(check)))
        working.append(Tested.of(check))
    expiry = after_turns(fighter, turns) if turns else None
    fighter = fighter.with_condition(affliction, note, expiry)
    fight = with_entries(fight.with_fighters(fighter), id, treated=None)
    distracted = False
    if burning and fighter.stats.kind is not Kind.OBJECT:
        nerve = stance(fight, id).pool(Subject.PHILOSOPHY)
        check = plain_test(nerve, Difficulty.BASIC, dice, house, name)
        working.append(Tested.of(check))
        if not check.passed and Affliction.DISTRACTED not in fighter.conditions:
            fight = fight.with_fighters(fighter.with_condition(Affliction.DISTRACTED, FROM_BURNING))
            distracted = True
    return Move(fight, (Afflicted(name, affliction, turns, distracted), *working))


def resisted_by(note: str) -> Subject:
    return Subject.HEALTH if note == PHYSICAL else Subject.PHILOSOPHY


def cure(fight: Fight, id: str, *afflictions: Affliction) -> Move:
    before = fight.fighters[id]
    after = cured(before, *afflictions)
    ended = [name for name in before.conditions if name not in after.conditions]
    lines = (Cured(before.name, tuple(ended)),) if ended else ()
    return Move(fight.with_fighters(after), lines)


def fear_fades(fight: Fight, id: str) -> Move:
    """Its source is gone, so it has a minute left."""
    fighter = fight.fighters[id]
    if (fear := fighter.effect(CONDITION, Affliction.AFRAID)) is None:
        raise RuleError(f"{fighter.name} is not Afraid.")
    fading = fighter.with_effect(replace(fear, expiry=after_turns(fighter, TURNS_A_MINUTE)))
    return Move(fight.with_fighters(fading), (Did(Verb.FEAR_FADES, fighter.name),))


def burn(fight: Fight, id: str) -> Move:
    line = Did(Verb.BURNS, fight.fighters[id].name, amount=1)
    return Move(fight, (line,)).then(wound(fight, id, 1))


def tick(fight: Fight, id: str, dice: Dice) -> Move:
    """The end of a sufferer's turn."""
    fighter, table = fight.fighters[id], fight.table
    fighter = fighter.with_stats(turns=fighter.stats.turns + 1)
    fight = fight.with_fighters(fighter)
    move = burn(fight, id) if Affliction.BURNING in fighter.conditions else Move(fight)
    two_dice = {
        Affliction.BLOCKED: table.focus.get(id) is Focus.BLOCK,
        Affliction.CONFUSED: id not in table.majors and id not in table.minors,
    }
    for affliction in Affliction:
        if affliction not in move.fight.fighters[id].conditions:
            continue
        over = turns_left(fight, fighter, affliction) == 0
        if affliction in two_dice and not over:
            needs = RolledToRecover(fighter.name, affliction)
            faces = dice.roll(1 + two_dice[affliction], SIDES, needs.outcome)
            move = move.then(Move(move.fight, (replace(needs, faces=faces),)))
            over = SIDES in faces
        if over:
            move = move.then(cure(move.fight, id, affliction))
    return move


def recover(fight: Fight, id: str, recovery: healing.Recovery, how: str) -> Move:
    patient = fight.fighters[id]
    if recovery.restored.value:
        patient = patient.with_stats(damage=patient.stats.damage - recovery.restored.value)
    if not patient.stats.is_down(fight.table.house):
        patient = patient.without_effects(WAKING)
    fight = cure(fight.with_fighters(patient), id, *recovery.cures).fight
    tested = (Tested.of(recovery.check),) if recovery.check else ()
    headline = Treated(patient.name, how, recovery.restored.value, recovery.cures)
    return Move(fight, (headline, *tested, Restored(recovery.restored, recovery.faces)))


def reverse_fate(fight: Fight, id: str) -> Move:
    """Take away a lost limb or a coma."""
    patient = fight.fighters[id]
    mended = [f for f in (Fate.MAIMED, Fate.COMA) if f in (*patient.conditions, patient.gone)]
    gone = "" if Fate.COMA in mended else patient.gone
    whole = replace(patient.without_condition(Fate.MAIMED), gone=gone)
    lines = tuple(Did(Verb.MENDED, patient.name, fate.lower()) for fate in mended)
    return Move(fight.with_fighters(whole), lines)


def patient_of(fight: Fight, id: str) -> Fighter:
    """Refuses whoever healing cannot help."""
    patient = fight.fighters[id]
    if patient.stats.kind is not Kind.CHARACTER:
        raise RuleError("Healing is for one person, not for a mob or an object.")
    if patient.gone == Fate.DEAD:
        raise RuleError(f"{patient.name} is dead, and past healing.")
    return patient


def rest(fight: Fight, id: str, resting_hours: int, active_hours: int) -> Move:
    missing = max(0, patient_of(fight, id).stats.damage)
    return recover(fight, id, healing.rest(resting_hours, active_hours, missing), "Rest")


def await_waking(fight: Fight, id: str, attended: bool, dice: Dice) -> Move:
    """Roll how long they stay out. If the fight lasts that long, they wake by themselves."""
    name = _knocked_out(fight, id)
    time, _ = healing.time_to_wake(attended, dice)
    turns = time * TURNS_A_MINUTE * (1 if attended else 60)
    fight = fight.with_fighters(fight.fighters[id].with_effect(waking(fight.round + turns)))
    verb = Verb.WAKES_IN_MINUTES if attended else Verb.WAKES_IN_HOURS
    return Move(fight, (Did(verb, name, amount=time),))


def wake(fight: Fight, id: str) -> Move:
    name, fighter = _knocked_out(fight, id), fight.fighters[id].without_effects(WAKING)
    fight = fight.with_fighters(fighter.with_stats(damage=fighter.stats.max_hit_points - 1))
    return Move(fight, (Did(Verb.WAKES, name, amount=1),))


def _knocked_out(fight: Fight, id: str) -> str:
    fighter = fight.fighters[id]
    if fighter.stats.kind is not Kind.CHARACTER or not fighter.stats.is_down(fight.table.house):
        raise RuleError(f"{fighter.name} is not knocked out.")
    if fighter.gone in (Fate.COMA, Fate.DEAD):
        raise RuleError(f"{fighter.name} is {fighter.gone.lower()}, and will not wake.")
    return fighter.name
