"""What is wrong between characters' histories, or cannot be told until another arrives."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple
from weakref import WeakKeyDictionary

from app.journal.feed import SHORT, digest
from app.services.event.audit.accounts import Half, Line, Loot, Paid, Served, Took, short
from app.services.event.audit.books import Books, Group, Holder, Key, Totals, books_of
from app.services.event.staff import Staff


class Trouble(IntEnum):
    UNIQUE = auto()  # staff or monsters issued more than one, and they are held
    TAG = auto()  # a single tag was taken twice
    OFFER = auto()  # one offer was accepted twice
    SERVED = auto()  # one use served two
    UNPAID = auto()  # the giver's or the user's history lacks what it cost
    FORGED = auto()  # no owner of theirs signed it
    STRANGER = auto()  # they never checked in
    LOOT = auto()  # a monster gave more than it had


_UNVOUCHED = (Trouble.FORGED, Trouble.STRANGER, Trouble.LOOT)


class Share(NamedTuple):
    """What one character got, which staff can take back."""

    character: bytes
    action: bytes = b""  # none for a unique thing, however it was come by


@dataclass(frozen=True)
class Matter:
    id: bytes  # the same on every device, and whether or not it is waiting
    trouble: Trouble
    shares: tuple[Share, ...]
    source: bytes = b""  # the character that gave or used it, if this device has it
    blamed: tuple[bytes, ...] = ()  # only if the histories show whose doing it was
    waiting: bool = False  # for a history that may yet explain it
    chargeable: tuple[Share, ...] = ()  # those whose cost staff can still write on the source
    thing: str = ""  # the id of the unique one
    extra: Counter[str] = field(default_factory=Counter, compare=False)  # its copies, by id

    @property
    def characters(self) -> list[bytes]:
        named = (*(share.character for share in self.shares), self.source)
        return list(dict.fromkeys(filter(None, named)))


def _id(*parts: bytes) -> bytes:
    return digest("tabard.matter", *sorted(parts))[:SHORT]


def _shares(group: Iterable[tuple[Holder, Half | Loot | Served]]) -> tuple[Share, ...]:
    return tuple(sorted(Share(holder.id, claim.action) for holder, claim in group))


class _Inquiry:
    def __init__(self, staff: Staff) -> None:
        self.books, self._checked_in = books_of(staff), staff.records.players

    def open(self, keys: Iterable[Key]) -> list[Matter]:
        found = (matter for key in keys for matter in self._about(key))
        standing = (matter for matter in found if not self._is_settled(matter))
        return sorted(standing, key=lambda matter: (matter.trouble, matter.id))

    def copies(self) -> Counter[str]:
        """What came from a tag or a monster beyond what that had to give."""
        keys = (key for key in self.books.odd if key[0] in (Took, Loot))
        return sum((matter.extra for key in keys for matter in self._about(key)), Counter())

    def _is_settled(self, matter: Matter) -> bool:
        holders = map(self.books.holder, matter.characters)
        return any(h and h.account and matter.id in h.account.settled for h in holders)

    def _about(self, key: Key) -> Iterator[Matter]:
        ways: dict[type, Callable[[Group], Iterator[Matter]]] = {
            Line: self._unique,
            Took: self._tag,
            Half: self._offer,
            Served: self._use,
            Loot: self._loot,
        }
        return ways[key[0]](self.books.groups[key])

    def _tag(self, group: Group) -> Iterator[Matter]:
        shares = tuple(sorted(Share(holder.id, took.key) for holder, took in group))
        extra = Counter[str]()
        for id, _, amount in group[0][1].goods:
            extra[id] += amount * (len(group) - 1)
        yield Matter(_id(*map(b"".join, shares)), Trouble.TAG, shares, extra=extra)

    def _offer(self, group: Group) -> Iterator[Matter]:
        made = {half.action: (holder, half) for holder, half in group if half.offered}
        taken = {half.action: (holder, half) for holder, half in group if not half.offered}
        deals = made | taken
        doubtful = [id for id in deals if id not in made or made[id][1].unmeant]
        giver = self.books.holder(min(h.id if half.offered else half.other for h, half in group))
        if len(deals) > 1 and doubtful and not (giver and giver.elsewhere):
            knows = any(half.own for _, half in made.values())
            yield Matter(
                _id(*deals),
                Trouble.OFFER,
                _shares(deals.values()),
                giver.id if giver else b"",
                tuple(sorted(taken[id][0].id for id in doubtful if knows and id in taken)),
                chargeable=_shares(taken[id] for id in doubtful if made and id not in made),
            )
            return
        for holder, half in group:
            theirs = (taken if half.offered else made).get(half.action)
            if half.gets and half.other and (theirs is None or theirs[1].behind):
                yield from self._unmatched(holder, half, half.other, written=theirs is not None)

    def _unmatched(
        self, holder: Holder, claim: Half | Served, whose: bytes, written: bool = False
    ) -> Iterator[Matter]:
        """It waits until its source checks out. For a stranger, until the one who gained does."""
        shares, source = _shares([(holder, claim)]), self.books.holder(whose)
        id = _id(holder.id, claim.action)
        if source is None or source.id not in self._checked_in:
            known = source.id if source else b""
            yield Matter(id, Trouble.STRANGER, shares, known, waiting=not holder.gone)
        elif source.elsewhere:
            return  # it has moved on, and this event's part in it is over
        elif not source.signs_with(claim.signer):
            yield Matter(id, Trouble.FORGED, shares, source.id, waiting=not source.gone)
        else:
            waiting = written or not source.gone
            blamed = () if waiting or type(claim) is Half else (source.id,)
            chargeable = () if waiting else shares
            yield Matter(id, Trouble.UNPAID, shares, source.id, blamed, waiting, chargeable)

    def _use(self, group: Group) -> Iterator[Matter]:
        served = [(holder, claim) for holder, claim in group if type(claim) is Served]
        use: Served = served[0][1]
        user = self.books.holder(use.user)
        if user is None and (not use.helps or use.thing in self.books.cards.usable):
            return  # nobody gains by it, or it may be a monster's
        if len(served) > 1:
            shares = _shares(served)
            yield Matter(
                _id(*map(b"".join, shares)), Trouble.SERVED, shares, user.id if user else b""
            )
        elif not any(type(claim) is Paid and short(h.id) == use.user for h, claim in group):
            yield from self._unmatched(served[0][0], use, use.user)

    def _loot(self, group: Group) -> Iterator[Matter]:
        """It may have had them from players whose histories have yet to say so."""
        extra, actions = self.books.cards.excess([loot for _, loot in group])
        looted = [(holder, loot) for holder, loot in group if loot.action in actions]
        explicable = all(self._in_play(id) >= amount for id, amount in extra.items())
        waiting = explicable or not all(holder.gone for holder, _ in looted)
        yield Matter(_id(*actions), Trouble.LOOT, _shares(looted), waiting=waiting, extra=extra)

    def _in_play(self, thing_id: str) -> int:
        lines = self.books.lines(thing_id)
        return sum(max(0, line.held) for holder, line in lines if not holder.gone)

    def _unique(self, group: Group) -> Iterator[Matter]:
        """A copy that a player made has a flag of its own."""
        id = group[0][1].thing
        totals = self.books.totals(id, self.copies())
        if totals.issued - totals.used > 1:
            held = {holder.id: line.held for holder, line in group if line.held > 0}
            named = _id(id.encode(), *(b"%b%d" % each for each in held.items()))
            yield Matter(named, Trouble.UNIQUE, tuple(map(Share, sorted(held))), thing=id)


class _Report(NamedTuple):
    version: int
    matters: list[Matter]
    copies: Counter[str]


_REPORTS: WeakKeyDictionary[Books, _Report] = WeakKeyDictionary()


def _report(staff: Staff) -> _Report:
    books = books_of(staff)
    if books not in _REPORTS or _REPORTS[books].version != books.version:
        inquiry = _Inquiry(staff)
        _REPORTS[books] = _Report(books.version, inquiry.open(books.odd), inquiry.copies())
    return _REPORTS[books]


def everything(staff: Staff) -> list[Matter]:
    """Those that staff have not settled, waiting or not."""
    return _report(staff).matters


def totals(staff: Staff, thing_id: str) -> Totals:
    return books_of(staff).totals(thing_id, _report(staff).copies)


def about(staff: Staff, character_id: bytes) -> list[Matter]:
    """Those that its own history has a part in."""
    inquiry = _Inquiry(staff)
    holder = inquiry.books.holder(character_id)
    keys = {key for key, _ in holder.entries} if holder else set()
    return [m for m in inquiry.open(keys & inquiry.books.odd) if character_id in m.characters]


def for_approval(staff: Staff, character_id: bytes) -> list[Matter]:
    """The gains that nobody vouches for, which approving it does. It covers nothing that waits."""
    found = (m for m in about(staff, character_id) if m.trouble in _UNVOUCHED and not m.waiting)
    return [m for m in found if all(share.character == character_id for share in m.shares)]
