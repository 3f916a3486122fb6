"""Everyone at an event, or only those who are expected, in play or gone."""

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
from app.ui.event.staff_screen import StaffScreen, clear_above, person_item
from app.ui.event.walk_in import begin_walk_in
from app.ui.form import Field
from app.ui.screen import Controls

_PAGE = 15
_SEARCHED = 200
_FILTERS = {None: "All", Presence.EXPECTED: "Due", Presence.IN: "In play", Presence.OUT: "Gone"}


class People(StaffScreen):
    def __init__(self, app: App, staff: Staff, presence: Presence | None = None) -> None:
        super().__init__(app, staff)
        self.presence, self.query, self.limit = Field(presence), Field(""), Field(_PAGE)

    def title(self) -> str:
        return "Still out in play" if self.presence.value is Presence.IN else "People"

    def _listed(self) -> list[Person]:
        records = self.staff.records
        if self.query.value.strip():
            found = people.search(records, self.query.value, _SEARCHED)
        else:
            found = sorted(records.people.values(), key=lambda person: folded(person.name))
        return [person for person in found if self.presence.value in (None, person.presence)]

    def body(self) -> Controls:
        found = self._listed()
        items = [
            person_item(each, partial(self.open, each.id)) for each in found[: self.limit.value]
        ]
        if (more := len(found) - self.limit.value) > 0:
            show = self.limit.to(self.limit.value + 2 * _PAGE)
            items.append(kit.button(f"Show more ({more:,})", show))
        search = kit.field("Player, character or ticket", self.query, limit=LONGEST_SCAN, live=True)
        search.prefix_icon = ft.Icons.SEARCH
        filters = [kit.choice("", _FILTERS, self.presence, 4)]
        if cancelled := self.staff.records.counts[Presence.CANCELLED]:
            only = {Presence.CANCELLED: f"Cancelled ({cancelled:,})"}
            filters.append(kit.choice("", only, self.presence, 1))
        return [
            clear_above(search),
            kit.column(*filters, spacing=6),
            kit.column(*items, spacing=6) if items else kit.small("Nobody.", centred=True),
        ]

    def footer(self) -> Controls:
        walk_in = partial(begin_walk_in, self, None, self.open)
        return [kit.button("Walk-in", walk_in, ft.Icons.PERSON_ADD)]

    def open(self, person_id: bytes) -> None:
        self.app.open(PersonScreen(self.app, self.staff, person_id))
