"""A second copy of the organiser's key, in a file or on another device, under a passphrase."""

from dataclasses import dataclass
from typing import Annotated
from unicodedata import normalize

from msgspec import Meta, Struct

from app.codes.errors import CodeError, Problem
from app.journal.crypto import SEED_SIZE
from app.journal.parcel import Parcel, pack
from app.services import payloads, sync
from app.services.errors import Refusal
from app.services.event import erasure, joining, organising, sync_peers
from app.services.event.event import Event, event_of
from app.services.event.pin import keep_staff_key
from app.services.event.staff import Staff
from app.services.keys import SALT_SIZE
from app.services.payloads import CodeKind
from app.services.repository import Repository

MIN_PASSPHRASE = 12
_KEPT = "key-backups"


def key_is_kept(staff: Staff) -> bool:
    """Whether the event would outlive this device. Until then, making it is not finished."""
    saved = staff.repo.get(_KEPT, staff.event_id.hex(), bool)
    return not staff.organises or bool(saved) or sync_peers.has_twin(staff)


async def key_was_saved(staff: Staff) -> None:
    await staff.repo.put(_KEPT, staff.event_id.hex(), True)


class _KeyFile(Struct, frozen=True, array_like=True):
    salt: Annotated[bytes, Meta(min_length=SALT_SIZE, max_length=SALT_SIZE)]
    box: bytes
    event: Parcel
    answer: bool = False  # it is on a screen, and that device waits to hear that it arrived


@dataclass(frozen=True)
class LockedKey:
    file: _KeyFile
    arrival: sync.Arrival
    event: Event


def _secret(repo: Repository, passphrase: str, salt: bytes) -> bytes:
    # Keyboards differ in how they write an accent, and a phone's adds a space after a word.
    return repo.crypto.stretch(normalize("NFC", passphrase.strip()), salt)


def export_key(staff: Staff, passphrase: str, *, answer: bool = False) -> bytes:
    if len(passphrase.strip()) < MIN_PASSPHRASE:
        raise Refusal(f"Use at least {MIN_PASSPHRASE} characters. Four unrelated words do well.")
    repo, salt = staff.repo, staff.repo.random.randbytes(SALT_SIZE)
    box = repo.crypto.encrypt(_secret(repo, passphrase, salt), staff.organisers_key().seed)
    file = _KeyFile(salt, box, pack(staff.event.history.stream), answer)
    return payloads.encode(staff.event.invitation.kind(CodeKind.ORGANISER_KEY), file)


def read_key(repo: Repository, body: bytes) -> LockedKey:
    file = payloads.decode(body, _KeyFile)
    return LockedKey(file, *organising.read_event(repo, file.event))


def open_key(repo: Repository, locked: LockedKey, passphrase: str) -> bytes:
    seed = repo.crypto.decrypt(_secret(repo, passphrase, locked.file.salt), locked.file.box)
    if seed is None:
        raise Refusal("That is not the passphrase of this key.")
    if len(seed) != SEED_SIZE or repo.crypto.public_key(seed) != locked.event.organiser:
        raise CodeError(Problem.TAMPERED)
    return seed


async def restore_key(repo: Repository, locked: LockedKey, seed: bytes, pin: str) -> Staff:
    """This also replaces a forgotten PIN."""
    async with repo.transaction() as transaction:
        event = event_of(transaction.merge(locked.arrival.stream))
        keep_staff_key(repo, transaction, event.organiser, seed, None, pin)
        transaction.put(_KEPT, event.id.hex(), True)
        if locked.file.answer:
            sync_peers.note(Staff(repo, event.id), transaction, event.organiser)
        joining.play_by(transaction, event.plan)
    staff = Staff(repo, event.id)
    await erasure.finish(staff)
    return staff
