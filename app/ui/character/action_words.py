"""A character's actions in words."""

from app.journal.action import Action
from app.journal.documents import verified
from app.journal.glance import Glance
from app.journal.history import History
from app.journal.vocabulary import Carded, Erased, Joined, Left, OwnerAdded, Settled, Undone
from app.services import glance_sheets
from app.services.character import Approved
from app.services.games import GAMES
from app.services.pocket.facts import Handed
from app.services.stream_kinds import game_of
from app.services.thing_facts import deals
from app.services.thing_facts.use_records import Targeted
from rules.core.fact import Fact
from rules.core.sheet import SheetFact
from rules.core.using import is_cost

_MOST_UNDOS = 50  # of undos of undos. Following every long chain to its start would be quadratic


def describe(history: History, action: Action) -> list[str]:
    """A headline, then details. Nothing for an action that is only bookkeeping."""
    if action.readable and action.undone_by and deals.is_offer(action):
        return []  # it was withdrawn, or its deal has the words
    return as_written(history, action)


def as_written(history: History, action: Action) -> list[str]:
    """Whatever became of it since, for showing what a rolled-back copy hides."""
    if not action.readable:
        return ["Something that needs a newer Tabard"]
    used = any(is_cost(fact) or isinstance(fact, Targeted) for fact in action.facts)
    return [line for fact in action.facts if (line := _words(history, fact, used))]


def _words(history: History, fact: Fact, cause_named: bool) -> str:
    match fact:
        case SheetFact():
            return fact.describe_result() if cause_named else fact.describe()
        case Undone():
            target = history.by_id.get(fact.action)
            return "" if target and deals.is_offer(target) else _undoing(history, fact)
        case Settled():
            return "A flag was settled"
        case OwnerAdded():
            return "Another device is now an owner" if fact.key in history.trust.owners else ""
        case Joined():
            return f"Joined {fact.name}, whose staff can change this character"
        case Left():
            return "Left the event"
        case Approved():
            return "Approved at the desk"
        case Carded():
            return _glance_words(history, fact) or "Run from a printed card"
        case Handed():
            return "Got a sealed handout"
        case Erased():
            return "Personal details erased"
    return ""


def _glance_words(history: History, kept: Carded) -> str:
    glance, game = verified(kept.checkpoint, Glance, history.crypto), game_of(history.stream.kind)
    if glance is None:
        return ""
    if (sheet := glance_sheets.unpacked(game, glance.sheet)) is None:
        return "Seen at a glance"
    points = f"{sheet.points} {GAMES[game].sheet_rules.points.unit}"
    return f"Seen at a glance with {points} and {sheet.hit_points} of {sheet.max_hit_points} HP"


def _undoing(history: History, undo: Undone) -> str:
    undoes, target = True, history.by_id.get(undo.action)
    for _ in range(_MOST_UNDOS):
        if target is None:
            return "Undid something that is not on this device"
        inner = next((fact for fact in target.facts if isinstance(fact, Undone)), None)
        if inner is None:
            headline = next(iter(describe(history, target)), "a step")
            return f"{'Undid' if undoes else 'Redid'}: {headline}"
        undoes, target = not undoes, history.by_id.get(inner.action)
    return "Undid or redid a step"
