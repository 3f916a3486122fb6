"""What staff have begun to write. It stays on this device, encrypted as their records are."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

import msgspec

from app.services.event.library_records import LibraryEntry
from app.services.event.staff import Staff

_E = TypeVar("_E", bound=LibraryEntry)


def database(event_id: bytes) -> str:
    return f"drafts-{event_id.hex()}"


def _name(shape: type[LibraryEntry]) -> str:
    return str(shape.__struct_config__.tag)


def unfinished(staff: Staff, shape: type[_E]) -> dict[str, _E]:
    """By id."""
    box = staff.repo.get(database(staff.event_id), _name(shape), bytes)
    plain = box and staff.repo.crypto.decrypt(staff.records_secret, box)
    with suppress(msgspec.ValidationError):  # another release wrote them
        written = msgspec.msgpack.decode(plain or b"\x80", type=dict[str, msgspec.Raw])
        return {id: msgspec.msgpack.decode(raw, type=shape) for id, raw in written.items()}
    return {}


async def keep(staff: Staff, entry: LibraryEntry) -> None:
    await _store(staff, type(entry), unfinished(staff, type(entry)) | {entry.id: entry})


async def drop(staff: Staff, entry: LibraryEntry) -> None:
    others = unfinished(staff, type(entry))
    if others.pop(entry.id, None):
        await _store(staff, type(entry), others)


async def _store(staff: Staff, shape: type[_E], drafts: Mapping[str, _E]) -> None:
    box = staff.repo.crypto.encrypt(staff.records_secret, msgspec.msgpack.encode(drafts))
    await staff.repo.put(database(staff.event_id), _name(shape), box if drafts else None)
