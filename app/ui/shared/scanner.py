"""How a code reaches a screen: by the camera, a keyboard, pasted text, a picture or a file."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

import flet as ft

from app.codes.errors import CodeError, Problem
from app.codes.fountain import Transfer
from app.codes.receiver import Progress, Receiver, transfer_of
from app.codes.text import MAX_TEXT
from app.device.ports import DeviceError, PickedFile
from app.services import payloads
from app.services.errors import Locked, Refusal
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.screen import Controls, Panel, Screen
from app.ui.shared.camera_view import CameraView

_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".heic", ".avif")
_LINE_ENDS = ("Enter", "Numpad Enter", "Tab")
_ECHO = 0.15  # seconds
_GONE = 2  # seconds out of view, after which a code counts as shown anew
_LOOKED_AWAY = 4  # seconds with no frame, after which the count gives way to the prompt

OnText = Callable[[str], Awaitable[None]]


class _Refused(NamedTuple):
    transfer: Transfer
    reason: str
    seen: float


class Scanner:
    """Hands each text to `on_text`, or to `on_typed` if it came by the keyboard.

    Its screen lists `camera` in `running`, and passes keys to `on_key`.
    """

    def __init__(self, screen: Screen, on_text: OnText, on_typed: OnText | None = None) -> None:
        self._screen, self._app = screen, screen.app
        self._on_text, self._on_typed = on_text, on_typed or on_text
        self._receiver = Receiver()
        self.camera = CameraView(screen.app, self._seen)
        self.progress: Progress | None = None
        self._giving_up: asyncio.TimerHandle | None = None
        self._refused: _Refused | None = None
        self.line = ""  # the keys pressed since the last Enter

    def decode(self, text: str) -> tuple[int, bytes] | None:
        """None while a moving code still lacks frames."""
        result = self._receiver.feed(text)
        self.progress = result if isinstance(result, Progress) else None
        if self._giving_up:
            self._giving_up.cancel()
        if self.progress:
            self._giving_up = asyncio.get_running_loop().call_later(_LOOKED_AWAY, self._hide_count)
        return payloads.opened(result) if isinstance(result, bytes) else None

    def _hide_count(self) -> None:
        """The frames are kept, so it goes on from there if the code comes back."""
        self.progress = None
        self._app.redraw()

    def viewfinder(self, height: float) -> Controls:
        view = self.camera.draw(height)
        if self.progress is None:
            return [view]
        have, needed = self.progress.have, self.progress.needed
        count = kit.strong(f"{have} of {needed} frames: keep it in view", centred=True)
        return [view, kit.bar(have, needed, height=14), count]

    def other_inputs(self) -> ft.Control:
        app = self._app
        return kit.evenly(
            kit.button(
                "Paste text", lambda: app.open(Paste(app, self._on_text)), ft.Icons.CONTENT_PASTE
            ),
            kit.button("Picture or file", partial(app.spawn, self._pick), ft.Icons.IMAGE),
        )

    def _seen(self, text: str) -> None:
        self._app.later(self._screen, partial(self._take, text))

    async def _take(self, text: str) -> None:
        """A refused code stays refused while it is in view, or its next frame would hide why."""
        transfer, now, last = transfer_of(text), self._app.repo.now(), self._refused
        if last and last.transfer == transfer and 0 <= now - last.seen < _GONE:
            self._refused = last._replace(seen=now)
            raise Refusal(last.reason)
        try:
            await self._on_text(text)
        except Refusal as refusal:
            if transfer and not isinstance(refusal, Locked):
                self._refused = _Refused(transfer, str(refusal), self._app.repo.now())
            raise

    def on_key(self, key: str) -> None:
        """A keyboard-type scanner types the code, then Enter or Tab."""
        if len(key) == 1:
            self.line += key
        elif key in _LINE_ENDS and self.line:
            line, self.line = self.line, ""
            self._app.muffled = True
            self._app.spawn(partial(self._line_ended, line))

    async def _line_ended(self, line: str) -> None:
        # That Enter also presses whichever button has the focus, which could be Approve.
        await asyncio.sleep(_ECHO)
        self._app.muffled = False
        self._app.later(self._screen, partial(self._on_typed, line))

    async def _pick(self) -> None:
        if picked := await self._app.device.files.pick(MAX_TEXT):
            await self._app.deliver(self._screen, partial(self._read_file, picked))

    async def _read_file(self, picked: PickedFile) -> None:
        if not is_picture(picked):
            await self._on_text(text_of(picked))
            return
        texts = await self._app.device.camera.read_picture(picked.content)
        if not texts:
            raise DeviceError("No QR code can be read in that picture. Try a sharper, closer one.")
        for position, text in enumerate(texts, 1):
            try:
                await self._on_text(text)
                return
            except CodeError as error:
                # A poster has the app's address beside its code.
                if error.problem is not Problem.FOREIGN or position == len(texts):
                    raise


def is_picture(picked: PickedFile) -> bool:
    return picked.name.lower().endswith(_PICTURES)


def text_of(picked: PickedFile) -> str:
    if not picked.content:
        raise Refusal(f"{picked.name} is empty. Download it again, or ask for another copy.")
    return picked.content.decode(errors="replace")


async def open_file(screen: Screen) -> None:
    """Pick a file that holds a code, such as a backup, and open its preview."""

    def preview(picked: PickedFile) -> None:
        payload = Receiver().feed(text_of(picked))
        if not isinstance(payload, bytes):
            raise CodeError(Problem.CUT)
        screen.app.open(to.Preview(*payloads.opened(payload)))

    if picked := await screen.app.device.files.pick(MAX_TEXT):
        await screen.app.handle(screen, partial(preview, picked))


class Paste(Panel):
    def __init__(self, app: App, on_text: OnText, label: str = "Code") -> None:
        super().__init__(app)
        self.on_text, self.label = on_text, label
        self.text = Field("")

    def title(self) -> str:
        return "Paste text"

    def body(self) -> Controls:
        return [kit.field(self.label, self.text, limit=None, lines=4, focus=True)]

    def footer(self) -> Controls:
        return [kit.primary("Read", self.read)]

    async def read(self) -> None:
        await self.finish(partial(self.on_text, self.text.value))
