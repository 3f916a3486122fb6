"""A stay at an event. It lasts until its staff end it, however often the player slips away."""

from collections.abc import Iterable, Iterator

from app.journal.action import Action
from app.journal.documents import event_id
from app.journal.trust import Trust
from app.journal.vocabulary import Joined, Left


def during_stays(actions: Iterable[Action], trust: Trust, event: bytes) -> Iterator[Action]:
    """The actions between a joining and a later sign that the character was still there."""
    staying, since = False, list[Action]()
    for action in actions:
        moves = [
            fact
            for fact in action.facts
            if isinstance(fact, Joined | Left) and event_id(fact.organiser) == event
        ]
        role = trust.claimed_role(action.entry.key)
        by_staff = role is not None and role.event == event
        joins = bool(moves) and isinstance(moves[-1], Joined) and not action.pending
        if by_staff or joins:
            yield from since
            since = []
        if joins or (by_staff and moves):
            staying = joins
        if staying:
            since.append(action)
