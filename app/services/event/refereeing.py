"""What a referee does to one character, and giving a character to another phone."""

from typing import Any

from msgspec import Struct

from app.journal.stream import Draft
from app.journal.vocabulary import OwnerAdded
from app.services import glances, sealed_texts
from app.services.character import character_of
from app.services.characters import SheetRule
from app.services.event import library
from app.services.event.staff import Staff
from rules.core import data_files


class Reasons(Struct, frozen=True):
    award: list[str]
    dock: list[str]
    closing: list[str]


def reasons() -> Reasons:
    return data_files.load("event/reasons", Reasons)


async def act(staff: Staff, character_id: bytes, rule: SheetRule[Any]) -> bytes:
    """Record what `rule` makes of the present sheet, signed as staff."""
    async with staff.repo.transaction() as transaction:
        character = character_of(transaction.history(character_id))
        ruling = Draft(character.facts_for(rule(character.sheet)), brief=True)
        staff.bring(transaction, character_id)
        return transaction.append(character_id, [ruling], staff.signing_key())


async def give(staff: Staff, character_id: bytes, key: bytes) -> None:
    """Make a phone an owner. The old one stays an owner, so what it held still merges."""
    async with staff.repo.transaction() as transaction:
        glances.need_history(character_of(transaction.history(character_id)))
        glances.give_up_on(transaction, character_id, staff.signing_key())
        if key not in transaction.history(character_id).trust.owners:
            staff.write(transaction, character_id, [OwnerAdded(key)])
        texts = library.secrets_of(staff.repo, character_of(transaction.history(character_id)))
        sealed_texts.share_with_owners(
            transaction, staff.repo.keys, character_id, texts, staff.signing_key()
        )
