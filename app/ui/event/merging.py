"""Making one person of two who are the same, and parting them again."""

from functools import partial

import flet as ft

from app.services import corrections
from app.services.event import people
from app.services.event.staff import Staff
from app.services.event.staff_records import Person
from app.ui import kit
from app.ui.app import App
from app.ui.event.staff_screen import StaffScreen, about, person_item
from app.ui.screen import Controls
from app.ui.shared.people_list import PeopleList

_FOUND = 8


class ChooseDouble(StaffScreen):
    def __init__(self, app: App, staff: Staff, person: Person) -> None:
        super().__init__(app, staff)
        self.person, self.list = person, PeopleList("Their other name or ticket")
        self.list.search_for(person.name)
        self.other: Person | None = None

    def title(self) -> str:
        return "Merge two people"

    def subtitle(self) -> str:
        return self.person.name

    def body(self) -> Controls:
        return self._keeping(self.other) if self.other else self._searching()

    def _searching(self) -> Controls:
        found = people.search(self.staff.records, self.list.query, _FOUND + 1)
        others = [each for each in found if each.id != self.person.id and not each.forgotten]
        page = self.list.page(others, lambda each: person_item(each, partial(self.choose, each)))
        nobody = kit.small("Nobody else by that name or ticket.", centred=True)
        return [self.list.box(), page if others else nobody]

    def _keeping(self, other: Person) -> Controls:
        pair = (self.person, other)
        what = "They become one person, with the tickets, characters and notes of both."
        lines = [line for p in pair for line in (kit.strong(p.name), kit.small(_about(p)))]
        choices = [
            kit.item(
                f"Merge as {kept.name}",
                partial(self.merge, kept, other),
                ft.Icons.MERGE,
                about(kept),
            )
            for kept in people.may_keep(*pair)
        ]
        return [kit.card(*lines, spacing=2), kit.text(what), kit.column(*choices, spacing=6)]

    def footer(self) -> Controls:
        return [kit.button("Someone else", partial(self.choose, None))] if self.other else []

    def choose(self, other: Person | None) -> None:
        self.other = other

    async def merge(self, kept: Person, other: Person) -> None:
        action = await people.merge(self.staff, kept, self.person if kept is other else other)
        self.close()
        self.app.did(f"Merged as {kept.name}", self.staff.records_id, action)


def _about(person: Person) -> str:
    return " · ".join(filter(None, (about(person), person.presence.value)))


def merged_items(app: App, staff: Staff, person: Person) -> Controls:
    """For each who was merged into this person, a way to take that back."""

    async def part(action_id: bytes, name: str) -> None:
        await corrections.undo(app.repo, staff.records_id, action_id)
        app.say(f"{name} is listed apart again.")

    items = []
    for id, (action, kept) in staff.records.merges.items():
        if kept == person.id:
            details = person.listings.get(id)
            name = (details and details.player) or "A walk-in"
            ticket = f", ticket {details.ticket}" if details and details.ticket else ""
            undo = partial(part, action.id, name)
            items.append(kit.item("Undo the merge", undo, ft.Icons.CALL_SPLIT, name + ticket))
    return items
