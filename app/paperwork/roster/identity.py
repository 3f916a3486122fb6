"""Which rows are the same person, so that importing again doubles nobody."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from hashlib import sha256
from itertools import count
from typing import NamedTuple, Self

from app.paperwork.roster.model import Row
from app.paperwork.words import folded, words

_SAME_NAME_MISSPELT = 0.85


class Person(NamedTuple):
    """What tells rows apart, without what varies from one export to the next."""

    player: str
    ticket: str
    character: str

    @classmethod
    def of(cls, row: Row) -> Self:
        player = " ".join(sorted(words(row.player))) or row.player
        ticket = folded(row.ticket)
        # A spreadsheet drops a ticket's leading zeros.
        return cls(player, ticket.lstrip("0") or ticket[:1], folded(row.character))


def identified(rows: Sequence[Row], known: Iterable[Row]) -> list[Row]:
    """The rows with ids: that of the known row for the same person, or else a new one."""
    people = [Person.of(row) for row in rows]
    unclaimed = {row.id: Person.of(row) for row in known}
    taken = set(unclaimed)
    ids: dict[int, str] = {}
    for key, agrees in _MATCHES:
        groups = defaultdict(list)
        for known_id, person in unclaimed.items():
            groups[key(person)].append(known_id)
        for place, person in enumerate(people):
            if place not in ids and key(person):
                group = groups[key(person)]
                if match := next((i for i in group if agrees(person, unclaimed[i])), None):
                    ids[place] = match
                    group.remove(match)
                    del unclaimed[match]

    fresh = {(p.player, p.ticket): _fresh_ids(p, taken) for p in people}
    return [
        replace(row, id=ids.get(place) or next(fresh[person.player, person.ticket]))
        for place, (row, person) in enumerate(zip(rows, people, strict=True))
    ]


def marks(row: Row) -> list[str]:
    """Two rows that share a mark are one person, though a ticket or a name has changed."""
    player, ticket, character = Person.of(row)
    found = [f"{player}\n{ticket}\n"] if ticket or not character else []
    if character:
        found.append(f"{player}\n\n{character}")
    if character and any(map(str.isdigit, ticket)):
        found.append(f"\n{ticket}\n{character}")
    return found if player else []


def _fresh_ids(person: Person, taken: set[str]) -> Iterator[str]:
    """Derived and not random, so that two desks that import the same file agree."""
    for namesake in count():
        digest = sha256(f"{person.player}\n{person.ticket}\n{namesake}".encode()).hexdigest()[:16]
        if digest not in taken:
            yield digest


def _filled_in(a: Person, b: Person) -> bool:
    """Nothing differs but what one of them lacks. A ticket outweighs a renamed character."""
    if a.ticket and b.ticket:
        return a.ticket == b.ticket
    return a.character == b.character or not (a.character and b.character)


def _respelt(a: Person, b: Person) -> bool:
    if a.character and b.character:
        return a.character == b.character
    return SequenceMatcher(None, a.player, b.player).ratio() >= _SAME_NAME_MISSPELT


# The surest first: what two rows share, and what else must hold.
_MATCHES: tuple[tuple[Callable[[Person], Hashable], Callable[[Person, Person], bool]], ...] = (
    (lambda p: p, lambda a, b: True),
    (lambda p: p.character and (p.player, p.character), lambda a, b: True),
    (lambda p: (p.player, p.ticket), lambda a, b: True),
    (lambda p: p.player, _filled_in),
    # Without a digit it is a type of ticket, such as Weekend, which many people share.
    (lambda p: any(map(str.isdigit, p.ticket)) and p.ticket, _respelt),
)
