"""The characters on this device, as a list."""

from functools import partial

import flet as ft

from app.paperwork.search import Index
from app.services import characters
from app.services.character import CharacterSummary
from app.services.repository import Listed
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.games import look_of
from app.ui.screen import Controls, Screen
from app.ui.theme import Tone
from rules.core.sheet import level_and_class

_SHOWN = 20


def character_item(app: App, listed: Listed[CharacterSummary]) -> ft.Control:
    summary, look = listed.summary, look_of(listed.summary.game)
    left, most = summary.hit_points, summary.max_hit_points
    about = [
        level_and_class(summary),
        f"{summary.points} {summary.unit}",
        "retired" if summary.retired else "",
        "" if listed.owned else "someone else's",
    ]
    state = kit.badge(f"{left}/{most} HP" if left else "Down", kit.health_tone(left, most))
    if summary.flags:
        state = kit.badge("Flag", Tone.DANGER, ft.Icons.FLAG)
    return kit.item(
        summary.name,
        partial(app.open, to.Sheet(listed.id)),
        look.class_icons.get(summary.class_name, look.icon),
        " · ".join(filter(None, about)),
        trailing=state,
    )


class AllCharacters(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.query = Field("")
        self.index = Index((each.id, each.summary.name) for each in characters.listed(app.repo))

    def title(self) -> str:
        return "All characters"

    def body(self) -> Controls:
        found = characters.listed(self.repo)
        if self.query.value.strip():
            by_id = {each.id: each for each in found}
            found = [by_id[id] for id in self.index.search(self.query.value, _SHOWN) if id in by_id]
        items = [character_item(self.app, each) for each in found[:_SHOWN]]
        if len(found) > _SHOWN:
            items.append(kit.small(f"{len(found) - _SHOWN:,} more. Type a name to find one."))
        search = kit.field("Search", self.query, live=True)
        return [
            search,
            kit.column(*items, spacing=6) if items else kit.small("Nobody by that name."),
        ]
