"""Flet's camera control streams frames, and ZBar reads them."""

import asyncio
import io
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from time import monotonic

import flet as ft
import flet_camera as fc
from PIL import Image
from pyzbar import pyzbar

from app.device.ports import NOT_A_PICTURE, DeviceError, Lens
from app.device.viewfinder import Viewfinder

_GONE = 2  # seconds out of view, after which a code counts as shown anew
_BLOCKED = (
    "The camera is blocked for Tabard. Open the phone's Settings, find Tabard among the apps and "
    "allow Camera."
)


def _luminance(picture: bytes) -> Image.Image:
    image: Image.Image = Image.open(io.BytesIO(picture))
    # Frames come as JPEGs, and this has the decoder skip their colour planes.
    image.draft("L", None)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("L")


def _decode(picture: bytes) -> list[str]:
    try:
        grey = _luminance(picture)
    except (OSError, ValueError, Image.DecompressionBombError):
        raise DeviceError(NOT_A_PICTURE) from None
    codes = pyzbar.decode(grey, symbols=[pyzbar.ZBarSymbol.QRCODE])
    return [code.data.decode(errors="replace") for code in codes]


class NativeCamera:
    def __init__(self, page: ft.Page) -> None:
        self._page = page
        self._viewfinder = Viewfinder(page, self._moved, self._on_frame)
        self._on_text: Callable[[str], None] | None = None
        self._last: list[str] = []
        self._seen = 0.0
        self._is_decoding = False
        self._lens: Lens | None = None
        self._most_zoom = 1.0
        self._is_lit = False
        self._turn = asyncio.Lock()

    def preview(self) -> ft.Control:
        return self._viewfinder.draw()

    async def start(
        self, name: str, on_text: Callable[[str], None], on_lost: Callable[[], None]
    ) -> Lens | None:
        """A package loses its camera only in the background, where it is stopped anyway."""
        self._on_text, self._last = on_text, []
        await self._open(name)
        return self._lens

    async def stop(self) -> None:
        self._on_text = None
        if not self._turn.locked():  # otherwise `_open` finds the scan over, and closes
            await self._close()

    async def adjust(self, torch: bool, zoom: float) -> None:
        try:
            await self._viewfinder.control.set_zoom_level(min(zoom, self._most_zoom))
            if torch != self._is_lit:
                mode = fc.FlashMode.TORCH if torch else fc.FlashMode.OFF
                await self._viewfinder.control.set_flash_mode(mode)
                self._is_lit = torch
        except RuntimeError as error:
            raise DeviceError(f"The camera would not do that ({error}).") from None

    async def read_picture(self, picture: bytes) -> list[str]:
        return await asyncio.to_thread(_decode, picture)

    async def _open(self, name: str) -> None:
        async with self._turn:
            try:
                lens = await self._viewfinder.open(name)
                self._most_zoom = await self._viewfinder.control.get_max_zoom_level()
                await self._viewfinder.control.start_image_stream()
            except RuntimeError as error:
                if self._on_text is None:
                    return
                unknown = f"The camera would not start ({error})."
                raise DeviceError(_BLOCKED if "CameraAccess" in str(error) else unknown) from None
            # Flet cannot tell whether there is a torch, so `adjust` says when there is none.
            self._lens = replace(lens, has_torch=True, can_zoom=self._most_zoom > 1)
            self._is_lit = False
        if self._on_text is None:
            await self._close()

    async def _close(self) -> None:
        if self._lens:
            self._lens = None
            with suppress(RuntimeError):  # the control has left the screen, which releases it
                await self._viewfinder.control.stop_image_stream()
                await self._viewfinder.control.pause_preview()

    def _moved(self) -> None:
        if self._lens:
            self._page.run_task(self._open, self._lens.name)

    async def _on_frame(self, frame: fc.CameraImageEvent) -> None:
        if self._is_decoding:  # frames come faster than they are read
            return
        self._is_decoding = True
        try:
            texts = await self.read_picture(frame.bytes)
        except DeviceError:
            return
        finally:
            self._is_decoding = False
        fresh = [text for text in texts if text not in self._last]
        if texts:
            self._last, self._seen = texts, monotonic()
        elif monotonic() - self._seen > _GONE:
            self._last = []
        for text in fresh:
            if self._on_text:
                self._on_text(text)
