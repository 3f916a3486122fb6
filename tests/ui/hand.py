"""The real screens and services without a browser: quick, but blind to layout.

    async def test_hit(hand):
        ann = hand()
        await ann.tap("Try a sample character", "Take a hit", "Damage 3", "Apply hit")
        ann.see("Hit Points 3 of 5")

A string is matched whole: `see` wants a line on screen, or several in a row, and `tap` wants a
button's accessible name or else a line of it. To match part of a line, give a compiled pattern.
A tap that could mean two buttons fails, unless `nth` chooses one.
"""

import asyncio
import re
from contextlib import contextmanager
from dataclasses import dataclass
from types import SimpleNamespace

import flet as ft

from app.device.ports import Device, PickedFile
from app.device.touch import Touch
from app.ui.frame import Framer
from app.ui.shared.code_animation import CodeAnimation
from app.ui.shared.code_view import CodeView
from app.ui.start import new_app
from rules.core.dice import ScriptedDice
from tests.fakes import CRYPTO, FakeCamera, FakeFiles, FakeShell, restarted


def _children(control):
    children = [*(getattr(control, "controls", None) or ()), getattr(control, "content", None)]
    return [child for child in children if isinstance(child, ft.Control)]


def _walk(control):
    yield control
    if not getattr(control, "exclude_semantics", False):
        for child in _children(control):
            yield from _walk(child)


def _name(control):
    own = control.value if isinstance(control, ft.Text) else getattr(control, "label", None)
    return getattr(control, "semantics_label", None) or own


def _words(controls):
    return [word for word in map(_name, controls) if isinstance(word, str) and word]


def _holds(text, wanted):
    if isinstance(wanted, re.Pattern):
        return any(map(wanted.search, text.splitlines()))
    return f"\n{wanted}\n" in f"\n{text}\n"


@dataclass
class Effort:
    taps: int = 0  # the phone's Back button too
    scans: int = 0  # a moving code is one


@contextmanager
def counting(*hands):
    """What is done on all of these devices together, within the block."""
    effort = Effort()
    for each in hands:
        each.effort = effort
    yield effort
    for each in hands:
        each.effort = Effort()


class Eyes:
    """Checks of whatever `text` gives."""

    def see(self, first, *more):
        shown = self.text()
        for wanted in (first, *more):
            assert _holds(shown, wanted), f"{wanted!r} is not on screen:\n{shown}"

    def not_see(self, text):
        """Not even as part of a line."""
        assert text not in self.text(), f"{text!r} is on screen:\n{self.text()}"


class Hand(Eyes):
    SCRIM = object()  # in place of a name: the dark part around a panel

    def __init__(self, repo, tablet=False):
        self.camera, self.files, self.shell = FakeCamera(), FakeFiles(), FakeShell()
        self.tablet, self.effort = tablet, Effort()
        self._start(repo)

    def _start(self, repo):
        self.repo = repo
        self.app = new_app(
            repo, Device(repo.store._disk, CRYPTO, self.camera, self.files, self.shell)
        )
        if self.tablet:
            self.app.width, self.app.height = 1024, 768
        self._framer, self._drawing = Framer(self.app), None
        self.app.on_redraw = self._forget_drawing

    def restart(self):
        self._start(restarted(self.repo))

    def will_roll(self, *faces):
        self.app.dice = ScriptedDice(faces)

    def _forget_drawing(self):
        self._drawing = None

    def _controls(self):
        """As on a phone, a drawing stays until the app asks for another.

        It also goes when a test has changed something behind the screen's back.
        """
        app = self.app
        state = (list(app.stack), app.notice, self.repo.saves, self.repo.now(), self.shell.status)
        if not self._drawing or self._drawing[0] != state:
            self._drawing = state, list(_walk(self._framer.draw()))
        return self._drawing[1]

    def text(self):
        return "\n".join(_words(self._controls()))

    async def settle(self):
        while self.app.tasks:
            await asyncio.gather(*self.app.tasks)
            await asyncio.sleep(0)

    def _buttons(self):
        return [
            ("\n".join(_words(_walk(control))), control.content)
            for control in self._controls()
            if isinstance(control, ft.Semantics) and control.button
        ]

    def buttons(self):
        """The accessible name of each."""
        return [name for name, _ in self._buttons()]

    def enabled(self):
        """The name and the handler of each button that can be tapped, for `press`."""
        return [(name, box.on_click) for name, box in self._buttons() if box.on_click]

    def fields(self):
        return [c.label for c in self._controls() if isinstance(c, ft.TextField)]

    def _on_click(self, name, nth=None):
        if name is self.SCRIM:
            return next(c for c in self._controls() if isinstance(c, ft.GestureDetector)).on_tap
        buttons = self._buttons()
        found = [box for whole, box in buttons if whole == name]
        found = found or [box for whole, box in buttons if _holds(whole, name)]
        assert found, f"No button {name!r} on screen:\n{self.text()}"
        assert nth is not None or len(found) == 1, f"{len(found)} buttons match {name!r}"
        on_click = found[nth or 0].on_click
        assert on_click, f"{name!r} is disabled"
        return on_click

    async def tap(self, *names, nth=None):
        """Each is aimed afresh, so none is taken for half of a double tap."""
        for name in names:
            self.effort.taps += 1
            await self._on_click(name, nth)()
            await self.settle()

    async def touch(self, name, after=1, at=(0, 0), nth=None):
        """A tap with a place and a time: `after` seconds on by the device's clock."""
        await self.press(self._on_click(name, nth), after, at)

    async def press(self, on_click, after=1, at=(0, 0)):
        self.effort.taps += 1
        self.shell.touches.add(Touch(*at, self.repo.now() + after))
        self.repo.now.now += max(0, after)
        await on_click()
        await self.settle()

    async def double_tap(self, name, lands_on=None, taps=2, nth=None):
        """The later taps land on the same drawing of the button, as when Python is slow, or else
        on `lands_on`, which the first brought under the finger."""
        on_click = self._on_click(name, nth)
        await self.press(on_click, 1)
        for _ in range(taps - 1):
            await self.press(self._on_click(lands_on) if lands_on else on_click, 0.125)

    def _field(self, label):
        found = [c for c in self._controls() if isinstance(c, ft.TextField) and c.label == label]
        assert len(found) == 1, f"{len(found)} fields named {label!r} on screen:\n{self.text()}"
        return found[0]

    def fill(self, label, text):
        self._field(label).on_change(SimpleNamespace(data=text))

    async def submit(self, label, text):
        self.fill(label, text)
        await self._field(label).on_submit()
        await self.settle()

    async def back(self):
        self.effort.taps += 1
        self.shell.on_back()
        await self.settle()

    async def pick(self, button, name, content):
        self.files.to_pick = PickedFile(name, content)
        await self.tap(button)

    async def sight(self, *frames):
        """The camera, which must be on, sees a QR code with this text, or these in turn."""
        self.effort.scans += 1
        for text in frames:
            self.camera.on_text(text)
            await self.settle()

    async def type_line(self, text):
        """A keyboard-type scanner."""
        self.effort.scans += 1
        for key in [*text.upper(), "Enter"]:
            self.app.top.on_key(key)
        await self.settle()

    @property
    def frames(self):
        """Those of the code on screen, if there is one."""
        parts = self.app.top.running()
        return next((p.frames for p in parts if isinstance(p, CodeView | CodeAnimation)), None)

    async def film(self, other):
        """The camera sees all of the code on the other's screen."""
        frames = other.frames
        await self.sight(*map(frames.text, range(frames.needed)))
