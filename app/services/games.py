"""The games that the app knows. Each is imported when it is first played."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from rules.core.fight import Game
from rules.core.house import HouseRules


@dataclass(frozen=True)
class GameEntry:
    """The package `rules.<id>` exports the game's tracker as `GAME`, and its `House`."""

    id: str
    title: str
    blurb: str
    round_name: str = "Round"  # the game's word for what the tracker counts as a round
    sheets: str = ""  # names its `fights.Sheets`, if its fighters can be stored characters

    @property
    def tracker(self) -> Game[Any, Any]:
        game: Game[Any, Any] = resolve_name(f"rules.{self.id}:GAME")
        return game

    @property
    def house(self) -> type[HouseRules]:
        shape: type[HouseRules] = resolve_name(f"rules.{self.id}:House")
        return shape


GAMES = {
    game.id: game
    for game in (
        GameEntry(
            "bapa",
            "BAPA",
            "Rock-paper-scissors tests",
            sheets="app.services.bapa.fight_sync:SHEETS",
        ),
        GameEntry("bakuhatsu", "Bakuhatsu Gakuen", "School debates, Fanbases and brawls"),
        GameEntry("warz", "Anime WarZ", "Tactical duels, played by post"),
        GameEntry("alma_mater", "Alma Mater", "High-school fights, declared in secret", "Turn"),
        GameEntry("sburb", "SBURBVIVOR", "Quick d20 strifes"),
    )
}
