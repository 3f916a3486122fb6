"""The registry of games. Each is imported when it is first played. See docs/adding-a-game.md."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

from rules.core.fight import Game
from rules.core.house import HouseRules
from rules.core.sheet_rules import SheetRules

# The first release kept no other game's characters. So a character, an event, a card or a grant
# that names no game is of this one, and is still written that way.
FIRST_GAME = "bapa"


@dataclass(frozen=True)
class GameEntry:
    """The package `rules.<id>` exports the game's tracker as `GAME`, and its `House`."""

    id: str
    title: str
    blurb: str
    round_name: str = "Round"  # the game's word for what the tracker counts as a round
    has_sheet: bool = False  # so it has characters, and events can play it
    codes: Collection[int] = ()  # the kinds of code that are its own

    @cached_property
    def tracker(self) -> Game[Any, Any]:
        game: Game[Any, Any] = resolve_name(f"rules.{self.id}:GAME")
        return game

    @cached_property
    def house(self) -> type[HouseRules]:
        shape: type[HouseRules] = resolve_name(f"rules.{self.id}:House")
        return shape

    @cached_property
    def sheet_rules(self) -> SheetRules[Any]:
        rules: SheetRules[Any] = resolve_name(f"rules.{self.id}.sheet_rules:SHEET")
        return rules


GAMES = {
    game.id: game
    for game in (
        GameEntry("bapa", "BAPA", "Rock-paper-scissors tests", has_sheet=True, codes=range(10, 15)),
        GameEntry("bakuhatsu", "Bakuhatsu Gakuen", "School debates, Fanbases and brawls"),
        GameEntry("warz", "Anime WarZ", "Tactical duels, played by post"),
        GameEntry("alma_mater", "Alma Mater", "High-school fights, declared in secret", "Turn"),
        GameEntry("sburb", "SBURBVIVOR", "Quick d20 strifes"),
    )
}


def with_sheets() -> dict[str, GameEntry]:
    return {id: game for id, game in GAMES.items() if game.has_sheet}
