"""The things and conditions in one history that no trusted staff answer for."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from app.journal.action import Action
from app.journal.trust import StaffRole
from app.services.character import Character
from app.services.event.audit import accounts
from app.services.event.event import Event
from app.services.thing_facts import deals
from app.services.thing_facts.gift import Exposed
from rules.core.conditions import Afflicted, is_named
from rules.core.fact import Fact
from rules.core.possessions import Gained, Lost
from rules.core.things import Condition, Thing


@dataclass(frozen=True)
class Unverified:
    action: Action | None  # None: it is from a printed card
    fact: Gained | Afflicted
    why: str

    def describe(self) -> str:
        return f"“{self.fact.describe()}”: {self.why}"


class Trust(Protocol):
    """What the desk has worked out about who answers for what in a history."""

    character: Character
    event: Event

    def settled(self, action: Action) -> bool: ...
    def backs(self, role: StaffRole | None, action: Action | None) -> bool: ...
    def was_at(self, event: bytes, taking: Action) -> bool: ...


_ELSEWHERE = "not from staff of an event that is trusted here, while it was there"


def unverified(trust: Trust) -> list[Unverified]:
    """Less what came and went before this event."""
    checking, history = _Checking(trust), trust.character.history
    found = [each for action in trust.character.counted for each in checking.of(action)]
    if (card := history.stand_in) and not trust.backs(card.role, None):
        found += (Unverified(None, fact, _ELSEWHERE) for fact in _gains(card.facts))
    return list(filter(checking.bears_on_event, found))


def _gains(facts: Iterable[Fact]) -> list[Gained | Afflicted]:
    both = (fact for fact in facts if isinstance(fact, Gained | Afflicted))
    return [f for f in both if isinstance(f, Gained) or not accounts.only_harms(f.condition)]


class _Checking:
    def __init__(self, trust: Trust) -> None:
        self.trust, self.character, self.event = trust, trust.character, trust.event

    def of(self, action: Action) -> Iterator[Unverified]:
        gains = _gains(action.facts)
        if not gains or self.trust.settled(action):
            return
        backed = Counter(self._backing(action))
        for fact in gains:
            what = fact.condition if isinstance(fact, Afflicted) else fact
            if backed[what] < 1:
                yield Unverified(action, fact, self._why(action, fact))
            backed[what] -= 1

    def _backing(self, action: Action) -> Iterator[Fact | Condition]:
        """Whether the other player had what they signed for is a matter between histories."""
        history = self.character.history
        for fact in action.vouched if self.trust.backs(action.role, action) else ():
            yield fact.condition if isinstance(fact, Exposed) else fact
        deal, used = accounts.deal_in(history, action), accounts.use_in(history, action)
        if deal and self._is_trusted(deal.offer.terms.event, action):
            yield from action.facts
        things = list(accounts.spent_in(action, self._held))
        if used and self._is_trusted(used[1].event, action):
            things.append(used[1].thing)
        yield from (thing.condition for thing in things if thing.condition)

    def _is_trusted(self, mark: bytes, action: Action) -> bool:
        earlier = (id for id in self.event.trusted if id.startswith(mark))
        ours = self.event.id.startswith(mark)
        return bool(mark) and (ours or any(self.trust.was_at(id, action) for id in earlier))

    def _why(self, action: Action, fact: Fact) -> str:
        history = self.character.history
        if deals.is_half(action) and not accounts.deal_in(history, action):
            return "the other side never signed that"
        if fact in action.vouched or deals.is_half(action) or accounts.use_in(history, action):
            return _ELSEWHERE
        if action.revoked:
            return f"signed by {action.revoked.name}, which is revoked"
        return "their own phone wrote it"

    @cached_property
    def _held(self) -> dict[str, Thing]:
        return accounts.ever_held(self.character)

    @cached_property
    def _parted_here(self) -> set[str]:
        here = (action for action in self.character.counted if self.event.id in action.events)
        losses = (fact for action in here for fact in action.facts if isinstance(fact, Lost))
        return {lot.thing.mark for loss in losses for lot in loss.lots}

    def bears_on_event(self, found: Unverified) -> bool:
        sheet, fact = self.character.recorded, found.fact
        if found.action and self.event.id in found.action.events:
            return True
        if isinstance(fact, Afflicted):
            return any(is_named(effect, fact.condition.name) for effect in sheet.effects)
        marks = (lot.thing.mark for lot in fact.lots)
        return any(mark in sheet.possessions or mark in self._parted_here for mark in marks)
