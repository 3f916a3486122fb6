"""The PIN pad, and backing up and restoring the organiser's key."""

from functools import partial

import flet as ft

from app.codes.text import to_text
from app.services.errors import Refusal
from app.services.event import safekeeping
from app.services.event.safekeeping import PIN_LENGTH
from app.services.event.staff import Staff
from app.ui import kit
from app.ui.app import App
from app.ui.event.base import StaffScreen
from app.ui.event.events import open_event
from app.ui.screen import Controls, Screen
from app.ui.shared.panels import Menu, Option
from app.ui.shared.saving import save_file
from app.ui.sharing.scan import open_file
from app.ui.theme import Tone

_BACKED_UP = "key-backups"


class _PinPad(StaffScreen):
    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff)
        self.digits = ""

    def prompt(self) -> str:
        raise NotImplementedError

    def corner(self) -> ft.Control:
        raise NotImplementedError

    async def entered(self, pin: str) -> None:
        raise NotImplementedError

    def body(self) -> Controls:
        dots = [
            kit.icon(ft.Icons.CIRCLE if n < len(self.digits) else ft.Icons.CIRCLE_OUTLINED, size=28)
            for n in range(PIN_LENGTH)
        ]
        row = kit.row(*dots, spacing=14, centred=True)
        label = f"{len(self.digits)} of {PIN_LENGTH} digits"
        return [kit.text(self.prompt(), centred=True), ft.Semantics(content=row, label=label)]

    def footer(self) -> Controls:
        keys = [kit.button(digit, partial(self.press, digit)) for digit in "1234567890"]
        rub_out = partial(self.setter("digits"), self.digits[:-1])
        back = kit.icon_button("Delete digit", ft.Icons.BACKSPACE_OUTLINED, rub_out, outlined=True)
        return [kit.grid([*keys[:9], self.corner(), keys[9], back], 3)]

    async def press(self, digit: str) -> None:
        self.digits += digit
        if len(self.digits) == PIN_LENGTH:
            pin, self.digits = self.digits, ""
            await self.entered(pin)


class Unlock(_PinPad):
    def title(self) -> str:
        return "Staff only"

    def prompt(self) -> str:
        return "Enter this device's PIN."

    def corner(self) -> ft.Control:
        return kit.link("Forgot", self.forgot)

    async def entered(self, pin: str) -> None:
        await safekeeping.unlock(self.staff, pin)
        open_event(self.app, self.staff)

    def forgot(self) -> None:
        from app.ui.event.staffing import show_application

        if self.staff.organises:
            pick = partial(self.app.spawn, partial(open_file, self))
            way = Option("Restore the key's file", pick, ft.Icons.KEY, "Nothing here is lost")
        else:
            apply = partial(show_application, self.app)
            way = Option(
                "Enrol again", apply, ft.Icons.BADGE, "With the organiser. Nothing is lost"
            )
        self.app.open(Menu(self.app, "Forgot the PIN", [way]))


class SetPin(_PinPad):
    first = ""

    def title(self) -> str:
        return "Set a PIN"

    def prompt(self) -> str:
        if self.first:
            return "Enter it once more."
        return "It is asked for after you tap Lock, and whenever Tabard starts."

    def corner(self) -> ft.Control:
        return kit.link("No PIN", partial(self.keep, ""))

    async def entered(self, pin: str) -> None:
        first, self.first = self.first, "" if self.first else pin
        if first and first != pin:
            raise Refusal("The two differ. Start again.")
        if first:
            await self.keep(pin)

    async def keep(self, pin: str) -> None:
        await safekeeping.set_pin(self.staff, pin)
        self.close()
        self.app.say("PIN set." if pin else "This device has no PIN.")


def key_is_backed_up(staff: Staff) -> bool:
    return bool(staff.core.get(_BACKED_UP, staff.event_id.hex(), bool))


class BackUpKey(StaffScreen):
    passphrase = again = ""

    def title(self) -> str:
        return "Back up the key"

    def body(self) -> Controls:
        about = (
            "This key enrols and revokes staff. It is in no other backup. Keep the file away from "
            "this device. Without the passphrase nobody can open it, not even you."
        )
        hint = f"{safekeeping.MIN_PASSPHRASE} characters or more"
        return [
            kit.text(about),
            kit.field(
                "Passphrase",
                self.passphrase,
                self.setter("passphrase"),
                hint=hint,
                limit=None,
                secret=True,
            ),
            kit.field("Once more", self.again, self.setter("again"), limit=None, secret=True),
        ]

    def footer(self) -> Controls:
        return [kit.primary("Save the file", self.save, ft.Icons.SAVE_ALT)]

    async def save(self) -> None:
        if self.passphrase != self.again:
            raise Refusal("The two passphrases differ.")
        text = to_text(safekeeping.export_key(self.staff, self.passphrase))
        title = f"{self.staff.event.plan.name} key"
        await save_file(self.app, title, "txt", text.encode(), on_saved=self.saved)

    async def saved(self) -> None:
        await self.core.put(_BACKED_UP, self.staff.event_id.hex(), True)
        self.close()


class RestoreKey(Screen):
    def __init__(self, app: App, body: bytes) -> None:
        super().__init__(app)
        self.locked = safekeeping.read_key(app.core, body)
        self.passphrase = ""

    def title(self) -> str:
        return "An organiser's key"

    def body(self) -> Controls:
        about = "Its passphrase makes this device the organiser's."
        typed = self.setter("passphrase")
        return [
            kit.banner(about, title=self.locked.event.plan.name, tone=Tone.GOLD, icon=ft.Icons.KEY),
            kit.field(
                "Passphrase",
                self.passphrase,
                typed,
                limit=None,
                secret=True,
                on_submit=self.restore,
            ),
        ]

    def footer(self) -> Controls:
        return [kit.primary("Restore", self.restore)]

    async def restore(self) -> None:
        staff = await safekeeping.restore_key(self.core, self.locked, self.passphrase)
        await self.core.put(_BACKED_UP, staff.event_id.hex(), True)
        open_event(self.app, staff)
        self.app.say("Restored. Sync with any staff device to get the latest of the event.")
