"""How much of a character's history the desk of its event has said that it holds."""

from collections.abc import Sequence

from msgspec import Struct

from app.journal.feed import Head
from app.services.character import Character
from app.services.repository import Repository
from app.services.transaction import Transaction, stream_database

_NAME = "confirmed"


class _Confirmed(Struct, frozen=True, array_like=True):
    event: bytes
    heads: tuple[Head, ...]


def remember(
    transaction: Transaction, character_id: bytes, event: bytes, heads: Sequence[Head]
) -> None:
    transaction.put(stream_database(character_id), _NAME, _Confirmed(event, tuple(heads)))


def heads(repo: Repository, character: Character) -> tuple[Head, ...]:
    """Nothing at a new event, whose desk may never have seen it."""
    kept = repo.get(stream_database(character.id), _NAME, _Confirmed)
    return kept.heads if kept and kept.event == character.event_id else ()
