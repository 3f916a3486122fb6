"""A death that someone got round, or that was declared while someone else was healing.

Only what each writer had seen decides these flags, so every device raises the same ones.
"""

from collections.abc import Iterator

from app.journal.action import Action, Concern, Flag
from app.journal.history import History
from app.journal.vocabulary import Undone
from rules.core.bleeding import BledOut, DeclaredDead
from rules.core.effects import DEAD
from rules.core.sheet import AnySheet, after


def is_death(action: Action) -> bool:
    return any(isinstance(fact, BledOut | DeclaredDead) for fact in action.facts)


def deaths_in(history: History) -> list[Action]:
    """The newest first. Some may have been overruled, or overtaken by a healing."""
    return [action for action in reversed(history.actions) if action.counts and is_death(action)]


def raised(history: History, action: Action, dead: AnySheet, then: AnySheet) -> Iterator[Flag]:
    """If the action mended someone whom its writer, who is not staff, knew to be dead."""
    if action.role is None and (not then.dead or then.hit_points > dead.hit_points):
        known = (each for each in deaths_in(history) if history.knew(action, each))
        if (death := next(known, None)) and death.events:
            reason = "This came after the death, and staff did not write it."
            yield Flag(Concern.DEATH, (action,), reason, death.events)


def undermined(history: History, death: Action) -> Iterator[Flag]:
    """For a death that did not happen: the undos of what led to it, by a player who knew of it."""
    for undo in history.actions if death.events else ():
        if undo.counts and undo.role is None and history.knew(undo, death):
            targets = (history.by_id.get(f.action) for f in undo.facts if isinstance(f, Undone))
            if any(history.knew(death, target) for target in targets if target):
                yield Flag(Concern.OVERRULED, (undo,), "It took back a death.", death.events)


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
