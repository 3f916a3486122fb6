"""Staff with a deal that a player has shown them. It is completed as soon as it is scanned."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from app.services import corrections
from app.services.errors import Refusal
from app.services.event.staff import Staff
from app.services.event.things import deal_completion
from app.services.payloads import CodeKind
from app.services.thing_facts.deals import Deal
from app.services.things import deal_codes
from app.ui import kit
from app.ui.app import App
from app.ui.event.staff_screen import StaffScreen
from app.ui.screen import Controls, Running, Screen
from app.ui.shared import undoing
from app.ui.shared.code_view import CodeView
from app.ui.shared.deal_words import deal_words
from app.ui.theme import Tone

_AROUND = 330  # the height of all but the code


def _deal_in(staff: Staff, kind: int, body: bytes) -> Deal:
    if kind is not CodeKind.OFFER:
        if deal := deal_codes.read_deal(staff.repo, body):
            return deal
        raise Refusal(f"That is only the acceptance of an offer. {deal_codes.FOR_STAFF}")
    offer, _ = deal_codes.read_offer(staff.repo, body)
    deal_completion.check_event(staff, offer)
    if made := deal_completion.made_of(staff, offer):
        return min(made, key=partial(deal_completion.is_undone, staff))
    raise Refusal(
        f"This device knows of nobody who accepted {offer.side.name}'s offer. Whoever did taps "
        "Pending on their sheet, and shows you that code. "
        f"If nobody did, {offer.side.name} can withdraw it."
    )


def review_of(app: App, staff: Staff, kind: int, body: bytes) -> Screen:
    staff.signing_key()
    return DealReview(app, staff, _deal_in(staff, kind, body))


class DealReview(StaffScreen):
    awake = True

    def __init__(self, app: App, staff: Staff, deal: Deal) -> None:
        super().__init__(app, staff)
        self.deal = deal
        deal_completion.check_event(staff, self.deal.offer)
        self.code = CodeView(app, deal_codes.for_deal(CodeKind.COMPLETED_DEAL, deal), self.title())
        self.saved = False

    def running(self) -> Sequence[Running]:
        return [self.code] if self._stands else []

    @property
    def _stands(self) -> bool:
        staff, deal = self.staff, self.deal
        if staff.locked:
            return False
        return not (deal_completion.is_undone(staff, deal) or deal_completion.gone_to(staff, deal))

    async def shown(self) -> None:
        if self.saved:  # an undo may have had to ask first, on another screen
            await self.complete()
        else:
            await self.app.handle(self, self.complete)

    async def hidden(self) -> None:
        self.code.stop()

    async def complete(self, even_if_second: bool = False) -> None:
        await deal_completion.shown(self.staff, self.deal, even_if_second)
        self.saved = True
        if self._stands and self.app.top is self:
            self.code.start()
        else:
            self.code.stop()

    def title(self) -> str:
        return "A deal between players"

    def actions(self) -> Controls:
        return [self.code.send_button()] if self.saved and self._stands else []

    def body(self) -> Controls:
        staff, deal, words = self.staff, self.deal, deal_words(self.deal)
        if not self.saved:
            return [kit.text(words)]
        if deal_completion.is_undone(staff, deal):
            told = "Both phones hear of it with their next answer from staff."
            return [kit.banner(f"{words}. {told}", title="Undone", icon=ft.Icons.UNDO)]
        if first := deal_completion.gone_to(staff, deal):
            told = f"{deal_words(first)}. {deal.acceptor.name} accepted the same offer."
            ask = kit.text(
                f"Ask {deal.offerer.name} whom they meant. If it was only "
                f"{first.acceptor.name}, take this one back."
            )
            # A bystander may well be the first to reach staff.
            only = kit.button(
                f"It was only for {deal.acceptor.name}", partial(self.take_over_from, first)
            )
            return [kit.banner(told, ask, title="Accepted twice", tone=Tone.DANGER), only]
        side = max(240, min(self.app.width - 24, self.app.height - _AROUND, 480))
        return [
            kit.banner(words, title="Completed", tone=Tone.GOOD, icon=ft.Icons.CHECK_CIRCLE),
            *self.code.picture(side),
            kit.small(self._next(), centred=True),
        ]

    def _next(self) -> str:
        """A monster's phone is never answered by staff."""
        offerer = self.deal.offerer
        scan = f"{offerer.name} can scan this now"
        if offerer.party.monster:
            return f"{scan}."
        if offerer in deal_completion.waits_for(self.staff, self.deal):
            return f"{scan}, or gets it with their next answer from staff who know their phone."
        return f"{scan}, or gets it with their next answer from staff."

    def footer(self) -> Controls:
        done = kit.primary("Done", self.close)
        if not self.saved:
            return [
                kit.evenly(kit.button("Cancel", self.close), kit.primary("Complete", self.complete))
            ]
        if deal_completion.is_undone(self.staff, self.deal):
            return [kit.evenly(kit.button("Redo", self.redo, ft.Icons.REDO), done)]
        if self._stands:
            return [kit.evenly(kit.button("Undo", self.undo, ft.Icons.UNDO), done)]
        too = kit.button("Complete it too", partial(self.complete, True))
        return [kit.evenly(too, kit.primary("Take it back", self.undo))]

    async def undo(self) -> None:
        await undoing.undo(self.app, self.staff.records_id, self.deal.id, "Both halves are undone")
        await self.complete()

    async def take_over_from(self, first: Deal) -> None:
        staff = self.staff
        kept = any(each.id == first.id for each in deal_completion.kept(staff))
        held_in = staff.records_id if kept else first.offerer.character
        await undoing.undo(self.app, held_in, first.id, f"Undone: {deal_words(first)}")
        await self.complete()

    async def redo(self) -> None:
        await corrections.redo(self.repo, self.staff.records_id, self.deal.id)
        await self.complete()
