"""All the accounts of an event's characters, side by side.

The event's first screen counts the flags at every tap, and the desk asks about everyone it scans.
So only the accounts that changed are read again, and only the claims that do not plainly agree
are looked into.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import msgspec

from app.services.character import CharacterSummary
from app.services.event.audit.accounts import Account, Half, Line, Loot, Paid, Served, Took, short
from app.services.event.audit.loot import Cards, cards_of
from app.services.event.staff import Staff
from app.services.index import Row
from app.services.repository import Repository
from app.services.stream_kinds import is_character

_SUMMARY = msgspec.msgpack.Decoder(CharacterSummary)
_ACCOUNT = msgspec.msgpack.Decoder(Account)


@dataclass(frozen=True, eq=False, slots=True)
class Holder:
    """A player's character at the event."""

    id: bytes
    name: str
    owners: tuple[bytes, ...]
    gone: bool  # it has checked out, so no more of its history is due
    account: Account | None
    elsewhere: bool  # its account is that of another event

    def signs_with(self, key: bytes) -> bool:
        return key in map(short, self.owners)

    @property
    def entries(self) -> Iterator[tuple["Key", Any]]:
        if self.account:
            yield from (((Line, line.thing), line) for line in self.account.lines)
            for claim in self.account.claims:
                yield (Served if type(claim) is Paid else type(claim), claim.key), claim


Key = tuple[type, bytes | str]
Group = list[tuple[Holder, Any]]  # with entries of the key's type


class Totals(NamedTuple):
    issued: int
    held: int
    used: int

    @property
    def surplus(self) -> int:
        return self.held + self.used - self.issued


class Books:
    def __init__(self, event: bytes) -> None:
        self.event = event
        self.holders: dict[bytes, Holder] = {}  # by the start of their ids
        self.groups: dict[Key, Group] = defaultdict(list)
        self.odd: set[Key] = set()
        self.cards = Cards(())
        self.version = 0  # how many of the repository's changes it has read

    def holder(self, id: bytes) -> Holder | None:
        return self.holders.get(short(id))

    def lines(self, thing_id: str) -> list[tuple[Holder, Line]]:
        return self.groups.get((Line, thing_id), [])

    def totals(self, thing_id: str, copies: Counter[str]) -> Totals:
        """What is owed is not taken off what is held, since its copy is in someone's hands."""
        lines = [line for _, line in self.lines(thing_id)]
        held = sum(line.held for line in lines if line.held > 0)
        issued = sum(line.issued for line in lines) - copies[thing_id]
        return Totals(issued, held, sum(line.used for line in lines))

    def update(self, staff: Staff) -> None:
        repo, records = staff.repo, staff.records_history
        touched: set[Key] = set()
        for id, summary in self._summaries(repo, set(repo.changes[self.version :])).items():
            touched |= self._replace(id, self._holder(repo, id, summary))
        if self.groups and (cards := cards_of(records)) is not self.cards:
            if cards.written != self.cards.written:
                touched |= {key for key in self.groups if key[0] is Loot}
            self.cards = cards
        for key in touched:
            (self.odd.discard if self._agrees(key) else self.odd.add)(key)
        self.version = len(repo.changes)

    def _summaries(self, repo: Repository, ids: set[bytes]) -> dict[bytes, CharacterSummary | None]:
        """One that was made before this device knew of the event is made again."""
        found = {id: _summary(repo.rows.get(id)) for id in ids}
        if early := [id for id, each in found.items() if each and self.event in each.unaudited]:
            repo.rebuild(early)
        return found | {id: _summary(repo.rows.get(id)) for id in early}

    def _holder(
        self, repo: Repository, id: bytes, summary: CharacterSummary | None
    ) -> Holder | None:
        if summary is None or summary.monster or self.event not in summary.events:
            return None
        account = _ACCOUNT.decode(summary.account) if summary.account else None
        elsewhere = account is not None and account.event != self.event
        gone, ours = summary.event != self.event, None if elsewhere else account
        return Holder(id, summary.name, repo.rows[id].owners, gone, ours, elsewhere)

    def _replace(self, id: bytes, new: Holder | None) -> set[Key]:
        old = self.holders.pop(short(id), None)
        keys = {key for key, _ in old.entries} if old else set()
        for key in keys:
            self.groups[key] = [pair for pair in self.groups[key] if pair[0] is not old]
        if new:
            self.holders[short(id)] = new
            for key, entry in new.entries:
                self.groups[key].append((new, entry))
                keys.add(key)
        return keys

    def _agrees(self, key: Key) -> bool:
        kind, group = key[0], self.groups[key]
        if kind is Line:
            unique = (line.held for _, line in group if line.unique and line.held > 0)
            return sum(unique) < 2
        entries = [entry for _, entry in group]
        if kind is Took:
            return len(entries) < 2
        if kind is Loot:
            return not self.cards.excess(entries)[0]
        if kind is Half:
            whole = len(entries) == 2 or not any(half.gets and half.other for half in entries)
            one = len({half.action for half in entries}) < 2
            return whole and one and not any(half.behind for half in entries)
        payers = [short(holder.id) for holder, entry in group if type(entry) is Paid]
        return [entry.user for entry in entries if type(entry) is Served] in ([], payers[:1])


def _summary(row: Row | None) -> CharacterSummary | None:
    return _SUMMARY.decode(row.summary) if row and row.summary and is_character(row.kind) else None


_BOOKS: WeakKeyDictionary[Repository, dict[bytes, Books]] = WeakKeyDictionary()


def books_of(staff: Staff) -> Books:
    kept = _BOOKS.setdefault(staff.repo, {})
    books = kept.get(staff.event_id) or kept.setdefault(staff.event_id, Books(staff.event_id))
    if books.version != len(staff.repo.changes):
        books.update(staff)
    return books
