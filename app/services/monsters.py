"""A monster that this device plays. It comes from `event/monsters/monster_cards.py`."""

from app.services import sealed_texts
from app.services.character import Character, character_of
from app.services.errors import Refusal
from app.services.repository import Repository
from rules.core.monsters import Monster, PutAway, Respawned

BRIEFING = "briefing"  # what its sealed text is about


def life(character: Character) -> int:
    """Its first is 1."""
    return 1 + sum(Respawned in map(type, action.facts) for action in character.counted)


def is_put_away(character: Character) -> bool:
    if not character.monster:
        return False
    facts = (fact for action in reversed(character.counted) for fact in action.facts)
    return next((fact.away for fact in facts if isinstance(fact, PutAway)), False)


def briefing(repo: Repository, character: Character) -> str | None:
    """None if its card's code had no room for it, or another device plays it."""
    return sealed_texts.opened(character.history, repo.keys, BRIEFING)


async def respawn(repo: Repository, character_id: bytes) -> bytes:
    """Gives the action's id."""
    async with repo.transaction() as transaction:
        character = character_of(transaction.history(character_id))
        if not isinstance(character.created, Monster):
            raise Refusal(f"{character.sheet.name} is not a monster that this device plays.")
        facts = character.rules.respawned(character.sheet, character.created)
        return transaction.write(character_id, facts)
