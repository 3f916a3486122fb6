"""Flet's camera control, on a screen that is rebuilt at every change."""

from collections.abc import Awaitable, Callable

import flet as ft
import flet_camera as fc

from app.device.ports import NO_CAMERA, DeviceError, Lens


@ft.control
class _Preview(fc.Camera):
    def did_mount(self) -> None:
        self.data()


def _hear_late_answers(page: ft.Page) -> None:
    """Flet stops reading all messages if a call is answered after its control has gone.

    The camera's calls are slow enough for that, so every answer is given as the page's own.
    """
    session, handle = page.session, page.session.handle_invoke_method_results
    session.handle_invoke_method_results = (  # type: ignore[method-assign]
        lambda _, *answer: handle(page._i, *answer)
    )


class Viewfinder:
    """A redraw keeps the control's state if it stays in place. If it moves, `on_mount` says so."""

    def __init__(
        self,
        page: ft.Page,
        on_mount: Callable[[], None],
        on_frame: Callable[[fc.CameraImageEvent], Awaitable[None]] | None = None,
    ) -> None:
        _hear_late_answers(page)
        self._on_mount, self._on_frame = on_mount, on_frame
        self.control: fc.Camera = _Preview()

    def draw(self) -> ft.Control:
        """Only the newest control can be spoken to, so read `control` anew after each await."""
        self.control = _Preview(
            key="viewfinder", expand=True, data=self._on_mount, on_stream_image=self._on_frame
        )
        return self.control

    async def open(self, name: str = "") -> Lens:
        """Show that camera, else one at the back. RuntimeError has the platform's refusal."""
        cameras = await self.control.get_available_cameras()
        if not cameras:
            raise DeviceError(NO_CAMERA)
        back = fc.CameraLensDirection.BACK
        chosen = max(cameras, key=lambda each: (each.name == name, each.lens_direction == back))
        await self.control.initialize(
            chosen,
            fc.ResolutionPreset.HIGH,
            enable_audio=False,
            image_format_group=fc.ImageFormatGroup.JPEG,
        )
        return Lens(chosen.name, [each.name for each in cameras])
