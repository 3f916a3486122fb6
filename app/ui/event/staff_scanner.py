"""A staff screen whose camera stays on, and that also finds people by name or ticket."""

from functools import partial

import flet as ft

from app.codes.errors import CodeError, Problem
from app.codes.text import to_text
from app.services import sync
from app.services.event import people, visits
from app.services.event.staff import Staff
from app.services.event.staff_records import Person
from app.services.event.visits import Visit
from app.services.payloads import CodeKind
from app.ui import kit
from app.ui.app import App
from app.ui.event.staff_screen import clear_above, person_item
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.sharing.preview import AskForMore
from app.ui.sharing.readers import preview_of
from app.ui.sharing.scan import Scanner

_FOUND = 6
_PAUSE = 1  # seconds: no scanner waits so long between keys
_CODE_START = to_text(b"")[:4]


class StaffScanner(Scanner):
    game = "bapa"

    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app)
        self.staff = staff
        self.query = ""
        self._boxes, self._pressed = 0, 0.0

    def locked_event(self) -> bytes:
        return self.staff.event_id if self.staff.locked else b""

    def subtitle(self) -> str:
        return f"{self.staff.member.name} · {self.staff.event.plan.name}"

    def visited(self, visit: Visit) -> None:
        raise NotImplementedError

    def found(self, person: Person) -> None:
        raise NotImplementedError

    async def got(self, kind: CodeKind, body: bytes) -> None:
        self._clear_search()
        if kind not in (CodeKind.STREAMS, CodeKind.CARD):
            self.app.open(preview_of(self.app, kind, body))
            return
        try:
            self.visited(await visits.scanned(self.staff, kind, body))
        except sync.BaseMissing as missing:
            self.app.open(AskForMore(self.app, missing.request, back=True))

    async def read(self, text: str) -> None:
        """A ticket's own barcode finds its holder."""
        try:
            await super().read(text)
        except CodeError as error:
            holders = people.with_ticket(self.staff.records, text)
            if error.problem is not Problem.FOREIGN or not holders:
                raise
            self.query = holders[0].details.ticket
            if len(holders) == 1:
                self.pick_person(holders[0])

    async def typed(self, line: str) -> None:
        try:
            await self.read(line)
        except CodeError as error:
            # Someone who types a name in the search box may end it with Enter too.
            if error.problem is not Problem.FOREIGN or not self.query:
                raise

    def pick_person(self, person: Person) -> None:
        self._clear_search()
        self.found(person)

    def on_key(self, key: str) -> None:
        """What was typed by hand a while ago must not stand before a scanned ticket."""
        before, self._pressed = self._pressed, self.repo.now()
        if self._pressed - before > _PAUSE and _CODE_START not in "".join(self._keys):
            self._keys.clear()
        super().on_key(key)

    def _searched(self, query: str) -> None:
        self.query = query
        if _CODE_START in query.upper():
            self._clear_search()  # a scanner's keys come far quicker outside the box

    def _clear_search(self) -> None:
        """By drawing a new box, which does not have the focus."""
        if self.query:
            self.query, self._boxes = "", self._boxes + 1

    def search(self) -> ft.Control:
        field = kit.field(
            "Player, character or ticket", Field(self.query, self._searched), live=True
        )
        field.key = f"search {self._boxes}"
        field.prefix_icon = ft.Icons.SEARCH
        results: Controls = []
        if self.query.strip():
            found = people.search(self.staff.records, self.query, _FOUND)
            results = [person_item(each, partial(self.pick_person, each)) for each in found]
            results = results or [kit.small("Nobody by that name.")]
        return kit.column(clear_above(field), *results, spacing=6)
