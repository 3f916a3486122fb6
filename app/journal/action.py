"""What a history is made of: actions, and flags on the ones that need a person's eye."""

from dataclasses import dataclass
from enum import StrEnum

from app.journal.feed import SHORT, Entry, digest
from app.journal.trust import StaffRole, Standing
from app.journal.vocabulary import JournalFact
from rules.core.fact import Fact


def action_id(entry: Entry) -> bytes:
    return entry.record.action or entry.id[:SHORT]


@dataclass(slots=True, eq=False)
class Action:
    id: bytes
    entry: Entry
    facts: tuple[Fact, ...]  # a grant's, then the entry's own, then its private body's
    standing: Standing
    role: StaffRole | None = None  # the staff who wrote it, or signed its grant
    vouched: tuple[Fact, ...] = ()  # the facts that `role` answers for
    revoked: StaffRole | None = None  # who would be its `role`, but for a revocation
    at_event: bool = False
    events: frozenset[bytes] = frozenset()  # that of its role, or else the one that it happened at
    needs_staff: bool = False  # to undo it
    readable: bool = True  # if not, it needs a newer app
    void: bool = False  # an undo or a settling that its writer had no right to
    undone_by: "Action | None" = None

    @property
    def counts(self) -> bool:
        return self.readable and not self.void and self.undone_by is None

    @property
    def pending(self) -> bool:
        return self.standing is Standing.PENDING

    @property
    def content(self) -> list[Fact]:
        return [fact for fact in self.facts if not isinstance(fact, JournalFact)]


class Concern(StrEnum):
    """The values go into flag ids, which settlements name: they are a released format."""

    REWRITTEN = "rewritten"  # two versions of one feed position
    TWO_RESULTS = "two-results"  # one action id, different facts
    UNKNOWN_SIGNER = "unknown-signer"  # a revoked key, or a grant that does not verify
    NEEDS_STAFF = "needs-staff"  # an undo that only staff could make
    OVERRULED = "overruled"  # an undo that took effect, without the staff whom it concerns
    UNSUPPORTED = "unsupported"  # an action that had nothing to rest on
    OVERSPENT = "overspent"
    BOUGHT_TWICE = "bought-twice"
    LOOK_ALIKE = "look-alike"
    AT_ONCE = "at-once"  # two devices set the same thing
    MISREPORTED = "misreported"  # a glance whose history gives another sheet
    HIDDEN = "hidden"  # a glance whose history should have arrived, and has not
    DEATH = "death"  # a healing that a death should have ruled out
    SPENT_TWICE = "spent-twice"  # a thing or coin that was parted with, and not held
    USED_UP = "used-up"  # an ability that had no use left


@dataclass(frozen=True)
class Flag:
    concern: Concern
    actions: tuple[Action, ...]
    reason: str = ""
    against: frozenset[bytes] = frozenset()  # the events whose staff an undo went round

    @property
    def id(self) -> bytes:
        ids = sorted(action.entry.id for action in self.actions)
        return digest("tabard.flag", *ids, self.concern.encode())[:SHORT]

    @property
    def needs_staff(self) -> bool:
        return bool(self.events)

    @property
    def events(self) -> frozenset[bytes]:
        """Those whose staff it is for."""
        return self.against.union(*(action.events for action in self.actions))
