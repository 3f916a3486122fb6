"""The screen that shows a code, with the other ways to send it."""

from collections.abc import Mapping, Sequence
from functools import partial

import flet as ft

from app.codes import picture
from app.codes.errors import CodeError
from app.codes.text import to_text
from app.journal.feed import Head
from app.services import preferences, sync
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field, replace
from app.ui.screen import Controls, Screen
from app.ui.shared.panels import Menu, Option
from app.ui.shared.saving import save_file
from app.ui.sharing.code_animation import CodeAnimation
from app.ui.sharing.scan import ScanScreen
from app.ui.theme import Tone

_CHROME = 270  # header, caption and footer
_PICTURE = 2000  # bytes: a saved picture is sharp, so it can be far denser than a screen
_QUICK = 8  # frames: a whole history this short is worth showing, since any device can read it


class ShowCode(Screen):
    awake = public = True

    def __init__(self, app: App, payload: bytes, title: str, caption: str = "") -> None:
        super().__init__(app)
        self._title, self.caption = title, caption
        self.animation: CodeAnimation | None = None
        self.load(payload)

    def load(self, payload: bytes) -> None:
        if self.animation:
            self.animation.stop()
        self.payload, self.animation, self.problem = payload, None, ""
        try:
            self.animation = CodeAnimation(self.app, payload)
        except CodeError as error:
            self.problem = str(error)

    def title(self) -> str:
        return self._title

    def actions(self) -> Controls:
        return [kit.icon_button("Other ways to send", ft.Icons.IOS_SHARE, self.other_ways)]

    def code(self) -> Controls:
        if self.animation is None:
            save = kit.primary("Save as a file", self.save_file)
            return [kit.banner(self.problem, save, tone=Tone.DANGER)]
        view = self.animation.view(
            max(240, min(self.app.width - 24, self.app.height - _CHROME, 560))
        )
        if self.app.device.shell.status.may_dim:
            view.append(kit.small("This screen may dim. Touch it to keep it lit.", centred=True))
        return view

    def body(self) -> Controls:
        caption = self.caption or "On the other device, tap Scan."
        return [*self.code(), kit.text(caption, centred=True)]

    def footer(self) -> Controls:
        return [kit.primary("Done", self.close)]

    async def shown(self) -> None:
        if self.animation:
            self.animation.start()

    async def hidden(self) -> None:
        if self.animation:
            self.animation.stop()

    def other_ways(self) -> None:
        coarse = self.app.preferences.coarse_codes
        options = [
            Option("Copy as text", self.copy, ft.Icons.COPY, "To paste into a chat"),
            Option("Save as a file", self.save_file, ft.Icons.SAVE_ALT),
            Option(
                "Use the normal code" if coarse else "Use a coarser code",
                partial(self.set_coarse, not coarse),
                ft.Icons.GRID_VIEW,
                "Quicker" if coarse else "Slower, for an old camera or dim light",
            ),
        ]
        if len(self.payload) <= _PICTURE:
            options.insert(2, Option("Save as a picture", self.save_picture, ft.Icons.IMAGE))
        self.app.open(Menu(self.app, "Other ways to send", options))

    async def copy(self) -> None:
        await self.app.device.files.copy(to_text(self.payload))
        self.app.say("Copied. On the other device, tap Scan, then Paste text.")

    async def save_file(self) -> None:
        await save_file(self.app, self._title, "txt", to_text(self.payload).encode())

    async def save_picture(self) -> None:
        await save_file(self.app, self._title, "png", picture.png(to_text(self.payload), scale=8))

    async def set_coarse(self, coarse: bool) -> None:
        await preferences.save(self.repo, replace(self.app.preferences, coarse_codes=coarse))
        self.load(self.payload)


class ShowThenScan(ShowCode):
    """One half of an exchange."""

    def footer(self) -> Controls:
        scan = kit.primary("Scan their answer", self.scan, ft.Icons.QR_CODE_SCANNER)
        return [kit.row(kit.grow(kit.button("Done", self.close)), kit.grow(scan, 2))]

    def scan(self) -> None:
        self.app.replace(self, ScanScreen(self.app))


class ShowStreams(ShowCode):
    """Characters or fights: whole, or as a reply that holds only what the other device lacks."""

    def __init__(
        self,
        app: App,
        stream_ids: Sequence[bytes],
        title: str,
        caption: str = "",
        theirs: Mapping[bytes, Sequence[Head]] | None = None,
    ) -> None:
        self.whole = sync.code_for(app.repo, stream_ids)
        self.reply = sync.code_for(app.repo, stream_ids, app.heard if theirs is None else theirs)
        super().__init__(app, self.whole, title, caption)
        self.has_reply = self.reply != self.whole and not (
            self.animation and self.animation.frames.still
        )
        slow = self.animation is None or self.animation.frames.needed > _QUICK
        if self.has_reply and (slow or theirs is not None):
            self.load(self.reply)

    def body(self) -> Controls:
        if not self.has_reply:
            return super().body()
        options = {self.reply: "Only what is new", self.whole: "Everything"}
        return [*self.code(), kit.choice("", options, Field(self.payload, self.switch), columns=2)]

    def footer(self) -> Controls:
        scan = kit.button("Scan theirs", self.scan, ft.Icons.QR_CODE_SCANNER)
        return [kit.evenly(scan, *super().footer())]

    async def switch(self, payload: bytes) -> None:
        self.load(payload)
        await self.shown()

    def scan(self) -> None:
        self.app.replace(self, ScanScreen(self.app))
