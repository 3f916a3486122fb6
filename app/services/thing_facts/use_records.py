"""What two histories hold once one player has used a thing or an ability on another."""

from typing import Annotated

import msgspec
from msgspec import Meta

from app.journal.action import Action
from app.journal.documents import Document, Signed
from app.journal.feed import SHORT, UNREADABLE, Time
from app.journal.history import History
from rules.core.fact import Fact, Name
from rules.core.sheet import SheetFact
from rules.core.things import Thing

MINUTES = 10  # for which its code works, so that a photo of it is soon worthless
_RECENT = 30  # actions. The sheet looks no further back for a code to show again


class Use(Document, frozen=True, tag="use"):
    """Signed by an owner of the user. It names no target, since their phone learns of none."""

    id: Annotated[bytes, Meta(min_length=SHORT, max_length=SHORT)]  # of the action, on both sheets
    user: bytes  # a stream's id
    name: Name  # the user's
    event: bytes  # the start of the id of the one that the user is at
    time: Time
    thing: Thing  # without its public text

    def is_fresh(self, now: float) -> bool:
        return abs(now - self.time) <= 60 * MINUTES


class UsedOnAnother(SheetFact, frozen=True, tag="offer-use"):
    """In the user's history, beside what was spent."""

    use: Use

    def describe(self) -> str:
        return "On another player, by a code"


class Targeted(SheetFact, frozen=True, tag="target"):
    """In the target's history, before what it did."""

    signed: Signed

    def describe(self) -> str:
        try:
            use = msgspec.msgpack.decode(self.signed.document, type=Use)
        except UNREADABLE:
            return "Took something that another player used"
        return f"Took {use.thing.name} from {use.name}"


def use_paid_in(action: Action) -> Use | None:
    return next((fact.use for fact in action.facts if type(fact) is UsedOnAnother), None)


def open_uses(history: History, now: float) -> list[Use]:
    """Those whose codes still work, the newest first."""
    recent = (action for action in reversed(history.actions[-_RECENT:]) if action.counts)
    return [use for use in map(use_paid_in, recent) if use and use.is_fresh(now)]


FACTS: tuple[type[Fact], ...] = (UsedOnAnother, Targeted)
