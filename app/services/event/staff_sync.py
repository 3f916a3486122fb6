"""Staff devices syncing the whole event.

Each code says what its sender holds, and carries what its addressee was last known to lack. It is
encrypted for the staff keys that are not revoked, so a lost device cannot read a filmed one.
"""

from dataclasses import dataclass
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from app.codes.errors import CodeError, Problem
from app.journal.crypto import SEED_SIZE
from app.journal.documents import STAFF
from app.journal.parcel import Key, Parcel, pack
from app.journal.stream import Stream
from app.release import EDITION, FIRST_EDITION
from app.services import newer_data, payloads, sync
from app.services.collector import uncollected
from app.services.errors import Refusal
from app.services.event import erasure, joining, snapshot, starting_points
from app.services.event.enrolment import MAX_STAFF
from app.services.event.event import Event, Member, event_of
from app.services.event.staff import Staff
from app.services.event.sync_summary import SyncSummary
from app.services.payloads import CodeKind
from app.services.repository import Repository
from app.services.transaction import Transaction

ON_SCREEN = 300 * 2**10  # bytes of streams in one moving code. The rest follows in the next
_PEERS = "staff-peers"


class _Message(Struct, frozen=True, array_like=True):
    sender: Key
    holds: SyncSummary
    parcels: list[Parcel]
    edition: int = FIRST_EDITION


class _Sealed(Struct, frozen=True, array_like=True):
    event: bytes
    boxes: Annotated[
        list[bytes], Meta(max_length=2 * MAX_STAFF)
    ]  # the secret, sealed to each staff key
    message: bytes


class _Peer(Struct, frozen=True):
    holds: SyncSummary
    heard: int


_EMPTY = _Peer(SyncSummary(b"", b""), 0)


class Unacquainted(Refusal):
    """One of the two does not count the other as staff. The public stream may introduce them."""

    def __init__(self, staff: Staff, message: str) -> None:
        super().__init__(message)
        self.staff = staff


@dataclass(frozen=True)
class Outgoing:
    payload: bytes
    streams: int  # how many it carries news of
    left: int  # and how many did not fit


@dataclass(frozen=True)
class Incoming:
    staff: Staff
    sender: Member  # by its own word: only the entries are signed
    holds: SyncSummary
    arrivals: list[sync.Arrival]  # those that change something
    misaddressed: bool  # made for a device that holds more: only `holds` can be used
    edition: int


def _streams(staff: Staff) -> list[Stream]:
    doubted = (fact.character for _, fact in staff.records.doubts.values())
    characters = sorted({*(character.id for character in staff.characters()), *doubted})
    ids = [staff.event_id, *staff.event.trusted, staff.records_id, *characters]
    ids += newer_data.carried(staff.repo, staff.event_id)
    return [stream for id in dict.fromkeys(ids) if (stream := staff.repo.stream(id))]


def _peer_name(staff: Staff, key: bytes) -> str:
    return (staff.event_id + key).hex()


def last_heard(staff: Staff, key: bytes) -> int | None:
    peer = staff.repo.get(_PEERS, _peer_name(staff, key), _Peer)
    return peer.heard if peer else None


def has_twin(staff: Staff) -> bool:
    """Whether a second device holds this key, which only the organiser's can."""
    return last_heard(staff, staff.key) is not None


def note_twin(repo: Repository, transaction: Transaction, event: Event) -> None:
    peer = _Peer(_EMPTY.holds, int(repo.now()))
    transaction.put(_PEERS, _peer_name(Staff(repo, event.id), event.organiser), peer)


def introduction(staff: Staff) -> bytes:
    """For a device that does not know this one, or that this one does not know."""
    return code_for(staff, b"").payload


@uncollected()
def code_for(staff: Staff, to: bytes | None, room: int | None = ON_SCREEN) -> Outgoing:
    """`to` is a staff key. None gives everything, and a key never heard from next to nothing."""
    staff.signing_key()
    repo, streams = staff.repo, _streams(staff)
    peer = _EMPTY if to is None else repo.get(_PEERS, _peer_name(staff, to), _Peer)
    # The public stream introduces this device to one that enrolled before it.
    news = list(peer.holds.lacks(streams)) if peer else [pack(streams[0])]
    parcels: list[Parcel] = []
    size = 0
    for parcel in news:
        size += len(msgspec.msgpack.encode(parcel))
        if room is not None and size > room and parcels:
            break
        parcels.append(parcel)
    holds = SyncSummary.of(streams, repo.random.randbytes(8))
    message = _Message(staff.key, holds, parcels, EDITION)
    secret = repo.random.randbytes(SEED_SIZE)
    serving = {key for key, member in staff.event.members.items() if not member.revoked}
    sealed = _Sealed(
        staff.event_id,
        [repo.crypto.seal(key, secret) for key in sorted(serving)],
        repo.crypto.encrypt(secret, payloads.encode(CodeKind.STAFF_SYNC, message)),
    )
    payload = payloads.encode(CodeKind.STAFF_SYNC, sealed)
    return Outgoing(payload, len(parcels), len(news) - len(parcels))


def _opened(repo: Repository, body: bytes) -> tuple[Staff, _Message]:
    sealed = payloads.decode(body, _Sealed)
    if repo.staff_key(sealed.event) is None:
        raise Refusal("That code is for the staff of an event, and this device is not one of them.")
    staff = Staff(repo, sealed.event)
    seed = staff.signing_key().seed
    secrets = (repo.crypto.unseal(seed, box) for box in sealed.boxes)
    if (secret := next(filter(None, secrets), None)) is None:
        raise Unacquainted(
            staff, "That device has not heard of this one, or has heard that it is revoked."
        )
    inner = repo.crypto.decrypt(secret, sealed.message) if len(secret) == SEED_SIZE else None
    if inner is None:
        raise CodeError(Problem.TAMPERED)
    return staff, payloads.decode(payloads.opened(inner)[1], _Message)


@uncollected()
def read(repo: Repository, body: bytes) -> Incoming:
    """Check all of a sync code. Nothing changes until `accept`."""
    staff, message = _opened(repo, body)
    if any(parcel.kind == STAFF and parcel.id != staff.records_id for parcel in message.parcels):
        raise CodeError(Problem.DAMAGED)
    try:
        arrivals, misaddressed = sync.receive(repo, message.parcels), False
    except sync.BaseMissing:
        arrivals, misaddressed = [], True
    arrivals = [arrival for arrival in arrivals if not arrival.changes_nothing]
    event = next(
        (event_of(a.after) for a in arrivals if a.stream.id == staff.event_id), staff.event
    )
    if (member := event.members.get(message.sender)) is None:
        # So it is after a key's restoring, if the file is older than the enrolments.
        raise Unacquainted(staff, "That code is not from the staff that this device knows of.")
    return Incoming(staff, member, message.holds, arrivals, misaddressed, message.edition)


def in_step(staff: Staff, incoming: Incoming) -> bool:
    """Whether this device now holds exactly what the sender does."""
    return SyncSummary.of(_streams(staff), incoming.holds.salt) == incoming.holds


async def accept(incoming: Incoming) -> None:
    staff, repo = incoming.staff, incoming.staff.repo
    plan = staff.event.plan
    async with repo.transaction() as transaction:
        for arrival in incoming.arrivals:
            snapshot.freeze_others(
                staff, transaction, arrival.before, sync.merge(transaction, arrival)
            )
        newer_data.carry(
            transaction, staff.event_id, (arrival.after for arrival in incoming.arrivals)
        )
        peer = _Peer(incoming.holds, int(repo.now()))
        transaction.put(_PEERS, _peer_name(staff, incoming.sender.key), peer)
        if (revised := event_of(transaction.history(staff.event_id)).plan) != plan:
            joining.play_by(transaction, revised)
        erasure.carry_out(staff, transaction)
    await starting_points.reconcile(staff)
