"""The price of acting: a Major and a Minor Action, one Focus, and the Test against Confusion."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from msgspec.structs import replace

from rules.bakuhatsu.checks import pass_chance, plain_test
from rules.bakuhatsu.harm import resisted_by
from rules.bakuhatsu.log import BondSet, Did, Tested, Verb
from rules.bakuhatsu.pools import Pool
from rules.bakuhatsu.state import Fight, Fighter, Move, is_able, is_up, pair, stance, with_entries
from rules.bakuhatsu.terms import Affliction, Bond, Difficulty, Focus, Kind, Luck
from rules.core.dice import Dice, roll_one
from rules.core.errors import RuleError
from rules.core.log import Line


def spend(fight: Fight, id: str, what: str, major: bool) -> Fight:
    """Use up an action. Out of turn, that is the spare Major Action of a Guard."""
    fighter, table = fight.fighters[id], fight.table
    if not is_able(fight, id):
        why = "Immobile" if Affliction.IMMOBILE in fighter.conditions else "out of the fight"
        raise RuleError(f"{fighter.name} is {why} and can take no actions.")
    if id != fight.turn:
        if not (major and id in table.guards):
            raise RuleError(f"It is not {fighter.name}'s turn. Only a Guard acts out of turn.")
        return with_entries(fight, id, guards=None)
    spent, size = (table.majors, "Major") if major else (table.minors, "Minor")
    if id in spent:
        raise RuleError(f"{fighter.name} has used this turn's {size} Action: {spent[id]}.")
    return with_entries(fight, id, majors=what) if major else with_entries(fight, id, minors=what)


def focus(fight: Fight, id: str, benefit: Focus) -> Move:
    fighter = fight.fighters[id]
    if project := fighter.stats.project:
        raise RuleError(f"{fighter.name} cannot Focus without abandoning their project: {project}.")
    fight = with_entries(spend(fight, id, "Focus", major=False), id, focus=benefit)
    return Move(fight, (Did(Verb.FOCUSES, fighter.name, benefit),))


def focusing(fight: Fight, id: str, benefit: Focus | None, act: Callable[[Fight], Move]) -> Move:
    """A Major Action, with the Focus that it needs as part of the same move."""
    if benefit is None:
        return act(fight)
    focused = focus(fight, id, benefit)
    acted = act(focused.fight)
    return replace(acted, log=(acted.log[0], *focused.log, *acted.log[1:]))


def start_project(fight: Fight, id: str, project: str) -> Move:
    fighter = fight.fighters[id]
    if not project.strip():
        raise RuleError("Give the Dedicated Project a name.")
    if fighter.stats.project:
        raise RuleError(f"One Dedicated Project at a time: end {fighter.stats.project} first.")
    fight = with_entries(fight.with_fighters(fighter.with_stats(project=project)), id, focus=None)
    return Move(fight, (Did(Verb.STARTS_PROJECT, fighter.name, project),))


def end_project(fight: Fight, id: str, finished: bool) -> Move:
    fighter = fight.fighters[id]
    project = fighter.stats.project
    if not project:
        raise RuleError(f"{fighter.name} has no Dedicated Project.")
    line = Did(Verb.FINISHES_PROJECT if finished else Verb.ABANDONS_PROJECT, fighter.name, project)
    return Move(fight.with_fighters(fighter.with_stats(project="")), (line,))


def _confusion_test(fight: Fight, id: str) -> tuple[Pool, Difficulty] | None:
    note = fight.fighters[id].conditions.get(Affliction.CONFUSED)
    if note is None or id in fight.table.steady:
        return None
    focused = fight.table.focus.get(id) is Focus.CONFUSION
    difficulty = Difficulty.BASIC if focused else Difficulty.EXTREME
    return stance(fight, id).pool(resisted_by(note)), difficulty


def chance_despite_confusion(fight: Fight, id: str) -> Fraction:
    """That what they do next goes where they mean it to."""
    if test := _confusion_test(fight, id):
        return pass_chance(*test, fight.table.house)
    return Fraction(not failed_confusion_test(fight, id))


def as_if_confusion_passed(fight: Fight, id: str) -> Fight:
    """The fight as it will be if they pass the Test for Confusion that is still ahead of them."""
    return with_entries(fight, id, steady=True) if _confusion_test(fight, id) else fight


def roll_for_confusion(fight: Fight, id: str, dice: Dice) -> Move:
    """The Test that someone Confused makes, once a turn, before an action with an aim."""
    if not (test := _confusion_test(fight, id)):
        return Move(fight)
    check = plain_test(*test, dice, fight.table.house, f"{fight.fighters[id].name} (Confused)")
    return Move(with_entries(fight, id, steady=check.passed), (Tested.of(check),))


def failed_confusion_test(fight: Fight, id: str) -> bool:
    confused = Affliction.CONFUSED in fight.fighters[id].conditions
    return confused and fight.table.steady.get(id) is False


def bystanders(fight: Fight, id: str, far: Iterable[str] = ()) -> list[Fighter]:
    """Those that a Confused fighter might turn to, less any who are too `far`."""
    others = (f for f in fight.participants if f.id not in (id, *far))
    return [f for f in others if is_up(fight, f) and f.stats.kind is not Kind.OBJECT]


def stray_victims(fight: Fight, id: str, far: Iterable[str] = ()) -> list[Fighter]:
    """Those that a Confused fighter's attack might land on."""

    def bond(other: Fighter) -> Bond | None:
        return fight.table.bonds.get(pair(id, other.id))

    near = bystanders(fight, id, far)
    exposed = [f for f in near if bond(f) is not Bond.DEAR and f.stats.luck is not Luck.LUCKY]
    return [f for f in exposed if bond(f) is Bond.HATED or f.stats.luck is Luck.UNLUCKY] or exposed


def set_bond(fight: Fight, id: str, other: str, bond: Bond | None) -> Move:
    line = BondSet(fight.fighters[id].name, fight.fighters[other].name, bond)
    return Move(with_entries(fight, pair(id, other), bonds=bond), (line,))


def pick(candidates: list[Fighter], dice: Dice) -> Fighter:
    if len(candidates) == 1:
        return candidates[0]
    key = ", ".join(f"{number} {f.name}" for number, f in enumerate(candidates, 1))
    return candidates[roll_one(dice, len(candidates), f"Random target: {key}") - 1]


def with_headline(headline: Line, move: Move) -> Move:
    return replace(move, log=(headline, *move.log))
