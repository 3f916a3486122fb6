"""A payload as a picture: still if it fits one code, and as fountain frames if not."""

import asyncio
import time
from math import ceil

import flet as ft

from app.codes import picture
from app.codes.frames import Density, Frames
from app.ui import kit
from app.ui.app import App
from app.ui.screen import Controls
from app.ui.shared.words import counted


class CodeAnimation:
    """Raises `CodeError` for a payload that is too large to play."""

    def __init__(self, app: App, payload: bytes) -> None:
        self._app = app
        coarse = app.preferences.coarse_codes
        self.frames = Frames(payload, Density.COARSE if coarse else Density.NORMAL)
        self._image = picture.png(self.frames.text(0))
        self._index = 0
        self._playing: asyncio.Task[None] | None = None

    def view(self, side: float) -> Controls:
        image = ft.Image(
            self._image,
            width=side,
            height=side,
            fit=ft.BoxFit.FILL,
            filter_quality=ft.FilterQuality.NONE,
            gapless_playback=True,
            semantics_label="QR code",
        )
        controls = [kit.row(image, centred=True)]
        if not self.frames.still:
            seconds = counted(ceil(self.frames.needed * self.frames.seconds), "second")
            controls.append(kit.strong(f"Moving code: hold it in view for {seconds}", centred=True))
        return controls

    def start(self) -> None:
        self.stop()
        if not self.frames.still:
            self._playing = asyncio.ensure_future(self._play())

    def stop(self) -> None:
        if self._playing:
            self._playing.cancel()

    async def _play(self) -> None:
        frames, due = self.frames, time.monotonic()
        while True:
            # The next frame is made while this one shows, and the beat is kept by the clock.
            image = picture.png(frames.text(self._index + 1))
            due = max(due + frames.seconds, time.monotonic() + frames.seconds / 4)
            await asyncio.sleep(due - time.monotonic())
            self._index, self._image = self._index + 1, image
            self._app.redraw()
            await asyncio.sleep(0.01)  # lets the redraw out before the next frame is made
