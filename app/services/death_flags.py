"""A death that someone got round, or that was declared while someone else was healing.

Only what each writer had seen decides these flags, so every device raises the same ones.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from app.journal.action import Action, Concern, Flag
from app.journal.history import History
from app.journal.vocabulary import Undone
from rules.core.bleeding import BledOut, DeclaredDead
from rules.core.effects import DEAD
from rules.core.sheet import AnySheet, after

_MOST_JUDGED = 20  # deaths, the newest. Each is compared with every action that follows it


def is_death(action: Action) -> bool:
    return any(isinstance(fact, BledOut | DeclaredDead) for fact in action.facts)


def deaths_in(history: History) -> list[Action]:
    """The newest first. Some may have been overruled, or overtaken by a healing."""
    deaths = (action for action in reversed(history.actions) if action.counts and is_death(action))
    return list(islice(deaths, _MOST_JUDGED))


def raises(before: AnySheet, then: AnySheet) -> bool:
    return before.dead and (not then.dead or then.hit_points > before.hit_points)


def raised(history: History, raisings: Sequence[Action]) -> Iterator[Flag]:
    """For those whose writer knew of the death, and is not staff."""
    deaths = deaths_in(history) if raisings else []
    for action in (each for each in raisings if each.role is None):
        known = (each for each in deaths if history.knew(action, each))
        if (death := next(known, None)) and death.events:
            reason = "This came after the death, and staff did not write it."
            yield Flag(Concern.DEATH, (action,), reason, death.events)


def undermined(history: History, deaths: Sequence[Action]) -> Iterator[Flag]:
    """For deaths that did not happen: the undos of what led to one, by a player who knew of it."""
    at_events = [death for death in deaths if death.events][-_MOST_JUDGED:]
    for undo in history.actions if at_events else ():
        if not undo.counts or undo.role:
            continue
        undone = (history.by_id.get(f.action) for f in undo.facts if isinstance(f, Undone))
        for death, target in product(at_events, filter(None, undone)):
            if history.knew(undo, death) and history.knew(death, target):
                yield Flag(Concern.OVERRULED, (undo,), "It took back a death.", death.events)
                break


def disputed(history: History, sheet: AnySheet) -> Iterator[Flag]:
    """A declared death stands against a healing that was made apart from it, until staff choose."""
    if not any(each.kind == DEAD for each in sheet.effects) or history.in_line:
        return
    for death in deaths_in(history)[:1]:
        fallen = after(sheet, death.facts)
        apart = (each for each in history.actions if each.counts and history.at_once(each, death))
        for action in apart:
            if after(fallen, action.facts).hit_points > fallen.hit_points:
                reason = "Neither device knew of the other. The death stands unless it is undone."
                yield Flag(Concern.DEATH, (death, action), reason)
