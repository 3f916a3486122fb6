"""The little that an event needs of one character's things, to compare it with all the others.

It is kept in the index, so that the comparing opens no character.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from app.journal.action import Action
from app.journal.documents import PARTY_MARK, Signed, verified
from app.journal.feed import SHORT, digest
from app.journal.history import History
from app.journal.trust import Standing
from app.journal.vocabulary import Settled
from app.services.character import Character
from app.services.thing_facts import deals, shortfalls, use_records
from app.services.thing_facts.deals import Deal
from app.services.thing_facts.gift import SingleTag
from app.services.thing_facts.use_records import Targeted, Use
from rules.core.fact import Fact
from rules.core.possessions import AbilityUsed, Gained, Lost
from rules.core.things import Condition, Kind, Lot, Thing

Goods = tuple[tuple[str, bytes, int], ...]  # a thing's id, the start of its mark, and how many


class Line(Struct, array_like=True):
    """Of one place in the catalogue. What passed between this event's players is in no count."""

    thing: str
    held: int = 0  # with what is in an open offer
    issued: int = 0  # by staff or a monster, or brought from before
    used: int = 0  # or dropped, or taken by staff or a monster
    unique: bool = False
    behind: bool = False  # staff took some off this copy before it showed how they were got


class _Claim(Struct, frozen=True, array_like=True):
    """Something that other histories bear on. Those of one kind with the same key are compared."""

    key: bytes


class Took(_Claim, frozen=True, tag=0):
    """A single tag. The key is its id."""

    goods: Goods


class Half(_Claim, frozen=True, tag=1):
    """The key is of the offer, if that gave something, and otherwise of the deal."""

    action: bytes
    other: bytes  # the start of their id. Empty for a monster
    signer: bytes  # the start of the key that signed for them
    gets: bool = False
    offered: bool = False
    own: bool = False  # its maker's phone completed the offer
    unmeant: bool = False
    behind: bool = False  # staff wrote it, and this copy has yet to show how the goods were got


class Loot(_Claim, frozen=True, tag=2):
    """A deal with a monster. The key is of the character that crew play it as."""

    action: bytes
    monster: str
    life: int
    got: Goods
    gave: Goods = ()


class Paid(_Claim, frozen=True, tag=3):
    """For a use on another player. The key is of its document."""


class Served(_Claim, frozen=True, tag=4):
    """By such a use."""

    action: bytes
    user: bytes
    signer: bytes
    thing: bytes  # the start of its mark, as it is without its text
    helps: bool = False


Claim = Took | Half | Loot | Paid | Served


class Account(Struct, frozen=True, array_like=True):
    event: bytes
    heard: int  # when its history is known to have been up to date
    lines: tuple[Line, ...] = ()
    claims: tuple[Claim, ...] = ()
    settled: tuple[bytes, ...] = ()  # what staff let stand


def short(id_or_key: bytes) -> bytes:
    return id_or_key[:PARTY_MARK]


def mark_of(thing: Thing) -> bytes:
    return short(bytes.fromhex(thing.mark))


def _goods(lots: Iterable[Lot]) -> Goods:
    return tuple((lot.thing.id, mark_of(lot.thing), lot.amount) for lot in lots)


def only_harms(condition: Condition) -> bool:
    return bool(condition.modifiers) and all(amount < 0 for _, amount in condition.modifiers)


def deal_in(history: History, action: Action) -> Deal | None:
    """The one that this is an honest half of."""
    for deal in deals.deals_in(history, [action]):
        side = deal.side_of(history.stream.id)
        signed = side and side.signed_for(history) and action.id == deal.id
        if side and signed and action.content == deal.content(side):
            return deal
    return None


def use_in(history: History, action: Action) -> tuple[Signed, Use] | None:
    """What another player used on this character."""
    signed = next((fact.signed for fact in action.facts if type(fact) is Targeted), None)
    use = signed and verified(signed, Use, history.crypto)
    return (signed, use) if signed and use else None


def is_of(use: Use, thing: Thing) -> bool:
    return replace(thing, text="") == use.thing


def ever_held(character: Character) -> dict[str, Thing]:
    """By mark."""
    facts = (fact for action in character.history.actions for fact in action.facts)
    gained = (lot.thing for fact in facts if isinstance(fact, Gained) for lot in fact.lots)
    carded = (held.thing for held in character.start.possessions.values())
    return {thing.mark: thing for thing in (*carded, *gained)}


def spent_in(action: Action, held: dict[str, Thing]) -> Iterator[Thing]:
    """`held` is all that its character ever held."""
    for fact in action.facts:
        if isinstance(fact, AbilityUsed) and fact.mark in held:
            yield held[fact.mark]
        elif isinstance(fact, Lost):
            yield from (lot.thing for lot in fact.lots if lot.thing.kind is Kind.CONSUMABLE)


def _event_of(history: History) -> bytes | None:
    """The last whose staff came to write to it, which its player cannot choose."""
    trust = history.trust
    roles = filter(
        None, map(trust.claimed_role, dict.fromkeys(e.key for e in history.stream.entries))
    )
    events = dict.fromkeys(role.event for role in roles if role.event in trust.known_events)
    return next(reversed(events), min(trust.events & trust.known_events, default=None))


class _Reckoning:
    def __init__(self, character: Character, event: bytes) -> None:
        self.character, self.history, self.event = character, character.history, event
        self.lines: dict[str, Line] = {}
        self.claims: list[Claim] = []
        self._held = ever_held(character)
        self._unmeant = shortfalls.unmeant(self.history)
        self._copies = shortfalls.copies(self.history)
        self._behind = {flag.actions[-1].id for flag in character.waiting}
        for held in character.start.possessions.values():
            line = self._line(held.thing)
            line.held, line.issued = line.held + held.amount, line.issued + held.amount
        here = False
        for action in character.counted:
            here = here or event in action.events
            self._add(action, here)
        self.claims += self._payments()

    def _line(self, thing: Thing) -> Line:
        line = self.lines.setdefault(thing.id, Line(thing.id))
        line.unique |= thing.unique
        return line

    def by_staff(self, action: Action) -> bool:
        return action.role is not None and action.role.event in self.history.trust.known_events

    def _add(self, action: Action, here: bool) -> None:
        if (used := use_in(self.history, action)) and self.event.startswith(used[1].event or b"-"):
            self.claims.append(_served(action, *used))
        if deals.is_offer(action) and Gained not in map(type, action.facts):
            return  # what it holds back is still its maker's
        deal = deal_in(self.history, action)
        ours = deal and self.event.startswith(deal.offer.terms.event)
        among_players = deal and ours and not any(side.party.monster for side in deal.sides)
        vouched = Counter[Fact](action.vouched if self.by_staff(action) else ())
        for fact in action.facts:
            if not isinstance(fact, Gained | Lost):
                continue
            gains = isinstance(fact, Gained)
            backed = not gains or deal or vouched[fact] > 0 or self._is_approved(action)
            vouched[fact] -= 1
            for lot in fact.lots:
                line, amount = self._line(lot.thing), lot.amount if gains else -lot.amount
                line.held += amount
                line.behind |= not gains and action.id in self._behind
                if among_players or not backed:
                    continue
                if gains or not here:
                    line.issued += amount
                else:
                    line.used -= amount
        if deal and ours:
            self.claims += self._of_deal(action, deal)
        elif action.role and action.role.event == self.event and SingleTag() in action.vouched:
            given = next((f.lots for f in action.vouched if isinstance(f, Gained)), ())
            self.claims.append(Took(action.id, _goods(given)))

    def _is_approved(self, action: Action) -> bool:
        return any(map(self.by_staff, self.character.approvals_of(action)))

    def _of_deal(self, action: Action, deal: Deal) -> Iterator[Claim]:
        offered = deal.offerer.character == self.character.id
        own, other = deal.sides if offered else deal.sides[::-1]
        if monster := other.party.monster:
            goods = _goods(other.gives), _goods(own.gives)
            yield Loot(short(other.character), action.id, monster, other.party.life, *goods)
        if (offered and own.gives) or not monster:
            writers = (each.standing for each in self._copies[action.id])
            yield Half(
                short(deal.offer.id if deal.offerer.gives else deal.id),
                action.id,
                b"" if monster else short(other.character),
                short(other.key),
                bool(other.gives),
                offered,
                offered and Standing.OWNER in writers,
                action.id in self._unmeant,
                action.id in self._behind,
            )

    def _payments(self) -> Iterator[Paid]:
        """One that staff gave back counts too."""
        for action in self.history.actions:
            use = use_records.use_paid_in(action)
            stands = action.counts or (action.undone_by and self.by_staff(action.undone_by))
            ours = use and stands and self.event.startswith(use.event)
            if use and ours and any(is_of(use, each) for each in spent_in(action, self._held)):
                yield Paid(_key_of(use))


def _key_of(use: Use) -> bytes:
    return digest("tabard.use", msgspec.msgpack.encode(use))[:SHORT]


def _served(action: Action, signed: Signed, use: Use) -> Served:
    thing = use.thing
    helps = thing.heals or thing.cures or (thing.condition and not only_harms(thing.condition))
    return Served(
        _key_of(use), action.id, short(use.user), short(signed.key), mark_of(thing), bool(helps)
    )


def heard_of(character: Character) -> int:
    """When its phone last wrote what is here, or the desk last read all of it."""
    own = (action for action in character.history.recorded if action.standing is Standing.OWNER)
    return max((each.entry.record.time for each in (*own, *character.approvals)), default=0)


def packed(character: Character) -> bytes:
    """Empty if this device knows none of its events, or has seen it only at a glance."""
    history = character.history
    if character.created is None or (event := _event_of(history)) is None:
        return b""
    reckoning = _Reckoning(character, event)
    lines = (e for e in reckoning.lines.values() if e.held or e.issued or e.used or e.unique)
    rulings = (
        a for a in character.counted if a.standing is Standing.STAFF and reckoning.by_staff(a)
    )
    settled = (fact.flag for each in rulings for fact in each.facts if type(fact) is Settled)
    return msgspec.msgpack.encode(
        Account(event, heard_of(character), (*lines,), (*reckoning.claims,), (*settled,))
    )
