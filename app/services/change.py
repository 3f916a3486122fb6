"""One action's writes, gathered so that they are saved together. See `Core.change`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

import msgspec

from app.journal.action import action_id
from app.journal.crypto import SEED_SIZE
from app.journal.feed import SHORT
from app.journal.history import History
from app.journal.papers import STAFF, event_id
from app.journal.parcel import pack
from app.journal.stream import SALT_SIZE, Body, Draft, Stream, encoded
from app.journal.vocabulary import Certified, Joined, Linked
from app.services.errors import Refusal
from app.services.index import Row, part_for, revocations_in, row_for
from app.services.keys import STAFF_SHELF, Badge, StoredBadge
from app.services.kinds import kind_named
from rules.core.fact import Fact

if TYPE_CHECKING:
    from app.services.core import Core

_T = TypeVar("_T")
STREAM = "stream-"
_INSTALLATION_SIZE = 4


def stream_database(stream_id: bytes) -> str:
    return STREAM + stream_id.hex()


class Change:
    def __init__(self, core: "Core") -> None:
        self._core = core
        self.writes: dict[str, dict[str, bytes | None] | None] = {}
        self.staged: dict[bytes, History | None] = {}
        self._new_seeds: dict[bytes, bytes] = {}

    def get(self, shelf: str, name: str, shape: type[_T]) -> _T | None:
        staged = self.writes.get(shelf) or {}
        if name not in staged:
            return self._core.get(shelf, name, shape)
        raw = staged[name]
        return None if raw is None else msgspec.msgpack.decode(raw, type=shape)

    def put(self, shelf: str, name: str, value: object) -> None:
        """None removes the value."""
        staged = self.writes[shelf] = self.writes.get(shelf) or {}
        staged[name] = None if value is None else msgspec.msgpack.encode(value)

    def held(self, stream_id: bytes) -> History | None:
        return self.staged[stream_id] if stream_id in self.staged else self._core.history(stream_id)

    def history(self, stream_id: bytes) -> History:
        if history := self.held(stream_id):
            return history
        raise Refusal("That is no longer on this device. Scan it again to bring it back.")

    def new_seed(self) -> bytes:
        return self._core.random.randbytes(SEED_SIZE)

    def keep_key(self, seed: bytes) -> bytes:
        key = self._core.crypto.public_key(seed)
        self._new_seeds[key] = seed
        self.put("keys", key.hex(), seed)
        return key

    def personal_seed(self) -> bytes:
        """The key that this device signs with as a guest, and is made a second owner by."""
        seed = self.get("device", "personal", bytes)
        if seed is None:
            seed = self.new_seed()
            self.put("device", "personal", seed)
            self.keep_key(seed)
        return seed

    def found(self, kind: str) -> bytes:
        """A new, empty stream with its own key, which this device keeps."""
        return self.merge(Stream(kind, self.keep_key(self.new_seed()))).stream.id

    def merge(self, stream: Stream) -> History:
        """Received and local entries both come in here."""
        held = self.held(stream.id)
        merged = held.stream.merged(stream) if held else stream
        if held and (merged.heads, merged.bodies) == (held.stream.heads, held.stream.bodies):
            return held
        history = self.staged[stream.id] = self._core.read(merged)
        return history

    def remove(self, stream_id: bytes) -> None:
        """From this device only. Its key stays, so a copy scanned later is ours again."""
        self.staged[stream_id] = None

    def badge(self, history: History) -> Badge | None:
        """This device's staff key for the last event that the stream joined, of those it has."""
        told = (fact for _, fact in reversed(history.trust_facts))
        joined = [event_id(fact.organiser) for fact in told if isinstance(fact, Joined)]
        events = (each for each in (*joined, *history.trust.events) if each in history.trust.events)
        return next(filter(None, map(self.badge_at, events)), None)

    def badge_at(self, event: bytes) -> Badge | None:
        return self._core.vault.badge(event, self.get(STAFF_SHELF, event.hex(), StoredBadge))

    def owner_seed(self, history: History) -> bytes | None:
        owners = history.trust.owners
        new = (seed for key, seed in self._new_seeds.items() if key in owners)
        return self._core.keys.seed_for(owners) or next(new, None)

    def write(
        self,
        stream_id: bytes,
        facts: Sequence[Fact],
        *,
        action: bytes = b"",
        private: Sequence[Fact] = (),
        badge: Badge | None = None,
    ) -> bytes:
        """Append one entry, and give its action id. `private` facts can be erased later.

        It is signed with `badge` if given; else as an owner, as staff, or as a guest.
        """
        return self.append(stream_id, [self.draft(facts, action, private)], badge)

    def draft(
        self, facts: Sequence[Fact], action: bytes = b"", private: Sequence[Fact] = ()
    ) -> Draft:
        body = Body(self._core.random.randbytes(SALT_SIZE), encoded(private)) if private else None
        return Draft(facts, action=action, body=body)

    def append(
        self, stream_id: bytes, drafts: Sequence[Draft], badge: Badge | None = None
    ) -> bytes:
        """Append these entries, and give the last one's action id."""
        history, now = self.history(stream_id), max(0, int(self._core.now()))
        first, *rest = (replace(draft, time=now) for draft in drafts)
        seed = None if badge else self.owner_seed(history)
        if seed is None and (badge := badge or self.badge(history)):
            seed = badge.seed
            # A stream carries the certificates that its entries need, so it verifies anywhere.
            carried = (fact for _, fact in history.trust_facts)
            if badge.certificate and Certified(badge.certificate) not in carried:
                first = replace(first, facts=[Certified(badge.certificate), *first.facts])
        stream, entry = history.stream.written_many(
            [first, *rest],
            seed or self.personal_seed(),
            self._installation(stream_id),
            self._core.crypto,
        )
        vocabulary = kind_named(stream.kind).vocabulary
        bodies = (draft.body.facts for draft in drafts if draft.body)
        if vocabulary.of_entry(entry) is None or None in map(vocabulary.read, bodies):
            raise Refusal("That is too long or too large to keep. Shorten it and try again.")
        followed = None if rest else history.followed_by(stream, entry)
        self.staged[stream_id] = followed or self._core.read(stream)
        return action_id(entry)

    def write_all(self, facts: Mapping[bytes, Sequence[Fact]], action: bytes = b"") -> bytes:
        """One action in several streams, which one undo takes back. The first lists the rest."""
        first, *rest = facts
        if not rest:
            return self.write(first, facts[first], action=action)
        action = action or self._core.random.randbytes(SHORT)
        self.write(first, [*facts[first], Linked(tuple(rest))], action=action)
        for stream_id in rest:
            self.write(stream_id, [*facts[stream_id], Linked((first,))], action=action)
        return action

    def _installation(self, stream_id: bytes) -> bytes:
        """Kept with the stream, so a copy that is deleted and scanned back starts a new feed."""
        database = stream_database(stream_id)
        installation = self.get(database, "installation", bytes)
        if installation is None:
            installation = self._core.random.randbytes(_INSTALLATION_SIZE)
            self.put(database, "installation", installation)
        return installation

    def rows(self) -> dict[bytes, Row | None]:
        """Turn the staged streams into writes, and give their new rows of the index."""
        rows: dict[bytes, Row | None] = {}
        now, revocations = int(self._core.now()), revocations_in(self._core.rows)
        for id, history in self.staged.items():
            rows[id] = row_for(history, now, revocations) if history else None
            self.put(part_for(id), id.hex(), rows[id])
            if history is None:
                self.writes[stream_database(id)] = None
            else:
                self._store(history.stream)
        return rows

    def _store(self, stream: Stream) -> None:
        database, parcel = stream_database(stream.id), pack(stream)
        if stream.kind == STAFF:
            badge = self.badge_at(event_id(stream.founder))
            self.put(database, "sealed", self._core.vault.seal(parcel, badge))
        self.put(database, "parcel", None if stream.kind == STAFF else parcel)
