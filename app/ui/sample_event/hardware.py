"""The camera and the window of a pretend device."""

from collections.abc import Callable, Sequence

import flet as ft

from app.device.ports import Camera, Lens, Shell, Status, TouchSource
from app.ui import kit, theme

_BLIND = "No camera is needed. Be someone else, show their code, and scan it from the bar."


class PretendCamera:
    """It sees only what it is shown."""

    def __init__(self, real: Camera) -> None:
        self.read_picture = real.read_picture
        self._in_view: Sequence[str] = ()

    def show(self, texts: Sequence[str]) -> None:
        """It reads them when it next starts."""
        self._in_view = texts

    def preview(self) -> ft.Control:
        words = kit.small(_BLIND, centred=True)
        return ft.Container(words, bgcolor=theme.CARD, padding=8, alignment=ft.Alignment.CENTER)

    async def start(
        self, name: str, on_text: Callable[[str], None], on_lost: Callable[[], None]
    ) -> Lens | None:
        texts, self._in_view = self._in_view, ()
        for text in texts:
            on_text(text)
        return Lens(name, [name])

    async def stop(self) -> None:
        pass

    async def adjust(self, torch: bool, zoom: float) -> None:
        pass


class PretendShell:
    """A window inside the real one. Whoever draws it passes on Back, and says if it is in view."""

    on_back: Callable[[], None]
    on_visible: Callable[[bool], None]

    def __init__(self, real: Shell) -> None:
        self.address, self.on_tap_down = real.address, real.on_tap_down
        self.touches: TouchSource = real.touches
        self.vibrate = real.vibrate
        self._real = real
        self.awake = False

    @property
    def status(self) -> Status:
        return Status(offline_ready=True, focusable_buttons=self._real.status.focusable_buttons)

    def listen(
        self,
        on_status: Callable[[], None],
        on_back: Callable[[], None],
        on_visible: Callable[[bool], None],
    ) -> None:
        self.on_back, self.on_visible = on_back, on_visible

    def keep_awake(self, awake: bool) -> None:
        self.awake = awake

    def set_depth(self, depth: int) -> None:
        pass

    def set_tap_colors(self, light: str, dark: str) -> None:
        pass

    def install(self) -> None:
        pass

    def apply_update(self) -> None:
        pass
