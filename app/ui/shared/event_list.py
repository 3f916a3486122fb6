"""The events that this device is staff of, as a list."""

from functools import partial

import flet as ft

from app.services.event import key_backup, pin
from app.services.event.staff import Staff, staff_roles
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.screen import Controls


def open_event(app: App, staff: Staff) -> None:
    app.go_home()
    app.open(to.Event(staff))


def _state(staff: Staff) -> str:
    if not pin.length(staff):
        return "Choose a PIN, to lock players' details"
    if not key_backup.key_is_kept(staff):
        return "One step left: back up its key"
    return staff.member.name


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
