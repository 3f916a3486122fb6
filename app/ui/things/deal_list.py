"""A character's deals: those that are pending, and the last few, whose code may be wanted again."""

from typing import Any

import flet as ft

from app.services.thing_facts import deals
from app.services.thing_facts.deals import Deal, Offer
from app.services.things import pending_deals
from app.ui import kit
from app.ui.app import App
from app.ui.character.pending_row import pending_words
from app.ui.character.session import CharacterScreen, CharacterSession
from app.ui.screen import Controls, Screen
from app.ui.shared.deal_words import deal_words
from app.ui.shared.words import ago
from app.ui.theme import Tone
from app.ui.things.accepting import AcceptanceCode
from app.ui.things.offering import OfferScreen
from rules.core.sheet import AnySheet

_EARLIER = 15

_Session = CharacterSession[AnySheet, Any]


def _screen_for(app: App, pending: Offer | Deal) -> Screen:
    if isinstance(pending, Offer):
        return OfferScreen(app, pending)
    return AcceptanceCode(app, pending, for_staff=True)


def deals_screen(app: App, character_id: bytes, to_pending: bool) -> Screen:
    session: _Session = CharacterSession(app, character_id)
    pending = pending_deals.pending(app.repo, session.character) if to_pending else []
    return _screen_for(app, pending[0]) if len(pending) == 1 else DealList(session)


def pending_items(session: _Session) -> Controls:
    app = session.app

    def item(pending: Offer | Deal) -> ft.Control:
        if isinstance(pending, Offer):
            what = "Scan their answer, show this to staff, or withdraw it"
        else:
            what = f"{deal_words(pending)}. Show your code to them, or to any staff"
        return kit.item(
            pending_words(pending),
            lambda: app.open(_screen_for(app, pending)),
            ft.Icons.HOURGLASS_TOP,
            what,
            tone=Tone.GOLD,
        )

    return list(map(item, pending_deals.pending(app.repo, session.character)))


class DealList(CharacterScreen[AnySheet, Any]):
    def title(self) -> str:
        return "Deals"

    def subtitle(self) -> str:
        return self.sheet.name

    def body(self) -> Controls:
        character = self.session.character
        history, waiting = character.history, pending_deals.unconfirmed(self.repo, character)
        halves = [a for a in reversed(history.actions) if a.counts and deals.is_half(a)]
        done = (deal for deal in deals.deals_in(history, halves[:_EARLIER]) if deal not in waiting)
        lines = [*pending_items(self.session), *map(self._line, done)]
        return [kit.column(*lines or [kit.small("No deals yet.", centred=True)], spacing=6)]

    def _line(self, deal: Deal) -> ft.Control:
        app, words, when = self.app, deal_words(deal), ago(deal.offer.terms.time, self.repo.now())
        if deal.acceptor.character != self.session.id:
            return kit.card(kit.strong(words), kit.small(when), spacing=1)
        detail = f"{when}. Show your code again"
        return kit.item(words, lambda: app.open(_screen_for(app, deal)), None, detail)
