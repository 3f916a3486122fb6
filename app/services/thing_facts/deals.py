"""A deal between two characters: what each side signs, and the half that each history holds.

A gift, a trade and a looting are all one offer and one acceptance. The offer fixes the terms, so
the acceptance binds both sides, and whoever holds the two can write either half.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from app.journal.action import Action
from app.journal.crypto import Crypto
from app.journal.documents import Document, Signed, verified
from app.journal.feed import MAX_CLOCK, SHORT, Time, digest
from app.journal.glance import EVENT_MARK, split
from app.journal.history import History
from app.journal.parcel import Key
from app.journal.stream import Draft, stream_id
from app.journal.vocabulary import Linked, Undone, Witnessed
from app.paperwork.words import folded, words
from app.services.sealed_texts import Sealed, seal
from app.services.stream_kinds import character_kind
from rules.core.fact import Fact, Name
from rules.core.possessions import Gained, Lost
from rules.core.things import MAX_AMOUNT, Id, Kind, Lot, Thing

MAX_LOTS = 20  # different things or currencies that one side hands over
MAX_WANTS = 5
TIP_MARK = 4  # bytes of an entry's id
MOST_TIPS = 3

_Lots = Annotated[tuple[Lot, ...], Meta(max_length=MAX_LOTS)]


def changes_hands(thing: Thing) -> bool:
    return thing.kind not in (Kind.ABILITY, Kind.CONDITION)


class Want(Struct, frozen=True, array_like=True):
    """Part of a price. It goes by name, since the phone that asks may never have seen the thing."""

    name: Name
    amount: Annotated[int, Meta(ge=1, le=MAX_AMOUNT)] = 1
    loose: bool = False  # it was typed, so "potions" will do for a Healing potion

    def names(self, thing: Thing) -> bool:
        return (folded(self.name) or self.name) == (folded(thing.name) or thing.name)

    def allows(self, thing: Thing) -> bool:
        asked = _stems(self.name) if self.loose else set()
        return self.names(thing) or (bool(asked) and asked <= _stems(thing.name))

    def __str__(self) -> str:
        return self.name if self.amount == 1 else f"{self.amount:,} {self.name}"


def _stems(name: str) -> set[str]:
    """The same for a word and its usual English plural. Signed deals rest on this."""
    return {word.removesuffix("s").rstrip("eiy") or word for word in words(name)}


class Party(Struct, frozen=True, array_like=True):
    """Who signed, and where their history then stood."""

    founder: Key | None  # None is the key that signed
    name: Name
    clock: Annotated[int, Meta(ge=0, le=MAX_CLOCK)]
    tips: Annotated[bytes, Meta(max_length=TIP_MARK * MOST_TIPS)]
    monster: Id = ""  # its id in the bestiary, if crew play it
    life: Annotated[int, Meta(ge=0)] = 0  # which of that monster's


class Terms(Document, frozen=True, tag="offer"):
    by: Party
    game: Name
    event: Annotated[bytes, Meta(min_length=EVENT_MARK, max_length=EVENT_MARK)]
    time: Time
    nonce: Annotated[bytes, Meta(max_length=SHORT)]
    gives: _Lots = ()
    wants: Annotated[tuple[Want, ...], Meta(max_length=MAX_WANTS)] = ()
    # Only in a looting: how many things, besides coin, the looter can still carry.
    room: Annotated[int, Meta(ge=0, le=MAX_LOTS)] | None = None

    @property
    def is_loot(self) -> bool:
        return self.room is not None

    @property
    def are_sound(self) -> bool:
        """A looting has no other terms, since whoever is looted would never be shown them."""
        movable = all(changes_hands(lot.thing) for lot in self.gives)
        return movable and self.is_loot != bool(self.gives or self.wants)

    def are_met_by(self, lots: Sequence[Lot]) -> bool:
        if self.room is not None:
            things = sum(lot.thing.kind is not Kind.COIN for lot in lots)
            return bool(lots) and things <= self.room
        return len(lots) == len(self.wants) and all(
            want.allows(lot.thing) and want.amount == lot.amount
            for want, lot in zip(self.wants, lots, strict=True)
        )


class Acceptance(Document, frozen=True, tag="acceptance"):
    offer: bytes  # its mark
    by: Party
    gives: _Lots = ()


class Offered(Fact, frozen=True, tag="offer"):
    """What it gives is lost in the same entry, which is undone when the offer ends."""

    offer: Signed


class Dealt(Fact, frozen=True, tag="deal"):
    offer: Signed
    acceptance: Signed


class Passed(Fact, frozen=True, tag="pass"):
    """The holder's texts of what the acceptor gave, sealed to the offer's key, for staff."""

    texts: Annotated[tuple[Sealed, ...], Meta(max_length=MAX_LOTS)] = ()


FACTS: tuple[type[Fact], ...] = (Offered, Dealt, Passed)


@dataclass(frozen=True)
class Side:
    character: bytes
    key: bytes  # that signed. Only the character's own history can say whether it is an owner's
    party: Party
    gives: tuple[Lot, ...]

    @property
    def name(self) -> str:
        return self.party.name

    def signed_for(self, history: History) -> bool:
        return history.stream.id == self.character and self.key in history.trust.owners

    def is_ahead_of(self, history: History) -> bool:
        """Whether this copy has yet to hear of something that they did before they signed."""
        entries, owners = history.stream.entries, history.trust.owners
        if any(entry.key in owners and entry.clock > self.party.clock for entry in entries):
            return False
        held = {entry.id[:TIP_MARK] for entry in entries}
        return not held.issuperset(split(self.party.tips, TIP_MARK))


def _side(game: str, signed: Signed, party: Party, gives: tuple[Lot, ...]) -> Side:
    character = stream_id(character_kind(game), party.founder or signed.key)
    return Side(character, signed.key, party, gives)


@dataclass(frozen=True)
class Offer:
    """One whose signature has been checked."""

    signed: Signed
    terms: Terms

    @cached_property
    def mark(self) -> bytes:
        return digest("tabard.offer", self.signed.key, self.signed.document)

    @property
    def id(self) -> bytes:
        """Of the action that holds its goods back."""
        return self.mark[:SHORT]

    @cached_property
    def side(self) -> Side:
        return _side(self.terms.game, self.signed, self.terms.by, self.terms.gives)

    def holding(self) -> Draft:
        held_back = [Lost(self.terms.gives, "Offered")] if self.terms.gives else []
        return Draft([*held_back, Offered(self.signed)], action=self.id)

    def ending(self, history: History) -> list[Draft]:
        """What gives those goods back, whether it was withdrawn or its deal now takes them."""
        id = digest("tabard.end", self.id)[:SHORT]
        if (ended := history.by_id.get(id)) is None:
            return [Draft([Undone(self.id)], action=id, after_clock=self.terms.by.clock)]
        return [] if ended.counts else [Draft([Undone(self.id)])]


@dataclass(frozen=True)
class Deal:
    """An offer and an acceptance that meets its terms. Both signatures have been checked."""

    proof: Dealt
    offer: Offer
    acceptor: Side
    passed: Passed = field(default=Passed(), compare=False)

    @property
    def offerer(self) -> Side:
        return self.offer.side

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.offerer, self.acceptor

    @cached_property
    def id(self) -> bytes:
        """Of its action in both histories, whoever writes it there."""
        return deal_id(self.offer, self.acceptor.character)

    @property
    def texts_id(self) -> bytes:
        """Of the action that holds `passed`, which a half can be written without."""
        return digest("tabard.texts", self.id)[:SHORT]

    def side_of(self, character_id: bytes) -> Side | None:
        return next((side for side in self.sides if side.character == character_id), None)

    def other(self, side: Side) -> Side:
        return self.acceptor if side == self.offerer else self.offerer

    def content(self, side: Side) -> list[Fact]:
        """What this side's half records. Every writer must agree on it, words included."""
        other, facts = self.other(side), list[Fact]()
        if side.gives:
            verb = "Lost" if self.offer.terms.is_loot else "Traded" if other.gives else "Gave"
            facts.append(Lost(side.gives, verb, f"to {other.name}"))
        if other.gives:
            facts.append(Gained(other.gives, f"from {other.name}"))
        return [*facts, self.proof]

    def half_in(self, history: History) -> Action | None:
        """Undone or not. Something else that a phone wrote under the deal's id is not its half."""
        side, action = self.side_of(history.stream.id), history.by_id.get(self.id)
        if side and action and (action.role or action.content == self.content(side)):
            return action
        return None

    def half(self, side: Side, history: History, texts: Mapping[str, str] = {}) -> list[Draft]:
        """`texts` came with the offer, by mark, and are for the acceptor."""
        facts = [*self.content(side), Witnessed(), Linked((self.other(side).character,))]
        # Staff may lack what it rests on, and it must still come after that.
        half = Draft(facts, action=self.id, after_clock=side.party.clock)
        if side == self.offerer:
            marks = {lot.thing.mark for lot in self.acceptor.gives}
            sealed = [each for each in self.passed.texts if each.about in marks]
            drafts = [*self.offer.ending(history), half, Draft(sealed, action=self.texts_id)]
        else:
            marks = {lot.thing.mark for lot in self.offerer.gives}
            sealed = [seal(history, mark, text) for mark, text in texts.items() if mark in marks]
            drafts = [half, Draft(sealed), *self.passing()]
        return [draft for draft in drafts if draft.facts]

    def passing(self) -> list[Draft]:
        return [Draft([self.passed], action=self.texts_id)] if self.passed.texts else []

    def is_rival_of(self, other: "Deal") -> bool:
        """Two people accepted one offer, whose goods can go to only one of them."""
        return self.offer == other.offer and self.id != other.id and bool(self.offerer.gives)


def deal_id(offer: Offer, acceptor_id: bytes) -> bytes:
    return digest("tabard.deal", offer.mark, acceptor_id)[:SHORT]


def checked_offer(signed: Signed, crypto: Crypto) -> Offer | None:
    terms = verified(signed, Terms, crypto)
    return Offer(signed, terms) if terms and terms.are_sound else None


def checked_deal(proof: Dealt, crypto: Crypto) -> Deal | None:
    offer = checked_offer(proof.offer, crypto)
    acceptance = verified(proof.acceptance, Acceptance, crypto)
    if not offer or not acceptance or acceptance.offer != offer.mark:
        return None
    acceptor = _side(offer.terms.game, proof.acceptance, acceptance.by, acceptance.gives)
    fair = offer.terms.are_met_by(acceptor.gives)
    movable = all(changes_hands(lot.thing) for lot in acceptor.gives)
    if fair and movable and acceptor.character != offer.side.character:
        return Deal(proof, offer, acceptor)
    return None


def is_half(action: Action) -> bool:
    return Dealt in map(type, action.facts)


def is_offer(action: Action) -> bool:
    return Offered in map(type, action.facts)


def offer_of(history: History, action: Action) -> Offer | None:
    signed = next((fact.offer for fact in action.facts if isinstance(fact, Offered)), None)
    return checked_offer(signed, history.crypto) if signed else None


def offer_marked(history: History, mark: bytes) -> Offer | None:
    action = history.by_id.get(mark[:SHORT])
    return offer_of(history, action) if action else None


def deals_in(history: History, actions: Iterable[Action] | None = None) -> list[Deal]:
    """The deals that a history, or these of its actions, has the proof of. Undone ones too."""
    facts = (
        f for action in (history.actions if actions is None else actions) for f in action.facts
    )
    found = (checked_deal(fact, history.crypto) for fact in facts if type(fact) is Dealt)
    return list({deal.id: _with_texts(deal, history) for deal in found if deal}.values())


def _with_texts(deal: Deal, history: History) -> Deal:
    """The offerer's history has them as its own, and any other as passed on."""
    if (action := history.by_id.get(deal.texts_id)) is None:
        return deal
    own = Passed(tuple(fact for fact in action.facts if isinstance(fact, Sealed))[:MAX_LOTS])
    return replace(deal, passed=next((f for f in action.facts if isinstance(f, Passed)), own))


def rival_in(history: History, deal: Deal) -> Deal | None:
    """Another deal that the offer has already gone to, by its maker's history."""
    same_offer = (
        action
        for action in history.actions
        if action.counts
        if any(type(fact) is Dealt and fact.offer == deal.proof.offer for fact in action.facts)
    )
    return next(filter(deal.is_rival_of, deals_in(history, same_offer)), None)


def is_early(history: History, action: Action) -> bool:
    """Whether it is a half that staff wrote before they had the history that it rests on."""
    by_staff = deals_in(history, [action]) if action.role else []
    sides = (deal.side_of(history.stream.id) for deal in by_staff)
    return any(side and side.is_ahead_of(history) for side in sides)
