"""Locks a staff device that is left, and hides its staff screens behind the PIN pad."""

import asyncio
from typing import TYPE_CHECKING

from app.ui.screen import Handler, Screen, done

if TYPE_CHECKING:
    from app.ui.app import App, Notice

IDLE = 300  # seconds without a tap or a scan
AWAY = 30  # seconds in the background, which a file picker or a glance at a message is too


class AutoLock:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._used = app.repo.now()
        self._left: float | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._notice: Notice | None = None
        self._waiting: tuple[Screen, Handler] | None = None

    def used(self) -> None:
        self.check()
        self._used = self._app.repo.now()
        self._wind()

    def set_visible(self, visible: bool) -> None:
        self.check()
        self._left = None if visible else self._left or self._app.repo.now()
        self._wind()

    def _remaining(self) -> float:
        # A clock that was put back has moved too.
        now = self._app.repo.now()
        idle = IDLE - abs(now - self._used)
        return idle if self._left is None else min(idle, AWAY - abs(now - self._left))

    def check(self) -> None:
        """Also before each tap, since no timer runs while a phone sleeps."""
        if self._app.repo.vault.is_open and self._remaining() <= 0:
            self._app.repo.vault.lock()
            self._app.redraw()
        self._wind()

    def _wind(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._app.repo.vault.is_open:
            self._timer = asyncio.get_running_loop().call_later(self._remaining(), self.check)

    def cover(self) -> None:
        """Put the PIN pad over the screens that need it. They keep their state underneath."""
        for screen in reversed(self._app.stack):
            if screen.public:
                return
            if event := screen.locked_event():
                self.ask(event)
                return

    def ask(self, event: bytes) -> None:
        from app.ui.event.pin import pad_for

        self._notice, self._app.notice = self._app.notice, None  # it may name someone
        self._app.open(pad_for(self._app, event))

    def put_off(self, screen: Screen, handler: Handler) -> None:
        """Run it once the PIN is entered, if that brings this screen back."""
        self._waiting = (screen, handler)

    async def resume(self) -> None:
        """A PIN has been entered."""
        self._wind()
        waiting, self._waiting = self._waiting, None
        self._app.notice = self._app.notice or self._notice
        self._notice = None
        if waiting and waiting[0] is self._app.top:
            await done(waiting[1]())
