"""The characters that were sent before the day, and what staff made of each, folded."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from msgspec import Raw

from app.journal.action import Action
from app.journal.documents import event_id
from app.journal.feed import Entry, Head
from app.journal.history import History
from app.journal.parcel import Heads
from rules.core.fact import Fact, Note


class Submitted(Fact, frozen=True, tag="submit"):
    character: bytes
    heads: Heads


class Reviewed(Fact, frozen=True, tag="review"):
    """If it is not approved, the entry's private body holds the `Changes` that staff ask for."""

    character: bytes
    heads: Heads
    sheet: tuple[Raw, ...]  # restated, as on a card
    approved: bool
    waived: tuple[bytes, ...] = ()  # the marks of the faults that staff let pass


class Changes(Fact, frozen=True, tag="changes"):
    text: Note


class Cast(Fact, frozen=True, tag="cast"):
    """This person is to play it. Unlike a check-in, it does not say that they are here."""

    person: bytes
    character: bytes


class Dropped(Fact, frozen=True, tag="unsubmit"):
    character: bytes


FACTS: tuple[type[Fact], ...] = (Submitted, Reviewed, Changes, Cast, Dropped)


def reaches(heads: Sequence[Head], tag: bytes, length: int) -> bool:
    return any(head.tag == tag and head.length >= length for head in heads)


def actions_past(history: History, heads: Sequence[Head]) -> list[Action]:
    def is_past(entry: Entry) -> bool:
        return not reaches(heads, entry.tag, entry.position)

    return [action for action in history.actions if is_past(action.entry)]


@dataclass(frozen=True)
class Review:
    action: Action
    fact: Reviewed
    changes: str  # empty once it has been erased


@dataclass(frozen=True)
class Submission:
    heads: tuple[Head, ...] = ()  # of every copy that was sent
    review: Review | None = None  # the last
    person: bytes = b""

    @property
    def answered(self) -> bool:
        """Whether nothing has been sent that its reviewer had not seen."""
        seen = self.review.fact.heads if self.review else ()
        return bool(seen) and all(reaches(seen, head.tag, head.length) for head in self.heads)

    @property
    def waived(self) -> tuple[bytes, ...]:
        return self.review.fact.waived if self.review else ()


def _apply(found: dict[bytes, Submission], action: Action, fact: Fact) -> None:
    match fact:
        case Submitted(id, heads):
            earlier = found.get(id, Submission())
            found[id] = replace(earlier, heads=(*earlier.heads, *heads))
        case Reviewed(id):
            private = action.facts[-1]
            review = Review(action, fact, private.text if isinstance(private, Changes) else "")
            found[id] = replace(found.get(id, Submission()), review=review)
        case Cast(person, id) if id in found:
            found[id] = replace(found[id], person=person)
        case Dropped(id):
            found.pop(id, None)


@lru_cache(maxsize=2)
def submissions_of(history: History | None) -> dict[bytes, Submission]:
    """By character. Do not change the result."""
    if history is None:
        return {}
    before = history.earlier and history.earlier()
    found = dict(submissions_of(before)) if before else {}
    event = event_id(history.stream.founder)
    for action in history.actions[-1:] if before else history.actions:
        if action.counts and action.role and action.role.event == event:
            for fact in action.facts:
                _apply(found, action, fact)
    return found
