"""Checking a turn before it is committed, and copying its post."""

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.theme import Tone
from app.ui.warz.turn_host import TurnHost
from rules.warz.post import stat_block
from rules.warz.state import speed_left
from rules.warz.stats import Stats
from rules.warz.turn import commit, require_legal


class Post:
    """A turn in words, with the fighter's stats if they choose to show them."""

    def __init__(self, app: App, words: str, stats: Stats, warnings: tuple[str, ...] = ()) -> None:
        self.app, self.words, self.stats, self.warnings = app, words, stats, warnings
        self.with_stats = Field(False)

    @property
    def text(self) -> str:
        return f"{self.words}\n\n{stat_block(self.stats)}" if self.with_stats.value else self.words

    def controls(self) -> Controls:
        hint = "The rules let you keep them to yourself"
        return [
            *(kit.banner(warning, icon=ft.Icons.WARNING_AMBER) for warning in self.warnings),
            kit.card(*map(kit.text, self.text.split("\n\n"))),
            kit.switch("Show my stats", self.with_stats, hint=hint),
        ]

    async def copy(self) -> None:
        await self.app.device.files.copy(self.text)
        self.app.say("Post copied")


class PostScreen(Screen):
    game, topic = "warz", "post"

    def __init__(self, post: Post) -> None:
        super().__init__(post.app)
        self.post = post

    def title(self) -> str:
        return "The post"

    def body(self) -> Controls:
        return self.post.controls()

    def footer(self) -> Controls:
        return [kit.primary("Copy the post", self.post.copy, ft.Icons.COPY)]


class CheckScreen(Screen):
    game, topic = "warz", "post"

    def __init__(self, host: TurnHost) -> None:
        super().__init__(host.app)
        checked, id = require_legal(host.fight), host.fight.turn or ""
        self.host, self.unused = host, speed_left(checked.after, id)
        stats = checked.ending.fighters[id].stats
        self.post = Post(host.app, checked.post, stats, checked.warnings)

    def title(self) -> str:
        return "Check the turn"

    def body(self) -> Controls:
        legal = "Speed, range and every cost add up."
        if self.unused and self.host.fight.table.plan:
            legal += f" {self.unused} speed is left unused."
        banner = kit.banner(legal, tone=Tone.GOOD, icon=ft.Icons.CHECK_CIRCLE)
        return [banner, *self.post.controls()]

    def footer(self) -> Controls:
        both = kit.button("Commit and copy", lambda: self.commit(copy=True))
        return [kit.row(kit.grow(both, 3), kit.grow(kit.primary("Commit", self.commit), 2))]

    async def commit(self, copy: bool = False) -> None:
        async def then() -> None:
            self.close()
            if copy:
                await self.post.copy()

        await self.host.play(commit, then)
