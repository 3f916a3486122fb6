"""Files, the clipboard and the window, through Flet's services."""

import time
from collections.abc import Callable
from functools import partial
from mimetypes import guess_type
from pathlib import Path
from typing import Any

import flet as ft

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


class NativeFiles(Files):
    def __init__(self) -> None:
        self._picker, self._share, self._clipboard = ft.FilePicker(), ft.Share(), ft.Clipboard()

    async def choose(self, max_size: int, several: bool) -> list[ChosenFile]:
        async def read(file: ft.FilePickerFile) -> PickedFile:
            if file.size > max_size:
                raise FileTooLargeError(file.name, max_size)
            try:
                return PickedFile(file.name, Path(file.path or "").read_bytes())
            except OSError as error:
                raise DeviceError(f"That file could not be read ({error}).") from None

        try:
            files = await self._picker.pick_files(allow_multiple=several)
        except RuntimeError as error:
            raise DeviceError(f"No file could be picked ({error}).") from None
        return [ChosenFile(file.name, partial(read, file)) for file in files]

    async def outlets(self, name: str) -> list[Outlet]:
        return [Outlet.SHARE_SHEET, Outlet.FOLDER]

    async def save(self, name: str, content: bytes, outlet: Outlet) -> None:
        try:
            if outlet is Outlet.FOLDER:
                taken = bool(await self._picker.save_file(file_name=name, src_bytes=content))
            else:
                file = ft.ShareFile(data=content, mime_type=guess_type(name)[0], name=name)
                result = await self._share.share_files([file])
                taken = result.status is ft.ShareResultStatus.SUCCESS
        except RuntimeError as error:
            raise NotSavedError(name, f"the device refused it ({error})") from None
        if not taken:
            raise NotSavedError(name)

    async def copy(self, text: str) -> None:
        try:
            await self._clipboard.set(text)
        except RuntimeError as error:
            raise DeviceError(f"The clipboard would not take it ({error}).") from None

    async def paste(self) -> str:
        try:
            return await self._clipboard.get() or ""
        except RuntimeError as error:
            raise DeviceError(f"The clipboard could not be read ({error}).") from None


class _LastTouch(Touches):
    """Flet reports the press itself, in order with the clicks, so none need wait."""

    last: Touch | None = None

    def take(self) -> Touch | None:
        touch, self.last = self.last, None
        return touch


class NativeShell:
    """A package is whole once installed, and its store brings the updates."""

    status = Status(offline_ready=True, persistent=True)
    address = ""

    def __init__(self, page: ft.Page) -> None:
        self._page = page
        self._wakelock, self._haptics = ft.Wakelock(), ft.HapticFeedback()
        self._depth = 0
        self.touches = _LastTouch()

    def on_tap_down(self, event: ft.TapEvent[Any]) -> None:
        if at := event.global_position:
            self.touches.last = Touch(at.x, at.y, time.time())

    def listen(
        self,
        on_status: Callable[[], None],
        on_back: Callable[[], None],
        on_visible: Callable[[bool], None],
    ) -> None:
        view = self._page.views[0]

        async def pressed() -> None:
            leaving = self._depth == 0
            if not leaving:
                on_back()
            await view.confirm_pop(leaving)

        def moved(event: ft.AppLifecycleStateChangeEvent) -> None:
            if event.state in (ft.AppLifecycleState.SHOW, ft.AppLifecycleState.HIDE):
                on_visible(event.state is ft.AppLifecycleState.SHOW)

        view.can_pop, view.on_confirm_pop = False, pressed
        self._page.on_app_lifecycle_state_change = moved

    def set_depth(self, depth: int) -> None:
        self._depth = depth

    def set_tap_colors(self, light: str, dark: str) -> None:
        pass

    def keep_awake(self, awake: bool) -> None:
        self._page.run_task(self._wakelock.enable if awake else self._wakelock.disable)

    def vibrate(self, alarm: bool = False) -> None:
        self._page.run_task(self._haptics.vibrate if alarm else self._haptics.heavy_impact)

    def install(self) -> None:
        pass

    def apply_update(self) -> None:
        pass
