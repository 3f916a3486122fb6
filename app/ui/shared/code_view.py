"""A code on a screen, with the other ways to send it."""

from functools import partial

import flet as ft

from app.codes.errors import CodeError
from app.codes.frames import Frames
from app.services import preferences
from app.ui import kit
from app.ui.app import App
from app.ui.form import replace
from app.ui.handlers import Handler
from app.ui.screen import Controls
from app.ui.shared.code_animation import CodeAnimation
from app.ui.shared.panels import Menu, Option
from app.ui.shared.sending import Sending
from app.ui.theme import Tone

_CHROME = 270  # header, caption and footer


class CodeView:
    """Its screen lists it in `running`. A file that it is saved as takes its `name`."""

    def __init__(self, app: App, payload: bytes, name: str) -> None:
        self._app, self.name = app, name
        self._animation: CodeAnimation | None = None
        self.load(payload)

    @property
    def frames(self) -> Frames | None:
        """None if the payload is too large to show."""
        return self._animation.frames if self._animation else None

    @property
    def _sending(self) -> Sending:
        return Sending(self._app, self.payload, self.name)

    def load(self, payload: bytes) -> None:
        self.stop()
        self.payload, self._animation, self._problem = payload, None, ""
        try:
            self._animation = CodeAnimation(self._app, payload)
        except CodeError as error:
            self._problem = str(error)

    def start(self) -> None:
        if self._animation:
            self._animation.start()

    def stop(self) -> None:
        if self._animation:
            self._animation.stop()

    def picture(self, side: float | None = None) -> Controls:
        app = self._app
        if self._animation is None:
            save = kit.primary("Save as a file", self._sending.save_file)
            return [kit.banner(self._problem, save, tone=Tone.DANGER)]
        side = side or max(240, min(app.width - 24, app.height - _CHROME, 560))
        view = self._animation.view(side)
        if app.device.shell.status.may_dim:
            view.append(kit.small("This screen may dim. Touch it to keep it lit.", centred=True))
        return view

    def captioned(self, caption: str) -> Controls:
        words = kit.text(caption or "On the other device, tap Scan.", centred=True)
        return [*self.picture(), words]

    def send_button(self, prepare: Handler = lambda: None) -> ft.Control:
        ways = partial(self._other_ways, prepare)
        return kit.icon_button("Other ways to send", ft.Icons.IOS_SHARE, ways)

    def _other_ways(self, prepare: Handler) -> None:
        prepare()
        coarse = self._app.preferences.coarse_codes
        options = [
            *self._sending.options(),
            Option(
                "Use the normal code" if coarse else "Use a coarser code",
                partial(self._set_coarse, not coarse),
                ft.Icons.GRID_VIEW,
                "Quicker" if coarse else "Slower, for an old camera or dim light",
            ),
        ]
        self._app.open(Menu(self._app, "Other ways to send", options))

    async def _set_coarse(self, coarse: bool) -> None:
        await preferences.save(self._app.repo, replace(self._app.preferences, coarse_codes=coarse))
        self.load(self.payload)
