"""Fetching every font before an event, for names that will turn up where there is no signal."""

from functools import partial

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.screen import Controls, Screen
from app.ui.theme import Tone

_WHY = (
    "Tabard fetches the font for a name when it first meets that name, which takes signal. "
    "Until then the name is drawn as boxes, so fetch them all before an event."
)
_WHICH = "Arabic, Chinese, Hebrew, Indic scripts, Japanese, Korean, Thai, emoji and more."


def _megabytes(size: int) -> str:
    return f"{size / 1e6:.1f}"


def missing_font(app: App) -> Controls:
    if not app.fonts.lacks_one:
        return []
    show = partial(app.open, FontsScreen(app))
    return [
        kit.item("A font is missing", show, ft.Icons.TRANSLATE, "It comes when there is signal")
    ]


class FontsScreen(Screen):
    def title(self) -> str:
        return "Fonts for all names"

    async def shown(self) -> None:
        self.app.fonts.is_watched = True
        self.app.fonts.refresh()

    async def hidden(self) -> None:
        self.app.fonts.is_watched = False

    def body(self) -> Controls:
        return [kit.text(_WHY), kit.small(_WHICH), *self._progress()]

    def _progress(self) -> Controls:
        library = self.app.fonts
        if not library.fonts:
            return []
        if library.is_complete:
            done = "They work offline, and are kept when Tabard is updated."
            return [
                kit.banner(done, title="All fonts are here", tone=Tone.GOOD, icon=ft.Icons.CHECK)
            ]
        here = library.size - library.missing
        count = f"{_megabytes(here)} of {_megabytes(library.size)} MB on this device"
        controls = [kit.card(kit.strong(count), kit.bar(here, library.size))]
        if library.failure:
            controls.append(kit.banner(library.failure, title="Fetching has stopped"))
        return controls

    def footer(self) -> Controls:
        library = self.app.fonts
        if library.is_complete:
            return []
        if library.wants_all and not library.failure:
            return [kit.button("Stop after this font", library.stop_fetching_all)]
        label = f"Fetch all fonts ({_megabytes(library.missing)} MB)"
        return [kit.primary(label, library.fetch_all, ft.Icons.DOWNLOAD)]
