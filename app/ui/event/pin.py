"""The PIN pad: choosing a PIN, entering it, and the ways out when it is forgotten."""

from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from app.services.errors import Refusal
from app.services.event import pin
from app.services.event.staff import Staff
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.screen import Controls, Handler, Screen, done, repeating
from app.ui.shared.panels import Menu, Option
from app.ui.sharing.scan import ScanScreen, open_file
from app.ui.theme import Tone


class _PinPad(Screen):
    game, public = "bapa", True

    def __init__(self, app: App, event_name: str, length: int) -> None:
        super().__init__(app)
        self.event_name, self.length = event_name, length
        self.digits = ""
        self.then: Handler = lambda: None

    def subtitle(self) -> str:
        return self.event_name

    def corner(self) -> ft.Control:
        return ft.Container()

    async def entered(self, digits: str) -> None:
        raise NotImplementedError

    def dots(self) -> ft.Control:
        typed = len(self.digits)
        dots = [
            kit.icon(ft.Icons.CIRCLE if n < typed else ft.Icons.CIRCLE_OUTLINED, size=22)
            for n in range(self.length)
        ]
        row = kit.row(*dots, spacing=min(14, 54 // self.length), centred=True)
        return ft.Semantics(content=row, label=f"{typed} of {self.length} digits")

    def footer(self) -> Controls:
        keys = [
            kit.button(digit, repeating(digit, partial(self.press, digit)))
            for digit in "1234567890"
        ]
        rub_out = repeating("Delete digit", self.rub_out)
        back = kit.icon_button("Delete digit", ft.Icons.BACKSPACE_OUTLINED, rub_out, outlined=True)
        return [kit.grid([*keys[:9], self.corner(), keys[9], back], 3)]

    def rub_out(self) -> None:
        self.digits = self.digits[:-1]

    async def press(self, digit: str) -> None:
        self.digits += digit
        if len(self.digits) == self.length:
            digits, self.digits = self.digits, ""
            await self.entered(digits)

    async def finished(self) -> None:
        self.app.dismiss(self)
        await self.app.lock.resume()
        await done(self.then())

    def close(self) -> None:
        """The screens that it hides go with it."""
        self.app.close(next((each for each in self.app.stack if each.locked_event()), self))


class ChoosePin(_PinPad):
    def __init__(
        self, app: App, event_name: str, on_chosen: Callable[[str], Awaitable[object]]
    ) -> None:
        super().__init__(app, event_name, pin.LENGTHS[0])
        self.on_chosen = on_chosen
        self.first = ""

    def title(self) -> str:
        return "Choose a PIN"

    def body(self) -> Controls:
        if self.first:
            return [kit.text("Enter it once more.", centred=True), self.dots()]
        why = "It locks players' details on this device. A longer one is much harder to break."
        lengths = {length: f"{length} digits" for length in pin.LENGTHS}
        choice = kit.choice("", lengths, Field(self.length, self.set_length), len(lengths))
        return [kit.text(why, centred=True), choice, self.dots()]

    def set_length(self, length: int) -> None:
        self.length, self.digits = length, ""

    async def entered(self, digits: str) -> None:
        first, self.first = self.first, "" if self.first else digits
        if first and first != digits:
            raise Refusal("The two differ. Start again.")
        if first:
            await self.on_chosen(digits)
            await self.finished()


def change_pin(app: App, staff: Staff) -> ChoosePin:
    async def keep(digits: str) -> None:
        await pin.set_pin(staff, digits)
        app.say("PIN set.")

    return ChoosePin(app, staff.event.plan.name, keep)


class Unlock(_PinPad):
    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff.event.plan.name, pin.length(staff))
        self.staff = staff

    def title(self) -> str:
        return "Staff only"

    def body(self) -> Controls:
        return [kit.text("Enter this device's PIN.", centred=True), self.dots()]

    def corner(self) -> ft.Control:
        return kit.link("Forgot", self.forgot)

    async def entered(self, digits: str) -> None:
        await pin.unlock(self.staff, digits)
        await self.finished()

    def forgot(self) -> None:
        from app.ui.event.enrolment import show_application
        from app.ui.event.manage import confirm_removal

        app, kept = self.app, "Nothing here is lost"
        if self.staff.organises:
            pick = partial(app.spawn, partial(open_file, self))
            prompt = "On the other organiser's device: More, Back up the key, Second device."
            scan = partial(app.open, ScanScreen(app, prompt))
            ways = [
                Option("Restore the key's file", pick, ft.Icons.KEY, kept),
                Option("Scan the second device", scan, ft.Icons.QR_CODE_SCANNER, kept),
            ]
        else:
            apply = partial(show_application, app)
            ways = [Option("Enrol again", apply, ft.Icons.BADGE, f"With the organiser. {kept}")]
        remove = partial(app.open, confirm_removal(app, self.staff))
        ways.append(Option("Remove from this device", remove, ft.Icons.DELETE, tone=Tone.DANGER))
        app.open(Menu(app, "Forgot the PIN", ways))


def pad_for(app: App, event_id: bytes, then: Handler = lambda: None) -> Screen:
    staff = Staff(app.repo, event_id)
    pad = Unlock(app, staff) if pin.length(staff) else change_pin(app, staff)
    pad.then = then
    return pad
