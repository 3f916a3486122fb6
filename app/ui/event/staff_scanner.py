"""A camera that stays on for staff, and that also finds people by name or ticket."""

from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from app.codes.errors import CodeError, Problem
from app.codes.fountain import Frame, Transfer
from app.codes.text import Form, read, to_text
from app.paperwork.tickets import LONGEST_SCAN
from app.services import scanned_characters, streams, sync
from app.services.errors import NotOurs, Refusal
from app.services.event import people, visits
from app.services.event.staff import Staff
from app.services.event.staff_records import Person
from app.services.event.visits import Visit
from app.services.payloads import CodeKind
from app.services.things import deal_codes
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.destinations import Place
from app.ui.event.staff_screen import StaffScreen, person_item
from app.ui.handlers import Handler, done
from app.ui.screen import Controls
from app.ui.shared.character_list import character_item
from app.ui.shared.exchanges import ask_for_more
from app.ui.shared.people_list import PeopleList
from app.ui.shared.scanner import Scanner

_FOUND = 6
_PAUSE = 1  # seconds: no scanner waits so long between keys
_CODE_START = to_text(b"")[:4]
_FOR_A_PLAYER = "That code is for another player. Ask them to open their sheet and tap Show code."


class _UnknownTicket(CodeError):
    def __str__(self) -> str:
        return "Nobody on the roster has that ticket, and it is not a Tabard code. Search by name."


def _code_in(text: str) -> Transfer | bytes | None:
    """What every frame of one code has in common."""
    try:
        form, data = read(text)
        return data if form is Form.WHOLE else Frame.from_bytes(data).transfer
    except CodeError:
        return None


def staff_preview(app: App, staff: Staff, kind: int, body: bytes, plays: bool = False) -> Place:
    """For a code that a staff camera was not waiting for."""
    if kind in deal_codes.KINDS:
        return to.DealReview(staff, kind, body)
    if not (plays or isinstance(kind, CodeKind)):
        raise Refusal(_FOR_A_PLAYER)
    try:
        return app.screen_at(to.Preview(kind, body))
    except NotOurs:
        raise Refusal(_FOR_A_PLAYER) from None


class StaffScanner:
    """While `serving` is true, the code that brought the last character is not read again.

    `on_lack` is given a code that asks a phone for the history which this device lacks. With no
    `on_person`, finding someone is a visit from their character. `take` reads a character's code.
    One who `plays` can take a game's own codes, such as a challenge, as a player would, and
    is shown a monster that crew play.
    """

    def __init__(
        self,
        screen: StaffScreen,
        on_visit: Callable[[Visit], object],
        on_person: Callable[[Person], object] | None = None,
        serving: Callable[[], bool] = lambda: False,
        on_lack: Callable[[bytes], None] | None = None,
        take: Callable[[Staff, int, bytes], Awaitable[Visit]] = visits.scanned,
        plays: bool = False,
    ) -> None:
        self._take, self._plays = take, plays
        self._app, self._staff = screen.app, screen.staff
        self._on_visit, self._serving = on_visit, serving
        self._on_person = on_person or self._visit_their_character
        self._on_lack = on_lack or self._ask_for_more
        self.inputs = Scanner(screen, self._read, self._typed)
        self._list = PeopleList("Player, character or ticket", LONGEST_SCAN)
        self._pressed = 0.0
        self._last: Transfer | bytes | None = None

    async def _read(self, text: str) -> None:
        # A moving code that stays in view would be read again and again.
        if self._serving() and self._last is not None and _code_in(text) == self._last:
            return
        try:
            code = self.inputs.decode(text)
        except CodeError as error:
            if await self._find_ticket(text):
                return
            if error.problem is Problem.FOREIGN:
                raise _UnknownTicket(Problem.FOREIGN) from None
            raise
        if code:
            await self._got(*code, text)
            self._app.buzz()

    async def _got(self, kind: int, body: bytes, text: str) -> None:
        self._list.clear()
        if kind not in visits.KINDS:
            self._app.open(staff_preview(self._app, self._staff, kind, body, self._plays))
            return
        try:
            await done(self._on_visit(await self._take(self._staff, kind, body)))
        except sync.BaseMissing as missing:
            self._on_lack(missing.request)
        except visits.IsMonster:
            if not self._plays:
                raise
            kept = await scanned_characters.keep(self._app.repo, kind, body)
            self._app.open(to.Sheet(kept.character_id) if kept else to.Preview(kind, body))
        self._last = _code_in(text)

    def _visit_their_character(self, person: Person) -> None:
        held = [id for id in person.characters if streams.is_held(self._app.repo, id)]
        if not held:
            raise Refusal(f"This device has no character of {person.name}. Scan it, or sync.")
        self._on_visit(Visit(held[-1]))

    def _ask_for_more(self, request: bytes) -> None:
        self._app.open(ask_for_more(request, back=True))

    async def _find_ticket(self, text: str) -> bool:
        """A ticket's own barcode finds its holder."""
        holders = people.with_ticket(self._staff.records, text)
        if holders:
            self._list.search_for(text.strip())
        if len(holders) == 1:
            await self._pick(holders[0])
        return bool(holders)

    async def _typed(self, line: str) -> None:
        try:
            await self._read(line)
        except CodeError as error:
            # Someone who types a name in the search box may end it with Enter too.
            if error.problem is not Problem.FOREIGN or not self._list.query:
                raise

    async def _pick(self, person: Person) -> None:
        self._list.clear()
        await done(self._on_person(person))

    def on_key(self, key: str) -> None:
        """What was typed by hand a while ago must not stand before a scanned ticket."""
        before, self._pressed = self._pressed, self._app.repo.now()
        if self._pressed - before > _PAUSE and _CODE_START not in self.inputs.line:
            self.inputs.line = ""
        self.inputs.on_key(key)

    def _searched(self, query: str) -> None:
        self._list.search_for(query)
        if _CODE_START in query.upper():
            self._list.clear()  # a scanner's keys come far quicker outside the box

    def search(
        self, line: Callable[[Person, Handler], ft.Control] = person_item, unlisted: bool = False
    ) -> ft.Control:
        """With `unlisted`, it also finds characters whose player this device does not know."""
        results: Controls = []
        if query := self._list.query:
            found = people.search(self._staff.records, query, _FOUND)
            results = self._unlisted() if unlisted else []
            results += (line(each, partial(self._pick, each)) for each in found)
            results = results or [kit.small("Nobody by that name or ticket.")]
        return kit.column(self._list.box(self._searched), *results, spacing=6)

    def _unlisted(self) -> Controls:
        players = self._staff.records.players
        held = [each for each in self._staff.characters() if each.id not in players]
        found = self._list.matching(held, lambda each: each.summary.name)[:_FOUND]
        return [character_item(each.summary, partial(self._visit, each.id)) for each in found]

    async def _visit(self, character_id: bytes) -> None:
        self._list.clear()
        await done(self._on_visit(Visit(character_id)))
