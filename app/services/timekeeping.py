"""An owner's device recording what time has done: a timer's start, and its end."""

from collections.abc import Iterator, Sequence

import msgspec

from app.journal.action import Action
from app.journal.feed import SHORT, digest
from app.journal.trust import Standing
from app.journal.vocabulary import Witnessed
from app.services.character import Character, character_of
from app.services.repository import Repository
from app.services.timers import Timers, lies_ahead
from rules.core.bleeding import BledOut, WentDown
from rules.core.conditions import Afflicted, Timed, WoreOff, ends_at, is_named
from rules.core.effects import BLEEDING, CONDITION, Effect, Expiry
from rules.core.fact import Fact


async def catch_up(
    repo: Repository, character_id: bytes, timers: Timers, watched: Expiry | None
) -> list[Fact]:
    """Record what is due, and give it. `watched` is the count that this device last saw running."""
    async with repo.transaction() as transaction:
        character = character_of(transaction.history(character_id))
        due = list(_due(character, max(0, int(repo.now())), timers.to_begin, watched))
        for fact in due:
            facts: Sequence[Fact] = [fact, Witnessed()] if isinstance(fact, BledOut) else [fact]
            transaction.write(character_id, facts, action=_action_id(character, fact))
    return due


def _action_id(character: Character, fact: Fact) -> bytes:
    """An ending counts once, however many of its owner's devices record it."""
    id = digest("tabard.ending", character.id, msgspec.msgpack.encode(fact))[:SHORT]
    fresh = isinstance(fact, WoreOff | BledOut) and id not in character.history.by_id
    return id if fresh else b""


def _due(character: Character, now: int, to_begin: int, watched: Expiry | None) -> Iterator[Fact]:
    if to_begin:
        yield WentDown(now + to_begin, to_begin)
    for effect in character.sheet.effects:
        if ends_at(effect) is None or (timer := effect.expiry) is None:
            continue
        over = not timer.left(now)
        # Nobody dies of a count that an undo, a merge or a backup brought back already over.
        unseen = effect.kind == BLEEDING and over and timer != watched
        if _timed_elsewhere(character, effect):
            yield Timed(effect.name, timer.at, now + timer.length)
        elif unseen or lies_ahead(timer, now):
            yield Timed(effect.name, timer.at, now + timer.length, again=True)
        elif over:
            yield BledOut(timer.at) if effect.kind == BLEEDING else WoreOff(effect.name, timer.at)


def _timed_elsewhere(character: Character, effect: Effect) -> bool:
    """Whether it still runs by the clock of someone who is not an owner."""
    for action in reversed(character.counted) if effect.kind == CONDITION else ():
        for fact in action.facts:
            if isinstance(fact, Timed) and (fact.name, fact.at) == (effect.name, ends_at(effect)):
                return False
            if _gives(fact, effect):
                return action.standing is not Standing.OWNER or fact in action.vouched
    return False


def _gives(fact: Fact, effect: Effect) -> bool:
    return isinstance(fact, Afflicted) and is_named(effect, fact.condition.name)


def origin(character: Character, effect: Effect) -> tuple[Action, Afflicted] | None:
    """What gave the condition, unless a glance or a card stands in for that history."""
    for action in reversed(character.counted):
        for fact in action.facts:
            if isinstance(fact, Afflicted) and _gives(fact, effect):
                return action, fact
    return None
