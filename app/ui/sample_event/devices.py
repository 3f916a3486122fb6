"""A pretend device: a whole app of its own, which runs inside the real one."""

from collections.abc import Sequence
from typing import cast

import flet as ft

from app.codes.frames import Frames
from app.device.ports import Device
from app.services import characters, preferences
from app.services.event.staff import staff_roles
from app.services.sample_event import storage
from app.services.sample_event.script import CREW, ORGANISER, REFEREE
from app.ui import destinations as to
from app.ui.app import App
from app.ui.frame import Framer
from app.ui.home.home import Home
from app.ui.sample_event import places
from app.ui.sample_event.hardware import PretendCamera, PretendShell
from app.ui.screen import Running, Screen
from app.ui.shared.camera_view import CameraView
from app.ui.shared.code_animation import CodeAnimation
from app.ui.shared.code_view import CodeView

_ROLES = {
    ORGANISER: ("the organiser", ft.Icons.FESTIVAL),
    REFEREE: ("a referee", ft.Icons.SPORTS),
    CREW: ("crew", ft.Icons.THEATER_COMEDY),
}


def role(name: str) -> str:
    """To follow "as"."""
    return _ROLES[name][0] if name in _ROLES else name


def icon(name: str) -> ft.IconData:
    return _ROLES[name][1] if name in _ROLES else ft.Icons.PERSON


class PretendDevice:
    def __init__(self, host: App, name: str) -> None:
        real = host.device
        self.name, self._host = name, host
        self._camera, self.shell = PretendCamera(real.camera), PretendShell(real.shell)
        device = Device(real.disk, real.crypto, self._camera, real.files, self.shell)
        self.app = host.inside(storage.device(host.repo, real.disk, name), device)
        self.app.open(Home(self.app))
        self.framer = Framer(self.app)
        self.go_to_start()

    async def take_settings(self) -> None:
        """Such as large text, which the screens lay themselves out by."""
        if self.app.preferences != self._host.preferences:
            await preferences.save(self.app.repo, self._host.preferences)

    def go_to_start(self) -> None:
        """To its event or its character, if it has one."""
        app = self.app
        app.go_home()
        app.notice = None
        if roles := staff_roles(app.repo):
            app.open(to.Event(roles[0]))
        elif own := [each for each in characters.listed(app.repo) if each.owned]:
            app.open(to.Sheet(own[0].id))

    @property
    def code(self) -> Frames | None:
        """The one on its screen."""
        parts = _running(self.app.top)
        return next((p.frames for p in parts if isinstance(p, CodeView | CodeAnimation)), None)

    def scan(self, code: Frames) -> None:
        """With the last camera that it opened, or else its usual one, once it comes into view."""
        app = self.app
        scanners = [s for s in app.stack if any(isinstance(p, CameraView) for p in _running(s))]
        if scanners:
            del app.stack[app.stack.index(scanners[-1]) + 1 :]
        else:
            if self.code:
                app.close(app.top)
            app.open(places.camera(app))
        self._camera.show([code.text(index) for index in range(code.needed)])


def _running(screen: to.Stacked) -> Sequence[Running]:
    return cast(Screen, screen).running()
