"""Which of this device's characters a scanned code is for."""

from collections.abc import Sequence

from app.services.bapa import sheets
from app.ui.app import App
from app.ui.character.sheet import SheetScreen
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.shared.people_list import person_choice


def open_sheets(app: App) -> list[bytes]:
    """The topmost first."""
    found = (screen for screen in reversed(app.stack) if isinstance(screen, SheetScreen))
    return [screen.session.id for screen in found if screen.game == sheets.GAME_ID]


def own_characters(app: App) -> list[bytes]:
    """One whose sheet is open comes first, and then the last touched."""
    on_show, listed = open_sheets(app), sheets.listed(app.repo)
    own = (each.id for each in listed if each.owned and not each.summary.retired)
    return sorted(own, key=lambda id: id not in on_show)


def character_choice(app: App, label: str, ids: Sequence[bytes], chosen: Field[bytes]) -> Controls:
    """Nothing, for the many players who have one character."""
    names = {each.id: each.summary.name for each in sheets.listed(app.repo)}
    return [person_choice(label, {id: names[id] for id in ids}, chosen)] if len(ids) > 1 else []
