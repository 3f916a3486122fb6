"""Staff writing handouts, and giving them out by code or on a printed tag."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from app.services.errors import Refusal
from app.services.event import library
from app.services.event.library_records import HandoutEntry
from app.services.event.pocket import handouts
from app.services.event.staff import Staff, player_names
from app.services.pocket.items import MAX_HANDOUT
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.event.drafts import Draft, unfinished_items
from app.ui.event.staff_screen import StaffScreen, clear_above
from app.ui.screen import Controls
from app.ui.shared.panels import Option
from app.ui.shared.people_list import PeopleList, PickPerson
from app.ui.shared.saving import save_page
from app.ui.shared.words import counted
from rules.core.sheet import level_and_class

_NAMED = 3


def _icon(entry: HandoutEntry) -> ft.IconData:
    return ft.Icons.LOCK if entry.character else ft.Icons.DESCRIPTION


def new_handout(app: App, staff: Staff, character_id: bytes = b"") -> None:
    app.open(_Editor(app, staff, HandoutEntry(library.new_id(staff), character=character_id)))


async def _print(app: App, staff: Staff, entries: Sequence[HandoutEntry], name: str) -> None:
    page, left_out = handouts.tags(staff, entries)
    titles = ", ".join(f"“{each.title}”" for each in left_out[:_NAMED])
    more = " and more" if len(left_out) > _NAMED else ""
    advice = f"{counted(len(left_out), 'handout')} would not fit a tag: {titles}{more}."
    await save_page(app, f"{staff.event.plan.name} {name}", page, advice if left_out else "")


class Handouts(StaffScreen):
    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff)
        self.list = PeopleList("Search by title or character", nobody="No handout")

    def title(self) -> str:
        return "Handouts"

    def _words(self, entry: HandoutEntry) -> str:
        return f"{handouts.reader(self.staff, entry.character)} {entry.title}"

    def body(self) -> Controls:
        app, staff = self.app, self.staff
        begun = unfinished_items(self, HandoutEntry, lambda each: each.title, self.go_on)
        if not (listed := handouts.listed(staff)):
            about = "Letters, clues and briefings, for everyone or for one character alone."
            return [*begun, kit.small(about, centred=True)]

        def line(entry: HandoutEntry) -> ft.Control:
            whose = f"For {handouts.reader(staff, entry.character)}"
            return kit.item(
                entry.title, lambda: app.open(_Reading(app, staff, entry)), _icon(entry), whose
            )

        return [*begun, *self.list.draw(listed, self._words, line)]

    def footer(self) -> Controls:
        new = kit.primary("New handout", partial(new_handout, self.app, self.staff), ft.Icons.ADD)
        if not (found := self.list.matching(handouts.listed(self.staff), self._words)):
            return [new]
        tags = partial(_print, self.app, self.staff, found, "handouts")
        return [kit.evenly(kit.button(f"Print {counted(len(found), 'tag')}", tags), new)]

    def go_on(self, entry: HandoutEntry) -> None:
        saved = handouts.find(self.staff, entry.id) or HandoutEntry(entry.id)
        self.app.open(_Editor(self.app, self.staff, saved))


class _Reading(StaffScreen):
    def __init__(self, app: App, staff: Staff, entry: HandoutEntry) -> None:
        super().__init__(app, staff)
        self._opened = entry

    @property
    def entry(self) -> HandoutEntry:
        return handouts.find(self.staff, self._opened.id) or self._opened

    def title(self) -> str:
        return f"For {handouts.reader(self.staff, self.entry.character)}"

    def actions(self) -> Controls:
        app = self.app
        return [
            kit.icon_button(
                "Edit", ft.Icons.EDIT, lambda: app.open(_Editor(app, self.staff, self.entry))
            ),
            kit.icon_button("Delete", ft.Icons.DELETE_OUTLINE, self.delete),
        ]

    def body(self) -> Controls:
        entry = self.entry
        if entry.character:
            how = "Only their phone can open it. It also goes with their next answer from staff."
        else:
            how = "Whoever scans its code or its tag can read it, and keeps it."
        return [kit.card(kit.heading(entry.title), kit.text(entry.text)), kit.small(how)]

    def footer(self) -> Controls:
        tag = partial(_print, self.app, self.staff, [self.entry], "handout")
        show = kit.primary("Show code", self.show, ft.Icons.QR_CODE_2)
        return [kit.evenly(kit.button("Print a tag", tag, ft.Icons.PRINT), show)]

    def show(self) -> None:
        """Others can see this screen, so a private handout's title is not on it."""
        entry = self.entry
        title = self.title() if entry.character else entry.title
        self.app.open(
            to.Code(handouts.code_for(self.staff, entry), title, "On their phone, tap Scan.")
        )

    async def delete(self) -> None:
        action = await library.save(self.staff, removed=[self.entry])
        self.close()
        self.app.did("Deleted. Phones that have it keep it", self.staff.records_id, action)


class _Editor(StaffScreen):
    def __init__(self, app: App, staff: Staff, saved: HandoutEntry) -> None:
        super().__init__(app, staff)
        self.draft = Draft(self, saved)

    def title(self) -> str:
        return "Write a handout"

    def actions(self) -> Controls:
        return [kit.icon_button("Discard the changes", ft.Icons.DELETE_OUTLINE, self.draft.discard)]

    def body(self) -> Controls:
        entry = self.draft.field
        whose = entry.part(lambda e: e.character)
        one = (
            f"For {handouts.reader(self.staff, whose.value)}"
            if whose.value
            else "For one character"
        )
        text = kit.field("Text", entry.part(lambda e: e.text), limit=MAX_HANDOUT, lines=8)
        text.max_lines = None  # it grows with the text
        return [
            kit.evenly(
                kit.chip("For everyone", whose.to(b""), not whose.value, padding=6),
                kit.chip(one, self.choose, bool(whose.value), padding=6),
            ),
            clear_above(kit.field("Title", entry.part(lambda e: e.title))),
            clear_above(text),
        ]

    def choose(self) -> None:
        players, whose = player_names(self.repo), self.draft.field.part(lambda e: e.character)
        people = [
            Option(
                each.summary.name,
                whose.to(each.id),
                detail=players.get(each.id) or level_and_class(each.summary),
                keywords=players.get(each.id, ""),
            )
            for each in handouts.possible_readers(self.staff)
        ]
        if not people:
            raise Refusal("This device has no character yet. Scan theirs first, or sync.")
        self.app.open(PickPerson(self.app, "Whose is it?", people))

    def footer(self) -> Controls:
        return [kit.primary("Save", self.save)]

    async def save(self) -> None:
        app, saved = self.app, await handouts.save(self.staff, self.draft.field.value)
        await self.draft.done()
        if isinstance(app.top, _Reading):
            app.top.close()
        app.open(_Reading(app, self.staff, saved))
