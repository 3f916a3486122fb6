"""The live camera on a screen: its picture, its buttons, and getting it back when it is lost."""

import asyncio
from collections.abc import Callable

import flet as ft

from app.device.ports import CameraBusyError, DeviceError, Lens
from app.services import preferences
from app.ui import kit, theme
from app.ui.app import App
from app.ui.form import replace

RETRY = 1.0  # seconds between tries at a camera that was taken away
_ZOOM = 2  # so that a lens which cannot focus close up can read a code from further off


class CameraView:
    def __init__(self, app: App, on_text: Callable[[str], None]) -> None:
        self._app, self._camera, self._on_text = app, app.device.camera, on_text
        self.problem = ""  # one that the user must put right
        self._lens: Lens | None = None
        self._torch = False
        self._is_wanted = self._is_taken = False
        self._retry: asyncio.TimerHandle | None = None

    def draw(self, height: float) -> ft.Control:
        if self.problem:
            again = kit.button("Try the camera again", self._try_again, ft.Icons.REFRESH)
            return kit.banner(self.problem, again, title="No camera", icon=ft.Icons.NO_PHOTOGRAPHY)
        layers = [self._camera.preview(), ft.Container(self._overlay(), padding=6)]
        return ft.Container(
            ft.Stack(layers, fit=ft.StackFit.EXPAND),
            height=height,
            bgcolor=ft.Colors.BLACK,
            border_radius=kit.RADIUS,
            clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
        )

    def _overlay(self) -> ft.Control | None:
        if self._is_taken:
            words = kit.text("Another app is using the camera. Waiting for it.", centred=True)
            note = ft.Container(words, bgcolor=theme.PAPER, padding=12, border_radius=kit.RADIUS)
            return ft.Container(note, alignment=ft.Alignment.CENTER)
        if (lens := self._lens) is None:
            return None
        offers = []
        if len(lens.all_names) > 1:
            offers.append(("Switch camera", ft.Icons.CAMERASWITCH, self._switch))
        if lens.can_zoom and self._app.preferences.camera_zoomed:
            offers.append(("Zoom out", ft.Icons.ZOOM_OUT, self._flip_zoom))
        elif lens.can_zoom:
            offers.append(("Zoom in", ft.Icons.ZOOM_IN, self._flip_zoom))
        if lens.has_torch and self._torch:
            offers.append(("Torch off", ft.Icons.FLASHLIGHT_OFF, self._flip_torch))
        elif lens.has_torch:
            offers.append(("Torch on", ft.Icons.FLASHLIGHT_ON, self._flip_torch))
        buttons = [kit.icon_button(*offer, outlined=True) for offer in offers]
        column = ft.Column(buttons, spacing=6, tight=True)
        return ft.Container(column, alignment=ft.Alignment.BOTTOM_RIGHT)

    async def start(self) -> None:
        self._is_wanted = True
        await self._open()

    async def stop(self) -> None:
        self._is_wanted = self._is_taken = self._torch = False
        self._lens = None
        if not self._app.visible:
            self.problem = ""  # they may have gone to the phone's settings to allow it
        await self._camera.stop()

    async def _open(self) -> None:
        if self.problem or not self._is_wanted:
            return
        try:
            lens = await self._camera.start(self._app.preferences.camera, self._on_text, self._lost)
        except CameraBusyError:
            self._is_taken = True
            self._lost()
        except DeviceError as error:
            self.problem = str(error)
        else:
            if lens:
                self._lens, self._is_taken = lens, False
                await self._adjust(self._torch)

    def _lost(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._retry = asyncio.get_running_loop().call_later(RETRY, self._app.spawn, self._open)

    def _try_again(self) -> None:
        self.problem = ""
        self._app.spawn(self._open)

    async def _switch(self) -> None:
        if lens := self._lens:
            names = lens.all_names
            place = (names.index(lens.name) + 1) % len(names) if lens.name in names else 0
            await preferences.save(
                self._app.repo, replace(self._app.preferences, camera=names[place])
            )
            self._torch = False
            self._app.spawn(self._open)
            self._app.say(f"Camera {place + 1} of {len(names)}")

    async def _flip_zoom(self) -> None:
        zoomed = self._app.preferences.camera_zoomed
        await preferences.save(
            self._app.repo, replace(self._app.preferences, camera_zoomed=not zoomed)
        )
        await self._adjust(self._torch)

    async def _flip_torch(self) -> None:
        await self._adjust(not self._torch)

    async def _adjust(self, torch: bool) -> None:
        await self._camera.adjust(torch, _ZOOM if self._app.preferences.camera_zoomed else 1)
        self._torch = torch
