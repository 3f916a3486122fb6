"""Locks a staff device that is left."""

import asyncio
from collections.abc import Callable

from app.services.vault import Vault

IDLE = 300  # seconds without a tap or a scan
AWAY = 30  # seconds in the background, which a file picker or a glance at a message is too


class AutoLock:
    def __init__(
        self, vault: Vault, now: Callable[[], float], on_locked: Callable[[], None]
    ) -> None:
        self._vault, self._now, self._on_locked = vault, now, on_locked
        self._used = now()
        self._left: float | None = None
        self._timer: asyncio.TimerHandle | None = None

    def used(self) -> None:
        self.check()
        self._used = self._now()
        self.wind()

    def set_visible(self, visible: bool) -> None:
        self.check()
        self._left = None if visible else self._left or self._now()
        self.wind()

    def _remaining(self) -> float:
        # A clock that was put back has moved too.
        now = self._now()
        idle = IDLE - abs(now - self._used)
        return idle if self._left is None else min(idle, AWAY - abs(now - self._left))

    def check(self) -> None:
        """Also before each tap, since no timer runs while a phone sleeps."""
        if self._vault.is_open and self._remaining() <= 0:
            self._vault.lock()
            self._on_locked()
        self.wind()

    def wind(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._vault.is_open:
            self._timer = asyncio.get_running_loop().call_later(self._remaining(), self.check)
