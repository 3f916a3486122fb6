"""Making a second copy of the organiser's key, and restoring from one."""

from functools import partial

import flet as ft

from app.codes.text import to_text
from app.services.errors import Refusal
from app.services.event import key_backup
from app.services.event.staff import Staff
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.event.pin import ChoosePin
from app.ui.event.staff_screen import StaffScreen
from app.ui.event.staff_sync import SyncScreen
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared.event_list import open_event
from app.ui.shared.saving import save_file
from app.ui.theme import Tone


class BackUpKey(StaffScreen):
    """Until there is a second copy, this stands in for the event's first screen."""

    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff)
        self.passphrase, self.again = Field(""), Field("")
        self.last_step = not key_backup.key_is_kept(staff)

    def title(self) -> str:
        return "Last step: back up the key" if self.last_step else "Back up the key"

    def body(self) -> Controls:
        about = (
            "Without a second copy of its key, the event is lost with this device or its PIN. "
            "Save a file and keep it elsewhere, or copy the key to a second organiser's device."
        )
        hint = f"{key_backup.MIN_PASSPHRASE} characters or more"
        return [
            kit.text(about),
            kit.field("Passphrase", self.passphrase, hint=hint, limit=None, secret=True),
            kit.field("Once more", self.again, limit=None, secret=True),
            kit.small("Write it down. Without it nobody can open the copy, not even you."),
        ]

    def footer(self) -> Controls:
        save = kit.primary("Save the file", self.save, ft.Icons.SAVE_ALT)
        return [kit.evenly(kit.button("Second device", self.show, ft.Icons.DEVICES), save)]

    def _export(self, *, answer: bool) -> bytes:
        if self.passphrase.value != self.again.value:
            raise Refusal("The two passphrases differ.")
        return key_backup.export_key(self.staff, self.passphrase.value, answer=answer)

    async def save(self) -> None:
        text = to_text(self._export(answer=False)).encode()
        title, advice = f"{self.staff.event.plan.name} key", "Keep it away from this device."
        await save_file(self.app, title, "txt", text, advice, self.saved)

    async def saved(self) -> None:
        await key_backup.key_was_saved(self.staff)
        self._leave()

    def show(self) -> None:
        caption = "On the second device, tap Scan and type the passphrase. Then scan its answer."
        self.app.open(to.CodeThenScan(self._export(answer=True), "The key", caption))

    async def shown(self) -> None:
        if self.last_step and key_backup.key_is_kept(self.staff):  # the second device answered
            self._leave()

    def _leave(self) -> None:
        if self.last_step:
            open_event(self.app, self.staff)
        else:
            self.close()


class RestoreKey(Screen):
    def __init__(self, app: App, body: bytes) -> None:
        super().__init__(app)
        self.locked = key_backup.read_key(app.repo, body)
        self.passphrase = Field("")

    def title(self) -> str:
        return "An organiser's key"

    def body(self) -> Controls:
        about = "Its passphrase makes this device the organiser's."
        return [
            kit.banner(about, title=self.locked.event.plan.name, tone=Tone.GOLD, icon=ft.Icons.KEY),
            kit.field("Passphrase", self.passphrase, limit=None, secret=True, on_submit=self.open),
        ]

    def footer(self) -> Controls:
        return [kit.primary("Restore", self.open)]

    def open(self) -> None:
        seed = key_backup.open_key(self.repo, self.locked, self.passphrase.value)
        pad = ChoosePin(self.app, self.locked.event.plan.name, partial(self.restore, seed))
        self.app.replace(self, pad)

    async def restore(self, seed: bytes, pin: str) -> None:
        staff = await key_backup.restore_key(self.repo, self.locked, seed, pin)
        open_event(self.app, staff)
        if self.locked.file.answer:
            self.app.open(SyncScreen(self.app, staff))
        else:
            self.app.say("Restored. Sync with any staff device to get the latest of the event.")
