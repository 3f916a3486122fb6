"""The base of every screen. See docs/screens.md."""

from collections.abc import Awaitable, Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Protocol

import flet as ft

from app.services.repository import Repository
from app.ui import quick_flet
from app.ui.app import App
from app.ui.handlers import Handler, done

quick_flet.install()

Controls = list[ft.Control]

# The screen whose controls are being made, so that widgets can tie their handlers to it.
drawing: ContextVar["Screen"] = ContextVar("drawing")


class Running(Protocol):
    def start(self) -> object: ...

    def stop(self) -> object: ...


class Screen:
    """Keeps its state in attributes, and is drawn afresh from them after every tap."""

    game = ""  # whose colour and rules it shows; if none, that of the screen below
    staff_event = b""  # the event whose staff it is for
    topic: str | None = None  # of the game's help: adds a Rules button to the header
    panel = False  # rises over the screen below instead of replacing it
    awake = False  # keeps the display on
    public = False  # may stay in view, over staff screens, when the device locks
    # Is given every key pressed, whatever has the focus: a capital, a digit or a key's name.
    on_key: Callable[[str], None] | None = None

    def __init__(self, app: App) -> None:
        self.app = app
        self.rewinds = 0
        self.repeaters: dict[str, Handler | None] = {}
        self._kept: dict[str, tuple[object, ft.Control]] = {}

    @property
    def repo(self) -> Repository:
        return self.app.repo

    def title(self) -> str:
        raise NotImplementedError

    def subtitle(self) -> str:
        return ""

    def actions(self) -> Controls:
        """Icon buttons at the end of the header."""
        return []

    def body(self) -> Controls:
        raise NotImplementedError

    def side(self) -> Controls:
        """A tablet's second pane. On a phone it follows the body."""
        return []

    def footer(self) -> Controls:
        """The main actions, fixed within a thumb's reach."""
        return []

    def unframed(self) -> ft.Control | None:
        """In place of the header and the panes, for a screen that holds another app's."""
        return None

    def likely(self) -> Sequence[Callable[[], "Screen"]]:
        """Makers of the screens that must open at once from here, to be built ahead, unseen."""
        return ()

    def locked_event(self) -> bytes:
        """The event whose PIN must be entered before this may be seen, if there is one."""
        return b""

    def running(self) -> Sequence[Running]:
        """The parts that run only while it is in view, such as a camera or a moving code."""
        return ()

    async def shown(self) -> None:
        """It has come to the top, and has been drawn."""
        for part in self.running():
            await done(part.start())

    async def hidden(self) -> None:
        """It was closed or covered."""
        for part in self.running():
            await done(part.stop())

    def set_showing(self, showing: bool) -> None:
        # Most screens have nothing to start or stop, and each hook that runs costs a redraw.
        own = type(self)
        if showing and (self.running() or own.shown is not Screen.shown):
            self.app.spawn(self.shown)
        elif not showing and (self.running() or own.hidden is not Screen.hidden):
            self.app.spawn(self.hidden)

    def close(self) -> None:
        self.app.close(self)

    def rewind(self) -> None:
        """Scroll the body back to its top."""
        self.rewinds += 1

    async def finish(self, handler: Handler) -> None:
        """Run it, then close. A refusal leaves this screen open, with what was typed."""
        await done(handler())
        self.app.dismiss(self)

    def kept(self, name: str, shows: object, make: Callable[[], ft.Control]) -> ft.Control:
        """The control from the last drawing, unless `shows` has changed. It then costs nothing."""
        shows = (shows, self.app.device.shell.status.focusable_buttons)
        if name not in self._kept or self._kept[name][0] != shows:
            control = make()
            control.key = name
            self._kept[name] = (shows, control)
        return self._kept[name][1]

    def repeater_now(self, name: str) -> Handler | None:
        """What that key would do if the screen were drawn now."""
        token = drawing.set(self)
        try:
            self.body(), self.side(), self.footer()
        finally:
            drawing.reset(token)
        return self.repeaters[name]


class Panel(Screen):
    panel = True


@dataclass(frozen=True)
class _Repeating:
    name: str
    handler: Handler

    def __call__(self) -> object:
        return self.handler()


def repeating(name: str, handler: Handler | None) -> Handler | None:
    """For a stepper's or a keypad's key, where every tap counts. Its name is its own alone."""
    drawing.get().repeaters[name] = handler
    return handler and _Repeating(name, handler)


def bound(handler: Handler) -> Callable[[], Awaitable[None]]:
    """A Flet event handler that runs `handler` in its turn, shows a refusal, and redraws."""
    screen = drawing.get()
    app, handled = screen.app, screen.app.handled
    name = handler.name if isinstance(handler, _Repeating) else None

    def run() -> object:
        if name is None or handled == app.handled:
            return handler()
        # It was drawn before the last tap had its effect, so it would step from the old value.
        fresh = screen.repeater_now(name)
        return fresh and fresh()

    async def on_event() -> None:
        touch = app.device.shell.touches.take()
        if not app.muffled:
            await app.tapped(screen, run, touch, name)

    return on_event
