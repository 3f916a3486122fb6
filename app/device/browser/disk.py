"""Durable bytes in IndexedDB."""

from collections.abc import Mapping

from pyodide.ffi import to_js
from tabard_js import disk

from app.device.browser.bridge import tell
from app.device.disk import FULL, DiskError


class BrowserDisk:
    def __init__(self) -> None:
        self._asked_to_persist = False

    def names(self) -> list[str]:
        return sorted(disk.names())

    def read(self, name: str) -> bytes | None:
        content = disk.read(name)
        return None if content is None else bytes(content.to_bytes())

    async def commit(self, changes: Mapping[str, bytes | None]) -> None:
        error = await disk.commit(to_js([[name, content] for name, content in changes.items()]))
        if error == "QuotaExceededError":
            raise DiskError(FULL)
        if error == "OpenElsewhere":
            raise DiskError("Not saved: Tabard is open in another tab now. Go on there.")
        if error:
            raise DiskError(
                f"Not saved: the browser's storage is unavailable ({error}). "
                "Close Tabard and open it again."
            )
        if not self._asked_to_persist:  # not sooner: Firefox asks the user
            self._asked_to_persist = True
            tell("persist")
