"""Making an offer: choosing its terms, and showing it beside the camera that takes the answer."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import flet as ft

from app.services import characters
from app.services.thing_facts.deals import Offer, Want
from app.services.things import bargaining, dealing
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.session import CharacterScreen, CharacterSession
from app.ui.form import Field
from app.ui.screen import Controls, Running, Screen
from app.ui.shared.deal_words import offer_words
from app.ui.shared.face_to_face import FaceToFace
from app.ui.things.accepting import AcceptScreen, acceptors
from app.ui.things.lot_picker import LotPicker
from rules.core.sheet import AnySheet
from rules.core.things import MAX_AMOUNT, Kind, Lot, Thing


def deal_form(app: App, character_id: bytes) -> Screen:
    return DealForm(CharacterSession(app, character_id))


class DealForm(CharacterScreen[AnySheet, Any]):
    """One form serves a gift, a trade and a request. `thing` starts as chosen."""

    def __init__(self, session: CharacterSession[AnySheet, Any], thing: Thing | None = None):
        super().__init__(session)
        self.goods = bargaining.goods(self.sheet)
        chosen = [Lot(thing)] if thing and thing.kind is not Kind.COIN else []
        self.gives = LotPicker("Give", self.goods, chosen)
        self.asks = LotPicker("Ask", self._askable())

    def _askable(self) -> list[Lot]:
        """What they hold comes last, and is left out if a second would be of no use."""
        held = {lot.thing.name for lot in self.goods}
        seen = bargaining.seen(self.session.character)
        return [
            Lot(thing, 1 if thing.unique else MAX_AMOUNT)
            for thing in sorted(seen, key=lambda thing: thing.name in held)
            if thing.name not in held or not (thing.unique or thing.gear)
        ]

    def title(self) -> str:
        return "Give or trade"

    def subtitle(self) -> str:
        return self.sheet.name

    def actions(self) -> Controls:
        earlier = partial(self.app.open, to.Deals(self.session.id))
        return [kit.icon_button("Earlier deals", ft.Icons.HISTORY, earlier)]

    def body(self) -> Controls:
        gives, asks = self.gives, self.asks
        mine = [*gives.coin_rows(), *gives.search_box(), *gives.thing_rows()]
        nothing = kit.small("Nothing yet. To take what someone offers, tap Scan on the sheet.")
        typed = Field(asks.search.typed, asks.search.search_for)
        other = kit.field("Type what you ask for", typed, hint="Such as: 2 potions", live=True)
        return [
            kit.column(kit.section("You give"), *mine or [nothing]),
            kit.column(kit.section("You ask, if anything"), *asks.coin_rows(), other),
            *asks.thing_rows(),
        ]

    def footer(self) -> Controls:
        asking = self.asks.search.query or not self.asks.is_empty
        label = ("Ask" if self.gives.is_empty else "Trade") if asking else "Give"
        loot = kit.button("Loot", self.loot, ft.Icons.BACK_HAND)
        return [kit.evenly(loot, kit.primary(label, self.show, ft.Icons.QR_CODE_2))]

    async def show(self) -> None:
        wants = [Want(lot.thing.name, lot.amount) for lot in self.asks.lots]
        wants += bargaining.typed_wants(self.asks.search.query)
        self._open(await dealing.offer(self.repo, self.session.id, self.gives.lots, wants))

    async def loot(self) -> None:
        self._open(await dealing.offer(self.repo, self.session.id, loot=True))

    def _open(self, offer: Offer) -> None:
        self.close()
        self.app.open(to.Sheet(self.session.id))
        self.app.open(OfferScreen(self.app, offer))


class OfferScreen(Screen):
    """Leaving it leaves the offer pending, since someone may have accepted."""

    awake = True

    def __init__(self, app: App, offer: Offer) -> None:
        super().__init__(app)
        self.offer, self.game = offer, offer.terms.game
        self.exchange = FaceToFace(self, self.scanned)
        self.exchange.show(dealing.offer_code(app.repo, offer))
        self.others = [
            id
            for id in acceptors(app, offer)
            if not dealing.is_with_own_monster(app.repo, characters.get(app.repo, id), offer)
        ]

    def running(self) -> Sequence[Running]:
        return self.exchange.running()

    def title(self) -> str:
        return "Loot" if self.offer.terms.is_loot else "Your offer"

    def subtitle(self) -> str:
        return "Someone who is down" if self.offer.terms.is_loot else offer_words(self.offer)

    def actions(self) -> Controls:
        return self.exchange.actions()

    def body(self) -> Controls:
        return self.exchange.picture()

    def side(self) -> Controls:
        terms = self.offer.terms
        reply = "hand over" if terms.is_loot else "accept"
        what = f"They tap Scan and {reply}. Then point this camera at their code."
        held_back = " What you offer is held back meanwhile." if terms.gives else ""
        if dealing.has_expired(self.repo, self.offer):
            what = "Too old to accept now. If they did, scan their code."
        if self.others:
            words = kit.button("Accept on this device", self.accept_here)
        else:
            words = kit.text(what)
        return [
            *self.exchange.camera(words, kit.button("Withdraw", self.withdraw)),
            *([kit.text(what)] if self.others else []),
            kit.small(f"If they leave before you scan, show this to any staff.{held_back}"),
            self.exchange.other_inputs(),
        ]

    async def scanned(self, kind: int, body: bytes) -> None:
        self.app.open(to.Preview(kind, body))

    def accept_here(self) -> None:
        self.app.replace(self, AcceptScreen(self.app, self.offer, {}, self.others))

    async def withdraw(self) -> None:
        await dealing.withdraw(self.repo, self.offer)
        self.close()
        self.app.say("Withdrawn. If someone had already accepted, staff still complete the deal.")
