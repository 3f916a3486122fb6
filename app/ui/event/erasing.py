"""Erasing everyone's details or a whole event, and saying what an erasure that arrives will do."""

from functools import partial

import flet as ft

from app.journal.history import History
from app.services.event import erasure, organising
from app.services.event.staff import Staff
from app.ui import kit
from app.ui.app import App
from app.ui.screen import Controls, Screen
from app.ui.shared.panels import Confirm
from app.ui.theme import Tone

_NAMED = 4


def _people(count: int) -> str:
    return "1 person" if count == 1 else f"{count:,} people"


def _names(staff: Staff, ids: set[bytes]) -> str:
    names = [person.name for id, person in staff.records.people.items() if id in ids]
    return f": {', '.join(names[:_NAMED])}{'…' if len(names) > _NAMED else '.'}" if names else "."


def confirm_erasing_everyone(app: App, staff: Staff) -> Screen:
    async def erase() -> None:
        await erasure.erase_everyone(staff)
        app.say("Erased. Sync with each staff device to erase them there too.")

    warning = (
        "Every player's name, ticket, notes and medical details go for good, those that only "
        "another staff device knows of too. Characters and points stay."
    )
    return Confirm(app, "Erase everyone's details", warning, "Erase for good", erase)


def erased_by(staff: Staff, arriving: History) -> str:
    """What a sync that brings these staff records erases, if anything."""
    if not (erased := staff.records_in(arriving).forgotten - staff.records.forgotten):
        return ""
    what = f"The organiser has erased the name, ticket and notes of {_people(len(erased))}"
    return what + _names(staff, erased)


def erasure_news(staff: Staff, arriving: History) -> Controls:
    """For the preview of a sync that brings these staff records."""
    before, after = staff.records, staff.records_in(arriving)
    controls = []
    if erased := erased_by(staff, arriving):
        controls.append(
            kit.banner(
                erased,
                title="It erases details for good",
                tone=Tone.DANGER,
                icon=ft.Icons.PERSON_OFF,
            )
        )
    if (request := erasure.requested(after)) and request != erasure.requested(before):
        note = f"{_asks(request)}. Nothing is erased here unless the organiser agrees."
        controls.append(kit.banner(note, icon=ft.Icons.PERSON_OFF))
    return controls


def _asks(request: erasure.Request) -> str:
    roles, count = " and ".join(request.roles), _people(len(request.people))
    return f"On an older Tabard, {roles} erased the details of {count}"


def request_banner(app: App, staff: Staff) -> Controls:
    request = erasure.requested(staff.records) if staff.organises else None
    if request is None:
        return []

    async def erase() -> None:
        await erasure.erase(staff, request.people)
        app.say("Erased. Other staff devices erase them as they sync.")

    async def keep() -> None:
        await erasure.decline(staff, request)
        app.say("Kept. That device gets their names back when it syncs.")

    warning = "Their names, tickets and notes go for good. Characters and points stay."
    confirm = Confirm(
        app, f"Erase {_people(len(request.people))}", warning, "Erase for good", erase
    )
    buttons = kit.evenly(
        kit.button("Keep them", keep), kit.button("Erase everywhere", partial(app.open, confirm))
    )
    what = _asks(request) + _names(staff, request.people)
    return [kit.banner(what, buttons, title="Only you can erase", icon=ft.Icons.PERSON_OFF)]


def confirm_removal(app: App, staff: Staff) -> Screen:
    async def remove() -> None:
        await organising.remove(staff)
        app.go_home()

    way_back = "the key's file" if staff.organises else "being enrolled again"
    warning = (
        "This device loses its staff key, the roster and other people's characters. "
        f"What it has not synced is lost. The only way back is {way_back}."
    )
    return Confirm(app, "Remove from this device", warning, "Remove for good", remove)
