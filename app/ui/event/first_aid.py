"""A first-aider finding someone by a scan or a name, and the organiser saying who may."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from app.paperwork.roster.column_uses import answer
from app.paperwork.words import folded
from app.services.errors import Refusal
from app.services.event import identifying, medical, medical_notes
from app.services.event.event import Member
from app.services.event.medical_notes import Notes
from app.services.event.staff import Staff
from app.services.event.staff_records import Person, Presence
from app.services.event.visits import Visit
from app.ui import kit
from app.ui.app import App
from app.ui.event.medical_page import ICON, MedicalPage, who_reads
from app.ui.event.staff_scanner import StaffScanner
from app.ui.event.staff_screen import StaffScreen, about
from app.ui.form import Field
from app.ui.screen import Controls, Running
from app.ui.shared.panels import Option
from app.ui.shared.people_list import PeopleList, PickPerson
from app.ui.theme import Tone

_QUOTED = 140  # characters of someone's notes, in the list


def first_aid_button(app: App, staff: Staff) -> Controls:
    if not (medical.in_use(staff) and medical.may_read(staff)):
        return []
    return [kit.primary("First aid", lambda: app.open(FirstAid(app, staff)), ICON, Tone.DANGER)]


def readers_item(app: App, staff: Staff) -> ft.Control:
    """For the organiser."""
    detail = "Only you so far" if len(medical.readers(staff)) == 1 else who_reads(staff)
    return kit.item("Who sees medical details", lambda: app.open(Readers(app, staff)), ICON, detail)


class FirstAid(StaffScreen):
    awake = True

    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff)
        self.scanner = StaffScanner(self, self.scanned, self.found, take=identifying.scanned)
        self.on_key = self.scanner.on_key

    def running(self) -> Sequence[Running]:
        return [self.scanner.inputs.camera]

    def title(self) -> str:
        return "First aid"

    def body(self) -> Controls:
        height = max(160, min(self.app.width - 24, self.app.height - 370, 400))
        return [
            self.scanner.search(),
            kit.column(*self.scanner.inputs.viewfinder(height)),
            kit.text("Scan their phone, card or ticket.", centred=True),
            self.scanner.inputs.other_inputs(),
        ]

    def footer(self) -> Controls:
        everyone = partial(_Declared, self.app, self.staff)
        return [kit.button("Everyone with a medical note", lambda: self.app.open(everyone()))]

    def scanned(self, visit: Visit) -> None:
        records, name = self.staff.records, visit.shown.name if visit.shown else "That character"
        if player := records.players.get(visit.character_id):
            self.found(player)
        elif cast := identifying.possible_players(records, visit.character_id, name):
            # Anyone can call a character so, and the wrong person's allergies would be dangerous.
            options = [Option(p.name, partial(self.found, p), None, about(p)) for p in cast]
            self.app.open(PickPerson(self.app, "Check their name", options))
        else:
            raise Refusal(f"This device does not know who plays {name}. Search by name, or sync.")

    def found(self, person: Person) -> None:
        self.app.open(MedicalPage(self.app, self.staff, person.id))


class _Declared(StaffScreen):
    """To read through before the event."""

    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff)
        self.list = PeopleList("Name or condition")
        self._found: tuple[object, list[tuple[Person, Notes]]] = (None, [])

    def title(self) -> str:
        return "Medical notes"

    def body(self) -> Controls:
        records = self.staff.records
        if self._found[0] is not records:
            coming = (p for p in records.people.values() if p.presence is not Presence.CANCELLED)
            found = medical_notes.declaring(self.staff, coming)
            self._found = records, sorted(found, key=lambda each: folded(each[0].name))
        return self.list.draw(self._found[1], lambda x: f"{x[0].name} {_said(x[1])}", self._line)

    def _line(self, each: tuple[Person, Notes]) -> ft.Control:
        person, said = each[0], _said(each[1])
        page = MedicalPage(self.app, self.staff, person.id)
        quoted = said if len(said) <= _QUOTED else f"{said[:_QUOTED]}…"
        return kit.item(person.name, partial(self.app.open, page), None, quoted)


def _said(notes: Notes) -> str:
    missing = ["Some details are missing"] if notes.incomplete else []
    said = (line.column.name if answer(line.text) else line.text for line in notes.declared)
    return " · ".join((*missing, *said))


class Readers(StaffScreen):
    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff)
        self.list = PeopleList("Search by role")

    def title(self) -> str:
        return "Who sees medical details"

    def body(self) -> Controls:
        staff = self.staff
        others = [m for m in staff.event.members.values() if not m.revoked and m.key != staff.key]
        readers = medical.readers(staff)
        switches = self.list.draw(
            others,
            lambda each: each.name,
            lambda each: kit.switch(each.name, Field(each in readers, partial(self.permit, each))),
        )
        nobody = kit.banner("Enrol your first-aider's device under Staff, then tick it here.")
        return [
            kit.text("You, and the devices that you tick, can read medical and emergency details."),
            *(switches if others else [nobody]),
            kit.small("The others pass them on encrypted, and have no key to them."),
        ]

    def footer(self) -> Controls:
        return [kit.primary("Done", self.close)]

    async def permit(self, member: Member, may: bool) -> None:
        await medical.permit(self.staff, member.key, may)
        if may:
            self.app.say(f"{member.name} can read them once it has synced.")
        else:
            self.app.say(f"{member.name} loses them when it syncs. Sync with all your staff.")
