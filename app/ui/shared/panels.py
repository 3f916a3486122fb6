"""Small panels: a menu, a line of text, and the working of a number."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.handlers import Handler
from app.ui.screen import Controls, Panel
from app.ui.theme import Tone
from rules.core.fact import MAX_NAME
from rules.core.total import Total


@dataclass(frozen=True)
class Option:
    label: str
    on_tap: Handler
    icon: ft.IconData | None = None
    detail: str = ""
    tone: Tone = Tone.ACCENT
    keywords: str = ""  # what else a search finds it by


class Menu(Panel):
    """Closes, then does what was chosen."""

    def __init__(self, app: App, title: str, options: Sequence[Option]) -> None:
        super().__init__(app)
        self._title, self.options = title, options

    def title(self) -> str:
        return self._title

    def body(self) -> Controls:
        items = (
            kit.item(each.label, partial(self.pick, each), each.icon, each.detail, tone=each.tone)
            for each in self.options
        )
        return [kit.column(*items, spacing=6)]

    def pick(self, option: Option) -> object:
        self.close()
        return option.on_tap()


class AskText(Panel):
    """Stays open, with the text, if `on_done` refuses it."""

    def __init__(
        self,
        app: App,
        label: str,
        value: str,
        on_done: Callable[[str], Awaitable[object] | object],
        limit: int = MAX_NAME,
    ) -> None:
        super().__init__(app)
        self.label, self.text, self.on_done, self.limit = label, Field(value), on_done, limit

    def title(self) -> str:
        return self.label

    def body(self) -> Controls:
        return [kit.field(self.label, self.text, limit=self.limit, focus=True, on_submit=self.done)]

    def footer(self) -> Controls:
        return [kit.primary("Save", self.done)]

    async def done(self) -> None:
        await self.finish(partial(self.on_done, self.text.value.strip()))


class Confirm(Panel):
    """Only for what cannot be undone."""

    def __init__(self, app: App, title: str, warning: str, label: str, on_confirm: Handler) -> None:
        super().__init__(app)
        self._title, self.warning, self.label, self.on_confirm = title, warning, label, on_confirm

    def title(self) -> str:
        return self._title

    def body(self) -> Controls:
        return [kit.text(self.warning)]

    def footer(self) -> Controls:
        confirm = kit.primary(self.label, partial(self.finish, self.on_confirm), tone=Tone.DANGER)
        return [kit.evenly(kit.button("Cancel", self.close), confirm)]


class Working(Panel):
    """What any number shows when it is tapped."""

    def __init__(self, app: App, title: str, total: Total, note: str = "") -> None:
        super().__init__(app)
        self._title, self.total, self.note = title, total, note

    def title(self) -> str:
        return self._title

    def body(self) -> Controls:
        return [kit.card(kit.working(self.total)), *([kit.small(self.note)] if self.note else [])]


def explained(app: App, label: str, total: Total, tone: Tone = Tone.PLAIN) -> ft.Control:
    """A tile with a number, which shows its working when tapped."""
    face = kit.column(kit.figure(total.value, tone), kit.small(label, centred=True), spacing=0)
    show = partial(app.open, Working(app, label, total))
    return kit.tappable(face, show, name=f"{label} {total.value}", padding=8)
