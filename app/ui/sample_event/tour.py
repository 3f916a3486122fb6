"""The sample event's first screen: things to try, and the devices to try them on."""

import asyncio
from functools import partial
from itertools import groupby

import flet as ft

from app.services.sample_event import storage
from app.services.sample_event.progress import times_done
from app.services.sample_event.script import GAME, Step, script
from app.ui import kit
from app.ui.app import App
from app.ui.sample_event.devices import PretendDevice, icon, role
from app.ui.sample_event.places import place
from app.ui.sample_event.playing import Course, play
from app.ui.screen import Controls, Screen
from app.ui.shared.panels import Menu, Option
from app.ui.theme import Tone

_ABOUT = (
    "A made-up event on pretend phones, all inside this one. "
    "Nothing that you do here touches your own characters or events."
)


class Tour(Screen):
    game = GAME

    def __init__(self, app: App, afresh: bool = False) -> None:
        super().__init__(app)
        self.disk = app.device.disk
        self._making = afresh or not storage.exists(self.disk)
        self._devices: dict[str, PretendDevice] = {}
        self.tried = storage.Checklist(self.repo, self.disk)

    def device_named(self, name: str) -> PretendDevice:
        if name not in self._devices:
            self._devices[name] = PretendDevice(self.app, name)
        return self._devices[name]

    async def shown(self) -> None:
        if self._making:
            self.app.between_taps(self._make)

    async def _make(self) -> None:
        await asyncio.sleep(0.01)  # lets the drawing out first
        from app.services.sample_event import making  # only the first visit needs all of this

        try:
            if self._making:
                await making.make(self.repo, self.disk)
        finally:
            self._making = False

    @property
    def _ready(self) -> bool:
        return not self._making and storage.exists(self.disk)

    @property
    def _untried(self) -> list[Step]:
        return [step for step in script().tour if step.title not in self.tried]

    def title(self) -> str:
        return "A sample event"

    def subtitle(self) -> str:
        steps = len(script().tour)
        return f"{steps - len(self._untried)} of {steps} tried" if self._ready else ""

    def actions(self) -> Controls:
        return [kit.icon_button("More", ft.Icons.MORE_VERT, self.more)] if self._ready else []

    def body(self) -> Controls:
        about = kit.text(_ABOUT)
        if self._making:
            return [about, kit.strong("Setting it up…", centred=True)]
        if not self._ready:
            return [about, kit.primary("Try again", self.start_again)]
        return [about, self.kept("steps", self.subtitle(), self._steps)]

    def _steps(self) -> ft.Control:
        controls: Controls = []
        for part, steps in groupby(script().tour, lambda step: step.part):
            controls += [kit.section(part), *map(self._step, steps)]
        return kit.column(*controls, spacing=6)

    def _step(self, step: Step) -> ft.Control:
        who = " and ".join(map(role, step.devices))
        tried = step.title in self.tried
        return kit.item(
            step.title,
            partial(self.begin, step),
            ft.Icons.CHECK_CIRCLE if tried else ft.Icons.CIRCLE_OUTLINED,
            f"{'Tried as' if tried else 'As'} {who}",
            tone=Tone.GOOD if tried else Tone.ACCENT,
        )

    def side(self) -> Controls:
        if not self._ready:
            return []
        tiles = [
            kit.tile(name, partial(self.look_around, name), icon(name)) for name in script().devices
        ]
        return [kit.column(kit.section("Or look around as anyone"), kit.grid(tiles, 3, 6))]

    def footer(self) -> Controls:
        untried = self._untried if self._ready else []
        return [kit.primary(f"Next: {s.title}", partial(self.begin, s)) for s in untried[:1]]

    async def begin(self, step: Step) -> None:
        for name in step.devices:
            self.device_named(name).go_to_start()
        first = step.legs[0]
        if first.opens:
            inner = self.device_named(first.on).app
            inner.open(place(inner, first.opens, first.about))
        last = self.device_named(step.legs[-1].on).app.repo
        before = times_done(last, step)

        async def tick_if_done() -> None:
            if not step.records or times_done(last, step) > before:
                await self.tried.tick(step.title)

        course = Course(self.device_named, step.legs, tick_if_done)
        self.app.open(await play(self.app, course, first.on))

    async def look_around(self, name: str) -> None:
        self.device_named(name).go_to_start()
        self.app.open(await play(self.app, Course(self.device_named), name))

    def more(self) -> None:
        again = Option("Start again", self.start_again, ft.Icons.REFRESH, "As it was at first")
        remove = Option("Remove the sample", self.remove, ft.Icons.DELETE, tone=Tone.DANGER)
        self.app.open(Menu(self.app, "A sample event", [again, remove]))

    def start_again(self) -> None:
        self.app.replace(self, Tour(self.app, afresh=True))

    async def remove(self) -> None:
        await storage.remove(self.disk)
        self.close()
        self.app.say("The sample event is gone from this device.")
