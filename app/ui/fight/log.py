"""A fight's log, in which any move can be undone."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from app.services import fights
from app.ui import kit
from app.ui.app import App
from app.ui.fight.session import FightSession
from app.ui.screen import Controls, Screen
from app.ui.shared.history import HistoryList
from app.ui.theme import Tone
from rules.core.fight import S, T
from rules.core.log import Line


def entry_lines(lines: Sequence[Line]) -> Controls:
    headline, *working = map(str, lines)
    return [kit.strong(headline), *map(kit.small, working)]


def in_words(lines: Sequence[Line]) -> ft.Control:
    return kit.column(*entry_lines(lines), spacing=2)


def last_result(
    session: FightSession[S, T], told: Callable[[Sequence[Line]], ft.Control] = in_words
) -> Controls:
    """The newest move as `told` draws it, perhaps with its dice. Tapping it opens the log."""
    if not (lines := session.last_lines):
        return []
    log, gold = partial(open_log, session), Tone.GOLD
    return [kit.tappable(told(lines), log, fill=gold.soft, edge=gold.strong, padding=10)]


def open_log(session: FightSession[S, T]) -> None:
    session.app.open(LogScreen(session.app, session.fight_id))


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
            controls.append(kit.banner(said, title="Undone, but later moves depend on it"))
        return controls + self.list.entries(now.moves)

    def footer(self) -> Controls:
        return [kit.button("Copy as text", self.copy, ft.Icons.COPY)]

    async def copy(self) -> None:
        await self.app.device.files.copy(fights.get(self.repo, self.fight_id).log_text())
        self.app.say("Log copied")
