"""One person at an event, and all that staff can do for them without their phone."""

from functools import partial

import flet as ft

from app.services import characters, payloads, streams
from app.services.errors import Refusal
from app.services.event import desk, erasure, people, refereeing, visits
from app.services.event.columns import Whose
from app.services.event.staff import Staff
from app.services.event.staff_records import Person, Presence
from app.services.payloads import CodeKind
from app.services.second_device import DeviceCode
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.view import sheet_card, summary_card, view_of
from app.ui.event import ticks
from app.ui.event import verdict as views
from app.ui.event.catalogue.holdings import holdings_item
from app.ui.event.crew import sign_buttons, sign_in_menu
from app.ui.event.medical_page import medical_item
from app.ui.event.merging import ChooseDouble, merged_items
from app.ui.event.printing import print_cards
from app.ui.event.staff_screen import (
    PRESENCE,
    StaffScreen,
    about,
    cancellation,
    cancelled_banner,
    clear_above,
    presence_words,
)
from app.ui.event.visit import VisitScreen
from app.ui.event.walk_in import begin_walk_in
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared.panels import AskText, Confirm
from app.ui.shared.words import ago
from app.ui.theme import Tone
from rules.core.fact import MAX_NOTE


class PersonScreen(StaffScreen):
    """`desk` is the desk that it was opened from, if any."""

    def __init__(
        self, app: App, staff: Staff, person_id: bytes, desk: Screen | None = None
    ) -> None:
        super().__init__(app, staff)
        self.person_id, self.desk = person_id, desk

    @property
    def person(self) -> Person:
        records = self.staff.records
        return records.people.get(records.kept_as(self.person_id)) or Person(self.person_id)

    def title(self) -> str:
        return self.person.name

    def subtitle(self) -> str:
        return "Details erased" if self.person.forgotten else super().subtitle()

    def body(self) -> Controls:
        person = self.person
        controls = [self._presence(person)]
        if person.presence is not Presence.CANCELLED:
            controls += cancelled_banner(person)
        controls += medical_item(self.app, self.staff, person)
        controls += views.remarks(self.app, self.staff, person.id, *person.characters)
        controls += ticks.on_their_page(self.staff, Whose.of(person))
        for id, name in reversed(person.characters.items()):
            if character := characters.find(self.repo, id):
                held = holdings_item(self, self.staff, visits.Visit(id))
                controls += [summary_card(character), *held, self._tools(id)]
            else:
                controls.append(kit.banner(f"{name} is not on this device. Sync to get it."))
        return controls

    def _presence(self, person: Person) -> ft.Control:
        tone, icon = PRESENCE[person.presence]
        words = [kit.strong(presence_words(person))]
        if (moved := person.moved) and moved.role:
            when = ago(moved.entry.record.time, self.repo.now())
            words.append(kit.small(f"{moved.role.name}, {when}"))
        elif person.cancelled:
            words.append(kit.small(cancellation(person)))
        row = [kit.icon(icon, tone), kit.grow(kit.column(*words, spacing=0))]
        if desk_action := desk.last_action(person):
            what = "check-in" if person.presence is Presence.IN else "check-out"
            row.append(kit.link("Undo", partial(self.undo, desk_action), name=f"Undo the {what}"))
        # The header has room for neither a long name nor a long ticket.
        who = " · ".join(filter(None, (person.details.player, about(person))))
        return kit.card(kit.row(*row), *([kit.small(who)] if who else []), spacing=4)

    def _tools(self, id: bytes) -> ft.Control:
        app, staff = self.app, self.staff
        run = kit.button(
            "Referee", lambda: app.open(VisitScreen(app, staff, visits.Visit(id))), ft.Icons.SPORTS
        )
        card = kit.button("Print card", partial(print_cards, app, staff, [id]), ft.Icons.PRINT)
        phone = kit.button("Put on a phone", partial(self.give, id), ft.Icons.PHONELINK_SETUP)
        return kit.column(kit.evenly(run, card), phone)

    def side(self) -> Controls:
        if self.person.forgotten:
            return []
        app = self.app
        note = AskText(
            app, "Staff note", "", partial(people.remark, self.staff, self.person_id), MAX_NOTE
        )
        items = [
            kit.item(
                "Add a note", partial(app.open, note), ft.Icons.STICKY_NOTE_2, "Only staff see it"
            ),
            kit.item("Edit details", lambda: app.open(_EditDetails(self)), ft.Icons.EDIT),
        ]
        items += ticks.edit_item(app, self.staff, Whose.of(self.person))
        items += self._other_capacity(self.person)
        if self.person.cancelled:
            items.append(
                kit.item("Restore their ticket", partial(self.cancel, False), ft.Icons.RESTORE)
            )
        elif self.person.details.row:
            items.append(
                kit.item("Cancel their ticket", partial(self.cancel, True), ft.Icons.BLOCK)
            )
        if self.staff.organises:
            merge = partial(app.open, ChooseDouble(app, self.staff, self.person))
            items.append(
                kit.item("Merge with someone", merge, ft.Icons.MERGE, "If they are listed twice")
            )
            items += merged_items(app, self.staff, self.person)
            icon = ft.Icons.PERSON_OFF
            items.append(kit.item("Erase their details", self.erase, icon, tone=Tone.DANGER))
        return [kit.column(*items, spacing=6)]

    def _other_capacity(self, person: Person) -> Controls:
        if person.signs:
            build = partial(begin_walk_in, self, person)
            return [kit.item("Build a character", build, ft.Icons.PERSON_ADD)]
        if person.presence is Presence.IN:
            return []
        menu = partial(self.app.open, sign_in_menu(self.app, self.staff, person))
        return [kit.item("Sign in as crew or a guest", menu, ft.Icons.BADGE)]

    def footer(self) -> Controls:
        person = self.person
        if person.signs:
            return [sign_buttons(self.app, self.staff, person, self.close)]
        if not person.characters:
            build = None if person.forgotten else partial(begin_walk_in, self, person)
            return [kit.primary("Build a character", build, ft.Icons.PERSON_ADD)]
        label = "Check out" if person.presence is Presence.IN else "Check in again"
        return [kit.evenly(kit.button(label, self.at_the_desk), kit.primary("Done", self.close))]

    def at_the_desk(self) -> None:
        person = self.person
        newest, leaving = next(reversed(person.characters)), person.presence is Presence.IN
        self.app.replace(self.desk or self, to.Desk(self.staff, newest, leaving))

    async def undo(self, desk_action: desk.DeskAction) -> None:
        await desk.undo(self.staff, desk_action)
        if self.person.id not in self.staff.records.people:
            self.close()
        self.app.say("Undone.")

    async def cancel(self, cancelled: bool) -> None:
        await people.set_cancelled(self.staff, self.person, cancelled)
        self.app.say("Their ticket is cancelled." if cancelled else "Their ticket is good again.")

    def give(self, character_id: bytes) -> None:
        def scanned(kind: int, body: bytes) -> Screen:
            if kind is not CodeKind.DEVICE:
                raise Refusal(f"That is not a device's own code. {prompt}")
            return _Give(self.app, self.staff, character_id, payloads.decode(body, DeviceCode))

        prompt = "On their phone, open Settings and tap This device's code. Scan that."
        self.app.open(to.Scan(prompt, scanned))

    def erase(self) -> None:
        async def erase() -> None:
            await erasure.erase(self.staff, [self.person.id])
            self.close()
            self.app.say("Erased. Other staff devices erase them as they sync.")

        warning = (
            "Their name, ticket, notes and any medical details go for good. "
            "Their character and its points stay."
        )
        self.app.open(
            Confirm(self.app, f"Erase {self.person.name}", warning, "Erase for good", erase)
        )


class _EditDetails(StaffScreen):
    panel = True

    def __init__(self, below: PersonScreen) -> None:
        super().__init__(below.app, below.staff)
        self.person, self.details = below.person, Field(below.person.details)

    def title(self) -> str:
        return "Edit details"

    def body(self) -> Controls:
        fields = (
            kit.field("Player", self.details.part(lambda d: d.player)),
            kit.field("Character", self.details.part(lambda d: d.character)),
            kit.field("Ticket", self.details.part(lambda d: d.ticket)),
        )
        return list(map(clear_above, fields))

    def footer(self) -> Controls:
        return [kit.primary("Save", self.save)]

    async def save(self) -> None:
        await self.finish(partial(people.set_details, self.staff, self.person, self.details.value))


class _Give(StaffScreen):
    def __init__(self, app: App, staff: Staff, character_id: bytes, code: DeviceCode) -> None:
        super().__init__(app, staff)
        self.character_id, self.code = character_id, code

    def title(self) -> str:
        return "Put it on this phone?"

    def body(self) -> Controls:
        changed = ago(streams.last_changed(self.repo, self.character_id), self.repo.now())
        warning = "Go on only if it is the player's phone, and says the same. It becomes an owner."
        age = f"This copy last changed {changed}. Anything newer merges when it turns up."
        character = characters.get(self.repo, self.character_id)
        check = kit.card(kit.figure(self.code.check, big=True), kit.text(warning, centred=True))
        if character.glance is None or character.created is None:
            return [check, summary_card(character), kit.small(age)]
        view = view_of(character.game)
        lost = "A referee saw a newer sheet, but only the old phone has its history."
        changes = view.changes(character.sheet, character.recorded)
        gap = kit.banner(lost, *changes, tone=Tone.GOLD)
        return [check, gap, sheet_card(character.game, character.recorded), kit.small(age)]

    def footer(self) -> Controls:
        return [kit.primary("Make it an owner", self.give)]

    async def give(self) -> None:
        await refereeing.give(self.staff, self.character_id, self.code.key)
        caption = "Let their phone scan this."
        code = visits.return_code(self.staff, visits.Visit(self.character_id))
        self.app.replace(self, to.Code(code, "For their phone", caption))
