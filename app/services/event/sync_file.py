"""The whole event as a file. The first release also syncs by codes in this format.

It is encrypted for all the staff keys that are not revoked, so a lost device cannot read it.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from app.codes.errors import CodeError, Problem
from app.device.disk import DiskError
from app.journal.crypto import SEED_SIZE
from app.journal.documents import Document, Signed, is_genuine, sign
from app.journal.parcel import Key, Parcel, pack
from app.journal.stream import Stream
from app.release import EDITION, FIRST_EDITION
from app.services import payloads, sync
from app.services.collector import uncollected
from app.services.errors import Refusal
from app.services.event import starting_points, sync_log, sync_peers, synced_streams
from app.services.event.enrolment import MAX_STAFF
from app.services.event.event import Member, event_of
from app.services.event.staff import Staff
from app.services.event.sync_log import Revision, Stamps
from app.services.event.sync_peers import staff_of
from app.services.event.sync_summary import SyncSummary
from app.services.payloads import CodeKind
from app.services.repository import Repository


class _Stamped(Document, frozen=True, tag="stamps"):
    clock: dict[bytes, Revision]
    stamps: Stamps


class _Message(Struct, frozen=True, array_like=True):
    sender: Key
    holds: SyncSummary
    parcels: list[Parcel]
    edition: int = FIRST_EDITION
    stamped: Signed | None = None  # so that the next sync by code does not send it all again


class _Sealed(Struct, frozen=True, array_like=True):
    event: bytes
    boxes: Annotated[list[bytes], Meta(max_length=2 * MAX_STAFF)]  # the secret, for each staff key
    message: bytes


class Unacquainted(Refusal):
    """One of the two does not count the other as staff. The public stream may introduce them."""

    def __init__(self, staff: Staff, message: str) -> None:
        super().__init__(message)
        self.staff = staff


@dataclass(frozen=True)
class Incoming:
    staff: Staff
    sender: Member  # by its own word: only the entries are signed
    holds: SyncSummary
    arrivals: list[sync.Arrival]  # those that change something
    edition: int
    stamped: _Stamped | None


async def whole_event(staff: Staff) -> bytes:
    seed, stamped = staff.signing_key().seed, None
    with uncollected():
        with suppress(DiskError):  # a full device must still be able to hand over what it holds
            log = await sync_log.saved(staff)
            stamps = _Stamped(log.clock, log.stamps_past({}, log.streams))
            stamped = sign(stamps, seed, staff.repo.crypto)
        streams = synced_streams.held(staff)
        return _sealed(staff, streams, [pack(stream) for stream in streams], stamped)


@uncollected()
def code_for(staff: Staff, to: bytes) -> bytes:
    """For a staff key on the first release: what it was last known to lack.

    One that was never heard from gets the public stream, which introduces this device.
    """
    staff.signing_key()
    streams, theirs = synced_streams.held(staff), sync_peers.last_held(staff, to)
    news = theirs.lacks(streams) if theirs else [pack(streams[0])]
    return _sealed(staff, streams, synced_streams.fitting(news, synced_streams.ON_SCREEN)[0])


def introduction(staff: Staff) -> bytes:
    """For a device that does not know this one, or that this one does not know."""
    return code_for(staff, b"")


def _sealed(
    staff: Staff, streams: list[Stream], parcels: list[Parcel], stamped: Signed | None = None
) -> bytes:
    repo = staff.repo
    holds = SyncSummary.of(streams, repo.random.randbytes(8))
    message = _Message(staff.key, holds, parcels, EDITION, stamped)
    secret = repo.random.randbytes(SEED_SIZE)
    serving = {key for key, member in staff.event.members.items() if not member.revoked}
    sealed = _Sealed(
        staff.event_id,
        [repo.crypto.seal(key, secret) for key in sorted(serving)],
        repo.crypto.encrypt(secret, payloads.encode(CodeKind.SYNC_FILE, message)),
    )
    return payloads.encode(CodeKind.SYNC_FILE, sealed)


def _opened(repo: Repository, body: bytes) -> tuple[Staff, _Message]:
    sealed = payloads.decode(body, _Sealed)
    staff = staff_of(repo, sealed.event)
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
    """Check all of it. Nothing changes until `accept`."""
    staff, message = _opened(repo, body)
    arrivals = synced_streams.check(staff, message.parcels) or []
    event = next(
        (event_of(a.after) for a in arrivals if a.stream.id == staff.event_id), staff.event
    )
    if (member := event.members.get(message.sender)) is None:
        # So it is after a key's restoring, if the file is older than the enrolments.
        raise Unacquainted(staff, "That code is not from the staff that this device knows of.")
    stamped = None
    if (signed := message.stamped) and not member.revoked:
        if signed.key != member.key or not is_genuine(signed, repo.crypto):
            raise CodeError(Problem.TAMPERED)
        stamped = payloads.decode(signed.document, _Stamped)
    return Incoming(staff, member, message.holds, arrivals, message.edition, stamped)


def is_up_to_date(incoming: Incoming) -> bool:
    """Whether this device now holds exactly what the sender does."""
    ours = SyncSummary.of(synced_streams.held(incoming.staff), incoming.holds.salt)
    return ours == incoming.holds


async def accept(incoming: Incoming) -> None:
    staff = incoming.staff
    async with staff.repo.transaction() as transaction:
        merged = synced_streams.take_in(staff, transaction, incoming.arrivals)
        sync_peers.note(staff, transaction, incoming.sender.key, incoming.holds)
        if stamped := incoming.stamped:
            log = sync_log.current(staff)
            log.learn(merged, stamped.stamps, stamped.clock)
            sync_log.save(staff, transaction, log)
    await starting_points.reconcile(staff)
