"""Deleting a character or a fight, and bringing it back."""

from functools import partial

import flet as ft

from app.services import deleted
from app.services.deleted import KEPT_DAYS
from app.ui.app import App
from app.ui.handlers import Handler
from app.ui.shared.panels import Option
from app.ui.theme import Tone


def delete_option(app: App, stream_id: bytes, name: str, leave: Handler) -> Option:
    """`leave` closes the screens that show it."""

    async def delete() -> None:
        await deleted.delete(app.repo, stream_id)
        leave()
        app.say(f"Deleted {name}", partial(bring_back, app, stream_id, name))

    detail = f"You can bring it back for {KEPT_DAYS} days"
    return Option("Delete from this device", delete, ft.Icons.DELETE, detail, Tone.DANGER)


async def bring_back(app: App, stream_id: bytes, name: str) -> None:
    await deleted.bring_back(app.repo, stream_id)
    app.say(f"{name} is back")
