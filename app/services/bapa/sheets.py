"""This device's BAPA characters, house rules and weapons, in the game's own types."""

from typing import cast

from app.services import characters, preferences
from app.services.character import Character, CharacterSummary, character_of
from app.services.fights import Held
from app.services.repository import Listed, Repository
from app.services.stream_kinds import game_of
from rules.bapa.house import House
from rules.bapa.sheet import Sheet, Weapon
from rules.core.conditions import as_of

GAME_ID = "bapa"


def house(repo: Repository) -> House:
    return preferences.house_rules(repo, GAME_ID, House)


def house_of(repo: Repository, who: str) -> House:
    """For this character, whose id is in hex: a monster brings its own."""
    character = held_character(repo.history, who)
    return cast(House, characters.house_of(repo, character)) if character else house(repo)


def weapons(repo: Repository) -> tuple[Weapon, ...]:
    return preferences.weapons(repo, GAME_ID)


def listed(repo: Repository) -> list[Listed[CharacterSummary]]:
    return characters.listed(repo, GAME_ID)


def get(repo: Repository, character_id: bytes) -> Sheet:
    return as_of(characters.get(repo, character_id).sheet_as(Sheet), repo.now())


def held_character(held: Held, who: str) -> Character | None:
    """`who` is an id in hex, as tests and fights keep it."""
    history = held(bytes.fromhex(who)) if who else None
    return character_of(history) if history and game_of(history.stream.kind) == GAME_ID else None
