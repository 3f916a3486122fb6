"""Answering an offer: what it asks, and the code that its maker then scans."""

from collections.abc import Mapping, Sequence
from functools import partial

import flet as ft

from app.services import characters
from app.services.character import Character
from app.services.errors import Refusal
from app.services.thing_facts.deals import Deal, Offer, Want
from app.services.things import bargaining, dealing, pending_deals
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.whose import character_choice, own_characters
from app.ui.form import Field
from app.ui.screen import Controls, Running, Screen
from app.ui.shared.code_view import CodeView
from app.ui.shared.deal_words import deal_words
from app.ui.shared.things import thing_card
from app.ui.theme import Tone
from app.ui.things.lot_picker import LotPicker
from rules.core.errors import RuleError
from rules.core.things import Kind, Lot


def acceptors(app: App, offer: Offer) -> list[bytes]:
    """This device's other characters at the offer's event. For a looting, the down come first."""
    repo, terms = app.repo, offer.terms
    played = (m.id for m in characters.monsters(repo) if m.owned and not m.summary.put_away)
    ids = dict.fromkeys((*own_characters(app, terms.game), *played))
    others = (characters.get(repo, id) for id in ids if id != offer.side.character)
    there = [each for each in others if each.event_id.startswith(terms.event)]
    if terms.is_loot:
        there.sort(key=lambda each: not bargaining.is_down(each.sheet))
    return [each.id for each in there]


class AcceptScreen(Screen):
    """`texts` are for the holder of what is offered, and stay unread until it is accepted."""

    def __init__(
        self, app: App, offer: Offer, texts: Mapping[str, str], own: Sequence[bytes]
    ) -> None:
        super().__init__(app)
        self.offer, self.texts, self.own = offer, texts, own
        self.terms, self.game = offer.terms, offer.terms.game
        self.who = Field(own[0], lambda _: self._start())
        self._start()

    @property
    def character(self) -> Character:
        return characters.get(self.repo, self.who.value)

    def _start(self) -> None:
        sheet = self.character.sheet
        self.ways = [bargaining.ways_to_pay(sheet, want) for want in self.terms.wants]
        self.payment = [Field(0) for _ in self.ways]
        self.everything = bargaining.to_be_found(sheet, self.terms)
        self.found = LotPicker("Hand over", bargaining.goods(sheet), self.everything)

    def title(self) -> str:
        terms, name = self.terms, self.offer.side.name
        if terms.is_loot:
            return f"{name} loots you"
        return f"Trade with {name}" if terms.gives and terms.wants else f"From {name}"

    def subtitle(self) -> str:
        return self.character.sheet.name

    def _obstacle(self) -> str:
        sheet = self.character.sheet
        try:
            dealing.check_acceptable(self.repo, self.character, self.offer)
        except (Refusal, RuleError) as refusal:
            return str(refusal)
        if self.terms.is_loot and not bargaining.goods(sheet):
            return f"{sheet.name} has nothing to loot. Tell {self.offer.side.name} so."
        unmet = (want for want, ways in zip(self.terms.wants, self.ways, strict=True) if not ways)
        return f"{sheet.name} does not have {want}." if (want := next(unmet, None)) else ""

    def body(self) -> Controls:
        controls = character_choice(self.app, "As", self.own, self.who)
        if obstacle := self._obstacle():
            controls.append(kit.banner(obstacle))
        if self.terms.is_loot:
            return controls if obstacle else [*controls, *self._loot()]
        # The price comes first, so that no long description can push it out of sight.
        if self.terms.wants:
            prices = map(self._price, self.terms.wants, self.ways, self.payment)
            controls.append(kit.column(kit.section("You give"), *prices))
        if self.terms.gives:
            cards = (thing_card(lot.thing, amount=lot.amount) for lot in self.terms.gives)
            controls.append(kit.column(kit.section("You get"), *cards))
        return controls

    def _price(self, want: Want, ways: Sequence[Lot], chosen: Field[int]) -> ft.Control:
        if len(ways) > 1:
            return kit.choice(f"Which, for “{want}”?", dict(enumerate(map(str, ways))), chosen)
        return kit.card(kit.figure(ways[0] if ways else want), tone=Tone.GOLD)

    def _loot(self) -> Controls:
        found = self.found
        if found.is_empty:
            change = kit.link("Choose everything", partial(found.choose, self.everything))
        else:
            change = kit.link("Choose nothing", partial(found.choose, ()))
        heading = kit.row(kit.grow(kit.section("What they find")), change)
        things = [*self._too_many(), *found.search_box(), *found.thing_rows()]
        return [kit.column(heading, *found.coin_rows(), *things)]

    def _too_many(self) -> Controls:
        if self.everything == bargaining.goods(self.character.sheet):
            return []
        most = sum(lot.thing.kind is not Kind.COIN for lot in self.everything)
        told = f"can take only {most} of these at once" if most else "has no room for more things"
        return [kit.small(f"{self.offer.side.name} {told}.", Tone.GOLD)]

    def footer(self) -> Controls:
        if deal := dealing.accepted_by(self.character, self.offer):
            again = partial(self.app.replace, self, AcceptanceCode(self.app, deal))
            return [kit.evenly(kit.button("Done", self.close), kit.primary("Show my code", again))]
        if self._obstacle():
            return [kit.primary("Done", self.close)]
        accept = kit.primary("Hand over" if self.terms.is_loot else "Accept", self.accept)
        return [kit.evenly(kit.button("Cancel", self.close), accept)]

    async def accept(self) -> None:
        app, id = self.app, self.who.value
        paid = [ways[chosen.value] for ways, chosen in zip(self.ways, self.payment, strict=True)]
        gives = self.found.lots if self.terms.is_loot else paid
        deal = await dealing.accept(self.repo, id, self.offer, gives, self.texts)
        self.close()
        app.open(to.Sheet(id))
        if deal.offerer in dealing.own_sides(self.repo, deal):
            app.say(deal_words(deal))
        else:
            app.open(AcceptanceCode(app, deal))
        app.buzz()


class AcceptanceCode(Screen):
    """This phone cannot see the last scan happen, so its player says whether it did."""

    awake = True

    def __init__(self, app: App, deal: Deal, for_staff: bool = False) -> None:
        super().__init__(app)
        self.deal, self.for_staff, self.game = deal, for_staff, deal.offer.terms.game
        self.code = CodeView(app, dealing.acceptance_code(deal, for_staff), self.title())

    def running(self) -> Sequence[Running]:
        return [self.code]

    def title(self) -> str:
        return "A pending deal" if self.for_staff else f"For {self.deal.offerer.name}"

    def actions(self) -> Controls:
        return [self.code.send_button()]

    def body(self) -> Controls:
        name = self.deal.offerer.name
        if self.for_staff:
            what = f"The other half happens when {name} scans this, or when any staff do."
        else:
            what = f"Now let {name} scan this."
        words = kit.small(deal_words(self.deal), centred=True)
        return [*self.code.captioned(f"Your half is done. {what}"), words]

    def footer(self) -> Controls:
        not_yet = kit.grow(kit.button("Not yet", partial(self.mark, False)), 2)
        return [
            kit.row(not_yet, kit.grow(kit.primary("They scanned it", partial(self.mark, True)), 3))
        ]

    async def mark(self, scanned: bool) -> None:
        await pending_deals.mark(self.repo, self.deal, scanned)
        self.close()
        if scanned:
            self.app.say(deal_words(self.deal))
