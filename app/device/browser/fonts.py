"""Fonts from the app's own folder, through the page."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from app.device.browser.bridge import PageError, ask, listen
from app.device.fonts import Catalogue
from app.device.ports import DeviceError


async def _fetched(call: str, *arguments: object) -> Any:
    try:
        return await ask(call, *arguments)
    except PageError as error:
        if str(error) == "QuotaExceededError":
            raise DeviceError("This device's storage is full. Free some, and try again.") from None
        raise DeviceError("There is no connection. Tabard goes on when there is one.") from None


class BrowserFonts:
    def __init__(self) -> None:
        self._on_progress: Callable[[int], None] = lambda _: None
        listen("font", lambda done: self._on_progress(done))

    async def catalogue(self) -> Catalogue:
        return msgspec.json.decode(await _fetched("fontCatalogue"), type=Catalogue)

    async def languages(self) -> Sequence[str]:
        return list(await ask("languages"))

    async def kept(self) -> Sequence[str]:
        return list(await ask("keptFonts"))

    async def fetch(self, name: str, on_progress: Callable[[int], None]) -> None:
        self._on_progress = on_progress
        await _fetched("fetchFont", name)

    def listen(self, on_connection: Callable[[], None]) -> None:
        listen("connection", lambda _: on_connection())
