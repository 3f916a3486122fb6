"""The organiser writing the event's page, and any staff showing or printing it."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from app.paperwork.pages import event_page_alone
from app.services import payloads
from app.services.event import post
from app.services.event.pocket import event_page, outbox, post_codes
from app.services.event.staff import Staff
from app.services.pocket.items import MAX_EMERGENCY, MAX_RULES
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.event.drafts import Draft
from app.ui.event.printing import page_advice
from app.ui.event.staff_screen import StaffScreen, clear_above
from app.ui.form import Field
from app.ui.screen import Controls, Running, Screen, repeating
from app.ui.shared import event_page as views
from app.ui.shared.code_view import CodeView
from app.ui.shared.saving import save_page

_LONGEST_LIST = 20_000  # characters. Checking it names the tighter limits
_EMERGENCY = "Who, where to find them, and what to ring. Every player can read this."
_SCHEDULE = (
    "Paste or type lines like “Friday” or “12 June”, then “18:00 Gates open” or “7-9pm Feast”."
)
_CALLS = "One to a line: the word, a colon, and what it means."
_RULES = "Players also see whatever your event rules change in the rulebook."
_MOVES = {-7: "A week earlier", 7: "A week later", -1: "A day earlier", 1: "A day later"}


def first_screen(app: App, staff: Staff) -> Screen:
    unwritten = staff.organises and outbox.signed_page(staff) is None
    return PageEditor(app, staff) if unwritten else PageCode(app, staff)


def _part(label: str, text: Field[str], limit: int, note: str) -> ft.Control:
    field = kit.field(label, text, limit=limit, lines=3)
    field.max_lines = 12
    return kit.column(clear_above(field), kit.small(note), spacing=2)


class PageEditor(StaffScreen):
    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff)
        self.draft = Draft(self, event_page.as_saved(staff))

    def title(self) -> str:
        return "Write the page"

    def actions(self) -> Controls:
        return [kit.icon_button("Discard the changes", ft.Icons.DELETE_OUTLINE, self.draft.discard)]

    def body(self) -> Controls:
        writing = self.draft.field
        calls = writing.part(lambda w: w.calls)
        return [
            _part(
                "In an emergency", writing.part(lambda w: w.emergency), MAX_EMERGENCY, _EMERGENCY
            ),
            _part("Safety calls", calls, _LONGEST_LIST, _CALLS),
            kit.button(
                "Add the usual calls",
                lambda: calls.set(event_page.with_usual_calls(calls.value)),
                ft.Icons.ADD,
            ),
        ]

    def side(self) -> Controls:
        writing = self.draft.field
        return [
            _part("Schedule", writing.part(lambda w: w.schedule), _LONGEST_LIST, _SCHEDULE),
            _part("House rules", writing.part(lambda w: w.rules), MAX_RULES, _RULES),
        ]

    def footer(self) -> Controls:
        return [kit.primary("Check it", lambda: self.app.open(_Check(self)))]


class _Check(StaffScreen):
    """What was made of the lines, above all their dates, before players get it."""

    def __init__(self, editor: PageEditor) -> None:
        super().__init__(editor.app, editor.staff)
        self.draft = editor.draft
        self.page = event_page.read(self.draft.field.value, self.repo.now())

    def title(self) -> str:
        return "As players will see it"

    def body(self) -> Controls:
        page, now = self.page, self.repo.now()
        if not page.days:
            return [*views.emergency(page), *self._rest()]
        moves = [
            kit.button(label, repeating(label, partial(self.move, days)))
            for days, label in _MOVES.items()
        ]
        # Always two lines, or the keys would move under the finger as the date grew.
        date = kit.strong(page.days[0].title(with_year=True), lines=1)
        begins = kit.column(kit.small("It begins on"), date, spacing=0)
        return [
            *views.emergency(page),
            kit.card(begins, kit.grid(moves, 2, 6)),
            *(views.day_card(day, page.days, now) for day in page.days),
        ]

    def side(self) -> Controls:
        return self._rest() if self.page.days else []

    def _rest(self) -> Controls:
        return [*views.calls(self.page), *views.rules(self.page, self.staff.event.plan)]

    def footer(self) -> Controls:
        return [kit.evenly(kit.button("Change it", self.close), kit.primary("Save", self.save))]

    def move(self, days: int) -> None:
        writing, now = self.draft.field, self.repo.now()
        moved = event_page.with_schedule_moved(writing.value, days, now)
        self.page = event_page.read(moved, now)
        writing.set(moved)

    async def save(self) -> None:
        app = self.app
        await event_page.save(self.staff, self.draft.field.value)
        await self.draft.done()
        if isinstance(app.top, PageCode):
            app.top.close()
        app.open(PageCode(app, self.staff))
        app.say("Saved. Phones get it at the desk. Sync, so that other staff have it.")


class PageCode(Screen):
    awake = public = True

    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app)
        self.staff, self.name = staff, staff.event.plan.name
        self._payload = event_page.code_for(staff)
        self.code = CodeView(app, self._payload, f"{self.name} page")

    def running(self) -> Sequence[Running]:
        return [self.code]

    def title(self) -> str:
        return "Event page"

    def subtitle(self) -> str:
        return self.name

    def actions(self) -> Controls:
        return [kit.icon_button("Print", ft.Icons.PRINT, self.print), self.code.send_button()]

    def body(self) -> Controls:
        return self.code.captioned("Players and crew tap Scan to keep the page.")

    def footer(self) -> Controls:
        app, staff = self.app, self.staff
        edit = kit.button("Edit", lambda: app.open(PageEditor(app, staff)))
        done = kit.primary("Done", self.close)
        read = kit.button("Read", self.read)
        return [kit.evenly(read, *([edit] if staff.organises else []), done)]

    async def read(self) -> None:
        """It is kept again, since it may have been removed from the first screen."""
        _, body = payloads.opened(self._payload)
        await post.accept(self.repo, post_codes.read_page(self.repo, body))
        self.app.open(to.Pocket(self.staff.event_id, tab=to.PocketTab.EVENT))

    async def print(self) -> None:
        if sheet := event_page.for_print(self.staff):
            await save_page(
                self.app, f"{self.name} page", event_page_alone(sheet), page_advice(sheet)
            )
