"""One device's data: what every service reads, and the one way to change it."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, replace
from operator import attrgetter
from random import Random
from typing import Any, Generic, TypeVar

import msgspec

from app.device.disk import Disk
from app.journal.crypto import Crypto
from app.journal.documents import EVENT, STAFF, event_id
from app.journal.history import History
from app.journal.parcel import Parcel, unpack
from app.journal.stream import Stream
from app.journal.trust import Known
from app.journal.vocabulary import Certified, Revoked, Trusted
from app.services import index
from app.services.archive import archive_database
from app.services.collector import uncollected
from app.services.index import Row
from app.services.keys import STAFF_DATABASE, Keyring, StaffKey, StoredStaffKey
from app.services.stream_kinds import Summary, kind_named
from app.services.transaction import STREAM, Transaction, stream_database
from app.services.vault import SealedRecords, Vault
from app.store.store import Store

_T = TypeVar("_T")
_S = TypeVar("_S", bound=Summary)
_OPEN_HISTORIES = 64


@dataclass(slots=True)
class Listed(Generic[_S]):
    id: bytes
    summary: _S
    touched: int
    owned: bool


class Repository:
    """`now` gives Unix seconds. `random` makes keys, so outside tests it is the system's."""

    def __init__(
        self,
        disk: Disk,
        crypto: Crypto,
        now: Callable[[], float],
        random: Random,
        vault: Vault | None = None,
    ) -> None:
        self.store = Store(disk)
        self.crypto = crypto
        self.now = now
        self.random = random
        self.keys = Keyring(self.store.database("keys"))
        stream_ids = [bytes.fromhex(name) for name in self.store.names(STREAM)]
        self.rows: dict[bytes, Row] = index.read_rows(self.store, stream_ids)
        # The id of each row, and again whenever it changes, so that a cache can catch up.
        self.changes: list[bytes] = list(self.rows)
        self.revocations = 0  # counted by `rebuild`, which follows every change to an event
        self._own: dict[bytes, None] = {}
        self._own_as_of = 0
        self._unsaved: set[bytes] = set()  # rows that were rebuilt, and go with the next save
        self._histories: OrderedDict[bytes, History] = OrderedDict()
        self._known: Known | None = None
        self._listed: dict[type, dict[bytes, Listed[Any]]] = {}
        self.saves = 0
        self.vault = vault or Vault(crypto)
        self._lock = asyncio.Lock()
        self.rebuild([id for id in stream_ids if id not in self.rows] + index.stale(self.rows))

    @uncollected()
    def rebuild(self, stream_ids: list[bytes]) -> None:
        """Make their rows anew, in memory, so that the lists are right even on a full disk."""
        streams: list[Stream] = []
        for id in stream_ids:
            with self._spared(id):
                if self.sealed(id):  # it may be locked, and only its kind is ever asked for
                    self.rows.setdefault(id, Row(STAFF, int(self.now())))
                else:
                    streams += filter(None, [self.stream(id)])
        # Events come first, because every other stream is read in their light.
        self._summarise([stream for stream in streams if stream.kind == EVENT])
        self._summarise([stream for stream in streams if stream.kind != EVENT])

    def _summarise(self, streams: list[Stream]) -> None:
        self.revocations = index.revocations_in(self.rows)
        for stream in streams:
            old = self.rows.setdefault(stream.id, Row(stream.kind, int(self.now())))
            with self._spared(stream.id):
                history = self.read(stream)
                self.rows[stream.id] = index.row_for(history, old.touched, self.revocations)
                self._unsaved.add(stream.id)
            self.changes.append(stream.id)
            self._listed.clear()

    @contextmanager
    def _spared(self, stream_id: bytes) -> Iterator[None]:
        """A fault in folding one stream must not keep the app from starting."""
        try:
            yield
        except Exception:
            logging.getLogger("tabard").exception("Cannot fold a stream")
            if old := self.rows.get(stream_id):
                self.rows[stream_id] = Row(old.kind, old.touched)  # backups still hold it
                self._unsaved.discard(stream_id)

    async def mend_index(self) -> None:
        """Save the rebuilt rows, so that the next start need not rebuild them."""
        async with self.transaction() as transaction:
            self._put_unsaved(transaction, ())

    def _put_unsaved(self, transaction: Transaction, newer: Iterable[bytes]) -> None:
        for id in self._unsaved.difference(newer):
            if row := self.rows.get(id):
                transaction.put(index.part_for(id), id.hex(), row)

    def get(self, database: str, name: str, shape: type[_T]) -> _T | None:
        """A value that stays on this device, such as a setting or a half-done test."""
        raw = self.store.database(database).get(name)
        return None if raw is None else msgspec.msgpack.decode(raw, type=shape)

    def get_all(self, database: str, shape: type[_T]) -> dict[str, _T]:
        decoder = msgspec.msgpack.Decoder(shape)
        return {
            name: decoder.decode(raw) for name, raw in self.store.database(database).all().items()
        }

    async def put(self, database: str, name: str, value: object) -> None:
        """Save one value; None removes it."""
        async with self.transaction() as transaction:
            transaction.put(database, name, value)

    def _own_rows(self) -> dict[bytes, Row]:
        for id in self.changes[self._own_as_of :]:
            self._own.pop(id, None)
            if id in self.rows and any(key in self.keys for key in self.rows[id].owners):
                self._own[id] = None
        self._own_as_of = len(self.changes)
        return {id: self.rows[id] for id in self._own}

    def listed(self, kind: str, shape: type[_S], own: bool = False) -> list[Listed[_S]]:
        """Every stream of a kind, or only this device's `own`, the last touched first."""
        rows = self._own_rows() if own else self.rows
        known, decoder = self._listed.setdefault(shape, {}), msgspec.msgpack.Decoder(shape)
        ids = [id for id, row in rows.items() if row.kind == kind and row.summary]
        for id in ids:
            if id not in known:
                row = self.rows[id]
                owned = any(key in self.keys for key in row.owners)
                known[id] = Listed(id, decoder.decode(row.summary), row.touched, owned)
        return sorted(map(known.__getitem__, ids), key=attrgetter("touched"), reverse=True)

    def staff_key(self, event: bytes) -> StaffKey | None:
        """This device's staff key for the event, if it is staff."""
        return self.vault.staff_key(event, self.get(STAFF_DATABASE, event.hex(), StoredStaffKey))

    def sealed(self, stream_id: bytes) -> SealedRecords | None:
        return self.get(stream_database(stream_id), "sealed", SealedRecords)

    def stream(self, stream_id: bytes) -> Stream | None:
        """Its entries, unread: quicker than `history` for passing many streams on."""
        if history := self._histories.get(stream_id):
            return history.stream
        if parcel := self.parcel_in(stream_database(stream_id)):
            if not parcel.bases:
                return unpack(parcel, None, None)
            if archived := self.parcel_in(archive_database(stream_id)):
                earlier = unpack(archived, None, None)
                return earlier.merged(unpack(parcel, earlier, None))
            # The installation goes with it, so that this device starts a new feed and forks none.
            self.store.reject(stream_database(stream_id))
        if self.rows.pop(stream_id, None):  # it has a row only if it was corrupt
            self.changes.append(stream_id)
            self.revocations = index.revocations_in(self.rows)
        return None

    def parcel_in(self, database: str) -> Parcel | None:
        if sealed := self.get(database, "sealed", SealedRecords):
            return self.vault.unseal(sealed, self.staff_key(event_id(sealed.organiser)))
        return self.get(database, "parcel", Parcel)

    def history(self, stream_id: bytes) -> History | None:
        if stream_id not in self._histories:
            if (stream := self.stream(stream_id)) is None:
                return None
            self._keep(self.read(stream))
        self._histories.move_to_end(stream_id)
        return self._histories[stream_id]

    def _keep(self, history: History) -> None:
        self._histories[history.stream.id] = history
        if len(self._histories) > _OPEN_HISTORIES:
            self._histories.popitem(last=False)

    def read(self, stream: Stream) -> History:
        known = Known() if stream.kind == EVENT else self.known
        return History(stream, kind_named(stream.kind).vocabulary, self.crypto, known)

    @property
    def known(self) -> Known:
        if self._known is None:
            ids = [id for id, row in self.rows.items() if row.kind == EVENT]
            events = list(filter(None, map(self.history, ids)))
            facts = dict.fromkeys(fact for event in events for _, fact in event.trust_facts)
            documents = [fact for fact in facts if isinstance(fact, Certified | Revoked)]
            trusted = (id for event in events for id in _trusted_by(event))
            self._known = Known(documents, frozenset((*ids, *trusted)), self.keys.__contains__)
        return self._known

    def _claim_offers(self, transaction: Transaction) -> None:
        """A backup can bring a key together with a character that staff gave to that key."""
        arriving = transaction.writes.get("keys") or {}
        for id, history in transaction.staged.items() if arriving else ():
            if history and (
                keys := {key for key in history.trust.offered if key.hex() in arriving}
            ):
                vocabulary = kind_named(history.stream.kind).vocabulary
                known = replace(self.known, holds=keys.__contains__)
                transaction.staged[id] = History(history.stream, vocabulary, self.crypto, known)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All of it is durable when the block ends, or none of it happened. Not re-entrant."""
        async with self._lock:
            with uncollected():
                transaction = Transaction(self)
                yield transaction
                await self._commit(transaction)

    async def _commit(self, transaction: Transaction) -> None:
        self._claim_offers(transaction)
        rows = transaction.rows()
        if not transaction.writes:
            return
        self._put_unsaved(transaction, rows)
        await self.store.commit(transaction.writes)
        self._unsaved.clear()
        self.saves += 1
        self._adopt(transaction, rows)

    def _adopt(self, transaction: Transaction, rows: dict[bytes, Row | None]) -> None:
        if "keys" in transaction.writes:
            self.keys = Keyring(self.store.database("keys"))
            self._known, self._own_as_of = None, 0
            self._listed.clear()
        event_changed = False
        self.changes += rows
        for id, row in rows.items():
            either = self.rows.pop(id, row)
            event_changed |= either is not None and either.kind == EVENT
            self._histories.pop(id, None)
            for known in self._listed.values():
                known.pop(id, None)
            if row:
                self.rows[id] = row
        # The longest last: they are the slowest to read again, and thousands may have arrived.
        staged = filter(None, transaction.staged.values())
        for history in sorted(staged, key=lambda history: len(history.actions)):
            self._keep(history)
        if event_changed:
            # Every history was read in the light of the old certificates.
            self._known = None
            self._histories.clear()
            self.rebuild(index.stale(self.rows))


def _trusted_by(event: History) -> Iterator[bytes]:
    for action in event.actions:
        if action.counts and action.entry.key == event.stream.founder:
            yield from (event_id(f.organiser) for f in action.facts if isinstance(f, Trusted))
