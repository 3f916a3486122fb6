"""A fight, as a line in a list."""

from functools import partial

import flet as ft

from app.services import fights
from app.services.games import GAMES
from app.services.repository import Listed
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.shared.words import counted


def progress(game: str, round: int) -> str:
    """How far a fight has come, in the game's own word."""
    return f"{GAMES[game].round_name} {round}" if round and game in GAMES else "Not begun"


def fight_item(app: App, listed: Listed[fights.FightSummary], name_game: bool) -> ft.Control:
    fight = listed.summary
    parts = [fight.result or progress(fight.game, fight.round), counted(fight.fighters, "fighter")]
    if name_game and fight.game in GAMES:
        parts.insert(0, GAMES[fight.game].title)
    icon = ft.Icons.FLAG if fight.result else ft.Icons.SPORTS_KABADDI
    return kit.item(fight.name, partial(app.open, to.Fight(listed.id)), icon, " · ".join(parts))
