"""What staff should know of a character before they approve it.

Only what no trusted approval has covered is judged, so a matter is raised once.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from app.journal.action import Action, Flag
from app.journal.documents import Grant, verified
from app.journal.feed import SHORT, digest
from app.journal.glance import Glance
from app.journal.trust import StaffRole
from app.journal.vocabulary import Granted, Joined, Left, Settled, Undone
from app.services.character import Character, LedgerLine
from app.services.event import limits
from app.services.event.audit import gains, matters
from app.services.event.audit.gains import Unverified
from app.services.event.audit.matters import Matter
from app.services.event.event import Event
from app.services.event.staff import Staff
from rules.core.bleeding import Spared
from rules.core.fact import Fact
from rules.core.sheet_rules import Audit


@dataclass(frozen=True)
class Verdict:
    build: list[str]  # what makes it illegal
    debt: int  # how many more points it spent than it had
    unpaid: list[str]  # other reasons why its points do not add up
    unverified: list[LedgerLine]
    flags: list[Flag]
    unit: str  # of its points
    rolled_back: bool = False  # staff were shown a copy that lacked its own changes
    glance: Glance | None = None  # it stands in for history that nobody here has checked
    gains: Sequence[Unverified] = ()  # of things and conditions
    matters: Sequence[Matter] = ()  # between it and other characters
    waiting: Sequence[Matter] = ()

    @property
    def sums(self) -> list[str]:
        overspent = [f"It has spent {self.debt} {self.unit} more than it had."] if self.debt else []
        return overspent + self.unpaid

    @property
    def unverified_points(self) -> int:
        return sum(line.points.amount for line in self.unverified)

    @property
    def faulty(self) -> bool:
        """It has something that an approval would vouch for. A debt has a flag of its own."""
        return bool(self.build or self.unpaid or self.unverified or self.gains)

    @property
    def clean(self) -> bool:
        return not (self.faulty or self.debt or self.flags or self.matters or self.rolled_back)

    @property
    def marks(self) -> tuple[bytes, ...]:
        """One for each fault, which names it for as long as it stays exactly the same."""
        said = map(_mark, self.build + self.sums)
        return (*said, *map(_mark, self.unverified), *map(_mark, self.gains))

    def without(self, marks: Collection[bytes]) -> "Verdict":
        return replace(
            self,
            build=[each for each in self.build if _mark(each) not in marks],
            debt=0 if self.debt and _mark(self.sums[0]) in marks else self.debt,
            unpaid=[each for each in self.unpaid if _mark(each) not in marks],
            unverified=[each for each in self.unverified if _mark(each) not in marks],
            gains=[each for each in self.gains if _mark(each) not in marks],
        )


def _mark(fault: str | LedgerLine | Unverified) -> bytes:
    if isinstance(fault, str):
        return digest("tabard.fault", fault.encode())[:SHORT]
    entry = fault.action.entry.id if fault.action else b""
    what = fault.fact.describe() if isinstance(fault, Unverified) else str(fault.points.amount)
    return digest("tabard.fault", entry, what.encode())[:SHORT]


def judge(character: Character, event: Event) -> Verdict:
    judging = _Judging(character, event)
    unverified = [
        line for line in character.ledger if line.points.amount > 0 and not judging.verified(line)
    ]
    debt = max(0, -character.sheet.points)
    build, unpaid = list(judging.build()), list(judging.unpaid())
    unit, kept = character.rules.points.unit, character.glance
    glance = kept.glance if kept else None
    judged = Verdict(build, debt, unpaid, unverified, character.flags, unit, glance=glance)
    return replace(judged, gains=gains.unverified(judging))


def unwaived(staff: Staff, character: Character) -> Verdict:
    """Less the faults that staff let pass before the day."""
    judged, sent = judge(character, staff.event), staff.records.submissions.get(character.id)
    return judged.without(sent.waived) if sent else judged


def with_records(staff: Staff, character: Character, rolled_back: bool = False) -> Verdict:
    """A rollback stays in the verdict until staff note it, even once the phone has caught up."""
    noted = (fact.character for _, fact in staff.records.rollbacks.values())
    found = matters.about(staff, character.id)
    return replace(
        unwaived(staff, character),
        rolled_back=rolled_back or character.id in noted,
        matters=[each for each in found if not each.waiting],
        waiting=[each for each in found if each.waiting],
    )


def awarded_by(character: Character, event: Event, line: LedgerLine) -> str:
    """The staff role that answers for a line of the ledger, or nothing."""
    judging = _Judging(character, event)
    if line.role and judging.vouched(line):
        return line.role.name
    role = line.action and (judging.signer(line.action) or judging.approver(line.action))
    return role.name if role else ""


class _Judging:
    def __init__(self, character: Character, event: Event) -> None:
        self.character, self.event, self.history = character, event, character.history
        self._written: dict[bytes, list[Action]] = {}  # by each event's staff

    def signer(self, action: Action) -> StaffRole | None:
        """The trusted staff who wrote it."""
        trust = self.history.trust
        role = trust.role(action.entry.key, self.event.id)
        if role and trust.stands(action.entry, role):
            return role
        wrote_it = action.role and action.vouched == action.facts
        return action.role if wrote_it and action.role and self._trusts(action.role) else None

    def _trusts(self, role: StaffRole | None) -> bool:
        return role is not None and self.event.trusts(role.event)

    def approver(self, action: Action) -> StaffRole | None:
        approvals = self.character.approvals_of(action)
        return next(filter(None, map(self.signer, reversed(approvals))), None)

    def settled(self, action: Action) -> bool:
        return bool(self.signer(action) or self.approver(action))

    def verified(self, line: LedgerLine) -> bool:
        return self.vouched(line) or (line.action is not None and self.settled(line.action))

    def vouched(self, line: LedgerLine) -> bool:
        return self.backs(line.role, line.action)

    def backs(self, role: StaffRole | None, action: Action | None) -> bool:
        """A broadcast names nobody and outlives its event, so it is good only for who was there."""
        if role is None or not self._trusts(role):
            return False
        return not (action and self._is_broadcast(action)) or self.was_at(role.event, action)

    def _is_broadcast(self, action: Action) -> bool:
        documents = (fact.grant for fact in action.facts if isinstance(fact, Granted))
        grants = (verified(document, Grant, self.history.crypto) for document in documents)
        return any(grant and not grant.addressed for grant in grants)

    def was_at(self, event: bytes, taking: Action) -> bool:
        trust, knew = self.history.trust, self.history.knew
        if event not in self._written:
            actions = self.history.actions
            self._written[event] = [a for a in actions if trust.role(a.entry.key, event)]
        written = self._written[event]
        known = (fact for action in written if knew(taking, action) for fact in action.facts)
        moves = [fact for fact in known if isinstance(fact, Joined | Left)]
        if moves and isinstance(moves[-1], Left):
            return False
        if event == self.event.id:  # it is in front of this event's staff, checked in yet or not
            return True
        if not written:
            card = self.history.stand_in
            return bool(card and card.role and card.role.event == event)
        elsewhere = (a for a in self.character.approvals if a.role and a.role.event != event)
        return not any(knew(taking, later) and knew(later, written[-1]) for later in elsewhere)

    def _unsettled(self, *kinds: type[Fact]) -> bool:
        """Undone ones count too: undoing a weapon's removal brings it back."""
        return any(
            any(isinstance(fact, kinds) for fact in action.facts) and not self.settled(action)
            for action in self.history.actions
        )

    def _audit(self) -> Audit[Any] | None:
        character = self.character
        if character.created is None:
            return None
        sheets = (character.created.sheet(), character.start, character.recorded)
        actions = ((action.facts, self.settled(action)) for action in character.counted)
        return Audit(*sheets, actions, self._unsettled, self.event.plan.weapons)

    def build(self) -> Iterator[str]:
        if (audit := self._audit()) is None:
            if not self.character.glance:
                yield "Its creation is missing."
            return
        if self.character.needs_newer_app:
            yield "Part of it needs a newer Tabard, and could not be checked."
        yield from self.character.rules.build_faults(audit)
        yield from limits.breaches(self.character, self.event.invitation)

    def unpaid(self) -> Iterator[str]:
        if audit := self._audit():
            yield from self.character.rules.unpaid(audit)
        for action in self.history.actions:
            overrules = any(isinstance(fact, Undone | Settled | Spared) for fact in action.facts)
            if overrules and action.role and action.counts and not self.settled(action):
                yield f"“{action.role.name}” of an event unknown here undid or settled something."
                break
