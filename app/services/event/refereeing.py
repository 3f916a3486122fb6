"""What a referee does to one character, and giving a character to another phone."""

from typing import Any

from msgspec import Struct

from app.journal.vocabulary import OwnerAdded
from app.services.character import character_of
from app.services.characters import SheetRule
from app.services.event.staff import Staff
from rules.core import data_files
from rules.core.fact import Fact


class Reasons(Struct, frozen=True):
    award: list[str]
    dock: list[str]
    closing: list[str]


def reasons() -> Reasons:
    return data_files.load("event/reasons", Reasons)


async def act(staff: Staff, character_id: bytes, rule: SheetRule[Any]) -> bytes:
    """Record what `rule` makes of the present sheet, signed as staff."""
    async with staff.repo.transaction() as transaction:
        outcome = rule(character_of(transaction.history(character_id)).sheet)
        return staff.write(
            transaction, character_id, [outcome] if isinstance(outcome, Fact) else outcome
        )


async def give(staff: Staff, character_id: bytes, key: bytes) -> None:
    """Make a phone an owner. The old one stays an owner, so what it held still merges."""
    async with staff.repo.transaction() as transaction:
        if key not in transaction.history(character_id).trust.owners:
            staff.write(transaction, character_id, [OwnerAdded(key)])
