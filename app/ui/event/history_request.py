"""The desk asking a phone for the history that it lacks, while its camera stays on."""

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.event.receipt import code_side
from app.ui.screen import Controls
from app.ui.shared.code_animation import CodeAnimation
from app.ui.shared.scanner import Scanner

_BESIDE_CAMERA = 240  # on a phone, which must be aimed next
_CAMERA = 160
_NEXT = "On their phone, tap Scan theirs. Then scan its new code."


class HistoryRequest:
    def __init__(self, app: App, request: bytes) -> None:
        self.app, self.animation = app, CodeAnimation(app, request)

    def view(self) -> Controls:
        return [
            kit.heading("The desk needs their history", centred=True),
            *self.animation.view(code_side(self.app) if self.app.wide else _BESIDE_CAMERA),
            *([kit.text(_NEXT, centred=True)] if self.app.wide else []),
        ]

    def camera(self, scanner: Scanner) -> ft.Control:
        """On a phone, where the count of frames is in view only in place of the prompt."""
        view, *reading = scanner.viewfinder(_CAMERA)
        return kit.column(kit.column(*(reading or [kit.text(_NEXT, centred=True)])), view)
