"""The running app: the stack of screens, and how a tap becomes a redraw."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from app.codes.errors import CodeError
from app.device.disk import DiskError
from app.device.ports import Device, DeviceError
from app.device.touch import Touch
from app.journal.feed import Head
from app.services import corrections, preferences
from app.services.errors import Locked, Refusal
from app.services.fonts import FontLibrary
from app.services.repository import Repository
from app.ui.auto_lock import AutoLock
from app.ui.destinations import Destination, PinPad, Place, Stacked
from app.ui.handlers import Handler, done
from app.ui.taps import Taps
from app.ui.timekeeper import Timekeeper
from rules.core.dice import Dice, RandomDice
from rules.core.errors import RuleError

if TYPE_CHECKING:  # only staff make links, and the start is quicker without their code
    from app.services.event.link import Link

REFUSALS = (Refusal, RuleError, CodeError, DeviceError, DiskError)
TWO_PANES = 720  # logical pixels


@dataclass(frozen=True)
class Notice:
    """A line above the main actions. It stays until the next tap."""

    text: str
    undo: Handler | None = None
    refusal: bool = False


class App:
    def __init__(self, repo: Repository, device: Device, route: "Route") -> None:
        self.repo = repo
        self.device = device
        self._route = route
        self.fonts = FontLibrary(repo, device.fonts, self.redraw)
        self.dice: Dice = RandomDice(repo.random)
        self.stack: list[Stacked] = []
        self.notice: Notice | None = None
        self.heard: dict[bytes, Sequence[Head]] = {}  # what each stream's last sender held
        self.links: list[Link] = []  # to other staff devices
        self.width, self.height = 360.0, 640.0
        self.on_redraw: Callable[[], None] = lambda: None
        self.tasks: set[asyncio.Task[None]] = set()
        self.handled = 0  # how many handlers have run
        self._taps = Taps()
        self._turn = asyncio.Lock()
        self._showing: Stacked | None = None
        self.visible = True
        self.pretend = False  # it is one of the sample event's devices
        self.stays_in_safari = False  # installing was put off, until the next start
        self.muffled = False  # buttons do nothing for the moment
        self._lock = AutoLock(repo.vault, repo.now, self.redraw)
        self.timekeeper = Timekeeper(self)
        self._awake = False
        self._notice_under_pad: Notice | None = None
        self._awaiting_pin: tuple[Stacked, Handler] | None = None
        device.shell.listen(self.redraw, lambda: self.spawn(self._went_back), self._set_visible)

    def inside(self, repo: Repository, device: Device) -> "App":
        """A pretend device's app. It has its own data and screens, and takes turns with this."""
        inner = App(repo, device, self._route)
        inner.pretend, inner.visible = True, False
        inner.fonts, inner.tasks = self.fonts, self.tasks
        inner._taps, inner._turn = self._taps, self._turn
        return inner

    @property
    def asleep(self) -> bool:
        """Out of view, a pretend device keeps no time and writes nothing. It catches up later."""
        return self.pretend and not self.visible

    @property
    def top(self) -> Stacked:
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

    def screen_at(self, place: Place) -> Stacked:
        while isinstance(place, Destination):
            place = self._route(self, place)
        return place

    def open(self, place: Place) -> None:
        """A destination, or one of the caller's own screens."""
        self.stack.append(self.screen_at(place))

    def close(self, screen: Stacked) -> None:
        """Close it, and whatever is over it. The first screen stays."""
        if screen in self.stack[1:]:
            del self.stack[self.stack.index(screen) :]

    def replace(self, old: Stacked, new: Place) -> None:
        screen = self.screen_at(new)  # a refusal leaves the old one open
        self.close(old)
        self.open(screen)

    def dismiss(self, screen: Stacked) -> None:
        """Close it alone, leaving open whatever it led to."""
        if screen in self.stack[1:]:
            self.stack.remove(screen)

    def go_home(self) -> None:
        del self.stack[1:]

    def say(self, text: str, undo: Handler | None = None) -> None:
        self.notice = Notice(text, undo)

    def mention(self, text: str) -> None:
        """For what nobody asked for, which must not take the place of a notice and its Undo."""
        self.notice = self.notice or Notice(text)

    def did(self, text: str, stream_id: bytes, action_id: bytes) -> None:
        """Confirm an action that has been saved, and offer to undo it."""

        async def undo() -> None:
            await corrections.undo(self.repo, stream_id, action_id)
            self.say(f"Undone: {text}")

        self.say(text, undo)

    def buzz(self) -> None:
        if self.preferences.vibrate:
            self.device.shell.vibrate()

    async def handle(self, screen: Stacked, handler: Handler) -> None:
        """Taps take turns, and one that was meant for a screen now gone is dropped."""
        async with self._turn:
            self._lock.used()
            if screen is self.top:
                self.notice = None
                await self._run(handler)

    async def deliver(self, screen: Stacked, handler: Handler) -> None:
        """As `handle`, for what the world was asked for. If the device has locked, it waits."""
        self._lock.check()
        if screen.locked_event():
            self._awaiting_pin = (screen, handler)
        else:
            await self.handle(screen, handler)

    async def tapped(
        self, screen: Stacked, handler: Handler, touch: Touch | None, repeater: str | None
    ) -> None:
        """As `handle`, but the second tap of a double tap is dropped, whatever it lands on."""
        async with self._turn:
            self._lock.used()
            if self._taps.counts(touch, repeater and (screen, repeater)) and screen is self.top:
                self.notice = None
                await self._run(handler)
                self._taps.answered(self.repo.now())

    def later(self, screen: Stacked, handler: Handler) -> None:
        """Queue something that the device reports, such as a code seen, as if it were a tap."""
        self._start(self.handle(screen, handler))

    def spawn(self, work: Handler) -> None:
        """Run something that waits on the world, such as a file picker, without holding up taps."""
        self._start(self._run(work))

    def between_taps(self, work: Handler) -> None:
        """Queue work that nobody asked for. It leaves the notice, and keeps no device unlocked."""

        async def in_turn() -> None:
            async with self._turn:
                self._lock.check()
                await self._run(work)

        self._start(in_turn())

    def _start(self, work: Awaitable[None]) -> None:
        task = asyncio.ensure_future(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _run(self, handler: Handler) -> None:
        try:
            await done(handler())
        except Locked as locked:
            self._ask_pin(locked.event)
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
        self._lock.set_visible(visible)
        self.redraw()

    def _cover(self) -> None:
        """Put the PIN pad over the screens that need it. They keep their state underneath."""
        for screen in reversed(self.stack):
            if screen.public:
                return
            if event := screen.locked_event():
                self._ask_pin(event)
                return

    def _ask_pin(self, event: bytes) -> None:
        self._notice_under_pad, self.notice = self.notice, None  # it may name someone
        self.open(PinPad(event))

    async def pin_entered(self) -> None:
        """Bring back the notice, and run what was put off if its screen is on top again."""
        self._lock.wind()
        waiting, self._awaiting_pin = self._awaiting_pin, None
        self.notice, self._notice_under_pad = self.notice or self._notice_under_pad, None
        if waiting and waiting[0] is self.top:
            await done(waiting[1]())

    def redraw(self) -> None:
        self._cover()
        for link in self.links:
            link.watch()
        self.timekeeper.watch()
        self.on_redraw()
        self.device.shell.set_depth(len(self.stack) - 1)
        # In a pocket no screen shows, so its camera or moving code rests until it is taken out.
        showing = self.top if self.visible else None
        awake = self.timekeeper.counting or any(screen.awake for screen in self.stack)
        if showing is not self._showing or awake != self._awake:
            self._awake = awake
            self.device.shell.keep_awake(awake)
        if showing is not self._showing:
            left, self._showing = self._showing, showing
            if left:
                left.set_showing(False)
            if showing:
                showing.set_showing(True)


Route = Callable[[App, Destination], Place]


def explain(error: Exception) -> str:
    if isinstance(error, REFUSALS):
        return str(error)
    logging.getLogger("tabard").error("Unexpected failure", exc_info=error)
    return f"Something went wrong in Tabard ({type(error).__name__}). What was saved is safe."
