"""Any staff announcing something to everyone, showing it again and withdrawing it."""

from functools import partial

import flet as ft

from app.paperwork.search import mentioning
from app.services.event.library_records import AnnouncementEntry
from app.services.event.pocket import announcements
from app.services.event.staff import Staff
from app.services.pocket.facts import MAX_ANNOUNCEMENT
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.event.drafts import Draft
from app.ui.event.staff_screen import StaffScreen, clear_above
from app.ui.screen import Controls
from app.ui.shared.people_list import PeopleList
from app.ui.shared.words import ago

_LATER = "Everyone taps Scan. Whoever misses it gets it with their next answer from staff."


class Announcements(StaffScreen):
    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff)
        self.draft = Draft(self, AnnouncementEntry(""))
        self.list = PeopleList("Search the announcements", nobody="Nothing")

    def title(self) -> str:
        return "Announcements"

    def body(self) -> Controls:
        text = self.draft.field.part(lambda entry: entry.text)
        return [clear_above(kit.field("Tell everyone", text, limit=MAX_ANNOUNCEMENT, lines=3))]

    def side(self) -> Controls:
        if not (listed := announcements.listed(self.staff)):
            return []
        found = mentioning(listed, self.list.query)
        everything = [kit.button("Show them all in one code", self.show_all, ft.Icons.QR_CODE_2)]
        return [
            *self.list.box_among(len(listed)),
            self.list.page(found, self._card),
            *(everything if len(listed) > 1 else []),
        ]

    def _card(self, entry: AnnouncementEntry) -> ft.Control:
        when = ago(entry.revision, self.repo.now())
        about = f"Withdrawn {when}" if entry.withdrawn else f"{entry.by}, {when}"
        words = kit.column(
            kit.text(entry.text, struck=entry.withdrawn), kit.small(about), spacing=2
        )
        buttons = [
            kit.icon_button(f"Show: {entry.text}", ft.Icons.QR_CODE_2, partial(self.show, entry))
        ]
        if not entry.withdrawn:
            withdraw = partial(self.withdraw, entry)
            buttons.append(kit.icon_button(f"Withdraw: {entry.text}", ft.Icons.BLOCK, withdraw))
        return kit.card(kit.row(kit.grow(words), *buttons, spacing=0))

    def footer(self) -> Controls:
        return [kit.primary("Announce", self.announce, ft.Icons.CAMPAIGN)]

    async def announce(self) -> None:
        entry = await announcements.announce(self.staff, self.draft.field.value.text)
        self.draft.field.set(AnnouncementEntry(""))
        self.list.clear()
        self.show(entry)

    def show(self, entry: AnnouncementEntry) -> None:
        code = announcements.code_for(self.staff, entry)
        if entry.withdrawn:
            self.app.open(to.Code(code, "Withdrawn", f"Scanning this takes back “{entry.text}”"))
        else:
            self.app.open(to.Code(code, "Announcement", f"{entry.text}\n\n{_LATER}"))

    def show_all(self) -> None:
        self.app.open(to.Code(announcements.code_for_all(self.staff), "All announcements", _LATER))

    async def withdraw(self, entry: AnnouncementEntry) -> None:
        await announcements.set_withdrawn(self.staff, entry.id, True)
        again = partial(announcements.set_withdrawn, self.staff, entry.id, False)
        self.app.say("Withdrawn. Each phone drops it when it next hears from staff.", again)
