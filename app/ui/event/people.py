"""Everyone at an event, or only those who are expected, in play or checked out."""

from functools import partial

import flet as ft

from app.paperwork.tickets import LONGEST_SCAN
from app.paperwork.words import folded
from app.services.event import people
from app.services.event.staff import Staff
from app.services.event.staff_records import Person, Presence
from app.ui import kit
from app.ui.app import App
from app.ui.event.person import PersonScreen
from app.ui.event.staff_screen import StaffScreen, person_item
from app.ui.event.walk_in import begin_walk_in
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.shared.people_list import PeopleList

_SEARCHED = 200
_FILTERS = {None: "All"} | {p: p.value for p in (Presence.EXPECTED, Presence.IN, Presence.OUT)}


class People(StaffScreen):
    def __init__(self, app: App, staff: Staff, presence: Presence | None = None) -> None:
        super().__init__(app, staff)
        self.presence = Field(presence)
        self.list = PeopleList("Player, character or ticket", LONGEST_SCAN)

    def title(self) -> str:
        return "Still out in play" if self.presence.value is Presence.IN else "People"

    def _listed(self) -> list[Person]:
        records = self.staff.records
        if self.list.query:
            found = people.search(records, self.list.query, _SEARCHED)
        else:
            found = sorted(records.people.values(), key=lambda person: folded(person.name))
        return [person for person in found if self.presence.value in (None, person.presence)]

    def body(self) -> Controls:
        filters = dict(_FILTERS)
        if cancelled := self.staff.records.counts[Presence.CANCELLED]:
            filters[Presence.CANCELLED] = f"Cancelled ({cancelled:,})"
        # Narrow enough for the usual four to share a phone's line.
        chips = (
            kit.chip(name, self.presence.to(p), p == self.presence.value, padding=6 if p else 14)
            for p, name in filters.items()
        )
        return [
            self.list.box(),
            kit.wrap(*chips, spacing=4),
            self.list.page(self._listed(), lambda p: person_item(p, partial(self.open, p.id))),
        ]

    def footer(self) -> Controls:
        walk_in = partial(begin_walk_in, self, None, self.open)
        return [kit.button("Walk-in", walk_in, ft.Icons.PERSON_ADD)]

    def open(self, person_id: bytes) -> None:
        self.app.open(PersonScreen(self.app, self.staff, person_id))
