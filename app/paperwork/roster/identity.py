"""Which rows are the same person, so that importing again doubles nobody and joins nobody."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from hashlib import sha256
from itertools import count
from typing import NamedTuple, Self
from unicodedata import category

from app.paperwork.roster.model import Row
from app.paperwork.tickets import ticket_key
from app.paperwork.words import UNSPACED, folded, words

_SAME_NAME_MISSPELT = 0.85
_ESCAPED_BREAK = re.compile("_x000[AD]_")  # the first release left these in a workbook's names


class Person(NamedTuple):
    """What tells rows apart, without what varies from one export to the next."""

    player: str
    ticket: str
    character: str
    codes: frozenset[str]

    @classmethod
    def of(cls, row: Row) -> Self:
        codes = frozenset(map(ticket_key, row.codes))
        character = folded(_ESCAPED_BREAK.sub("", row.character))
        return cls(name_key(row.player), ticket_key(row.ticket), character, codes)

    @property
    def keys(self) -> frozenset[str]:
        return self.codes | {self.ticket} if self.ticket else self.codes


def name_key(name: str) -> str:
    """Equal for names that differ only in case, accents, punctuation or the order of words."""
    parts = words(_ESCAPED_BREAK.sub(" ", name))
    if parts and all(map(UNSPACED.match, parts)):
        # The family name may come first or last, but another order of characters is another name.
        return min(" ".join(parts[cut:] + parts[:cut]) for cut in range(len(parts)))
    return " ".join(sorted(parts)) or name


def derived_id(player: str, ticket: str, namesake: int) -> str:
    """Derived and not random, so that two desks that import the same file agree."""
    return sha256(f"{player}\n{ticket}\n{namesake}".encode()).hexdigest()[:16]


def marks(row: Row) -> list[str]:
    """Two rows that share a mark are one person, though a ticket or a name has changed."""
    player, ticket, character, _ = Person.of(row)
    found = [f"{player}\n{ticket}\n"] if ticket or not character else []
    if character:
        found.append(f"{player}\n\n{character}")
    if character and any(map(str.isdigit, ticket)):
        found.append(f"\n{ticket}\n{character}")
    return found if player else []


def identified(rows: Sequence[Row], known: Iterable[Row]) -> list[Row]:
    """The rows with ids: that of the known row for the same person, or else a new one."""
    matching = _Matching(rows, known)
    # Someone who booked again has a cancelled row too, and it is the other that stays theirs.
    for rules in (_SURE, _LIKELY):
        for cancelled in (False, True):
            for rule in rules:
                matching.apply(rule, cancelled)

    seeds = [(" ".join(sorted(words(r.player))) or r.player, ticket_key(r.ticket)) for r in rows]
    fresh = {seed: _fresh_ids(*seed, matching.taken) for seed in seeds}
    return [
        replace(row, id=matching.ids.get(place) or next(fresh[seed]))
        for place, (row, seed) in enumerate(zip(rows, seeds, strict=True))
    ]


def _fresh_ids(player: str, ticket: str, taken: set[str]) -> Iterator[str]:
    ids = (derived_id(player, ticket, namesake) for namesake in count())
    return (id for id in ids if id not in taken)


class _Rule(NamedTuple):
    shared: Callable[[Person], Hashable]  # what the two have in common, which must not be empty
    agree: Callable[[Person, Person], bool] = lambda new, known: True
    former: bool = False  # it compares the first release's reading with those whom that listed


class _Matching:
    def __init__(self, rows: Sequence[Row], known: Iterable[Row]) -> None:
        self._rows, self._people = rows, [*map(Person.of, rows)]
        self._known = {row.id: row for row in sorted(known, key=lambda row: row.cancelled)}
        self._unclaimed = {id: Person.of(row) for id, row in self._known.items()}
        self.taken = set(self._known)
        self.ids: dict[int, str] = {}

    def apply(self, rule: _Rule, cancelled: bool) -> None:
        rows = self._rows
        waiting = [
            p for p, row in enumerate(rows) if row.cancelled == cancelled and p not in self.ids
        ]
        groups = defaultdict(list)
        for id, known in self._unclaimed.items() if waiting else ():
            if not (rule.former and self._known[id].source) and (shared := rule.shared(known)):
                groups[shared].append(id)
        for place in waiting if groups else ():
            person = self._people[place]
            if rule.former:
                if (former := rows[place].former) is None:
                    continue
                person = Person.of(former)
            group = groups.get(rule.shared(person), [])
            for id in group:
                known = self._unclaimed[id]
                if rule.agree(person, known) and (not cancelled or _may_cancel(person, known)):
                    self.ids[place] = id
                    group.remove(id)
                    del self._unclaimed[id]
                    break


def _may_cancel(new: Person, known: Person) -> bool:
    """Not a ticket that they gave up for the one that they have now."""
    return not new.ticket or not known.ticket or known.ticket in new.keys


def _same_codes(new: Person, known: Person) -> bool:
    return new.codes <= known.keys


def _tickets_fit(new: Person, known: Person) -> bool:
    return not (new.keys and known.keys and new.keys.isdisjoint(known.keys))


def _filled_in(new: Person, known: Person) -> bool:
    """Nothing differs but what one of them lacks. A ticket outweighs a renamed character."""
    if new.keys and known.keys:
        return not new.keys.isdisjoint(known.keys)
    return new.character == known.character or not (new.character and known.character)


def _respelt(new: Person, known: Person) -> bool:
    """Under quite another name, the ticket was transferred, though the character may go with it."""
    if new.character and known.character and new.character != known.character:
        return False
    if _unmarked(new.player) == _unmarked(known.player):
        return False  # Ram and Rima, in Devanagari
    fewer, more = sorted((set(new.player.split()), set(known.player.split())), key=len)
    if UNSPACED.search(new.player) is None and fewer < more:
        return True
    return SequenceMatcher(None, new.player, known.player).ratio() >= _SAME_NAME_MISSPELT


def _unmarked(name: str) -> list[str]:
    return sorted("".join(c for c in name if category(c)[0] != "M").split())


def _digits(ticket: str) -> str:
    """The first release read 42 where a cell showed T-0042."""
    return "".join(filter(str.isdigit, ticket)).lstrip("0") or ticket


_SURE = (
    _Rule(lambda p: (p.player, p.ticket, p.character), _same_codes),
    _Rule(lambda p: p.codes and (p.player, p.ticket), _same_codes),
    _Rule(lambda p: (p.player, p.ticket, p.character), _tickets_fit),
    _Rule(lambda p: (p.player, p.ticket, p.character), former=True),
    _Rule(lambda p: p.character and (p.player, p.character)),
    _Rule(lambda p: (p.player, p.ticket), _tickets_fit),
)
_LIKELY = (
    _Rule(lambda p: p.player, _filled_in),
    _Rule(lambda p: (p.player, _digits(p.ticket)), former=True),
    # Without a digit it may be a type of ticket, such as Weekend, which many people share.
    _Rule(lambda p: any(map(str.isdigit, p.ticket)) and p.ticket, _respelt),
    _Rule(lambda p: p.codes, _respelt),
)
