"""The one scanner: the live camera, pasted text, a picture or a file."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from app.codes.errors import CodeError, Problem
from app.codes.receiver import Progress, Receiver
from app.codes.text import MAX_TEXT
from app.device.ports import DeviceError, PickedFile
from app.services import payloads
from app.services.errors import Refusal
from app.services.payloads import CodeKind
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.screen import Controls, Panel, Screen, done
from app.ui.sharing.camera_view import CameraView
from app.ui.sharing.readers import preview_of

_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".heic", ".avif")
_LINE_ENDS = ("Enter", "Numpad Enter", "Tab")
_ECHO = 0.15  # seconds

# Gives the screen to show in the scanner's place, or None to leave the code to its usual preview.
OnCode = Callable[[CodeKind, bytes], Awaitable[Screen | None] | Screen | None]


class Scanner(Screen):
    """A screen with a camera in it. Subclasses lay it out, and say what a code does."""

    awake = hears_keys = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.receiver = Receiver()
        self.progress: Progress | None = None
        self.camera = CameraView(app, self._seen)
        self._keys: list[str] = []

    async def got(self, kind: CodeKind, body: bytes) -> None:
        raise NotImplementedError

    def viewfinder(self, height: float) -> Controls:
        view = self.camera.draw(height)
        if self.progress is None:
            return [view]
        have, needed = self.progress.have, self.progress.needed
        count = kit.strong(f"{have} of {needed} frames: keep it in view", centred=True)
        return [view, kit.bar(have, needed, height=14), count]

    def other_inputs(self) -> ft.Control:
        return kit.evenly(
            kit.button("Paste text", lambda: self.app.open(Paste(self)), ft.Icons.CONTENT_PASTE),
            kit.button("Picture or file", partial(self.app.spawn, self.pick), ft.Icons.IMAGE),
        )

    async def shown(self) -> None:
        await self.camera.start()

    async def hidden(self) -> None:
        await self.camera.stop()

    def _seen(self, text: str) -> None:
        self.app.later(self, partial(self.read, text))

    def on_key(self, key: str) -> None:
        """A keyboard-type scanner types the code, then Enter or Tab."""
        if len(key) == 1:
            self._keys.append(key)
        elif key in _LINE_ENDS and self._keys:
            line, self._keys = "".join(self._keys), []
            self.muffled = True
            self.app.spawn(partial(self._line_ended, line))

    async def _line_ended(self, line: str) -> None:
        # That Enter also presses whichever button has the focus, which could be Approve.
        await asyncio.sleep(_ECHO)
        self.muffled = False
        self.app.later(self, partial(self.typed, line))

    async def typed(self, line: str) -> None:
        await self.read(line)

    async def read(self, text: str) -> None:
        result = self.receiver.feed(text)
        self.progress = result if isinstance(result, Progress) else None
        if isinstance(result, bytes):
            await self.got(*payloads.opened(result))
            self.app.buzz()

    async def pick(self) -> None:
        if picked := await self.app.device.files.pick(MAX_TEXT):
            await self.app.deliver(self, partial(self.read_file, picked))

    async def read_file(self, picked: PickedFile) -> None:
        if not picked.name.lower().endswith(_PICTURES):
            await self.read(_text_of(picked))
            return
        texts = await self.app.device.camera.read_picture(picked.content)
        if not texts:
            raise DeviceError("No QR code can be read in that picture. Try a sharper, closer one.")
        for position, text in enumerate(texts, 1):
            try:
                await self.read(text)
                return
            except CodeError as error:
                # A poster has the app's address beside its code.
                if error.problem is not Problem.FOREIGN or position == len(texts):
                    raise


class ScanScreen(Scanner):
    def __init__(self, app: App, prompt: str = "", on_code: OnCode | None = None) -> None:
        super().__init__(app)
        self.prompt, self.on_code = prompt, on_code

    def title(self) -> str:
        return "Scan"

    def body(self) -> Controls:
        height = max(200, min(self.app.width - 24, self.app.height - 270, 480))
        controls = self.viewfinder(height)
        if self.camera.problem:
            controls.append(kit.text("Pasted text, a picture or a file work too.", centred=True))
        elif self.progress is None:
            prompt = self.prompt or "Point the camera at any Tabard code."
            controls.append(kit.text(prompt, centred=True))
        return controls

    def footer(self) -> Controls:
        return [self.other_inputs()]

    async def got(self, kind: CodeKind, body: bytes) -> None:
        screen = await done(self.on_code(kind, body)) if self.on_code else None
        self.app.replace(self, screen or preview_of(self.app, kind, body))


def _text_of(picked: PickedFile) -> str:
    if not picked.content:
        raise Refusal(f"{picked.name} is empty. Download it again, or ask for another copy.")
    return picked.content.decode(errors="replace")


async def open_file(screen: Screen) -> None:
    """Pick a file that holds a code, such as a backup, and open its preview."""

    def preview(picked: PickedFile) -> None:
        payload = Receiver().feed(_text_of(picked))
        if not isinstance(payload, bytes):
            raise CodeError(Problem.CUT)
        screen.app.open(preview_of(screen.app, *payloads.opened(payload)))

    if picked := await screen.app.device.files.pick(MAX_TEXT):
        await screen.app.handle(screen, partial(preview, picked))


class Paste(Panel):
    def __init__(self, scanner: Scanner) -> None:
        super().__init__(scanner.app)
        self.scanner = scanner
        self.text = Field("")

    def title(self) -> str:
        return "Paste text"

    def body(self) -> Controls:
        return [kit.field("Code", self.text, limit=None, lines=4, focus=True)]

    def footer(self) -> Controls:
        return [kit.primary("Read", self.read)]

    async def read(self) -> None:
        await self.finish(partial(self.scanner.read, self.text.value))
