"""What is timed on this device's own characters, and recording each timer's start and end."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from app.codes.errors import CodeError
from app.journal.action import Action
from app.journal.feed import SHORT, digest
from app.journal.trust import Standing
from app.journal.vocabulary import Witnessed
from app.services import characters, preferences
from app.services.character import Character, CharacterSummary, character_of
from app.services.repository import Repository
from rules.core.bleeding import BledOut, WentDown
from rules.core.conditions import Afflicted, Timed, WoreOff, ends_at, is_named
from rules.core.effects import BLEEDING, CONDITION, Clock, Effect, Expiry
from rules.core.fact import Fact
from rules.core.sheet import SheetHouse

_SLACK = 60  # seconds by which two clocks may differ, and neither be wrong


@dataclass(frozen=True)
class Timers:
    conditions: tuple[Expiry, ...] = ()
    count: Expiry | None = None  # of bleeding out, while it runs
    to_begin: int = 0  # the length of a count that should be running, and is not

    @property
    def running(self) -> tuple[Expiry, ...]:
        return (*self.conditions, self.count) if self.count else self.conditions

    def due(self, now: int) -> bool:
        wrong = (not each.left(now) or _lies_ahead(each, now) for each in self.running)
        return bool(self.to_begin) or any(wrong)


def _lies_ahead(timer: Expiry, now: int) -> bool:
    """It has yet to begin, so the clock was set back."""
    return timer.at - now > timer.length + _SLACK


def on_device(repo: Repository) -> dict[bytes, Timers]:
    """Only of the characters that have any. It reads the index, and folds nothing."""
    found = {each.id: _timers(repo, each.summary) for each in characters.own(repo)}
    return {id: timers for id, timers in found.items() if timers != Timers()}


def _timers(repo: Repository, summary: CharacterSummary) -> Timers:
    count = summary.count
    down = not (summary.hit_points or count or summary.dead or summary.retired or summary.monster)
    running = count if count and count.clock is Clock.SECONDS else None
    return Timers(summary.timers, running, 60 * _minutes(repo, summary) if down else 0)


def _minutes(repo: Repository, summary: CharacterSummary) -> int:
    """An event's rule is for its characters alone, whatever the device's house rules now say."""
    house = repo.get(preferences.HOUSE_DATABASE, summary.game, SheetHouse) or SheetHouse()
    if not (summary.event or house.bleed_minutes):
        return 0
    from app.services.event import limits  # a casual start is quicker without an event's code

    with suppress(CodeError):  # a later release stored the event's rules
        rules = {each.event: each.plan.house.bleed_minutes for each in limits.invitations(repo)}
        if summary.event or any(rules.values()):
            return rules.get(summary.event, 0)
    return house.bleed_minutes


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
        elif unseen or _lies_ahead(timer, now):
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
