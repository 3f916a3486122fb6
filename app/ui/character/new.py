"""Beginning a character of one's own."""

from collections.abc import Sequence
from functools import partial

from app.services import characters, new_characters
from app.services.event import joining
from app.services.games import with_sheets
from app.ui import destinations as to
from app.ui.app import App
from app.ui.character.view import Brief, view_of
from app.ui.games import look_of
from app.ui.screen import Screen
from app.ui.shared.panels import Menu, Option
from rules.core.fact import Fact


def new_character(app: App, game: str) -> Screen:
    games = with_sheets()
    if not game and len(games) > 1:
        options = [
            Option(each.title, partial(app.open, to.NewCharacter(id)), look_of(id).icon, each.blurb)
            for id, each in games.items()
        ]
        return Menu(app, "For which game?", options)
    game = game or next(iter(games))

    async def create(creation: Sequence[Fact]) -> None:
        app.replace(first, to.Sheet(await new_characters.create(app.repo, game, creation)))

    event = joining.for_new_character(app.repo, game)
    limits = event.plan.limits if event else None
    first = view_of(game).create(
        app, Brief(characters.house(app.repo, game), create, limits=limits)
    )
    first.game = game
    return first
