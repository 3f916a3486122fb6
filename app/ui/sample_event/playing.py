"""One pretend device in view, under a bar that leads back to the tour and to the others."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import flet as ft

from app.codes.frames import Frames
from app.services.sample_event.script import Leg, script
from app.ui import kit
from app.ui.app import App
from app.ui.handlers import Handler
from app.ui.sample_event.devices import PretendDevice, icon, role
from app.ui.screen import Screen
from app.ui.shared.panels import Menu, Option
from app.ui.theme import Tone

_BAR, _SCAN_ROW = 60, 54  # logical pixels
_FREE = "Tap here to be someone else."


@dataclass(frozen=True)
class Course:
    """What is left of a step of the tour, from the leg under way."""

    device_named: Callable[[str], PretendDevice]
    legs: Sequence[Leg] = ()
    tick_if_done: Handler = lambda: None

    def hint_on(self, name: str) -> str:
        return self.legs[0].hint if self.legs and self.legs[0].on == name else _FREE

    def scanner_of(self, name: str) -> str:
        """Who is meant to scan that device's code, if anyone is."""
        return self.legs[1].on if len(self.legs) > 1 and self.legs[0].on == name else ""


async def play(app: App, course: Course, name: str, last: str = "") -> "Playing":
    device = course.device_named(name)
    await device.take_settings()
    return Playing(app, course, device, last)


class Playing(Screen):
    """`last` is the device that was in view before, which any answer is likely to be for."""

    def __init__(self, app: App, course: Course, device: PretendDevice, last: str) -> None:
        super().__init__(app)
        self.course, self.device, self._last = course, device, last
        self._saves_seen = -1

    def set_showing(self, showing: bool) -> None:
        self.device.app.on_redraw = self._redraw
        self.device.shell.on_visible(showing)
        self._watch()

    def _watch(self) -> None:
        saves = self.device.app.repo.saves
        if len(self.course.legs) == 1 and saves != self._saves_seen:
            self._saves_seen = saves
            self.app.between_taps(self.course.tick_if_done)

    def _redraw(self) -> None:
        inner = self.device.app
        self.game, self.on_key, self.awake = inner.game, inner.top.on_key, self.device.shell.awake
        self._watch()
        self.app.redraw()

    def close(self) -> None:
        """The phone's Back goes back on the pretend device, for as long as it can."""
        if len(self.device.app.stack) > 1:
            self.device.shell.on_back()
        else:
            super().close()

    def unframed(self) -> ft.Control:
        inner, code = self.device.app, self.device.code
        inner.width = self.app.width
        inner.height = self.app.height - _BAR - (_SCAN_ROW if code else 0)
        bar = ft.Container(
            kit.column(self._who(), *([self._scan_row(code)] if code else []), spacing=0),
            bgcolor=Tone.GOLD.soft,
            border=ft.Border.only(bottom=ft.BorderSide(2, Tone.GOLD.strong)),
        )
        return ft.Column(
            [bar, self.device.framer.draw()], spacing=0, horizontal_alignment=kit.STRETCH
        )

    def _who(self) -> ft.Control:
        name = self.device.name
        you_are = "" if self.app.preferences.large_text else "you are "  # or the role is cut short
        who = kit.strong(f"Sample: {you_are}{role(name)}", Tone.GOLD, lines=1)
        who.expand, who.expand_loose = True, True
        title = kit.row(who, kit.icon(ft.Icons.ARROW_DROP_DOWN, Tone.GOLD, 20), spacing=0)
        hint = kit.small(self.course.hint_on(name), Tone.PLAIN)
        switch = kit.tappable(
            kit.column(title, hint, spacing=0),
            partial(self._choose, "Be someone else", self._become),
            fill=None,
            edge=None,
            padding=ft.Padding(0, 5, 8, 5),
        )
        face = kit.column(kit.icon(ft.Icons.CHECKLIST), kit.small("Tour"), spacing=0, centred=True)
        tour = kit.tappable(
            face, super().close, name="Back to the tour", padding=ft.Padding(10, 4, 10, 4)
        )
        return kit.row(ft.Container(tour, padding=4), kit.grow(switch), spacing=4)

    def _scan_row(self, code: Frames) -> ft.Control:
        scan = partial(self._scan, code)
        choose = partial(self._choose, "Scan it as", scan)
        if likely := self.course.scanner_of(self.device.name) or self._last:
            label = f"Scan it as {role(likely)}"
            main = kit.chip(label, partial(scan, likely), True, ft.Icons.QR_CODE_SCANNER, padding=6)
            other = kit.chip("Other", choose, name="Scan it as someone else", padding=12)
            row = kit.row(kit.grow(main), other, spacing=6)
        else:
            row = kit.chip("Scan it as someone else", choose, True, ft.Icons.QR_CODE_SCANNER)
        return ft.Container(row, padding=ft.Padding(12, 0, 12, 6))

    def _choose(self, title: str, then: Callable[[str], object]) -> None:
        others = (name for name in script().devices if name != self.device.name)
        options = [Option(name, partial(then, name), icon(name)) for name in others]
        self.app.open(Menu(self.app, title, options))

    async def _become(self, name: str) -> None:
        self.app.replace(self, await play(self.app, self.course, name, self.device.name))

    async def _scan(self, code: Frames, name: str) -> None:
        course = self.course
        if name == course.scanner_of(self.device.name):
            course = replace(course, legs=course.legs[1:])
        playing = await play(self.app, course, name, self.device.name)
        playing.device.scan(code)
        self.app.replace(self, playing)
