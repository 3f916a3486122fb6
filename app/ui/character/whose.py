"""Which of this device's characters a scanned code is for. With no `game`, any game's will do."""

from collections.abc import Sequence

from app.services import characters
from app.ui.app import App
from app.ui.character.sheet import SheetScreen
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.shared.people_list import person_choice


def open_sheets(app: App, game: str = "") -> list[bytes]:
    """The topmost first."""
    found = (screen for screen in reversed(app.stack) if isinstance(screen, SheetScreen))
    return [screen.session.id for screen in found if game in ("", screen.game)]


def own_characters(app: App, game: str = "") -> list[bytes]:
    """One whose sheet is open comes first, even if no list has it, and then the last touched."""
    repo = app.repo
    shown = filter(None, (characters.find(repo, id) for id in open_sheets(app, game)))
    on_show = (each.id for each in shown if characters.owns(repo, each) and not each.sheet.retired)
    listed = characters.listed(repo, game)
    own = (each.id for each in listed if each.owned and not each.summary.retired)
    return list(dict.fromkeys((*on_show, *own)))


def character_choice(app: App, label: str, ids: Sequence[bytes], chosen: Field[bytes]) -> Controls:
    """Nothing, for the many players who have one character."""
    if len(ids) < 2:
        return []
    listed = {each.id: each.summary.name for each in characters.listed(app.repo)}
    names = {id: listed.get(id) or characters.get(app.repo, id).sheet.name for id in ids}
    return [person_choice(label, names, chosen)]
