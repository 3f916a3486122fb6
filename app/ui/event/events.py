"""The way in to the staff screens."""

from functools import partial

import flet as ft

from app.services.event import key_backup, pin
from app.services.event.staff import Staff, staff_roles
from app.ui import kit
from app.ui.app import App
from app.ui.screen import Controls, Screen


def open_event(app: App, staff: Staff) -> None:
    from app.ui.event.hub import EventHub
    from app.ui.event.key_backup import BackUpKey

    app.go_home()
    app.open(EventHub(app, staff) if key_backup.key_is_kept(staff) else BackUpKey(app, staff))


def _state(staff: Staff) -> str:
    if not pin.length(staff):
        return "Choose a PIN, to lock players' details"
    if not key_backup.key_is_kept(staff):
        return "One step left: back up its key"
    return f"Staff screens · {staff.member.name}"


def event_items(app: App) -> Controls:
    return [
        kit.item(
            staff.event.plan.name,
            partial(open_event, app, staff),
            ft.Icons.LOCK if staff.locked else ft.Icons.FESTIVAL,
            _state(staff),
        )
        for staff in staff_roles(app.repo)
    ]


class Events(Screen):
    def title(self) -> str:
        return "Run an event"

    def body(self) -> Controls:
        intro = kit.card(
            kit.heading("A whole event, with no network"),
            kit.text(
                "Desks check players in with one scan. Referees give points that cannot be "
                "forged. Staff devices keep each other up to date by code."
            ),
            spacing=4,
        )
        ways = [
            kit.item(
                "Create an event", self.create, ft.Icons.ADD, "This device is the organiser's"
            ),
            kit.item("Join the staff", self.apply, ft.Icons.BADGE, "As a desk or a referee"),
            kit.item("Restore an organiser's key", self.restore, ft.Icons.KEY, "From its file"),
        ]
        return [*(event_items(self.app) or [intro]), kit.column(*ways, spacing=6)]

    def create(self) -> None:
        from app.ui.event.plan import PlanScreen

        self.app.open(PlanScreen(self.app))

    async def apply(self) -> None:
        from app.ui.event.enrolment import show_application

        await show_application(self.app)

    def restore(self) -> None:
        from app.ui.sharing.scan import open_file

        self.app.spawn(partial(open_file, self))
