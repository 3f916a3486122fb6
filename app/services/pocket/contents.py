"""What this device has been told of an event, and what of it has been read.

What is for everyone belongs to the device, so crew with no character have it too. A handout for
one character is in that character's history, sealed.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import msgspec

from app.journal.documents import event_id
from app.journal.history import History
from app.journal.vocabulary import Joined
from app.services import characters, sealed_texts
from app.services.character import CharacterSummary
from app.services.pocket import POCKET, events_heard_from
from app.services.pocket.facts import Announcement, Handed
from app.services.pocket.items import Handout, Item, KeptPage, Page, name_of, version
from app.services.repository import Listed, Repository
from app.services.transaction import Transaction
from app.store.database import Database

READ = "read"  # the database that names what has been read
_EVENT_NAME = "event"


@dataclass(frozen=True, eq=False)
class Pocket:
    """Each list has the newest first."""

    event: bytes
    name: str  # the event's
    items: dict[bytes, Item]  # by id
    private: list[Handout]
    unopened: int  # handouts that were sealed only to the character's other devices

    @property
    def kept_page(self) -> KeptPage | None:
        kept = self.items.get(b"")
        return kept if isinstance(kept, KeptPage) else None

    @property
    def page(self) -> Page | None:
        return kept.page if (kept := self.kept_page) else None

    @cached_property
    def announcements(self) -> list[Announcement]:
        return [each for each in self.items.values() if type(each) is Announcement and each.text]

    @cached_property
    def handouts(self) -> list[Handout]:
        """The private ones too."""
        return [each for each in self.items.values() if type(each) is Handout]

    @property
    def is_empty(self) -> bool:
        return not (self.page or self.announcements or self.handouts or self.unopened)

    @cached_property
    def to_read(self) -> frozenset[str]:
        """The names of its announcements and handouts."""
        items: list[Item] = [*self.announcements, *self.handouts]
        return frozenset(map(name_of, items))

    def lacks(self, item: Item) -> bool:
        return item.id not in self.items or version(self.items[item.id]) < version(item)


def _database(event: bytes) -> str:
    return POCKET + event.hex()


def shape_of(database: str, name: str) -> Any:
    """Of a value that a backup holds. None if it is not one of these."""
    if database == READ:
        return bool
    if re.fullmatch(f"{POCKET}[0-9a-f]{{32}}", database):
        return str if name == _EVENT_NAME else Item
    return None


def databases(repo: Repository) -> list[str]:
    return [READ, *map(_database, events_heard_from(repo))]


@lru_cache(maxsize=8)
def _stored(database: Database) -> dict[str, Item]:
    decoder, values = msgspec.msgpack.Decoder(Item), database.all()
    return {name: decoder.decode(raw) for name, raw in values.items() if name != _EVENT_NAME}


@lru_cache(maxsize=4)
def _from_staff(history: History) -> list[tuple[bytes, Announcement | Handed]]:
    """Each with its event."""
    return [
        (action.role.event, fact)
        for action in history.actions
        if action.role and action.counts
        for fact in action.vouched
        if isinstance(fact, Announcement | Handed)
    ]


def event_names(history: History) -> dict[bytes, str]:
    """Of those that a character has joined."""
    joined = (fact for _, fact in history.trust_facts if isinstance(fact, Joined))
    names = {event_id(fact.organiser): fact.name for fact in joined}
    return {event: name for event, name in names.items() if event in history.trust.events}


def handout_in(texts: Iterable[str], handed: Handed) -> Handout | None:
    """Anyone can seal a text to an owner, but only one text has the digest that staff signed."""
    return next(filter(None, (_genuine(text, handed) for text in texts)), None)


@lru_cache(maxsize=64)
def _genuine(text: str, handed: Handed) -> Handout | None:
    with suppress(ValueError):
        if (handout := Handout.of(text, handed.revision)).about == handed.about:
            return handout
    return None


def of(repo: Repository, event: bytes, history: History | None = None) -> Pocket:
    """`history` is that of a character, whose own part it then includes."""
    own: list[Item] = []
    unopened = set()
    if history:
        for fact in (fact for whose, fact in _from_staff(history) if whose == event):
            if isinstance(fact, Announcement):
                own.append(fact)
            elif found := handout_in(sealed_texts.readings(history, repo.keys, fact.about), fact):
                own.append(found)
            else:
                unopened.add(fact.about)
    database = _database(event)
    name = repo.get(database, _EVENT_NAME, str) or ""
    return _gathered(event, name, repo.store.database(database), tuple(own), len(unopened))


@lru_cache(maxsize=8)
def _gathered(
    event: bytes, name: str, database: Database, own: tuple[Item, ...], unopened: int
) -> Pocket:
    """Cached, since a sheet asks at every tap."""
    items, newest = [*_stored(database).values(), *own], dict[bytes, Item]()
    for item in sorted(items, key=lambda each: (version(each), each.id), reverse=True):
        newest.setdefault(item.id, item)
    private = [each for each in newest.values() if isinstance(each, Handout) and each in own]
    return Pocket(event, name, newest, private, unopened)


def keep(
    repo: Repository, transaction: Transaction, event: bytes, name: str, items: Iterable[Item]
) -> None:
    """Each takes the place of its earlier versions, and none that of a later one."""
    database, held = _database(event), of(repo, event)
    stored = _stored(repo.store.database(database))
    for item in filter(held.lacks, items):
        for earlier in (key for key, each in stored.items() if each.id == item.id):
            transaction.put(database, earlier, None)
            transaction.put(READ, earlier, None)
        transaction.put(database, name_of(item), item)
        if isinstance(item, KeptPage) or not held.name:
            transaction.put(database, _EVENT_NAME, name)


async def put_back(repo: Repository, pocket: Pocket) -> None:
    async with repo.transaction() as transaction:
        keep(repo, transaction, pocket.event, pocket.name, pocket.items.values())


async def remove(repo: Repository, event: bytes) -> None:
    async with repo.transaction() as transaction:
        transaction.writes[_database(event)] = None


@lru_cache(maxsize=2)
def _names(database: Database) -> frozenset[str]:
    return frozenset(database.all())


def unread(repo: Repository, items: Iterable[Item]) -> list[Item]:
    read = _names(repo.store.database(READ))
    return [item for item in items if name_of(item) not in read]


def unread_count(repo: Repository, pocket: Pocket) -> int:
    return len(pocket.to_read - _names(repo.store.database(READ)))


async def mark_read(repo: Repository, items: Iterable[Item]) -> None:
    async with repo.transaction() as transaction:
        for item in unread(repo, items):
            transaction.put(READ, name_of(item), True)


def _own_at(repo: Repository, event: bytes) -> list[Listed[CharacterSummary]]:
    """This device's characters that have been at the event."""
    return [each for each in characters.listed(repo) if each.owned and event in each.summary.events]


def reader_at(repo: Repository, event: bytes) -> bytes:
    """The character whose notebook opens, if any. One that is in play there comes first."""
    own = sorted(
        _own_at(repo, event), key=lambda it: (it.summary.event != event, it.summary.retired)
    )
    return own[0].id if own else b""


def current(repo: Repository) -> list[Pocket]:
    """Those of the events that this device's characters are at, and then any that it crews."""
    found = []
    for event in events_heard_from(repo):
        there = [each.summary.event == event for each in _own_at(repo, event)]
        if (any(there) or not there) and not (pocket := of(repo, event)).is_empty:
            found.append((any(there), max(map(version, pocket.items.values())), event, pocket))
    return [each[-1] for each in sorted(found, reverse=True)]
