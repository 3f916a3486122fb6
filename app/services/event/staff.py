"""This device's place on the staff of an event: what it reads, and how it signs."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.journal.documents import STAFF
from app.journal.history import History
from app.journal.stream import Draft, Stream, stream_id
from app.services import characters
from app.services.character import CharacterSummary
from app.services.errors import Locked, Refusal
from app.services.event.event import Event, Member, event_of
from app.services.event.staff_records import FIRST_RELEASE_ERASURES, StaffRecords, records_of
from app.services.games import GAMES
from app.services.keys import STAFF_DATABASE, StaffKey, StoredStaffKey
from app.services.repository import Listed, Repository
from app.services.transaction import Transaction
from rules.core.fact import Fact


@dataclass(frozen=True)
class Staff:
    repo: Repository
    event_id: bytes

    @property
    def staff_key(self) -> StaffKey:
        if staff_key := self.repo.staff_key(self.event_id):
            return staff_key
        raise Refusal("This device is not staff of that event. Ask its organiser to enrol it.")

    @property
    def key(self) -> bytes:
        return self.staff_key.public

    @property
    def event(self) -> Event:
        if history := self.repo.history(self.event_id):
            return event_of(history)
        raise Refusal("That event is not on this device. Enrol again to bring it back.")

    @property
    def member(self) -> Member:
        return self.event.members[self.key]

    @property
    def organises(self) -> bool:
        return self.staff_key.certificate is None

    @property
    def locked(self) -> bool:
        staff_key = self.repo.staff_key(self.event_id)
        return staff_key is not None and staff_key.secrets is None

    @property
    def records_id(self) -> bytes:
        return stream_id(STAFF, self.event.organiser)

    @property
    def records_secret(self) -> bytes:
        """The key that this device stores the records under."""
        if (secrets := self.staff_key.secrets) is None:
            raise Locked(self.event_id)
        return secrets.records

    @property
    def records_history(self) -> History | None:
        if self.locked:
            raise Locked(self.event_id)
        return self.repo.history(self.records_id)

    @property
    def records(self) -> StaffRecords:
        return self.records_in(self.records_history)

    def records_in(self, records: History | None) -> StaffRecords:
        earlier = self.repo.get(FIRST_RELEASE_ERASURES, self.event_id.hex(), frozenset[bytes])
        return records_of(records, earlier or frozenset())

    def characters(self) -> list[Listed[CharacterSummary]]:
        return [c for c in characters.listed(self.repo) if self.event_id in c.summary.events]

    def check_game(self, name: str, game: str) -> None:
        """Refuse a character of a game that this event does not play."""
        if game != (plan := self.event.plan).game:
            theirs, ours = GAMES[game].title, GAMES[plan.game].title
            raise Refusal(f"{name} is a character of {theirs}, and {plan.name} plays {ours}.")

    def signing_key(self) -> StaffKey:
        if self.locked:
            raise Locked(self.event_id)
        if self.member.revoked:
            raise Refusal("The organiser has revoked this device. Ask to be enrolled again.")
        return self.staff_key

    def organisers_key(self) -> StaffKey:
        if not self.organises:
            raise Refusal("Only the organiser's device can do that.")
        return self.signing_key()

    def record(
        self,
        transaction: Transaction,
        *facts: Fact,
        action: bytes = b"",
        private: Sequence[Fact] = (),
    ) -> bytes:
        """Write to the staff-only stream."""
        return self.record_many(transaction, [transaction.draft(facts, action, private)])

    def record_many(self, transaction: Transaction, drafts: Sequence[Draft]) -> bytes:
        if transaction.held(self.records_id) is None:
            transaction.merge(Stream(STAFF, self.event.organiser))
        return transaction.append(self.records_id, drafts, self.signing_key())

    def write(
        self,
        transaction: Transaction,
        character_id: bytes,
        facts: Sequence[Fact],
        action: bytes = b"",
    ) -> bytes:
        """Write to a character, asking it to join the event if it never has."""
        self.bring(transaction, character_id)
        return transaction.write(character_id, facts, action=action, staff_key=self.signing_key())

    def bring(self, transaction: Transaction, character_id: bytes) -> None:
        if self.event_id not in transaction.history(character_id).trust.events:
            transaction.write(
                character_id, [self.event.invitation.joining], staff_key=self.signing_key()
            )


def staff_roles(repo: Repository) -> list[Staff]:
    """Every event that this device is staff of, the last changed first."""
    ids = [bytes.fromhex(name) for name in repo.get_all(STAFF_DATABASE, StoredStaffKey)]
    held = sorted((id for id in ids if id in repo.rows), key=lambda id: -repo.rows[id].touched)
    return [Staff(repo, id) for id in held]


def player_names(repo: Repository) -> dict[bytes, str]:
    """By character, from each event of which this device is staff, unless it is locked."""
    players = (each.records.players for each in reversed(staff_roles(repo)) if not each.locked)
    return {id: person.details.player for each in players for id, person in each.items()}
