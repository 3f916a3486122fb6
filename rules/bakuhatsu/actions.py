"""The actions of a turn, attacks aside."""

from collections.abc import Sequence

from rules.bakuhatsu import healing
from rules.bakuhatsu.afflictions import afflictions_of
from rules.bakuhatsu.checks import opposed_test, plain_test
from rules.bakuhatsu.harm import cure, patient_of, recover, reverse_fate
from rules.bakuhatsu.healing import Care
from rules.bakuhatsu.log import Blundered, Did, Rolled, Tested, TestTaken, Verb
from rules.bakuhatsu.pools import Pool
from rules.bakuhatsu.state import Defence, Fight, Move, holder, is_able, stance, with_entries
from rules.bakuhatsu.terms import Affliction, Difficulty, Focus, Kind, Subject
from rules.bakuhatsu.turns import (
    bystanders,
    failed_confusion_test,
    pick,
    roll_for_confusion,
    spend,
    with_headline,
)
from rules.core.dice import Dice, roll_one
from rules.core.errors import RuleError
from rules.core.log import Line


def _name(fight: Fight, id: str) -> str:
    return fight.fighters[id].name


def _aim(fight: Fight, id: str, subject: str, dice: Dice) -> tuple[Move, str]:
    """Whom an action reaches: someone at random, if Confusion has its way."""
    tested = roll_for_confusion(fight, id, dice)
    if failed_confusion_test(tested.fight, id) and (near := bystanders(fight, id)):
        return tested, pick(near, dice).id
    return tested, subject


def move(
    fight: Fight, id: str, major: bool, metres: int, dice: Dice, towards_fear: bool = False
) -> Move:
    mover, name = stance(fight, id), _name(fight, id)
    fight = spend(fight, id, "Move", major)
    if not 0 <= metres <= mover.move_limit(major):
        raise RuleError(f"{name} can move up to {mover.move_limit(major)} m with that action.")
    if towards_fear and mover.has(Affliction.AFRAID) and mover.focus is not Focus.FEAR:
        raise RuleError(f"{name} is Afraid, so going closer needs a Focus on {Focus.FEAR}.")
    made = roll_for_confusion(fight, id, dice)
    if held_by := holder(fight, id):
        names = (name, _name(fight, held_by))
        contest = opposed_test(*struggle(made.fight, id), dice, fight.table.house, names)
        rolls = (Rolled(contest.active), Rolled(contest.opposing))
        made = made.then(Move(with_entries(made.fight, id, assists=None), rolls))
        if not contest.won:
            return with_headline(Did(Verb.STAYS_HELD, *names), made)
        made = made.then(
            Move(with_entries(made.fight, id, grabs=None), (Did(Verb.BREAKS_FREE, name),))
        )
    headline: Line = Did(Verb.MOVES, name, amount=metres)
    if failed_confusion_test(made.fight, id):
        headline = Blundered(name, metres, roll_one(dice, 12, "Direction, as on a clock"))
    for shadower, quarry in fight.table.shadows.items():
        if quarry == id and is_able(fight, shadower):
            made = made.then(_follow(made.fight, shadower, metres))
    return with_headline(headline, made)


def struggle(fight: Fight, id: str) -> tuple[Pool, Pool]:
    """The pools of someone grabbed who tries to move, and of whoever holds them."""
    held_by = holder(fight, id)
    grip = stance(fight, held_by, facing=id).pool(Subject.GYM)
    return own_pool(fight, id, Subject.GYM, None, held_by), grip


def _follow(fight: Fight, id: str, metres: int) -> Move:
    limit = 0 if holder(fight, id) else stance(fight, id).move_limit(major=True)
    if metres <= limit:
        return Move(fight, (Did(Verb.KEEPS_PACE, _name(fight, id)),))
    line = Did(Verb.LEFT_BEHIND, _name(fight, id), amount=limit)
    return Move(with_entries(fight, id, shadows=None), (line,))


def guard(fight: Fight, id: str, what: str) -> Move:
    """Keep a spare Major Action until their next turn."""
    if id != fight.turn:
        raise RuleError("A Guard's spare action cannot be another Guard.")
    fight = with_entries(spend(fight, id, "Guard", major=True), id, guards=what)
    return Move(fight, (Did(Verb.GUARDS, _name(fight, id), what),))


def shadow(fight: Fight, id: str, quarry: str, dice: Dice) -> Move:
    if quarry == id:
        raise RuleError("Choose someone else to Shadow.")
    made, quarry = _aim(spend(fight, id, "Shadow", major=False), id, quarry, dice)
    line = Did(Verb.SHADOWS, _name(fight, id), _name(fight, quarry))
    return Move(with_entries(made.fight, id, shadows=quarry), (line, *made.log))


def defend(fight: Fight, id: str, subject: str, dice: Dice, blocking: bool = False) -> Move:
    """Protect the subject, who may be the defender, or else block the subject's attacks."""
    if blocking and subject == id:
        raise RuleError("Choose someone else to block.")
    made, subject = _aim(spend(fight, id, "Defend", major=True), id, subject, dice)
    verb = Verb.BLOCKS if blocking else Verb.DEFENDS_SELF if subject == id else Verb.DEFENDS
    line = Did(verb, _name(fight, id), _name(fight, subject))
    return Move(
        with_entries(made.fight, id, defences=Defence(subject, blocking)), (line, *made.log)
    )


def assist(fight: Fight, id: str, ally: str, dice: Dice) -> Move:
    if ally == id:
        raise RuleError("Choose someone else to Assist.")
    made, ally = _aim(spend(fight, id, "Assist", major=True), id, ally, dice)
    bonus = fight.table.assists.get(ally, 0) + fight.table.house.assist_dice
    line = Did(Verb.ASSISTS, _name(fight, id), _name(fight, ally))
    gain = Did(Verb.ASSISTED, _name(fight, ally), amount=bonus)
    return Move(with_entries(made.fight, ally, assists=bonus), (line, *made.log, gain))


def stand_up(fight: Fight, id: str) -> Move:
    if Affliction.PRONE not in fight.fighters[id].conditions:
        raise RuleError(f"{_name(fight, id)} is already standing.")
    return cure(spend(fight, id, "Stand up", major=False), id, Affliction.PRONE)


def drop_prone(fight: Fight, id: str) -> Move:
    fighter = fight.fighters[id].with_condition(Affliction.PRONE)
    return Move(fight.with_fighters(fighter), (Did(Verb.DROPS_PRONE, fighter.name),))


def let_go(fight: Fight, id: str) -> Move:
    grabs = {held: by for held, by in fight.table.grabs.items() if by != id}
    return Move(fight.with_table(grabs=grabs), (Did(Verb.LETS_GO, _name(fight, id)),))


def free_action(fight: Fight, id: str, what: str) -> Move:
    return Move(fight, (Did(Verb.OTHER_ACTION, _name(fight, id), what),))


def take_in_hand(fight: Fight, id: str, item: str) -> Move:
    """Pick something up, or swap to it."""
    fight = spend(fight, id, "Pick up or swap", major=False)
    fighter = fight.fighters[id]
    if any(weapon.name == item for weapon in fighter.stats.arsenal):
        fight = fight.with_fighters(fighter.with_stats(weapon=item))
    return Move(fight, (Did(Verb.TAKES_IN_HAND, fighter.name, item),))


def other_action(fight: Fight, id: str, what: str, major: bool) -> Move:
    return free_action(spend(fight, id, what, major), id, what)


def own_pool(fight: Fight, id: str, subject: Subject, typed: int | None, facing: str = "") -> Pool:
    """For a Test that they make on purpose."""
    actor = stance(fight, id, facing, acting=True)
    return actor.pool(subject) if typed is None else actor.hindered(Pool(subject, typed=typed))


def take_test(
    fight: Fight,
    id: str,
    subject: Subject,
    difficulty: Difficulty,
    dice: Dice,
    typed: int | None = None,
) -> Move:
    """Any Test that the GM calls for. It costs no action."""
    name = _name(fight, id)
    check = plain_test(
        own_pool(fight, id, subject, typed), difficulty, dice, fight.table.house, name
    )
    headline = TestTaken(name, subject, difficulty, check.passed)
    return Move(with_entries(fight, id, assists=None), (headline, Tested.of(check)))


def escape_bonds(fight: Fight, id: str, dice: Dice) -> Move:
    """Someone Immobile because they are tied up, and who takes Hunting, works loose."""
    if id != fight.turn or id in fight.table.majors:
        raise RuleError("An escape can be tried once a turn, on their own turn.")
    name, hunting = _name(fight, id), own_pool(fight, id, Subject.HUNTING, None)
    check = plain_test(hunting, Difficulty.DIFFICULT, dice, fight.table.house, name)
    fight = with_entries(fight, id, majors="Escape", assists=None)
    if not check.passed:
        return Move(fight, (Did(Verb.STAYS_TIED, name), Tested.of(check)))
    return Move(fight, (Did(Verb.ESCAPES, name), Tested.of(check))).then(
        cure(fight, id, Affliction.IMMOBILE)
    )


def give_care(
    fight: Fight,
    id: str,
    care: Care,
    health: Pool,
    dice: Dice,
    *,
    afflictions: Sequence[Affliction] = (),
    hours: tuple[int, int] = (0, 0),
    who: str = "",
) -> Move:
    """Treatment outside the turns, by anyone with this `health` pool."""
    patient, house = patient_of(fight, id), fight.table.house
    tried = fight.table.treated.get(id, ())
    missing = max(0, patient.stats.damage)
    suffered = [affliction for affliction in afflictions if affliction in patient.conditions]
    if care is Care.NEUROSURGERY:
        suffered = afflictions_of(patient)
    if care is not Care.NURSING:
        if house.treat_once and care in tried:
            raise RuleError(f"{patient.name} has had {care} for this injury: a house rule.")
        fight = with_entries(fight, id, treated=tuple(dict.fromkeys((*tried, care))))
    recovery = healing.treat(
        care, health, missing, dice, house, afflictions=suffered, hours=hours, who=who
    )
    made = recover(fight, id, recovery, care)
    if care is Care.NEUROSURGERY and recovery.check and recovery.check.passed:
        return made.then(reverse_fate(made.fight, id))
    return made


def first_aid(
    fight: Fight,
    id: str,
    patient: str,
    afflictions: Sequence[Affliction],
    dice: Dice,
    typed: int | None = None,
) -> Move:
    """In the thick of a fight, as a Major Action."""
    made = roll_for_confusion(spend(fight, id, Care.FIRST_AID, major=True), id, dice)
    if failed_confusion_test(made.fight, id):
        people = [f for f in bystanders(fight, id) if f.stats.kind is Kind.CHARACTER]
        patient = pick(people, dice).id if people else patient
        if fight.table.house.treat_once and Care.FIRST_AID in fight.table.treated.get(patient, ()):
            return with_headline(Did(Verb.FUSSES, _name(fight, id), _name(fight, patient)), made)
    health = own_pool(made.fight, id, Subject.HEALTH, typed, patient)
    fight, who = with_entries(made.fight, id, assists=None), _name(fight, id)
    done = give_care(fight, patient, Care.FIRST_AID, health, dice, afflictions=afflictions, who=who)
    return Move(done.fight, done.log + made.log)
