"""Crew and guests, who sign in and out with no character."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.paperwork.words import folded
from app.services.event import columns, crew, people
from app.services.event.columns import Whose
from app.services.event.safety_records import Capacity
from app.services.event.staff import Staff
from app.services.event.staff_records import Person, Presence
from app.ui import kit
from app.ui.app import App
from app.ui.event.staff_screen import StaffScreen, about, clear_above, presence_words
from app.ui.form import Field
from app.ui.handlers import Handler
from app.ui.screen import Controls
from app.ui.shared.panels import Menu, Option
from app.ui.shared.people_list import PeopleList

_CAPACITIES = {Capacity.CREW: "Crew", Capacity.GUEST: "Guest"}
_SEARCHED = 50


async def sign(
    app: App, staff: Staff, person: Person, capacity: Capacity, here: bool, then: Handler
) -> None:
    action = await crew.sign(staff, person, capacity, here)
    then()
    _confirm(app, staff, person.id, here, action)


def _confirm(app: App, staff: Staff, person_id: bytes, here: bool, action: bytes) -> None:
    person = staff.records.people[person_id]
    due = ", ".join(each.column.name for each in columns.outstanding(staff, Whose.of(person)))
    done = f"Signed {'in' if here else 'out'} {person.name}"
    app.did(f"{done}. Outstanding: {due}" if here and due else done, staff.records_id, action)


def sign_in_menu(app: App, staff: Staff, person: Person, then: Handler = lambda: None) -> Menu:
    options = [
        Option(name, partial(sign, app, staff, person, capacity, True, then))
        for capacity, name in _CAPACITIES.items()
    ]
    return Menu(app, f"Sign in {person.name} as", options)


def sign_buttons(app: App, staff: Staff, person: Person, then: Handler) -> ft.Control:
    """Both, since another desk may have signed them the other way without this one knowing."""
    capacity = person.capacity or Capacity.CREW
    arrive, leave = (
        partial(sign, app, staff, person, capacity, way, then) for way in (True, False)
    )
    if person.presence is Presence.IN:
        return kit.evenly(kit.button("Sign in", arrive), kit.primary("Sign out", leave))
    return kit.evenly(kit.button("Sign out", leave), kit.primary("Sign in", arrive))


class CrewList(StaffScreen):
    def __init__(self, app: App, staff: Staff, open_person: Callable[[bytes], None]) -> None:
        super().__init__(app, staff)
        self.list, self.open_person = PeopleList("Name or ticket"), open_person

    def title(self) -> str:
        return "Crew and guests"

    def body(self) -> Controls:
        records = self.staff.records
        if self.list.query:
            found = people.search(records, self.list.query, _SEARCHED)
        else:
            found = [person for person in records.people.values() if person.capacity]
            found.sort(key=lambda person: folded(person.name))
        if not (found or self.list.query):
            how = "Search for someone who is on the roster, or add someone who is not."
            return [self.list.box(), kit.small(how, centred=True)]
        return [self.list.box(), self.list.page(found, self._line)]

    def _line(self, person: Person) -> ft.Control:
        app, staff, here = self.app, self.staff, person.presence is Presence.IN
        detail = " · ".join(filter(None, (about(person), presence_words(person))))
        words = kit.column(kit.strong(person.name), kit.small(detail), spacing=0)
        opens = kit.tappable(words, partial(self.open_person, person.id), padding=8)
        if here and not person.signs:
            return opens
        on_tap: Handler = partial(app.open, sign_in_menu(app, staff, person, self.list.clear))
        if person.capacity:
            on_tap = partial(sign, app, staff, person, person.capacity, not here, self.list.clear)
        label, style = ("Sign out", kit.button) if here else ("Sign in", kit.primary)
        button = style(label, on_tap, name=f"{label} {person.name}")
        return kit.row(kit.grow(opens, 2), kit.grow(button), spacing=6)

    def footer(self) -> Controls:
        return [kit.primary("Add someone", lambda: self.app.open(_Add(self)), ft.Icons.PERSON_ADD)]


class _Add(StaffScreen):
    panel = True

    def __init__(self, below: CrewList) -> None:
        super().__init__(below.app, below.staff)
        self.list, self.name = below.list, Field(below.list.query)
        self.capacity = Field(Capacity.CREW)
        self._asked_about = ""

    def title(self) -> str:
        return "Add someone"

    def body(self) -> Controls:
        name = kit.field("Their real name", self.name, focus=True, on_submit=self.save)
        return [clear_above(name), kit.choice("", _CAPACITIES, self.capacity, 2)]

    def footer(self) -> Controls:
        return [kit.primary("Sign in", self.save)]

    async def save(self) -> None:
        name = self.name.value
        listed = people.search(self.staff.records, name)
        if name != self._asked_about and folded(name) in (folded(each.name) for each in listed):
            # Listed twice, they would be missing from every roll call.
            self._asked_about = name
            self.list.search_for(name)
            self.app.say(f"{name} is listed already. Close this, or sign in a namesake.")
            return
        id, action = await crew.add(self.staff, name, self.capacity.value)
        self.list.clear()
        self.close()
        _confirm(self.app, self.staff, id, True, action)
