"""The desk: one scan and one tap for each player, in or out."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from app.services.event import desk, visits
from app.services.event.columns import Whose
from app.services.event.staff import Staff
from app.services.event.staff_records import Person, Presence
from app.services.event.visits import Visit
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.event import ticks
from app.ui.event import verdict as views
from app.ui.event.awarding import ClosingAward
from app.ui.event.crew import CrewList, sign_in_menu
from app.ui.event.desk_review import DeskReview
from app.ui.event.history_request import HistoryRequest
from app.ui.event.medical_page import medical_action
from app.ui.event.people import People
from app.ui.event.person import PersonScreen
from app.ui.event.pocket.older_phones import cannot_be_told
from app.ui.event.receipt import Receipt
from app.ui.event.staff_scanner import StaffScanner
from app.ui.event.staff_screen import StaffScreen, about, cancelled_banner, count_tiles
from app.ui.event.walk_in import begin_walk_in
from app.ui.screen import Controls, Running
from app.ui.shared.code_animation import CodeAnimation
from app.ui.shared.other_releases import who_must_update
from app.ui.theme import Tone


class Desk(StaffScreen):
    awake = True

    def __init__(
        self, app: App, staff: Staff, character_id: bytes = b"", leaving: bool = False
    ) -> None:
        super().__init__(app, staff)
        self.leaving = leaving
        self.award = ClosingAward(app.repo)
        self.expected: Person | None = None  # found by name or ticket, before their scan
        self.review: DeskReview | None = None
        self.receipt: Receipt | None = None
        self.request: HistoryRequest | None = None
        self._previous: tuple[DeskReview, Receipt | None] | None = None
        self.scanner = StaffScanner(
            self, self.visited, self.found, lambda: bool(self.review or self.request), self.ask
        )
        self.on_key = self.scanner.on_key
        if character_id:
            self.visited(Visit(character_id))

    @property
    def animation(self) -> CodeAnimation | None:
        showing = self.receipt or self.request
        return showing.animation if showing else None

    def running(self) -> Sequence[Running]:
        camera = self.scanner.inputs.camera
        return [self.animation, camera] if self.animation else [camera]

    def title(self) -> str:
        return "Check-out" if self.leaving else "Check-in"

    def subtitle(self) -> str:
        return f"{self.staff.member.name} · {self.staff.event.plan.name}"

    def actions(self) -> Controls:
        label = "Check in instead" if self.leaving else "Check out instead"
        shown = label if self.app.wide else label.removesuffix(" instead")
        return [*self._medical(), kit.link(shown, self.flip, name=label)]

    def _medical(self) -> Controls:
        if (review := self.review) and not review.candidates:
            return medical_action(self.app, self.staff, review.person, review.visit.character_id)
        return medical_action(self.app, self.staff, self.expected) if self.expected else []

    def flip(self) -> None:
        self.leaving, self.expected = not self.leaving, None
        self._serve(self.review, request=self.request)

    def visited(self, visit: Visit) -> None:
        if request := visits.history_wanted(self.staff, visit):
            self.ask(request)
        else:
            self._serve(DeskReview(self.app, self.staff, visit, self.expected))

    def ask(self, request: bytes) -> None:
        expected = self.expected
        self._serve(None, request=HistoryRequest(self.app, request))
        self.expected = expected

    def found(self, person: Person) -> None:
        if self.review and not self.receipt and not self.leaving:
            self.review.match(person.id)
            self.rewind()
        elif person.presence in (Presence.EXPECTED, Presence.CANCELLED) and not self.leaving:
            self.next()
            self.expected = person
        else:
            self.open_person(person.id)

    def _serve(
        self,
        review: DeskReview | None,
        receipt: Receipt | None = None,
        request: HistoryRequest | None = None,
    ) -> None:
        if self.animation:
            self.animation.stop()
        if self.review and review is None:
            self._previous = (self.review, self.receipt)
        self.review, self.receipt, self.request, self.expected = review, receipt, request, None
        self.scanner.inputs.progress = None
        if self.animation:
            self.animation.start()
        self.rewind()

    def next(self) -> None:
        self._serve(None)

    def recall(self, review: DeskReview, receipt: Receipt | None) -> None:
        """For someone who was skipped, or who had not yet scanned their answer."""
        stands = receipt and desk.stands(self.staff, receipt.desk_action)
        self._serve(review, receipt if stands else None)

    def body(self) -> Controls:
        if showing := self.receipt or self.request:
            return showing.view()
        if self.review is None:
            return self._waiting()
        visit = self.review.visit
        older = [*who_must_update(visit.edition), *cannot_be_told(self.staff, visit)]
        return [*self.review.view(self.leaving), *older]

    def side(self) -> Controls:
        if self.request and not self.app.wide:
            inputs = self.scanner.inputs
            return [self.request.camera(inputs), self.scanner.search(), inputs.other_inputs()]
        camera = self.scanner.inputs.viewfinder(300 if self.app.wide else 220)
        counts = [self._counts()] if self.app.wide else []
        return [
            self.scanner.search(),
            kit.column(*camera),
            *counts,
            self.scanner.inputs.other_inputs(),
        ]

    def _counts(self) -> ft.Control:
        app, staff = self.app, self.staff
        return count_tiles(staff.records, lambda presence: app.open(People(app, staff, presence)))

    def _waiting(self) -> Controls:
        if person := self.expected:
            prompt = "Now scan their character, or build one for them."
            if person.cancelled:
                prompt = "To let them in anyway, scan their character or build one."
            app, staff, whose = self.app, self.staff, Whose.of(person)
            who = kit.column(kit.heading(person.name), kit.small(about(person)), spacing=0)
            sign_in = partial(app.open, sign_in_menu(app, staff, person, self.next))
            return [
                *cancelled_banner(person),
                kit.card(who, *ticks.at_the_desk(staff, whose), kit.text(prompt)),
                *views.remarks(app, staff, person.id),
                *ticks.details(staff, whose),
                kit.link("Sign in as crew or a guest", sign_in),
            ]
        if not self.app.wide:
            return [self._counts()]
        ask = "Ask the player to open their sheet and tap Show code, or to hold up their card."
        icon = kit.icon(ft.Icons.QR_CODE_SCANNER, Tone.ACCENT, 96)
        lines = (icon, kit.heading("Next, please", centred=True), kit.text(ask, centred=True))
        return [ft.Container(kit.column(*lines), padding=ft.Padding(24, 96, 24, 0))]

    def footer(self) -> Controls:
        if self.request:
            return [kit.button("Skip", self.next)]
        if self.review is None:
            return self._between_players()
        if self.receipt:
            undo = kit.button("Undo", partial(self.undo, self.receipt), ft.Icons.UNDO)
            return [kit.evenly(undo, kit.primary("Next", self.next))]
        skip = kit.grow(kit.button("Skip", self.next))
        if not self.leaving:
            return [kit.row(skip, kit.grow(self._approve_button(self.review), 2))]
        award = self.award.controls() if desk.is_in(self.staff, self.review.character) else []
        return [*award, kit.row(skip, kit.grow(self._check_out_button(self.review), 2))]

    def _between_players(self) -> Controls:
        walk_in = partial(self.walk_in, self.expected)
        if self.expected:
            if self.expected.cancelled:
                anyway = kit.button("Build anyway", walk_in, tone=Tone.DANGER)
                return [kit.evenly(anyway, kit.primary("Next", self.next))]
            build = kit.grow(kit.primary("Build a character", walk_in), 2)
            return [kit.row(kit.grow(kit.button("Cancel", self.next)), build)]
        buttons = [] if self.leaving else [kit.button("Walk-in", walk_in)]
        if self._previous:
            buttons.insert(0, kit.button("Previous", partial(self.recall, *self._previous)))
        if self.staff.records.has_crew or not self.leaving:
            crew = partial(self.app.open, CrewList(self.app, self.staff, self.open_person))
            buttons.append(kit.button("Crew", crew, name="Crew and guests"))
        return [kit.evenly(*buttons)] if buttons else []

    def _approve_button(self, review: DeskReview) -> ft.Control:
        if review.candidates:
            return kit.primary("Approve", None)
        cancelled = review.person and review.person.cancelled
        clean = review.verdict.clean and not (cancelled or review.outstanding or review.displaced)
        points = desk.points_to_grant(self.staff, review.character, review.person)
        label = ("Approve" if clean else "Approve anyway") + _plus(review, points)
        tone = Tone.ACCENT if clean else Tone.DANGER
        return kit.primary(label, partial(self.approve, review), tone=tone)

    def _check_out_button(self, review: DeskReview) -> ft.Control:
        if desk.is_in(self.staff, review.character):
            clean, points = review.verdict.clean, self.award.points
            label = "Check out" if clean else "Check out anyway"
            label += _plus(review, points)
            tone = Tone.ACCENT if clean else Tone.DANGER
            return kit.primary(label, partial(self.check_out, review), tone=tone)
        if review.visit.printed:
            return kit.primary("Check out", None)
        # A phone that was checked out in its absence has yet to hear of it.
        return kit.primary("Show their code", partial(self._answer_only, review))

    async def approve(self, review: DeskReview) -> None:
        who = review.person or review.stranger
        desk_action = await desk.check_in(self.staff, review.visit.character_id, who)
        self._serve(review, Receipt(review, desk_action, "in"))

    async def check_out(self, review: DeskReview) -> None:
        id, award = review.visit.character_id, self.award
        desk_action = await desk.check_out(self.staff, id, award.points, award.reason.value)
        self._serve(review, Receipt(review, desk_action, "out"))

    def _answer_only(self, review: DeskReview) -> None:
        code = visits.return_code(self.staff, review.visit)
        self.app.open(to.Code(code, "For their phone", "On their phone, tap Scan."))

    async def undo(self, receipt: Receipt) -> None:
        await desk.undo(self.staff, receipt.desk_action)
        self._serve(self.review)
        still_in = self.review and desk.is_in(self.staff, self.review.character)
        if still_in and receipt.way == "in":
            self.app.say("That approval is undone. Another check-in of theirs stands.")
        else:
            self.app.say("Undone.")

    def open_person(self, person_id: bytes) -> None:
        self.app.open(PersonScreen(self.app, self.staff, person_id, desk=self))

    def walk_in(self, person: Person | None) -> None:
        self.next()
        begin_walk_in(self, person, self.open_person)


def _plus(review: DeskReview, points: int) -> str:
    return f", +{points} {review.character.rules.points.unit}" if points else ""
