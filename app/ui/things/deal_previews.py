"""What a deal's codes open, when a player's Scan reads them."""

from app.services import characters
from app.services.errors import NotOurs, Refusal
from app.services.event.things import deal_completion
from app.services.payloads import CodeKind
from app.services.thing_facts.deals import Deal, Offer
from app.services.things import deal_codes, dealing
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.whose import own_characters
from app.ui.destinations import Place
from app.ui.screen import Controls, Screen
from app.ui.shared.deal_words import deal_words
from app.ui.things.accepting import AcceptScreen, acceptors


def _for_staff(app: App, offer: Offer, kind: int, body: bytes) -> Place | None:
    staff = deal_completion.staff_for(app.repo, offer)
    return to.DealReview(staff, kind, body) if staff else None


def read_offer(app: App, body: bytes) -> Place:
    offer, texts = deal_codes.read_offer(app.repo, body)
    name, own = offer.side.name, own_characters(app)
    if others := acceptors(app, offer):
        return AcceptScreen(app, offer, texts, others)
    if offer.side.character in own:
        raise Refusal(f"That is {name}'s own offer. The other player scans it.")
    if review := _for_staff(app, offer, CodeKind.OFFER, body):
        return review
    raise NotOurs(f"That is an offer from {name}, and you have no character at the same event.")


def read_acceptance(app: App, kind: int, body: bytes) -> Place:
    if (deal := dealing.read_acceptance(app.repo, body)) is None:
        raise NotOurs(
            f"That accepts an offer which this device did not make. {deal_codes.FOR_STAFF}"
        )
    own, by_staff = dealing.own_sides(app.repo, deal), kind is CodeKind.COMPLETED_DEAL
    if own == [deal.acceptor] and not by_staff and not dealing.lacks_half(app.repo, deal):
        raise Refusal(f"That is {deal.acceptor.name}'s own code. {deal.offerer.name} scans it.")
    if own:
        return Completion(app, deal, by_staff)
    if review := _for_staff(app, deal.offer, kind, body):
        return review
    raise NotOurs(f"That deal is between {deal.offerer.name} and {deal.acceptor.name}.")


class Completion(Screen):
    """Both have agreed, so it saves as soon as it shows, unless the offer had already gone."""

    def __init__(self, app: App, deal: Deal, by_staff: bool) -> None:
        super().__init__(app)
        self.deal, self.by_staff = deal, by_staff
        self.first = dealing.gone_to(app.repo, self.deal)

    def title(self) -> str:
        return "Accepted twice" if self.first else "Accepted"

    def body(self) -> Controls:
        if not self.first:
            return [kit.text(deal_words(self.deal))]
        second = self.deal.acceptor.name
        advice = (
            f"{second} accepted the same offer. If you did not mean them to, cancel and tell "
            f"staff, who take back {second}'s half."
        )
        return [kit.banner(advice, title=deal_words(self.first))]

    def footer(self) -> Controls:
        if self.first:
            again = kit.button("Deal again", self.complete)
            return [kit.evenly(again, kit.primary("Cancel", self.close))]
        return [
            kit.evenly(kit.button("Cancel", self.close), kit.primary("Complete", self.complete))
        ]

    async def shown(self) -> None:
        if not self.first:
            await self.app.handle(self, self.complete)

    async def complete(self) -> None:
        repo, deal = self.repo, self.deal
        new = dealing.lacks_half(repo, deal)
        await dealing.complete(repo, deal, self.by_staff)
        character = characters.get(repo, dealing.own_sides(repo, deal)[0].character)
        self.close()
        self.app.open(to.Sheet(character.id))
        if not character.history.by_id[deal.id].counts:
            self.app.say("Staff have undone that deal.")
        else:
            lead = "" if new else "Staff have it: " if self.by_staff else "Already done: "
            self.app.say(lead + deal_words(deal))
