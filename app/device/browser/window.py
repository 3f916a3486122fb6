"""Files, the clipboard and the window, as the page provides them."""

from collections.abc import Callable
from functools import partial
from mimetypes import guess_type

import tabard_js

from app.device.browser.bridge import PageError, ask, listen, tell
from app.device.browser.quirks import Browser
from app.device.ports import (
    ChosenFile,
    DeviceError,
    Files,
    FileTooLargeError,
    NotSavedError,
    Outlet,
    PickedFile,
    Status,
)
from app.device.touch import Touch, Touches


class BrowserFiles(Files):
    async def choose(self, max_size: int, several: bool) -> list[ChosenFile]:
        async def read(place: int, name: str, size: int) -> PickedFile:
            if size > max_size:
                raise FileTooLargeError(name, max_size)
            try:
                return PickedFile(name, bytes(await ask("readChosen", place)))
            except PageError as error:
                raise DeviceError(f"That file could not be read ({error}).") from None

        return [
            ChosenFile(file["name"], partial(read, place, file["name"], file["size"]))
            for place, file in enumerate(await ask("chooseFiles", several))
        ]

    async def outlets(self, name: str) -> list[Outlet]:
        works = {
            Outlet.SHARE_SHEET: await ask("canShare", name, guess_type(name)[0]),
            Outlet.DOWNLOAD: await ask("canDownload"),
        }
        return [outlet for outlet in works if works[outlet]]

    async def save(self, name: str, content: bytes, outlet: Outlet) -> None:
        call = "download" if outlet is Outlet.DOWNLOAD else "share"
        try:
            await ask(call, name, guess_type(name)[0], content)
        except PageError as error:
            if str(error) == "AbortError":
                raise NotSavedError(name) from None
            raise NotSavedError(name, f"the browser refused it ({error})") from None

    async def copy(self, text: str) -> None:
        try:
            await ask("copy", text)
        except PageError:
            raise DeviceError(
                "The browser would not let Tabard use the clipboard. Tap again, or save a file."
            ) from None

    async def paste(self) -> str:
        try:
            return str(await ask("paste"))
        except PageError:
            raise DeviceError(
                "The browser would not let Tabard read the clipboard. Tap again, or use a file."
            ) from None


def _read_status() -> Status:
    told = tabard_js.status.to_py()
    browser = Browser(*told.pop("browser", ()))
    return Status(
        **told,
        install_first=browser.install_first,
        apart_from_safari=browser.apart_from_safari,
        may_dim=browser.may_dim,
    )


class BrowserShell:
    on_tap_down = None  # the page reports touches, with their true times

    def __init__(self) -> None:
        self.touches = Touches()
        self._status = _read_status()

    @property
    def status(self) -> Status:
        return self._status

    @property
    def address(self) -> str:
        return str(tabard_js.address)

    def listen(
        self,
        on_status: Callable[[], None],
        on_back: Callable[[], None],
        on_visible: Callable[[bool], None],
    ) -> None:
        def changed(_: object) -> None:
            self._status = _read_status()
            on_status()

        self._status = _read_status()
        listen("status", changed)
        listen("back", lambda _: on_back())
        listen("visible", on_visible)
        listen("touch", lambda touch: self.touches.add(Touch(*touch)))

    def set_depth(self, depth: int) -> None:
        tell("setDepth", depth)

    def set_tap_colors(self, light: str, dark: str) -> None:
        tell("setTapColors", light, dark)

    def keep_awake(self, awake: bool) -> None:
        tell("keepAwake", awake)

    def vibrate(self, alarm: bool = False) -> None:
        tell("vibrate", 700 if alarm else 60)

    def install(self) -> None:
        tell("install")

    def apply_update(self) -> None:
        tell("applyUpdate")
