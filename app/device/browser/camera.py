"""The page opens the camera and decodes its frames; Flet's control shows them."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import flet as ft

from app.device.browser.bridge import PageError, ask, listen
from app.device.ports import NO_CAMERA, NOT_A_PICTURE, CameraBusyError, DeviceError, Lens
from app.device.viewfinder import Viewfinder

_REFUSALS = {
    "NotAllowedError": (
        "The camera is blocked for Tabard. Tap the icon beside the address, open the site's "
        "settings and allow Camera. On an iPhone it is under Settings, Safari, Camera."
    ),
    "NotFoundError": NO_CAMERA,
}
_BUSY = ("NotReadableError", "AbortError")  # the second is Firefox's word for it


async def _cameras() -> dict[str, str]:
    """Their ids by their names, which outlast ids. Empty until the user has allowed the camera."""
    ids: dict[str, str] = {}
    for label, id in await ask("cameras"):
        if label:
            ids[f"{label} {len(ids)}" if label in ids else label] = id
    return ids


def _most_zoom(abilities: dict[str, Any]) -> float:
    return float(abilities.get("zoom", {}).get("max", 1))


@dataclass(frozen=True, eq=False)
class _Scan:
    on_text: Callable[[str], None]
    on_lost: Callable[[], None]


class BrowserCamera:
    def __init__(self, page: ft.Page) -> None:
        self._page = page
        self._viewfinder = Viewfinder(page, self._show)
        self._scan: _Scan | None = None
        self._abilities: dict[str, Any] | None = None  # of the camera that is open
        listen("text", lambda text: self._scan.on_text(text) if self._scan else None)
        listen("lost", lambda _: self._scan.on_lost() if self._scan else None)

    def preview(self) -> ft.Control:
        return self._viewfinder.draw()

    async def start(
        self, name: str, on_text: Callable[[str], None], on_lost: Callable[[], None]
    ) -> Lens | None:
        self._scan = scan = _Scan(on_text, on_lost)
        self._abilities = None
        opened = await self._open(scan, (await _cameras()).get(name))
        ids = await _cameras()
        if opened and ids.get(name, opened["id"]) != opened["id"]:  # it has only now been named
            opened = await self._open(scan, ids[name])
        if opened is None or scan is not self._scan:
            return None
        self._abilities = abilities = opened["abilities"]
        self._show()
        in_use = next((name for name, id in ids.items() if id == opened["id"]), "")
        return Lens(in_use, list(ids), bool(abilities.get("torch")), _most_zoom(abilities) > 1)

    async def _open(self, scan: _Scan, id: str | None) -> dict[str, Any] | None:
        try:
            return await ask("startCamera", id) if scan is self._scan else None
        except PageError as error:
            if scan is not self._scan:
                return None
            if str(error) in _BUSY:
                raise CameraBusyError from None
            unknown = f"The camera would not start ({error})."
            raise DeviceError(_REFUSALS.get(str(error), unknown)) from None

    async def stop(self) -> None:
        self._scan = self._abilities = None
        await ask("stopCamera")

    async def adjust(self, torch: bool, zoom: float) -> None:
        abilities = self._abilities or {}
        settings: list[tuple[str, object]] = []
        if "continuous" in abilities.get("focusMode", ()):
            settings.append(("focusMode", "continuous"))
        if _most_zoom(abilities) > 1:
            least = abilities["zoom"]["min"]  # a webcam's scale may start at 100
            settings.append(("zoom", min(zoom * max(least, 1), _most_zoom(abilities))))
        if abilities.get("torch"):
            settings.append(("torch", torch))
        try:
            if settings:
                await ask("adjustCamera", settings)
        except PageError as error:
            raise DeviceError(f"The camera would not do that ({error}).") from None

    async def read_picture(self, picture: bytes) -> list[str]:
        try:
            return list(await ask("readPicture", picture))
        except PageError:
            raise DeviceError(NOT_A_PICTURE) from None

    def _show(self) -> None:
        async def show() -> None:
            try:
                await self._viewfinder.open()
            except (RuntimeError, DeviceError) as error:  # the scan ended, or goes on unseen
                logging.getLogger(__name__).info("No preview: %s", error)

        if self._abilities is not None:
            self._page.run_task(show)
