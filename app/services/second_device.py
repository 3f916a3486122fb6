"""Giving a character to one's own second device. No secret key ever travels."""

from collections.abc import Iterable

from msgspec import Struct

from app.journal.parcel import Key
from app.journal.vocabulary import OwnerAdded
from app.services import payloads, sealed_texts
from app.services.errors import Refusal
from app.services.payloads import CodeKind
from app.services.repository import Repository


class DeviceCode(Struct, frozen=True, array_like=True):
    key: Key
    character: bytes = b""  # the one that it asks for, if it knows

    @property
    def check(self) -> str:
        """Shown on both devices, so that a person can see that they scanned the right one."""
        return self.key[:3].hex("-").upper()

    def payload(self) -> bytes:
        return payloads.encode(CodeKind.DEVICE, self)


async def device_code(repo: Repository, character_id: bytes = b"") -> DeviceCode:
    async with repo.transaction() as transaction:
        return DeviceCode(repo.crypto.public_key(transaction.personal_seed()), character_id)


async def add_owner(repo: Repository, character_ids: Iterable[bytes], key: bytes) -> None:
    async with repo.transaction() as transaction:
        for character_id in character_ids:
            history = transaction.history(character_id)
            if not transaction.owner_seed(history) and not transaction.staff_key(history):
                raise Refusal("Only its owner, or staff of its event, can give a character away.")
            if key not in history.trust.owners:
                transaction.write(character_id, [OwnerAdded(key)])
            sealed_texts.share_with_owners(transaction, repo.keys, character_id)
