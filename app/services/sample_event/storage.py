"""Where the pretend devices keep their data: on the real disk, each under a prefix of its own."""

from collections.abc import Mapping

import msgspec

from app.device.disk import Disk
from app.journal.documents import Signed
from app.services.errors import Refusal
from app.services.keys import PinBox, Secrets, StaffKey, StoredStaffKey
from app.services.repository import Repository
from app.services.vault import Vault

NO_PIN = "none"  # no keypad can type it
_PREFIX = "sample."
_TOUR, _TRIED = "tour", "tried"


class MemoryDisk:
    def __init__(self) -> None:
        self.files: dict[str, bytes | None] = {}

    def names(self) -> list[str]:
        return [name for name, content in self.files.items() if content is not None]

    def read(self, name: str) -> bytes | None:
        return self.files.get(name)

    async def commit(self, changes: Mapping[str, bytes | None]) -> None:
        self.files |= changes


class _Part:
    def __init__(self, disk: Disk, prefix: str) -> None:
        self._disk, self._prefix = disk, prefix

    def names(self) -> list[str]:
        own = (name for name in self._disk.names() if name.startswith(self._prefix))
        return [name.removeprefix(self._prefix) for name in own]

    def read(self, name: str) -> bytes | None:
        return self._disk.read(self._prefix + name)

    async def commit(self, changes: Mapping[str, bytes | None]) -> None:
        await self._disk.commit({self._prefix + name: each for name, each in changes.items()})


class _OpenVault(Vault):
    """Nothing in the sample is secret, so its staff keys lie in the clear and nothing is opened."""

    def lock(self) -> None:
        raise Refusal("The sample has no PIN, so it does not lock.")

    def staff_key(self, event: bytes, stored: StoredStaffKey | None) -> StaffKey | None:
        if stored is None or stored.box is None:
            return None
        secrets = msgspec.msgpack.decode(stored.box.secrets, type=Secrets)
        return StaffKey(event, stored.box.key, stored.certificate, secrets)

    def put_under(
        self, pin: str, salt: bytes, secrets: Secrets, certificate: Signed | None
    ) -> StoredStaffKey:
        if pin != NO_PIN:
            raise Refusal("The sample has no PIN. Leave it to run a real event.")
        key = self._crypto.public_key(secrets.seed)
        box = PinBox(key, len(pin), salt, msgspec.msgpack.encode(secrets))
        return StoredStaffKey(certificate, box)


def device(real: Repository, disk: Disk, name: str) -> Repository:
    """It shares only the real one's clock, dice and libsodium."""
    part = _Part(disk, f"{_PREFIX}{name.lower()}.")
    return Repository(part, real.crypto, real.now, real.random, _OpenVault(real.crypto))


def _stored(disk: Disk) -> list[str]:
    return [name for name in disk.names() if name.startswith(_PREFIX)]


def exists(disk: Disk) -> bool:
    return bool(_stored(disk))


async def replace(disk: Disk, made: MemoryDisk) -> None:
    """In one commit, so that there is never half a sample."""
    await disk.commit(dict.fromkeys(_stored(disk)) | made.files)


async def remove(disk: Disk) -> None:
    await replace(disk, MemoryDisk())


class Checklist:
    """The titles of the tour's steps that have been tried."""

    def __init__(self, real: Repository, disk: Disk) -> None:
        self._repo = device(real, disk, _TOUR)

    def __contains__(self, title: str) -> bool:
        return bool(self._repo.get(_TRIED, title, bool))

    async def tick(self, title: str) -> None:
        if title not in self:
            await self._repo.put(_TRIED, title, True)
