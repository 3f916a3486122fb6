"""Offers and deals in words."""

from app.services.thing_facts.deals import Deal, Offer
from rules.core.possessions import listing


def price(offer: Offer) -> str:
    return ", ".join(map(str, offer.terms.wants))


def offer_words(offer: Offer) -> str:
    """As its maker would say it."""
    gives = listing(offer.terms.gives)
    if offer.terms.is_loot:
        return "Looting"
    if not offer.terms.wants:
        return f"Giving {gives}"
    return f"Trading {gives} for {price(offer)}" if gives else f"Asking for {price(offer)}"


def deal_words(deal: Deal) -> str:
    """For either side, and for staff."""
    offerer, acceptor = deal.sides
    if deal.offer.terms.is_loot:
        return f"{offerer.name} looted {listing(acceptor.gives)} from {acceptor.name}"
    giver, taker = deal.sides if offerer.gives else (acceptor, offerer)
    if not taker.gives:
        return f"{giver.name} gave {listing(giver.gives)} to {taker.name}"
    return f"{giver.name} traded {listing(giver.gives)} to {taker.name} for {listing(taker.gives)}"
