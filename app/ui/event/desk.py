"""The desk: one scan and one tap for each player, in or out."""

from functools import partial

import flet as ft

from app.codes.errors import CodeError
from app.codes.fountain import Frame, Transfer
from app.codes.text import Form, read
from app.services.event import desk, visits
from app.services.event.register import Person, Presence
from app.services.event.staff import Staff
from app.services.event.visits import Visit
from app.ui import kit
from app.ui.app import App
from app.ui.event import verdict as views
from app.ui.event.awarding import ClosingAward
from app.ui.event.base import about, count_tiles
from app.ui.event.caller import Caller
from app.ui.event.people import People
from app.ui.event.person import PersonScreen
from app.ui.event.receipt import Receipt
from app.ui.event.station import Station
from app.ui.event.walk_in import WalkIn
from app.ui.screen import Controls
from app.ui.sharing.newer import who_must_update
from app.ui.sharing.player import CodePlayer
from app.ui.sharing.show import ShowCode
from app.ui.theme import Tone


def _code_in(text: str) -> Transfer | bytes | None:
    """What every frame of one code has in common."""
    try:
        form, data = read(text)
        return data if form is Form.WHOLE else Frame.from_bytes(data).transfer
    except CodeError:
        return None


class Desk(Station):
    def __init__(self, app: App, staff: Staff, leaving: bool = False) -> None:
        super().__init__(app, staff)
        self.leaving = leaving
        self.award = ClosingAward(app.core)
        self.expected: Person | None = None  # found by name or ticket, before their scan
        self.caller: Caller | None = None
        self.receipt: Receipt | None = None
        self._previous: tuple[Caller, Receipt | None] | None = None
        self._last: Transfer | bytes | None = None  # the code that brought this caller

    @property
    def player(self) -> CodePlayer | None:
        return self.receipt.player if self.receipt else None

    def title(self) -> str:
        return "Check-out" if self.leaving else "Check-in"

    def actions(self) -> Controls:
        label = "Check in instead" if self.leaving else "Check out instead"
        if self.app.wide:
            return [kit.link(label, self.flip)]
        return [kit.icon_button(label, ft.Icons.SWAP_HORIZ, self.flip)]

    def flip(self) -> None:
        self.leaving, self.expected = not self.leaving, None
        self._serve(self.caller)

    async def read(self, text: str) -> None:
        # A moving code that stays in view would be read again and again.
        code, caller = _code_in(text), self.caller
        if caller is None or code is None or code != self._last:
            await super().read(text)
            if self.caller is not caller:
                self._last = code

    def visited(self, visit: Visit) -> None:
        self._serve(Caller(self.app, self.staff, visit, self.expected))

    def found(self, person: Person) -> None:
        if self.caller and not self.receipt and not self.leaving:
            self.caller.match(person.id)
            self.rewind()
        elif person.presence is Presence.EXPECTED and not self.leaving:
            self.next()
            self.expected = person
        else:
            self.app.open(PersonScreen(self.app, self.staff, person.id))

    def _serve(self, caller: Caller | None, receipt: Receipt | None = None) -> None:
        if self.player:
            self.player.stop()
        if self.caller and caller is None:
            self._previous = (self.caller, self.receipt)
        self.caller, self.receipt, self.expected, self.progress = caller, receipt, None, None
        if self.player:
            self.player.start()
        self.rewind()

    def next(self) -> None:
        self._serve(None)

    def recall(self, caller: Caller, receipt: Receipt | None) -> None:
        """For someone who was skipped, or who had not yet scanned their answer."""
        stands = receipt and desk.stands(self.staff, receipt.passage)
        self._serve(caller, receipt if stands else None)

    def body(self) -> Controls:
        if self.receipt:
            return self.receipt.view()
        if self.caller is None:
            return self._waiting()
        return [*self.caller.view(self.leaving), *who_must_update(self.caller.visit.edition)]

    def side(self) -> Controls:
        camera = self.viewfinder(300 if self.app.wide else 220)
        counts = [self._counts()] if self.app.wide else []
        return [self.search(), kit.column(*camera), *counts, self.other_inputs()]

    def _counts(self) -> ft.Control:
        app, staff = self.app, self.staff
        return count_tiles(staff.register, lambda presence: app.open(People(app, staff, presence)))

    def _waiting(self) -> Controls:
        if person := self.expected:
            prompt = kit.text("Now scan their character, or build one for them.")
            card = kit.card(kit.heading(person.name), kit.small(about(person)), prompt, spacing=4)
            return [card, *views.remarks(self.app, self.staff, person.id)]
        if not self.app.wide:
            return [self._counts()]
        ask = "Ask the player to open their sheet and tap Show code, or to hold up their card."
        icon = kit.icon(ft.Icons.QR_CODE_SCANNER, Tone.ACCENT, 96)
        lines = (icon, kit.heading("Next, please", centred=True), kit.text(ask, centred=True))
        return [ft.Container(kit.column(*lines), padding=ft.Padding(24, 96, 24, 0))]

    def footer(self) -> Controls:
        if self.caller is None:
            return self._between_callers()
        if self.receipt:
            undo = kit.button("Undo", partial(self.undo, self.receipt), ft.Icons.UNDO)
            return [kit.evenly(undo, kit.primary("Next", self.next))]
        skip = kit.grow(kit.button("Skip", self.next))
        if not self.leaving:
            return [kit.row(skip, kit.grow(self._approve_button(self.caller), 2))]
        award = self.award.controls() if desk.is_in(self.staff, self.caller.character) else []
        return [*award, kit.row(skip, kit.grow(self._check_out_button(self.caller), 2))]

    def _between_callers(self) -> Controls:
        walk_in = partial(self.walk_in, self.expected)
        if self.expected:
            build = kit.grow(kit.primary("Build a character", walk_in), 2)
            return [kit.row(kit.grow(kit.button("Cancel", self.next)), build)]
        buttons = [] if self.leaving else [kit.button("Walk-in", walk_in, ft.Icons.PERSON_ADD)]
        if self._previous:
            back = partial(self.recall, *self._previous)
            buttons.insert(0, kit.button("Previous", back, ft.Icons.HISTORY))
        return [kit.evenly(*buttons)] if buttons else []

    def _approve_button(self, caller: Caller) -> ft.Control:
        if caller.candidates:
            return kit.primary("Approve", None)
        clean = caller.verdict.clean
        points = desk.starting_points(self.staff, caller.character, caller.person)
        label = ("Approve" if clean else "Approve anyway") + (f", +{points} CP" if points else "")
        tone = Tone.ACCENT if clean else Tone.DANGER
        return kit.primary(label, partial(self.approve, caller), tone=tone)

    def _check_out_button(self, caller: Caller) -> ft.Control:
        if desk.is_in(self.staff, caller.character):
            clean, points = caller.verdict.clean, self.award.points
            label = "Check out" if clean else "Check out anyway"
            label += f", +{points} CP" if points else ""
            tone = Tone.ACCENT if clean else Tone.DANGER
            return kit.primary(label, partial(self.check_out, caller), tone=tone)
        if caller.visit.printed:
            return kit.primary("Check out", None)
        # A phone that was checked out in its absence has yet to hear of it.
        return kit.primary("Show their code", partial(self._answer_only, caller))

    async def approve(self, caller: Caller) -> None:
        who = caller.person or caller.stranger
        passage = await desk.check_in(self.staff, caller.visit.character_id, who)
        self._serve(caller, Receipt(caller, passage, "in"))

    async def check_out(self, caller: Caller) -> None:
        id, award = caller.visit.character_id, self.award
        passage = await desk.check_out(self.staff, id, award.points, award.reason)
        self._serve(caller, Receipt(caller, passage, "out"))

    def _answer_only(self, caller: Caller) -> None:
        code = visits.return_code(self.staff, caller.visit)
        self.app.open(ShowCode(self.app, code, "For their phone", "On their phone, tap Scan."))

    async def undo(self, receipt: Receipt) -> None:
        await desk.undo(self.staff, receipt.passage)
        self._serve(self.caller)
        still_in = self.caller and desk.is_in(self.staff, self.caller.character)
        if still_in and receipt.way == "in":
            self.app.say("That approval is undone. Another check-in of theirs stands.")
        else:
            self.app.say("Undone.")

    def walk_in(self, person: Person | None) -> None:
        self.next()
        WalkIn(self.app, self.staff, person).begin()

    async def shown(self) -> None:
        if self.player:
            self.player.start()
        await super().shown()

    async def hidden(self) -> None:
        if self.player:
            self.player.stop()
        await super().hidden()
