"""A second copy of the organiser's key, in a file or on another device, under a passphrase."""

from dataclasses import dataclass
from typing import Annotated
from unicodedata import normalize

from msgspec import Meta, Struct

from app.codes.errors import CodeError, Problem
from app.journal.crypto import SEED_SIZE
from app.journal.parcel import Parcel, pack
from app.services import payloads, sync
from app.services.core import Core
from app.services.errors import Refusal
from app.services.event import erasure, joining, organising, relay
from app.services.event.event import Event, event_of
from app.services.event.pin import keep_badge
from app.services.event.staff import Staff
from app.services.keys import SALT_SIZE
from app.services.payloads import CodeKind

MIN_PASSPHRASE = 12
_KEPT = "key-backups"


def key_is_kept(staff: Staff) -> bool:
    """Whether the event would outlive this device. Until then, making it is not finished."""
    saved = staff.core.get(_KEPT, staff.event_id.hex(), bool)
    return not staff.organises or bool(saved) or relay.has_twin(staff)


async def key_was_saved(staff: Staff) -> None:
    await staff.core.put(_KEPT, staff.event_id.hex(), True)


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


def _secret(core: Core, passphrase: str, salt: bytes) -> bytes:
    # Keyboards differ in how they write an accent, and a phone's adds a space after a word.
    return core.crypto.stretch(normalize("NFC", passphrase.strip()), salt)


def export_key(staff: Staff, passphrase: str, *, answer: bool = False) -> bytes:
    if len(passphrase.strip()) < MIN_PASSPHRASE:
        raise Refusal(f"Use at least {MIN_PASSPHRASE} characters. Four unrelated words do well.")
    core, salt = staff.core, staff.core.random.randbytes(SALT_SIZE)
    box = core.crypto.encrypt(_secret(core, passphrase, salt), staff.organisers_badge().seed)
    file = _KeyFile(salt, box, pack(staff.event.history.stream), answer)
    return payloads.encode(CodeKind.ORGANISER_KEY, file)


def read_key(core: Core, body: bytes) -> LockedKey:
    file = payloads.decode(body, _KeyFile)
    return LockedKey(file, *organising.read_event(core, file.event))


def open_key(core: Core, locked: LockedKey, passphrase: str) -> bytes:
    seed = core.crypto.decrypt(_secret(core, passphrase, locked.file.salt), locked.file.box)
    if seed is None:
        raise Refusal("That is not the passphrase of this key.")
    if len(seed) != SEED_SIZE or core.crypto.public_key(seed) != locked.event.organiser:
        raise CodeError(Problem.TAMPERED)
    return seed


async def restore_key(core: Core, locked: LockedKey, seed: bytes, pin: str) -> Staff:
    """This also replaces a forgotten PIN."""
    async with core.change() as change:
        event = event_of(change.merge(locked.arrival.stream))
        keep_badge(core, change, event.organiser, seed, None, pin)
        change.put(_KEPT, event.id.hex(), True)
        if locked.file.answer:
            relay.note_twin(core, change, event)
        joining.play_by(change, event.plan)
    staff = Staff(core, event.id)
    await erasure.finish(staff)
    return staff
