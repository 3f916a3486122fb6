"""Who may read medical and emergency details, and the secrets that keep them from the rest.

Each import or note has a new secret, sealed to the organiser and to each permitted key. So a
device can write what it may not read, and a key that is withdrawn opens nothing written later.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property

import msgspec
from msgspec import Struct

from app.journal.action import Action
from app.journal.crypto import SEED_SIZE
from app.journal.feed import SHORT, UNREADABLE
from app.journal.stream import Draft
from app.services.errors import Refusal
from app.services.event import bodies
from app.services.event.event import Event, Member, event_of
from app.services.event.safety_records import (
    ORGANISERS_PERMIT,
    Boxes,
    Cells,
    Filled,
    Permitted,
    SafetyRecords,
    Shared,
    Withdrawn,
    safety_of,
)
from app.services.event.staff import Staff
from app.services.transaction import Transaction

_LABEL = b"tabard.medical"  # or a reader could be asked to pass on any box that is sealed to it
_STEP = 128  # bytes: a short answer must not look different from an empty one


class _Padded(Struct, frozen=True, array_like=True):
    cells: dict[bytes, str]
    padding: bytes = b""


def _in_force(safety: SafetyRecords, event: Event) -> dict[bytes, bytes]:
    """The key of each permit that stands."""
    serving = {key for key, member in event.members.items() if not member.revoked}
    given = safety.permits.items()
    standing = {id: key for id, key in given if id not in safety.withdrawn and key in serving}
    return {ORGANISERS_PERMIT: event.organiser} | standing


def readers(staff: Staff) -> list[Member]:
    keys = set(_in_force(staff.records.safety, staff.event).values())
    return [member for key, member in staff.event.members.items() if key in keys]


def may_read(staff: Staff) -> bool:
    return staff.member in readers(staff)


def in_use(staff: Staff) -> bool:
    safety = staff.records.safety
    sealed = any(column.use.sealed and not column.hidden for column in safety.columns.values())
    return sealed or bool(safety.shares) or len(readers(staff)) > 1


class Keys:
    """The secrets that this device can open. Each is opened when it is first needed."""

    def __init__(self, staff: Staff, safety: SafetyRecords, event: Event) -> None:
        self._staff, self._safety, self._event = staff, safety, event
        self._opened: dict[bytes, bytes | None] = {}

    @classmethod
    def of(cls, staff: Staff) -> "Keys":
        return cls(staff, staff.records.safety, staff.event)

    @cached_property
    def boxes(self) -> dict[bytes, list[bytes]]:
        """This device's, by the id of their secret."""
        boxes: dict[bytes, list[bytes]] = {}
        for permit, key in _in_force(self._safety, self._event).items():
            for _, shared in self._safety.shares.get(permit, ()) if key == self._staff.key else ():
                for id, box in shared.secrets.items():
                    boxes.setdefault(id, []).append(box)
        return boxes

    def secret(self, id: bytes) -> bytes | None:
        if id not in self._opened:
            crypto, seed = self._staff.repo.crypto, self._staff.staff_key.seed
            opened = filter(None, (crypto.unseal(seed, box) for box in self.boxes.get(id, ())))
            secrets = (each.removeprefix(_LABEL) for each in opened if each.startswith(_LABEL))
            self._opened[id] = next((each for each in secrets if len(each) == SEED_SIZE), None)
        return self._opened[id]

    def open(self, cells: Cells) -> dict[bytes, str] | None:
        """The sealed ones, by column. None if this device cannot read them."""
        if not cells.box:
            return {}
        secret = self.secret(cells.secret)
        plain = secret and self._staff.repo.crypto.decrypt(secret, cells.box)
        try:
            return msgspec.msgpack.decode(plain, type=_Padded).cells if plain else None
        except UNREADABLE:
            return None


class Writer:
    """Gathers people's cells for one transaction. Its secret goes with it."""

    def __init__(self, staff: Staff, transaction: Transaction) -> None:
        self._staff, self._transaction = staff, transaction
        self._id = self._secret = b""
        self.drafts: list[Draft] = []

    def fill(
        self, filled: Filled, plain: Mapping[bytes, str], sealed: Mapping[bytes, str] | None = None
    ) -> None:
        cells = Cells(dict(plain))
        if sealed:
            if not self._secret:
                self._make_secret()
            size = len(msgspec.msgpack.encode(_Padded(dict(sealed))))
            padded = msgspec.msgpack.encode(_Padded(dict(sealed), bytes(-size % _STEP)))
            box = self._staff.repo.crypto.encrypt(self._secret, padded)
            cells = Cells(cells.plain, self._id, box)
        self.drafts.append(self._transaction.draft([filled], private=[cells]))

    def _make_secret(self) -> None:
        staff, transaction = self._staff, self._transaction
        self._id, self._secret = staff.repo.random.randbytes(SHORT), transaction.new_seed()
        for permit, key in _in_force(*_as_staged(staff, transaction)).items():
            self.drafts.append(_share(staff, transaction, permit, key, {self._id: self._secret}))


def _as_staged(staff: Staff, transaction: Transaction) -> tuple[SafetyRecords, Event]:
    records = transaction.held(staff.records_id)
    return safety_of(records), event_of(transaction.history(staff.event_id))


def _share(
    staff: Staff, transaction: Transaction, permit: bytes, key: bytes, secrets: dict[bytes, bytes]
) -> Draft:
    boxes = {id: staff.repo.crypto.seal(key, _LABEL + each) for id, each in secrets.items()}
    return transaction.draft([Shared(permit)], private=[Boxes(boxes)])


async def permit(staff: Staff, key: bytes, may: bool) -> None:
    """Let a staff device read them, those written earlier too, or stop it."""
    async with staff.repo.transaction() as transaction:
        staff.organisers_key()
        member = staff.event.members[key]
        if key == staff.event.organiser:
            raise Refusal("The organiser's key always reads medical details.")
        if may and member.revoked:
            raise Refusal(f"{member.name} is revoked.")
        held = tuple(
            id for id, each in _in_force(staff.records.safety, staff.event).items() if each == key
        )
        if may != bool(held):
            staff.record(transaction, Permitted(key) if may else Withdrawn(held))
            settle(staff, transaction)


def settle(staff: Staff, transaction: Transaction) -> None:
    """Put right what devices wrote before they knew who may read, or which columns are sealed."""
    safety, event = _as_staged(staff, transaction)
    if not (safety.shares or safety.sealed_late):
        return
    ended = safety.permits.keys() - _in_force(safety, event)
    stale = [action for permit in sorted(ended) for action, _ in safety.shares.get(permit, ())]
    if not event.members[staff.key].revoked:
        keys = Keys(staff, safety, event)
        drafts = _missing_shares(staff, transaction, keys)
        if staff.organises and safety.sealed_late:
            writer = Writer(staff, transaction)
            stale += _seal_late_columns(safety, keys, writer)
            drafts += writer.drafts
        if drafts:
            staff.record_many(transaction, drafts)
    bodies.drop(staff, transaction, [action.entry.record.private for action in stale])


def _missing_shares(staff: Staff, transaction: Transaction, keys: Keys) -> list[Draft]:
    """Any reader passes secrets on, so that two first-aiders need not wait for the organiser."""
    safety, event = _as_staged(staff, transaction)
    drafts = []
    for permit, key in _in_force(safety, event).items():
        held = {id for _, boxes in safety.shares.get(permit, ()) for id in boxes.secrets}
        lacking = (id for id in keys.boxes if id not in held)
        if secrets := {id: secret for id in lacking if (secret := keys.secret(id))}:
            drafts.append(_share(staff, transaction, permit, key, secrets))
    return drafts


def _seal_late_columns(safety: SafetyRecords, keys: Keys, writer: Writer) -> Iterable[Action]:
    """Write those people's cells again in the same order, and give the entries replaced."""
    late = safety.sealed_late
    for fills in safety.fills.values():
        if all(late.isdisjoint(cells.plain) for _, _, cells in fills):
            continue
        for action, filled, cells in fills:
            is_note = filled.by_hand and not cells.plain
            if not is_note and (sealed := keys.open(cells)) is not None:
                moved = {id: text for id, text in cells.plain.items() if id in late}
                plain = {id: text for id, text in cells.plain.items() if id not in late}
                writer.fill(filled, plain, moved | sealed)
                yield action
