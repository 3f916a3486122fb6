"""An event's public stream, folded: the plan, the staff, and the earlier events that it trusts."""

from dataclasses import dataclass
from functools import lru_cache

from app.journal.documents import Certificate, Signed, event_id, verified
from app.journal.history import History
from app.journal.trust import ORGANISER
from app.journal.vocabulary import Certified, Revoked, Trusted, Vocabulary
from app.services.event.plan import Invitation, Plan, verified_plan
from app.services.stream_kinds import Kind, Summary
from rules.core.fact import Fact


class Planned(Fact, frozen=True, tag="plan"):
    plan: Signed


@dataclass(frozen=True)
class Member:
    """A device on the staff."""

    key: bytes
    name: str
    certificate: Signed | None = None
    revoked: bool = False


class Event:
    def __init__(self, history: History) -> None:
        self.history = history
        self.id, self.organiser = history.stream.id, history.stream.founder
        self.members = {self.organiser: Member(self.organiser, ORGANISER)}
        self.trusted: dict[bytes, tuple[str, bytes]] = {}  # by event: its name, and the action
        invitations = []
        for action in history.actions:
            for fact in (
                action.facts if action.counts and action.entry.key == self.organiser else ()
            ):
                match fact:
                    case Planned(signed) if plan := verified_plan(signed, history.crypto):
                        invitations.append(Invitation(signed, plan))
                    case Trusted():
                        self.trusted[event_id(fact.organiser)] = (fact.name, action.id)
                    case Certified(signed) if document := verified(
                        signed, Certificate, history.crypto
                    ):
                        self._enrol(document, signed)
        self._invitation = invitations[-1] if invitations else None

    def _enrol(self, document: Certificate, signed: Signed) -> None:
        role = self.history.trust.role(document.key, self.id)
        revoked = bool(role and self.history.trust.revocations(document.key, role))
        self.members[document.key] = Member(document.key, document.name, signed, revoked)

    @property
    def planned(self) -> bool:
        return self._invitation is not None

    @property
    def invitation(self) -> Invitation:
        assert self._invitation, "an event is taken in only with its plan"
        return self._invitation

    @property
    def plan(self) -> Plan:
        return self.invitation.plan

    def trusts(self, event: bytes) -> bool:
        return event == self.id or event in self.trusted

    @property
    def revocations(self) -> int:
        return sum(isinstance(fact, Revoked) for _, fact in self.history.trust_facts)


@lru_cache(maxsize=4)
def event_of(history: History) -> Event:
    return Event(history)


def _summarise(history: History) -> Summary:
    event = event_of(history)
    return Summary(event.plan.name if event.planned else "An event")


KIND = Kind(Vocabulary(Planned), _summarise)
