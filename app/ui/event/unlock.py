"""Entering the PIN, and the ways out when it is forgotten."""

from functools import partial

import flet as ft

from app.services.event import pin
from app.services.event.staff import Staff
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.event.enrolment import show_application
from app.ui.event.erasing import confirm_removal
from app.ui.event.pin import PinKeys, change_pin, let_in, turn_back
from app.ui.handlers import Handler
from app.ui.screen import Controls, Screen
from app.ui.shared.panels import Menu, Option
from app.ui.shared.scanner import open_file
from app.ui.theme import Tone


def pad_for(app: App, event_id: bytes, then: Handler | None) -> Screen:
    staff = Staff(app.repo, event_id)
    return Unlock(app, staff, then) if pin.length(staff) else change_pin(app, staff, then)


class Unlock(Screen):
    public = True

    def __init__(self, app: App, staff: Staff, then: Handler | None) -> None:
        super().__init__(app)
        self.staff, self.then = staff, then
        self.event_name = staff.event.plan.name
        self.keys = PinKeys(pin.length(staff), self.entered)

    def title(self) -> str:
        return "Staff only"

    def subtitle(self) -> str:
        return self.event_name

    def body(self) -> Controls:
        return [kit.text("Enter this device's PIN.", centred=True), self.keys.dots()]

    def footer(self) -> Controls:
        return [self.keys.grid(kit.link("Forgot", self.forgot))]

    async def entered(self, digits: str) -> None:
        await pin.unlock(self.staff, digits)
        await let_in(self, self.then)

    def close(self) -> None:
        turn_back(self)

    def forgot(self) -> None:
        app, kept = self.app, "Nothing here is lost"
        if self.staff.organises:
            pick = partial(app.spawn, partial(open_file, self))
            prompt = "On the other organiser's device: More, Back up the key, Second device."
            scan = partial(app.open, to.Scan(prompt))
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
