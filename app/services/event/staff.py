"""This device's place on the staff of an event: what it reads, and how it signs."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.journal.history import History
from app.journal.papers import STAFF
from app.journal.stream import Draft, Stream, stream_id
from app.services import characters
from app.services.change import Change
from app.services.character import CharacterSummary
from app.services.core import Core, Listed
from app.services.errors import Locked, Refusal
from app.services.event.event import Event, Member, event_of
from app.services.event.register import EARLIER_ERASURES, Register, register_of
from app.services.keys import STAFF_SHELF, Badge, StoredBadge
from rules.core.fact import Fact


@dataclass(frozen=True)
class Staff:
    core: Core
    event_id: bytes

    @property
    def badge(self) -> Badge:
        if badge := self.core.badge(self.event_id):
            return badge
        raise Refusal("This device is not staff of that event. Ask its organiser to enrol it.")

    @property
    def key(self) -> bytes:
        return self.badge.key

    @property
    def event(self) -> Event:
        if history := self.core.history(self.event_id):
            return event_of(history)
        raise Refusal("That event is not on this device. Enrol again to bring it back.")

    @property
    def member(self) -> Member:
        return self.event.members[self.key]

    @property
    def organises(self) -> bool:
        return self.badge.certificate is None

    @property
    def locked(self) -> bool:
        badge = self.core.badge(self.event_id)
        return badge is not None and badge.secrets is None

    @property
    def records_id(self) -> bytes:
        return stream_id(STAFF, self.event.organiser)

    @property
    def records(self) -> History | None:
        if self.locked:
            raise Locked(self.event_id)
        return self.core.history(self.records_id)

    @property
    def register(self) -> Register:
        return self.register_in(self.records)

    def register_in(self, records: History | None) -> Register:
        earlier = self.core.get(EARLIER_ERASURES, self.event_id.hex(), frozenset[bytes])
        return register_of(records, earlier or frozenset())

    def characters(self) -> list[Listed[CharacterSummary]]:
        return [c for c in characters.listed(self.core) if self.event_id in c.summary.events]

    def signing_badge(self) -> Badge:
        if self.locked:
            raise Locked(self.event_id)
        if self.member.revoked:
            raise Refusal("The organiser has revoked this device. Ask to be enrolled again.")
        return self.badge

    def organisers_badge(self) -> Badge:
        if not self.organises:
            raise Refusal("Only the organiser's device can do that.")
        return self.signing_badge()

    def record(
        self, change: Change, *facts: Fact, action: bytes = b"", private: Sequence[Fact] = ()
    ) -> bytes:
        """Write to the staff-only stream."""
        return self.record_many(change, [change.draft(facts, action, private)])

    def record_many(self, change: Change, drafts: Sequence[Draft]) -> bytes:
        if change.held(self.records_id) is None:
            change.merge(Stream(STAFF, self.event.organiser))
        return change.append(self.records_id, drafts, self.signing_badge())

    def write(
        self, change: Change, character_id: bytes, facts: Sequence[Fact], action: bytes = b""
    ) -> bytes:
        """Write to a character, asking it to join the event if it never has."""
        if self.event_id not in change.history(character_id).trust.events:
            change.write(character_id, [self.event.invitation.joining], badge=self.signing_badge())
        return change.write(character_id, facts, action=action, badge=self.signing_badge())


def posts(core: Core) -> list[Staff]:
    """Every event that this device is staff of, the last changed first."""
    ids = [bytes.fromhex(name) for name in core.shelf(STAFF_SHELF, StoredBadge)]
    held = sorted((id for id in ids if id in core.rows), key=lambda id: -core.rows[id].touched)
    return [Staff(core, id) for id in held]
