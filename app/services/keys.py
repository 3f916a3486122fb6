"""The keys that a device holds, and which of them signs."""

from collections.abc import Iterable
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from app.journal.documents import Signed
from app.services.errors import Locked
from app.store.database import Database

STAFF_DATABASE = "staff"  # a StoredStaffKey for each event, by its id in hex. Never in a backup.
SALT_SIZE = 16  # for stretching a PIN or a passphrase


class Secrets(Struct, frozen=True, array_like=True):
    seed: bytes
    records: bytes  # what this device stores the staff records under


class PinBox(Struct, frozen=True, array_like=True):
    key: bytes
    digits: int
    salt: bytes
    secrets: bytes  # under the stretched PIN


class StoredStaffKey(Struct, frozen=True, omit_defaults=True):
    certificate: Signed | None = None
    box: PinBox | None = None
    # In its place the first release stored the seed itself, and a digest of its PIN if it had one.
    seed: bytes = b""
    pin: bytes = b""


@dataclass(frozen=True)
class StaffKey:
    """This device's staff key for one event."""

    event: bytes
    public: bytes
    certificate: Signed | None  # the organiser's own key needs none
    secrets: Secrets | None = None  # None while it is locked

    @property
    def seed(self) -> bytes:
        if self.secrets is None:
            raise Locked(self.event)
        return self.secrets.seed


class Keyring:
    """Owner keys, by their public half."""

    def __init__(self, database: Database) -> None:
        self._stored = database.all()

    def __contains__(self, key: bytes) -> bool:
        return key.hex() in self._stored

    def seed_for(self, keys: Iterable[bytes]) -> bytes | None:
        held = (self._stored.get(key.hex()) for key in sorted(keys))
        return next((_seed(raw) for raw in held if raw), None)

    def seeds(self) -> list[bytes]:
        return [_seed(raw) for raw in self._stored.values()]


def _seed(raw: bytes) -> bytes:
    return msgspec.msgpack.decode(raw, type=bytes)
