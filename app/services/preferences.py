"""This device's settings, and the house rules of each game."""

from types import GenericAlias
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from app.services.errors import Refusal
from app.services.games import GAMES
from app.services.repository import Repository
from rules.core.house import HouseRules

_H = TypeVar("_H", bound=HouseRules)
HOUSE_DATABASE = "house"  # each game's HouseRules by its id, and the table's weapons
ATTENDING = "attending"  # in `device`: the signed plan of the event that it has joined

Theme = Literal["auto", "day", "dark", "night"]


class Preferences(Struct, frozen=True, omit_defaults=True):
    theme: Theme = "auto"
    large_text: bool = False
    real_dice: bool = False
    coarse_codes: bool = False
    vibrate: bool = True
    camera: str = ""  # its name; none is the one at the back
    camera_zoomed: bool = False
    last_backup: int = 0  # Unix seconds
    backup_mark: bytes = b""  # of what that backup held


def current(repo: Repository) -> Preferences:
    return repo.get("device", "preferences", Preferences) or Preferences()


async def save(repo: Repository, chosen: Preferences) -> None:
    await repo.put("device", "preferences", chosen)


def last_game(repo: Repository) -> str:
    """The one last chosen for tests and fights, if any."""
    return repo.get("device", "last-game", str) or ""


async def set_last_game(repo: Repository, game: str) -> None:
    if game != last_game(repo):
        await repo.put("device", "last-game", game)


def house_rules(repo: Repository, game: str, shape: type[_H]) -> _H:
    return repo.get(HOUSE_DATABASE, game, shape) or shape()


async def set_house_rules(repo: Repository, game: str, rules: HouseRules) -> None:
    try:
        msgspec.convert(msgspec.to_builtins(rules), type(rules))
    except msgspec.ValidationError as error:
        raise Refusal(f"That house rule is out of range: {error}.") from error
    await repo.put(HOUSE_DATABASE, game, rules)


def weapons_name(game: str) -> str:
    return f"{game}-weapons"


def weapons_shape(game: str) -> Any:
    return GenericAlias(tuple, (GAMES[game].sheet_rules.weapon, ...))


def weapons(repo: Repository, game: str) -> tuple[Any, ...]:
    """The weapons to choose from: an event's list, or else the rulebook's."""
    own = repo.get(HOUSE_DATABASE, weapons_name(game), weapons_shape(game))
    return own or GAMES[game].sheet_rules.standard_weapons()
