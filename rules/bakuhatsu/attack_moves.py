"""Attacks and Tricky Moves as moves of a fight."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.bakuhatsu.actions import take_in_hand
from rules.bakuhatsu.attacks import Attack, Strike, Target, strike
from rules.bakuhatsu.harm import wound
from rules.bakuhatsu.house import House
from rules.bakuhatsu.log import Attacked, DamageDealt, Did, Rolled, Targeted, Tested, Tricked, Verb
from rules.bakuhatsu.state import Fight, Move, is_able, stance, with_entries
from rules.bakuhatsu.tables import Weapon
from rules.bakuhatsu.terms import Affliction, DamageType, Focus
from rules.bakuhatsu.tricks import Outcome, Trick, TrickyMove
from rules.bakuhatsu.turns import (
    failed_confusion_test,
    pick,
    roll_for_confusion,
    spend,
    stray_victims,
    with_headline,
)
from rules.core.dice import Dice
from rules.core.errors import RuleError
from rules.core.log import Line, Text


class Declaration(Struct, frozen=True):
    """What an attacker declares."""

    attacker: str
    weapon: Weapon
    targets: tuple[str, ...]  # the first is aimed at, and the rest are in the area
    distance: int = 0
    damage_type: DamageType | None = None
    unaware: tuple[str, ...] = ()
    caught: dict[str, int] = {}  # of each mob
    out_of_reach: tuple[str, ...] = ()  # defenders who cannot reach their subject now
    far: tuple[str, ...] = ()  # those not near enough to be a Confused attacker's random target
    typed: int | None = None
    extra_dice: int = 0
    extra_damage: int = 0
    swap: bool = False  # they first take the weapon in hand, as their Minor Action


def defenders(fight: Fight, attacker: str, target: str) -> list[str]:
    """Whose Defend stands between these two."""
    return [
        id
        for id, defence in fight.table.defences.items()
        if defence.subject == (attacker if defence.blocking else target)
        and id != attacker
        and is_able(fight, id)
    ]


def plan(fight: Fight, declared: Declaration) -> Attack:
    """The attack as it would be rolled now."""
    if not declared.targets or declared.attacker in declared.targets:
        raise RuleError("Choose a target other than the attacker.")

    def target(id: str) -> Target:
        between = [
            d for d in defenders(fight, declared.attacker, id) if d not in declared.out_of_reach
        ]
        return Target(
            stance(fight, id, facing=declared.attacker),
            id in declared.unaware,
            bool(between),
            any(fight.table.focus.get(d) is Focus.DEFENDING for d in between),
            min(declared.caught.get(id, 1), fight.fighters[id].stats.headcount or 1),
        )

    return Attack(
        stance(fight, declared.attacker, facing=declared.targets[0], acting=True),
        declared.weapon,
        tuple(map(target, dict.fromkeys(declared.targets))),
        declared.distance,
        declared.damage_type,
        declared.typed,
        declared.extra_dice,
        declared.extra_damage,
    )


def _commit(
    fight: Fight, declared: Declaration, what: str, dice: Dice
) -> tuple[Move, Attack | None]:
    """Spend the action, and see where Confusion sends it: nowhere, if only friends are near."""
    id, name = declared.attacker, fight.fighters[declared.attacker].name
    move = roll_for_confusion(spend(fight, id, what, major=True), id, dice)
    if failed_confusion_test(move.fight, id):
        if not (victims := stray_victims(fight, id, declared.far)):
            return with_headline(Did(Verb.SWINGS_AT_NOTHING, name), move), None
        victim = pick(victims, dice)
        move = move.then(Move(move.fight, (Did(Verb.TURNS_ON, name, victim.name),)))
        declared = replace(declared, targets=(victim.id,))
    planned = plan(move.fight, declared)
    return replace(move, fight=with_entries(move.fight, id, assists=None)), planned


def _headline(struck: Strike) -> Attacked:
    name, weapon = struck.attack.attacker.fighter.name, struck.attack.weapon.name
    hits = tuple((blow.target.name, blow.taken) for blow in struck.blows if blow.damage)
    return Attacked(name, weapon, struck.blows[0].target.name, hits)


def _working(struck: Strike, house: House) -> Iterator[Line]:
    yield Rolled(struck.roll)
    for blow in struck.blows:
        name, difficulty = blow.target.name, struck.attack.difficulty(blow.target)
        if refusal := struck.attack.obstacle(blow.target):
            yield Text(refusal)
        else:
            yield Targeted(name, difficulty, house.marks_for(difficulty), bool(blow.damage))
        if blow.footing:
            yield Tested.of(blow.footing)
        if blow.launched is not None:
            yield Did(Verb.LAUNCHED, name, amount=blow.launched)
        if blow.damage:
            yield DamageDealt(blow.damage, struck.attack.types)


def ready(fight: Fight, declared: Declaration) -> Move:
    """Put the weapon in the attacker's hand. A fist or a Power does not make them drop an item."""
    attacker, weapon = fight.fighters[declared.attacker], declared.weapon
    if declared.swap:
        return take_in_hand(fight, attacker.id, weapon.name)
    if attacker.stats.in_hand.is_item and not weapon.is_item:
        return Move(fight)
    return Move(fight.with_fighters(attacker.with_stats(weapon=weapon.name)))


def attack(fight: Fight, declared: Declaration, dice: Dice) -> Move:
    plan(fight, declared).check()
    armed = ready(fight, declared)
    move, planned = _commit(armed.fight, declared, "Attack", dice)
    if planned is None:
        return move
    struck = strike(planned, dice, fight.table.house)
    move = armed.then(move).then(Move(move.fight, tuple(_working(struck, fight.table.house))))
    for blow in struck.blows:
        target = blow.target
        move = move.then(wound(move.fight, target.stance.fighter.id, blow.taken, target.caught))
    return with_headline(_headline(struck), move)


def tricky_move(fight: Fight, trick: Trick, declared: Declaration, dice: Dice) -> Move:
    """The declared weapon is `tricks.BARE_HANDS`."""
    TrickyMove(trick, plan(fight, declared)).check()
    move, planned = _commit(fight, declared, "Tricky Move", dice)
    if planned is None:
        return move
    tricky, target = TrickyMove(trick, planned), planned.targets[0].stance.fighter
    try:
        tricky.check()
    except RuleError as hopeless:  # Confusion chose a target that they would not have
        return with_headline(
            Tricked.of(tricky, Outcome.FAILED), move.then(Move(move.fight, (Text(str(hopeless)),)))
        )
    outcome, rolls = tricky.resolve(dice, fight.table.house)
    fight = move.fight
    if outcome is not Outcome.FAILED and trick is Trick.GRAB:
        fight = with_entries(fight, target.id, grabs=declared.attacker)
    if outcome is not Outcome.FAILED and trick is Trick.SHOVE:
        fight = with_entries(
            fight.with_fighters(target.with_condition(Affliction.PRONE)), target.id, grabs=None
        )
    return Move(fight, (Tricked.of(tricky, outcome), *move.log, *map(Rolled, rolls)))
