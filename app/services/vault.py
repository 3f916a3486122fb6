"""What a staff device keeps encrypted, and which of it is open at the moment.

A PIN opens the staff key and the secret that the staff records are stored under. That secret is
also sealed to the organiser's key, which is the way back in after a forgotten PIN.
"""

import msgspec
from msgspec import Struct

from app.journal.crypto import SEED_SIZE, Crypto
from app.journal.documents import Signed, event_id
from app.journal.parcel import Parcel
from app.services.errors import Locked
from app.services.keys import PinBox, Secrets, StaffKey, StoredStaffKey

_SPARE = b"tabard.spare"  # or an organiser could be asked to open any box that is sealed to them


class SealedRecords(Struct, frozen=True, array_like=True):
    """The staff-only stream, or a part of it, as it is stored."""

    organiser: bytes
    spare: bytes  # the secret, sealed to the organiser
    box: bytes


class Vault:
    def __init__(self, crypto: Crypto) -> None:
        self._crypto = crypto
        # By the box that they came from, so that a change of PIN holds only once it is saved.
        self._open: dict[PinBox, Secrets] = {}

    @property
    def is_open(self) -> bool:
        return bool(self._open)

    def lock(self) -> None:
        self._open.clear()

    def staff_key(self, event: bytes, stored: StoredStaffKey | None) -> StaffKey | None:
        if stored is None:
            return None
        if stored.box is None:
            return StaffKey(event, self._crypto.public_key(stored.seed), stored.certificate)
        return StaffKey(event, stored.box.key, stored.certificate, self._open.get(stored.box))

    def put_under(
        self, pin: str, salt: bytes, secrets: Secrets, certificate: Signed | None
    ) -> StoredStaffKey:
        """The staff key to store, which starts open."""
        crypto = self._crypto
        encrypted = crypto.encrypt(crypto.stretch(pin, salt), msgspec.msgpack.encode(secrets))
        box = PinBox(crypto.public_key(secrets.seed), len(pin), salt, encrypted)
        self._open[box] = secrets
        return StoredStaffKey(certificate, box)

    def open(self, box: PinBox, pin: str) -> bool:
        plain = self._crypto.decrypt(self._crypto.stretch(pin, box.salt), box.secrets)
        if plain is not None:
            self._open[box] = msgspec.msgpack.decode(plain, type=Secrets)
        return plain is not None

    def seal(self, parcel: Parcel, staff_key: StaffKey | None) -> SealedRecords:
        secret = _records_secret(parcel.founder, staff_key)
        box = self._crypto.encrypt(secret, msgspec.msgpack.encode(parcel))
        return SealedRecords(parcel.founder, self.spare(parcel.founder, secret), box)

    def unseal(self, sealed: SealedRecords, staff_key: StaffKey | None) -> Parcel:
        plain = self._crypto.decrypt(_records_secret(sealed.organiser, staff_key), sealed.box)
        if plain is None:
            raise Locked(event_id(sealed.organiser))
        return msgspec.msgpack.decode(plain, type=Parcel)

    def spare(self, key: bytes, secret: bytes) -> bytes:
        """A secret of staff records, for the holder of `key` alone."""
        return self._crypto.seal(key, _SPARE + secret)

    def from_spare(self, seed: bytes, spare: bytes) -> bytes | None:
        plain = self._crypto.unseal(seed, spare) or b""
        whole = plain.startswith(_SPARE) and len(plain) == len(_SPARE) + SEED_SIZE
        return plain.removeprefix(_SPARE) if whole else None


def _records_secret(organiser: bytes, staff_key: StaffKey | None) -> bytes:
    if staff_key is None or staff_key.secrets is None:
        raise Locked(event_id(organiser))
    return staff_key.secrets.records
