"""Making a character, which joins the event that this device is at."""

from collections.abc import Sequence

from app.services.characters import find
from app.services.event import joining
from app.services.games import FIRST_GAME, GAMES
from app.services.repository import Repository
from app.services.stream_kinds import character_kind
from rules.core.fact import Fact


async def create(repo: Repository, game: str, creation: Sequence[Fact]) -> bytes:
    """Start a character from its game's `Creation`, and any facts that follow at once."""
    created, *rest = creation
    async with repo.transaction() as transaction:
        character_id = transaction.found(character_kind(game))
        transaction.write(character_id, [created])
        if rest:
            transaction.write(character_id, rest)
        if invitation := joining.for_new_character(repo, game):
            joining.bring(transaction, character_id, invitation)
    return character_id


async def sample(repo: Repository) -> bytes:
    """A ready character to look around with. It is made once, and opened again after that."""
    character_id = repo.get("device", "sample", bytes)
    if character_id is None or find(repo, character_id) is None:
        character_id = await create(repo, FIRST_GAME, GAMES[FIRST_GAME].sheet_rules.sample())
        await repo.put("device", "sample", character_id)
    return character_id
