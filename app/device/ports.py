"""What the screens ask of the device, whether it is a browser or a native phone."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Protocol

import flet as ft

from app.device.disk import Disk
from app.device.fonts import FontSource
from app.device.network import Network
from app.device.touch import Touch
from app.journal.crypto import Crypto

NO_CAMERA = "This device has no camera that Tabard can use."
NOT_A_PICTURE = "That file is not a picture that this device can open. Try a PNG or a JPEG."


class DeviceError(Exception):
    """The device would not do it. The message says why, and what the user can do."""


class FileTooLargeError(DeviceError):
    def __init__(self, name: str, max_size: int) -> None:
        limit = f"{max_size / 1e6:.3g} MB" if max_size >= 1e6 else f"{max_size / 1e3:.3g} KB"
        super().__init__(f"{name} is too large: the limit is {limit}.")


class NotSavedError(DeviceError):
    def __init__(self, name: str, cause: str = "no place was chosen for it") -> None:
        super().__init__(f"{name} was not saved: {cause}.")


class CameraBusyError(DeviceError):
    """It will come free by itself."""

    def __init__(self) -> None:
        super().__init__("Another app is using the camera.")


@dataclass(frozen=True)
class Lens:
    """The camera that is open."""

    name: str
    all_names: Sequence[str]  # of every camera that the device has
    has_torch: bool = False
    can_zoom: bool = False


class Camera(Protocol):
    def preview(self) -> ft.Control:
        """The live picture. Call on every redraw; it must be on screen before `start`."""

    async def start(
        self, name: str, on_text: Callable[[str], None], on_lost: Callable[[], None]
    ) -> Lens | None:
        """Open the camera of that name, else one at the back. None if it was stopped meanwhile.

        Reports each QR text once, each time that it comes into view. Raises DeviceError.
        """

    async def stop(self) -> None:
        """Release the camera. Safe at any time, also while `start` is still waiting."""

    async def adjust(self, torch: bool, zoom: float) -> None:
        """As far as the camera offers each. Raises DeviceError."""

    async def read_picture(self, picture: bytes) -> list[str]:
        """The QR texts in an image file. Raises DeviceError if it is not an image."""


@dataclass(frozen=True)
class PickedFile:
    name: str
    content: bytes


@dataclass(frozen=True)
class ChosenFile:
    """One of several, not yet read: together they might not fit in memory."""

    name: str
    read: Callable[[], Awaitable[PickedFile]]  # raises DeviceError


class Outlet(Enum):
    """A way for a file to leave the app."""

    SHARE_SHEET = auto()
    FOLDER = auto()
    DOWNLOAD = auto()  # a browser never says what became of one


class Files(Protocol):
    async def choose(self, max_size: int, several: bool) -> list[ChosenFile]:
        """Read them before choosing again. One that is past `max_size` refuses to be read."""

    async def pick(self, max_size: int) -> PickedFile | None:
        """None if the user cancels. Raises DeviceError, unread, for a file past `max_size`."""
        chosen = await self.choose(max_size, several=False)
        return await chosen[0].read() if chosen else None

    async def outlets(self, name: str) -> list[Outlet]:
        """Those that work on this device for a file of this type."""

    async def save(self, name: str, content: bytes, outlet: Outlet) -> None:
        """Raises NotSavedError if the user cancels, or the device refuses."""

    async def copy(self, text: str) -> None:
        """Put text on the clipboard. Raises DeviceError."""

    async def paste(self) -> str:
        """The text on the clipboard. Raises DeviceError."""


@dataclass(frozen=True)
class Status:
    offline_ready: bool = False
    update_ready: bool = False
    install_first: bool = False  # an iPhone's Safari tab, whose storage the installed app lacks
    apart_from_safari: bool = False  # that installed app
    can_install: bool = False  # the browser has an install prompt to show
    persistent: bool = False  # the browser has promised not to evict the data
    may_dim: bool = False  # `keep_awake` does nothing here
    focusable_buttons: bool = True  # they are slower, so a page waits until Tab is pressed
    insets: Sequence[float] = (0, 0, 0, 0)  # under a notch or a home bar: left, top, right, bottom


class TouchSource(Protocol):
    def take(self) -> Touch | None:
        """The touch behind the click being handled. None for a keyboard or a screen reader."""


class Shell(Protocol):
    """The window around the app."""

    @property
    def status(self) -> Status: ...

    @property
    def address(self) -> str:
        """Where other phones can get the app; empty in a native package."""

    @property
    def touches(self) -> TouchSource: ...

    @property
    def on_tap_down(self) -> Callable[[ft.TapEvent[Any]], None] | None:
        """For every tappable control to call, where that is how touches become known."""

    def listen(
        self,
        on_status: Callable[[], None],
        on_back: Callable[[], None],
        on_visible: Callable[[bool], None],
    ) -> None:
        """The app is not visible in the background, or behind a file picker or a share sheet."""

    def set_depth(self, depth: int) -> None:
        """How many presses of the phone's Back button the app will take before it closes."""

    def set_tap_colors(self, light: str, dark: str) -> None:
        """Of the spot that a page shows for a tap, on a device set to light and to dark."""

    def keep_awake(self, awake: bool) -> None: ...

    def vibrate(self, alarm: bool = False) -> None:
        """A tick in the hand, or an alarm that is felt through a pocket."""

    def install(self) -> None: ...

    def apply_update(self) -> None: ...


@dataclass(frozen=True)
class Device:
    disk: Disk
    crypto: Crypto
    camera: Camera
    files: Files
    shell: Shell
    fonts: FontSource | None = None  # None where the system's own fonts draw every script
    network: Network | None = None  # None in a native package, which has no WebRTC


Start = Callable[[ft.Page, Device], Awaitable[None]]
