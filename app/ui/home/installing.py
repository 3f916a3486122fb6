"""On an iPhone the installed app has its own storage, so it is installed first, or moved into."""

from functools import partial

import flet as ft

from app.codes.errors import CodeError, Problem
from app.codes.receiver import Receiver
from app.codes.text import to_text
from app.services import backup, payloads, streams
from app.services.errors import Refusal
from app.services.event.staff import staff_roles
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.handlers import Handler
from app.ui.screen import Controls, Screen
from app.ui.shared.saving import save_file
from app.ui.shared.scanner import open_file

_INSTALL = (
    "Tap Safari's Share button, then Add to Home Screen.",
    "Open Tabard from its icon, while you have signal.",
)
_IN_SAFARI = "In Safari, open Tabard and tap Move to the app, then Copy all."
_ORGANISER = (
    "Here, back up its key, and save the whole event as a file under Sync with staff. "
    "In the app, open both files with Scan, the key first."
)
_STAFF = "Sync with another staff device. Then join the staff again in the app."


def _steps(*steps: str) -> ft.Control:
    rows = (kit.row(kit.figure(n), kit.grow(kit.text(step))) for n, step in enumerate(steps, 1))
    return kit.card(*rows, spacing=12)


class Install(Screen):
    """In a Safari tab. `anyway` is what was asked for, for someone who cannot install just now."""

    def __init__(self, app: App, anyway: Handler | None = None) -> None:
        super().__init__(app)
        self.anyway = anyway

    def title(self) -> str:
        return "Move to the app" if streams.any_held(self.repo) else "Install Tabard first"

    def body(self) -> Controls:
        why = (
            "The installed app does not see what you make in Safari, which may clear it in a week."
        )
        if not streams.any_held(self.repo):
            return [kit.text(why), _steps(*_INSTALL)]
        steps = _steps("Tap Copy all, below.", *_INSTALL, "There, tap Bring from Safari.")
        return [kit.text(why), steps, *self._events()]

    def _events(self) -> Controls:
        """Staff keys and players' details stay off the clipboard."""
        return [
            kit.banner(
                _ORGANISER if staff.organises else _STAFF,
                title=f"{staff.event.plan.name} moves separately",
            )
            for staff in staff_roles(self.repo)
        ]

    def footer(self) -> Controls:
        stay = [kit.button("Stay in Safari for now", self.stay)] if self.anyway else []
        if not streams.any_held(self.repo):
            return stay
        save = kit.button("Save a file", self.save, ft.Icons.SAVE_ALT)
        return [*stay, kit.evenly(save, kit.primary("Copy all", self.copy, ft.Icons.COPY))]

    def stay(self) -> object:
        self.app.stays_in_safari = True
        self.close()
        return self.anyway and self.anyway()

    async def copy(self) -> None:
        await self.app.device.files.copy(to_text(backup.make(self.repo, moving=True)))
        self.app.say("Copied. It holds your owner keys, so paste it nowhere else.")

    async def save(self) -> None:
        text = to_text(backup.make(self.repo, moving=True)).encode()
        await save_file(self.app, "tabard from Safari", "txt", text, "Open it in the app.")


class BringFromSafari(Screen):
    """In the installed app."""

    def title(self) -> str:
        return "Bring from Safari"

    def body(self) -> Controls:
        return [_steps(_IN_SAFARI, "Come back here, and tap Paste.")]

    def footer(self) -> Controls:
        pick = kit.button("Open a file", partial(self.app.spawn, partial(open_file, self)))
        # The phone asks before it gives up its clipboard, so that must not hold up taps.
        paste = kit.primary("Paste", partial(self.app.spawn, self.paste), ft.Icons.CONTENT_PASTE)
        return [kit.evenly(pick, paste)]

    async def paste(self) -> None:
        text = await self.app.device.files.paste()
        await self.app.handle(self, partial(self.preview, text))

    def preview(self, text: str) -> None:
        try:
            payload = Receiver().feed(text)
        except CodeError as error:
            if error.problem is not Problem.FOREIGN:
                raise
            payload = None
        if not isinstance(payload, bytes):
            raise Refusal(f"The clipboard holds something else. {_IN_SAFARI}")
        self.app.open(to.Preview(*payloads.opened(payload)))
