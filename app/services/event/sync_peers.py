"""The other staff devices: which event a code of theirs is for, and when each was last heard."""

from msgspec import Struct

from app.services.errors import Refusal
from app.services.event.staff import Staff, staff_roles
from app.services.event.sync_summary import NOTHING, SyncSummary
from app.services.repository import Repository
from app.services.transaction import Transaction

_PEERS = "staff-peers"


class _Peer(Struct, frozen=True):
    holds: SyncSummary
    heard: int


def staff_of(repo: Repository, event: bytes) -> Staff:
    """`event` is the start of an event's id, or all of it."""
    for staff in staff_roles(repo):
        if staff.event_id.startswith(event):
            return staff
    raise Refusal("That code is for the staff of an event, and this device is not one of them.")


def _name(staff: Staff, key: bytes) -> str:
    return (staff.event_id + key).hex()


def note(staff: Staff, transaction: Transaction, key: bytes, holds: SyncSummary = NOTHING) -> None:
    """`holds` is kept for a device of the first release, which has no other way to say it."""
    transaction.put(_PEERS, _name(staff, key), _Peer(holds, int(staff.repo.now())))


def last_heard(staff: Staff, key: bytes) -> int | None:
    peer = staff.repo.get(_PEERS, _name(staff, key), _Peer)
    return peer.heard if peer else None


def last_held(staff: Staff, key: bytes) -> SyncSummary | None:
    peer = staff.repo.get(_PEERS, _name(staff, key), _Peer)
    return peer.holds if peer else None


def has_twin(staff: Staff) -> bool:
    """Whether a second device holds this key, which only the organiser's can."""
    return last_heard(staff, staff.key) is not None
