"""Which actions rest on which. A kind of stream says what each action needs, and no more."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import dropwhile
from typing import Protocol

from app.journal.action import Action
from app.journal.history import History


class Dependencies(Protocol):
    """A stream's state, from its start, as actions are added to it in order."""

    def lacks(self, action: Action) -> str:
        """Why the action could not happen now, as a sentence. Nothing if it could."""

    def add(self, action: Action) -> None:
        """Apply it, even if it lacks something."""

    def headline(self, action: Action) -> str: ...


@dataclass(frozen=True)
class Stranded:
    """An action that an undo or a redo would leave with nothing to rest on."""

    stream_id: bytes
    action: Action
    headline: str
    reason: str
    redone: bool  # it is itself one that came back


def stranded(
    before: History, after: History, dependencies: Callable[[History], Dependencies]
) -> Iterator[Stranded]:
    """Each is left out from then on, so whatever rests on it follows.

    What an action lacked already, as after a merge, is not this change's doing.
    """

    def counted(action: Action) -> bool:
        return action.id in before.by_id and before.by_id[action.id].counts

    since = dropwhile(lambda action: action.counts == counted(action), after.actions)
    if not any(action.counts and action.content for action in since):
        return  # the usual undo, of the newest action, folds nothing
    old, new = dependencies(before), dependencies(after)
    for action in after.actions:
        if not action.content:
            continue
        reason = new.lacks(action) if action.counts else ""
        if reason and not (counted(action) and reason == old.lacks(action)):
            headline = new.headline(action)
            yield Stranded(after.stream.id, action, headline, reason, not counted(action))
        elif action.counts:
            new.add(action)
        if counted(action):
            old.add(action)
