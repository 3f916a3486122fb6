"""The screens that show a code."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from app.services import sync
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.screen import Controls, Running, Screen
from app.ui.shared.code_view import CodeView

_QUICK = 8  # frames: a whole history this short is worth showing, since any device can read it


class ShowCode(Screen):
    awake = public = True

    def __init__(self, app: App, asked: to.Code | to.CodeThenScan) -> None:
        super().__init__(app)
        self.asked = asked
        self.code = CodeView(app, asked.payload, asked.title)
        if isinstance(asked, to.Code):
            self.game, self.topic = asked.game, asked.topic

    def running(self) -> Sequence[Running]:
        return [self.code]

    def title(self) -> str:
        return self.asked.title

    def actions(self) -> Controls:
        return [self.code.send_button()]

    def body(self) -> Controls:
        return self.code.captioned(self.asked.caption)

    def footer(self) -> Controls:
        asked = self.asked
        if isinstance(asked, to.Code):
            return [kit.primary("Done", asked.on_done or self.close)]
        go = self.close if asked.back else partial(self.app.replace, self, to.Scan())
        scan = kit.primary("Scan theirs", go, ft.Icons.QR_CODE_SCANNER)
        if asked.must_scan:
            return [scan]
        return [kit.row(kit.grow(kit.button("Done", self.close)), kit.grow(scan, 2))]


def scan_theirs_or_done(screen: Screen) -> Controls:
    """The footer of a character's or a fight's code, which may be answered."""
    go = partial(screen.app.replace, screen, to.Scan())
    scan = kit.button("Scan theirs", go, ft.Icons.QR_CODE_SCANNER)
    return [kit.evenly(scan, kit.primary("Done", screen.close))]


class ShowStreams(Screen):
    """Characters or fights: whole, or as a reply that holds only what the other device lacks."""

    awake = public = True

    def __init__(self, app: App, asked: to.StreamsCode) -> None:
        super().__init__(app)
        self.asked = asked
        ids, theirs = asked.stream_ids, asked.theirs
        self.whole = sync.code_for(app.repo, ids)
        self.reply = sync.code_for(app.repo, ids, app.heard if theirs is None else theirs)
        self.code = CodeView(app, self.whole, asked.title)
        frames = self.code.frames
        self.has_reply = self.reply != self.whole and not (frames and frames.still)
        slow = frames is None or frames.needed > _QUICK
        if self.has_reply and (slow or theirs is not None):
            self.code.load(self.reply)

    def running(self) -> Sequence[Running]:
        return [self.code]

    def title(self) -> str:
        return self.asked.title

    def actions(self) -> Controls:
        return [self.code.send_button()]

    def body(self) -> Controls:
        if not self.has_reply:
            return self.code.captioned(self.asked.caption)
        options = {self.reply: "Only what is new", self.whole: "Everything"}
        shown = Field(self.code.payload, self.switch)
        return [*self.code.picture(), kit.choice("", options, shown, columns=2)]

    def footer(self) -> Controls:
        return scan_theirs_or_done(self)

    def switch(self, payload: bytes) -> None:
        self.code.load(payload)
        self.code.start()
