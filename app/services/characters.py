"""Finding and changing the characters on this device."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import Any

import msgspec

from app.journal.feed import UNREADABLE
from app.services import preferences
from app.services.character import Character, CharacterSummary, character_of
from app.services.errors import Refusal
from app.services.games import GAMES, with_sheets
from app.services.repository import Listed, Repository
from app.services.stream_kinds import character_kind, is_character
from rules.core.fact import Fact
from rules.core.sheet import S, SheetHouse

SheetRule = Callable[[S], Fact | Sequence[Fact]]


def house(repo: Repository, game: str) -> SheetHouse:
    rules = preferences.house_rules(repo, game, GAMES[game].house)
    assert isinstance(rules, SheetHouse), "the House of a game with sheets is a SheetHouse"
    return rules


def house_of(repo: Repository, character: Character) -> SheetHouse:
    """The device's, unless it is a monster that brought its own."""
    rules = house(repo, character.game)
    if character.monster and character.played_at:
        with suppress(*UNREADABLE):
            return msgspec.msgpack.decode(character.played_at.house, type=type(rules))
    return rules


def listed(repo: Repository, game: str = "") -> list[Listed[CharacterSummary]]:
    """Players' characters of one game, or of all, the last touched first."""
    return [each for each in _with_monsters(repo, game) if not each.summary.monster]


def monsters(repo: Repository, game: str = "") -> list[Listed[CharacterSummary]]:
    """The same for monsters, whether this device plays them or has scanned them."""
    return [each for each in _with_monsters(repo, game) if each.summary.monster]


def own(repo: Repository) -> list[Listed[CharacterSummary]]:
    """All that this device plays, its monsters too."""
    return _with_monsters(repo, "", own=True)


def _with_monsters(
    repo: Repository, game: str, own: bool = False
) -> list[Listed[CharacterSummary]]:
    kinds = map(character_kind, [game] if game else with_sheets())
    found = [each for kind in kinds for each in repo.listed(kind, CharacterSummary, own)]
    return sorted(found, key=attrgetter("touched"), reverse=True)


def find(repo: Repository, character_id: bytes) -> Character | None:
    history = repo.history(character_id)
    return character_of(history) if history and is_character(history.stream.kind) else None


def get(repo: Repository, character_id: bytes) -> Character:
    if character := find(repo, character_id):
        return character
    raise Refusal("That character is not on this device. Scan its code to bring it here.")


def owns(repo: Repository, character: Character) -> bool:
    return any(key in repo.keys for key in character.history.trust.owners)


def is_staff(repo: Repository, character: Character) -> bool:
    """Whether this device is staff of an event that the character joined."""
    events = character.history.trust.events
    return any(map(repo.staff_key, events))


async def act(repo: Repository, character_id: bytes, rule: SheetRule[Any]) -> bytes:
    """Record what `rule` makes of the present sheet, and give the action's id."""
    async with repo.transaction() as transaction:
        character = character_of(transaction.history(character_id))
        return transaction.write(character_id, character.facts_for(rule(character.sheet)))
