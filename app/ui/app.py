"""The running app: the stack of screens, and how a tap becomes a redraw."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import SystemRandom

import flet as ft

from app.codes.errors import CodeError
from app.device.disk import DiskError
from app.device.ports import Device, DeviceError
from app.device.touch import Touch
from app.journal.feed import Head
from app.services import after_update, corrections, deleted, preferences
from app.services.errors import Locked, Refusal
from app.services.fonts import FontLibrary
from app.services.repository import Repository
from app.ui.auto_lock import AutoLock
from app.ui.screen import Handler, Screen, done
from app.ui.taps import Taps
from rules.core.dice import Dice, RandomDice
from rules.core.errors import RuleError

REFUSALS = (Refusal, RuleError, CodeError, DeviceError, DiskError)
TWO_PANES = 720  # logical pixels


@dataclass(frozen=True)
class Notice:
    """A line above the main actions. It stays until the next tap."""

    text: str
    undo: Handler | None = None
    refusal: bool = False


class App:
    def __init__(self, repo: Repository, device: Device) -> None:
        self.repo = repo
        self.device = device
        self.fonts = FontLibrary(repo, device.fonts, self.redraw)
        self.dice: Dice = RandomDice(repo.random)
        self.stack: list[Screen] = []
        self.notice: Notice | None = None
        self.heard: dict[bytes, Sequence[Head]] = {}  # what each stream's last sender held
        self.width, self.height = 360.0, 640.0
        self.on_redraw: Callable[[], None] = lambda: None
        self.tasks: set[asyncio.Task[None]] = set()
        self.handled = 0  # how many handlers have run
        self._taps = Taps()
        self._turn = asyncio.Lock()
        self._showing: Screen | None = None
        self.visible = True
        self.stays_in_safari = False  # installing was put off, until the next start
        self.lock = AutoLock(self)
        device.shell.listen(self.redraw, lambda: self.spawn(self._went_back), self._set_visible)

    @property
    def top(self) -> Screen:
        return self.stack[-1]

    @property
    def game(self) -> str:
        """The top screen's. One that names no game belongs to that of the screen below."""
        return next((screen.game for screen in reversed(self.stack) if screen.game), "")

    @property
    def wide(self) -> bool:
        return self.width >= TWO_PANES

    @property
    def preferences(self) -> preferences.Preferences:
        return preferences.current(self.repo)

    def open(self, screen: Screen) -> None:
        self.stack.append(screen)

    def close(self, screen: Screen) -> None:
        """Close it, and whatever is over it. The first screen stays."""
        if screen in self.stack[1:]:
            del self.stack[self.stack.index(screen) :]

    def replace(self, old: Screen, new: Screen) -> None:
        self.close(old)
        self.open(new)

    def dismiss(self, screen: Screen) -> None:
        """Close it alone, leaving open whatever it led to."""
        if screen in self.stack[1:]:
            self.stack.remove(screen)

    def go_home(self) -> None:
        del self.stack[1:]

    def say(self, text: str, undo: Handler | None = None) -> None:
        self.notice = Notice(text, undo)

    def did(self, text: str, stream_id: bytes, action_id: bytes) -> None:
        """Confirm an action that has been saved, and offer to undo it."""

        async def undo() -> None:
            await corrections.undo(self.repo, stream_id, action_id)
            self.say(f"Undone: {text}")

        self.say(text, undo)

    def buzz(self) -> None:
        if self.preferences.vibrate:
            self.device.shell.vibrate()

    async def handle(self, screen: Screen, handler: Handler) -> None:
        """Taps take turns, and one that was meant for a screen now gone is dropped."""
        async with self._turn:
            self.lock.used()
            if screen is self.top:
                self.notice = None
                await self._run(handler)

    async def deliver(self, screen: Screen, handler: Handler) -> None:
        """As `handle`, for what the world was asked for. If the device has locked, it waits."""
        self.lock.check()
        if screen.locked_event():
            self.lock.put_off(screen, handler)
        else:
            await self.handle(screen, handler)

    async def tapped(
        self, screen: Screen, handler: Handler, touch: Touch | None, repeater: str | None
    ) -> None:
        """As `handle`, but the second tap of a double tap is dropped, whatever it lands on."""
        async with self._turn:
            self.lock.used()
            if self._taps.counts(touch, repeater and (screen, repeater)) and screen is self.top:
                self.notice = None
                await self._run(handler)
                self._taps.answered(self.repo.now())

    def later(self, screen: Screen, handler: Handler) -> None:
        """Queue something that the device reports, such as a code seen, as if it were a tap."""
        self._start(self.handle(screen, handler))

    def spawn(self, work: Handler) -> None:
        """Run something that waits on the world, such as a file picker, without holding up taps."""
        self._start(self._run(work))

    def _start(self, work: Awaitable[None]) -> None:
        task = asyncio.ensure_future(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _run(self, handler: Handler) -> None:
        try:
            await done(handler())
        except Locked as locked:
            self.lock.ask(locked.event)
        except Exception as error:
            self.notice = Notice(explain(error), refusal=True)
        self.handled += 1
        self.redraw()

    async def _went_back(self) -> None:
        async with self._turn:
            self.notice = None
            self.top.close()

    def _set_visible(self, visible: bool) -> None:
        self.visible = visible
        self.lock.set_visible(visible)
        self.redraw()

    def redraw(self) -> None:
        self.lock.cover()
        self.on_redraw()
        self.device.shell.set_depth(len(self.stack) - 1)
        # In a pocket no screen shows, so its camera or moving code rests until it is taken out.
        showing = self.top if self.visible else None
        if showing is not self._showing:
            left, self._showing = self._showing, showing
            self.device.shell.keep_awake(any(screen.awake for screen in self.stack))
            # Most screens have neither hook, and each one that runs costs a redraw.
            if left and type(left).hidden is not Screen.hidden:
                self.spawn(left.hidden)
            if showing and type(showing).shown is not Screen.shown:
                self.spawn(showing.shown)


def explain(error: Exception) -> str:
    if isinstance(error, REFUSALS):
        return str(error)
    logging.getLogger("tabard").error("Unexpected failure", exc_info=error)
    return f"Something went wrong in Tabard ({type(error).__name__}). What was saved is safe."


async def start(page: ft.Page, device: Device) -> None:
    # The screens import this module for App, so they can only be imported once it is whole.
    from app.ui.home.home import Home
    from app.ui.window import show

    app = App(Repository(device.disk, device.crypto, time.time, SystemRandom()), device)
    app.open(Home(app))
    show(page, app)
    app.spawn(partial(after_update.catch_up, app.repo))
    app.spawn(partial(deleted.expire, app.repo))
