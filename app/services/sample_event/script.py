"""What `data/<game>/sample_event.toml` holds."""

from enum import StrEnum
from functools import cache
from typing import Any

from msgspec import Struct

from app.services.games import FIRST_GAME
from rules.core import data_files

GAME = FIRST_GAME
ORGANISER, REFEREE, CREW = "Organiser", "Referee", "Crew"


class Player(Struct, frozen=True, kw_only=True):
    created: tuple[Any, ...]  # its tag, its name, and then the game's own fields
    holds: dict[str, int]
    hurt: int = 0

    @property
    def name(self) -> str:
        return str(self.created[1])


class Cheat(Player, frozen=True):
    coin: str
    pays: tuple[str, str]


class Gift(Struct, frozen=True):
    giver: str
    taker: str
    thing: str


class Page(Struct, frozen=True):
    emergency: str
    schedule: str
    rules: str


class Handout(Struct, frozen=True):
    title: str
    text: str
    reader: str = ""


class Opens(StrEnum):
    CATALOGUE = "catalogue"
    TAGS = "tags"
    MONSTER = "monster"
    FLAGS = "flags"
    TRAIL = "trail"
    SHEET = "sheet"
    CODE = "code"
    DEAL = "deal"
    THING = "thing"
    PAGE = "page"


class Leg(Struct, frozen=True):
    on: str
    hint: str
    opens: Opens | None = None
    about: str = ""


class Step(Struct, frozen=True):
    part: str
    title: str
    legs: tuple[Leg, ...]
    records: tuple[str, ...] = ()  # the tags of facts, any of which shows that it was done

    @property
    def devices(self) -> list[str]:
        return list(dict.fromkeys(leg.on for leg in self.legs))


class Script(Struct, frozen=True):
    name: str
    sessions: tuple[str, ...]
    house: dict[str, Any]
    announcement: str
    catalogue: list[dict[str, str]]
    bestiary: list[dict[str, str]]
    fallen: str
    players: list[Player]
    cheat: Cheat
    gifts: list[Gift]
    page: Page
    handouts: list[Handout]
    tour: list[Step]

    @property
    def devices(self) -> list[str]:
        return [ORGANISER, REFEREE, *(each.name for each in self.players), CREW]


@cache
def script() -> Script:
    return data_files.load(f"{GAME}/sample_event", Script)
