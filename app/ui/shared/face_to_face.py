"""A code and the camera on one screen, so that two devices answer each other without a tap."""

from collections.abc import Awaitable, Callable, Sequence

import flet as ft

from app.codes import envelope
from app.codes.receiver import is_part_of
from app.ui import kit
from app.ui.screen import Controls, Running, Screen
from app.ui.shared.code_view import CodeView
from app.ui.shared.scanner import Scanner

_CAMERA = 174  # as tall as its three buttons
_CHROME = 130  # the header, and a line each for a link and a moving code


class FaceToFace:
    """Its screen draws `picture` in its body and `camera` in its side, and lists `running`."""

    def __init__(self, screen: Screen, on_code: Callable[[int, bytes], Awaitable[None]]) -> None:
        self._screen, self._app, self._on_code = screen, screen.app, on_code
        self._scanner = Scanner(screen, self._read)
        self._code: CodeView | None = None
        self._answered = b""
        screen.on_key = self._scanner.on_key

    def running(self) -> Sequence[Running]:
        return [self._scanner.camera, *filter(None, [self._code])]

    def show(self, payload: bytes, answers: tuple[int, bytes] | None = None) -> None:
        """The code that it `answers` is still in view, and is not read again."""
        if self._code:
            self._code.stop()
        self._code = CodeView(self._app, payload, self._screen.title())
        self._answered = envelope.pack(*answers) if answers else b""
        self._screen.rewind()  # whoever scrolled to a button must now show the whole code
        if self._app.top is self._screen and self._app.visible:
            self._code.start()

    def pass_over(self, code: tuple[int, bytes]) -> None:
        self._answered = envelope.pack(*code)

    async def _read(self, text: str) -> None:
        if not is_part_of(text, self._answered) and (code := self._scanner.decode(text)):
            await self._on_code(*code)
            self._app.buzz()

    def actions(self) -> Controls:
        return [self._code.send_button()] if self._code else []

    def picture(self) -> Controls:
        app = self._app
        room = (app.width / 2, app.height - _CHROME)
        width, height = room if app.wide else (app.width, app.height - _CHROME - _CAMERA)
        side = max(240, min(width - 24, height, 560))
        words = kit.text("No code to show" if app.notice else "Getting ready…")
        waiting = ft.Container(words, height=side, alignment=ft.Alignment.CENTER)
        # One control whatever it holds, so that the camera keeps its place in the tree.
        return [kit.column(*(self._code.picture(side) if self._code else [waiting]), spacing=4)]

    def camera(self, *beside: ft.Control) -> Controls:
        """`beside` says what to do, and gives way while a moving code is being read."""
        wide = self._app.wide
        view, *reading = self._scanner.viewfinder(320 if wide else _CAMERA)
        words = kit.column(*(reading or beside), spacing=6)
        if wide or self._scanner.camera.problem:
            return [words, view]
        return [kit.row(kit.grow(view, 4), kit.grow(words, 5), spacing=10)]

    def other_inputs(self) -> ft.Control:
        return self._scanner.other_inputs()
