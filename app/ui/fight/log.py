"""A fight's log, in which any move can be undone."""

from collections.abc import Sequence

import flet as ft

from app.services import fights
from app.ui import kit
from app.ui.app import App
from app.ui.screen import Controls, Screen
from app.ui.shared.history import HistoryList
from rules.core.log import Line


def entry_lines(lines: Sequence[Line]) -> Controls:
    headline, *working = map(str, lines)
    return [kit.strong(headline), *map(kit.small, working)]


class LogScreen(Screen):
    def __init__(self, app: App, fight_id: bytes) -> None:
        super().__init__(app)
        self.fight_id = fight_id
        self.list = HistoryList(
            app, fight_id, lambda move: fights.get(app.repo, fight_id).words(move)
        )

    def title(self) -> str:
        return "Log"

    def subtitle(self) -> str:
        return fights.get(self.repo, self.fight_id).fight.name

    def body(self) -> Controls:
        now = fights.get(self.repo, self.fight_id)
        controls = [self.list.flag_card(flag) for flag in now.flags[:3]]
        if now.misfits:
            left_out = "; ".join(next(iter(now.words(move)), "a step") for move in now.misfits)
            controls.append(kit.banner(left_out, title="No longer fits, and is left out"))
        if now.upheld:
            arrivals = "; ".join(map(self.list.headline, now.upheld))
            said = f"{arrivals}. Undo what they did, and they leave the fight."
            controls.append(kit.banner(said, title="Undone, but later moves rest on it"))
        return controls + self.list.entries(now.moves)

    def footer(self) -> Controls:
        return [kit.button("Copy as text", self.copy, ft.Icons.COPY)]

    async def copy(self) -> None:
        await self.app.device.files.copy(fights.get(self.repo, self.fight_id).log_text())
        self.app.say("Log copied")
