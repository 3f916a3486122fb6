"""The ways from a sheet to its event's page and its notebook. A casual player has neither."""

from functools import partial

import flet as ft

from app.services import characters
from app.services.character import Character
from app.services.pocket import contents
from app.services.repository import Repository
from app.ui import destinations as to
from app.ui import kit, theme
from app.ui.app import App
from app.ui.shared.panels import Option
from app.ui.shared.unread import counted_icon, spoken


def unread_count(repo: Repository, character: Character) -> int | None:
    """None if its event has told it nothing."""
    if not (character.event_id and characters.owns(repo, character)):
        return None
    pocket = contents.of(repo, character.event_id, character.history)
    return None if pocket.is_empty else contents.unread_count(repo, pocket)


def pocket_button(app: App, character_id: bytes, unread: int) -> ft.Control:
    def show() -> None:
        character = characters.get(app.repo, character_id)
        # For someone who is down, whom to find comes before any news.
        start = to.PocketTab.EVENT if character.sheet.hit_points < 1 else None
        app.open(to.Pocket(character.event_id, character_id, start))

    face = counted_icon(ft.Icons.AUTO_STORIES, unread, theme.INK, 12)
    name = spoken("Event page", unread)
    return kit.tappable(face, show, name=name, fill=None, edge=None, padding=0, radius=24)


def notebook_option(app: App, character: Character) -> list[Option]:
    """From its first event on."""
    if not (character.history.trust.events and characters.owns(app.repo, character)):
        return []
    show = partial(app.open, to.Pocket(character.event_id, character.id, to.PocketTab.NOTEBOOK))
    return [Option("Journal", show, ft.Icons.EDIT_NOTE, "Handouts, and your own notes")]
