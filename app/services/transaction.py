"""One action's writes, gathered so that they are saved together. See `Repository.transaction`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Protocol, TypeVar

import msgspec

from app.journal.action import action_id
from app.journal.crypto import SEED_SIZE, Crypto
from app.journal.documents import STAFF, Signed, event_id
from app.journal.feed import ASIDE, SHORT, Feed
from app.journal.history import History
from app.journal.parcel import Parcel
from app.journal.stream import SALT_SIZE, Body, Draft, Stream, encoded
from app.journal.vocabulary import Certified, Joined, Linked
from app.services import archive
from app.services.archive import archive_database
from app.services.errors import Refusal
from app.services.index import Row, part_for, row_for
from app.services.keys import STAFF_DATABASE, Keyring, StaffKey, StoredStaffKey
from app.services.stream_kinds import Kind, kind_named
from app.services.vault import Vault
from rules.core.fact import Fact

_T = TypeVar("_T")
STREAM = "stream-"
INSTALLATION = "installation"
_INSTALLATION_SIZE = 4


def stream_database(stream_id: bytes) -> str:
    return STREAM + stream_id.hex()


def _certified(draft: Draft, certificate: Signed, kind: Kind) -> list[Draft]:
    """The certificate has an entry of its own if an older phone would lose it with the draft's."""
    if any(isinstance(fact, kind.since_first_release) for fact in draft.facts):
        return [replace(draft, facts=[Certified(certificate)], action=b"", body=None), draft]
    return [replace(draft, facts=[Certified(certificate), *draft.facts])]


class SavedState(Protocol):
    """What a transaction reads of its `Repository`."""

    crypto: Crypto
    keys: Keyring
    now: Callable[[], float]
    random: Random
    revocations: int
    vault: Vault

    def get(self, database: str, name: str, shape: type[_T]) -> _T | None: ...

    def parcel_in(self, database: str) -> Parcel | None: ...

    def stream(self, stream_id: bytes) -> Stream | None: ...

    def history(self, stream_id: bytes) -> History | None: ...

    def read(self, stream: Stream) -> History: ...


class Transaction:
    def __init__(self, repo: SavedState) -> None:
        self._repo = repo
        self.writes: dict[str, dict[str, bytes | None] | None] = {}
        self.staged: dict[bytes, History | None] = {}
        self._new_seeds: dict[bytes, bytes] = {}

    def get(self, database: str, name: str, shape: type[_T]) -> _T | None:
        staged = self.writes.get(database) or {}
        if name not in staged:
            return self._repo.get(database, name, shape)
        raw = staged[name]
        return None if raw is None else msgspec.msgpack.decode(raw, type=shape)

    def put(self, database: str, name: str, value: object) -> None:
        """None removes the value."""
        staged = self.writes[database] = self.writes.get(database) or {}
        staged[name] = None if value is None else msgspec.msgpack.encode(value)

    def held(self, stream_id: bytes) -> History | None:
        return self.staged[stream_id] if stream_id in self.staged else self._repo.history(stream_id)

    def history(self, stream_id: bytes) -> History:
        if history := self.held(stream_id):
            return history
        raise Refusal("That is no longer on this device. Scan it again to bring it back.")

    def new_seed(self) -> bytes:
        return self._repo.random.randbytes(SEED_SIZE)

    def keep_key(self, seed: bytes) -> bytes:
        key = self._repo.crypto.public_key(seed)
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
        history = self.staged[stream.id] = self._repo.read(merged)
        return history

    def remove(self, stream_id: bytes) -> None:
        """From this device only. Its key stays, so a copy scanned later is ours again."""
        self.staged[stream_id] = None

    def staff_key(self, history: History) -> StaffKey | None:
        """This device's staff key for the last event that the stream joined, of those it has."""
        told = (fact for _, fact in reversed(history.trust_facts))
        joined = [event_id(fact.organiser) for fact in told if isinstance(fact, Joined)]
        events = (each for each in (*joined, *history.trust.events) if each in history.trust.events)
        return next(filter(None, map(self.staff_key_at, events)), None)

    def staff_key_at(self, event: bytes) -> StaffKey | None:
        return self._repo.vault.staff_key(
            event, self.get(STAFF_DATABASE, event.hex(), StoredStaffKey)
        )

    def owner_seed(self, history: History) -> bytes | None:
        owners = history.trust.owners
        new = (seed for key, seed in self._new_seeds.items() if key in owners)
        return self._repo.keys.seed_for(owners) or next(new, None)

    def write(
        self,
        stream_id: bytes,
        facts: Sequence[Fact],
        *,
        action: bytes = b"",
        private: Sequence[Fact] = (),
        staff_key: StaffKey | None = None,
    ) -> bytes:
        """Append one entry, and give its action id. `private` facts can be erased later.

        It is signed with `staff_key` if given; else as an owner, as staff, or as a guest.
        """
        return self.append(stream_id, [self.draft(facts, action, private)], staff_key)

    def draft(
        self, facts: Sequence[Fact], action: bytes = b"", private: Sequence[Fact] = ()
    ) -> Draft:
        body = Body(self._repo.random.randbytes(SALT_SIZE), encoded(private)) if private else None
        return Draft(facts, action=action, body=body)

    def append(
        self, stream_id: bytes, drafts: Sequence[Draft], staff_key: StaffKey | None = None
    ) -> bytes:
        """Append these entries, and give the last one's action id."""
        history, now = self.history(stream_id), max(0, int(self._repo.now()))
        first, *rest = (replace(draft, time=now) for draft in drafts)
        if history.glances:
            glance = history.glances[-1].glance
            clock = max(first.after_clock, glance.clock)
            first = replace(first, after=(*first.after, *glance.reach.newest), after_clock=clock)
        installation = self._installation(stream_id, INSTALLATION)
        kind = kind_named(history.stream.kind)
        seed = None if staff_key else self.owner_seed(history)
        if seed is None and (staff_key := staff_key or self.staff_key(history)):
            seed = staff_key.seed
            # A feed carries the certificate that its entries need, so it verifies anywhere.
            tag = Feed.empty(stream_id, staff_key.public, installation).tag
            carried = (fact for entry, fact in history.trust_facts if entry.tag == tag)
            if staff_key.certificate and Certified(staff_key.certificate) not in carried:
                first, *rest = *_certified(first, staff_key.certificate, kind), *rest
        stream, entry = history.stream.written_many(
            [first, *rest],
            seed or self.personal_seed(),
            installation,
            self._repo.crypto,
        )
        bodies = (draft.body.facts for draft in drafts if draft.body)
        if kind.vocabulary.of_entry(entry) is None or None in map(kind.vocabulary.read, bodies):
            raise Refusal("That is too long or too large to keep. Shorten it and try again.")
        followed = None if rest else history.followed_by(stream, entry)
        self.staged[stream_id] = followed or self._repo.read(stream)
        return action_id(entry)

    def set_aside(
        self, stream_id: bytes, facts: Sequence[Fact], staff_key: StaffKey | None
    ) -> History:
        """Append an entry to this device's feed of glances."""
        stream, _ = self.history(stream_id).stream.written(
            Draft(facts, max(0, int(self._repo.now()))),
            staff_key.seed if staff_key else self.personal_seed(),
            ASIDE + self._installation(stream_id, "aside"),
            self._repo.crypto,
        )
        return self.merge(stream)

    def begin_feed(self, stream_id: bytes) -> None:
        """What this device writes next can then be sent without what it wrote before."""
        self.put(stream_database(stream_id), INSTALLATION, None)

    def write_all(self, facts: Mapping[bytes, Sequence[Fact]], action: bytes = b"") -> bytes:
        """One action in several streams, which one undo takes back. The first lists the rest."""
        first, *rest = facts
        if not rest:
            return self.write(first, facts[first], action=action)
        action = action or self._repo.random.randbytes(SHORT)
        self.write(first, [*facts[first], Linked(tuple(rest))], action=action)
        for stream_id in rest:
            self.write(stream_id, [*facts[stream_id], Linked((first,))], action=action)
        return action

    def _installation(self, stream_id: bytes, name: str) -> bytes:
        """Kept with the stream, so a copy that is deleted and scanned back starts a new feed."""
        database = stream_database(stream_id)
        installation = self.get(database, name, bytes)
        if installation is None:
            installation = self._repo.random.randbytes(_INSTALLATION_SIZE)
            self.put(database, name, installation)
        return installation

    def rows(self) -> dict[bytes, Row | None]:
        """Turn the staged streams into writes, and give their new rows of the index."""
        rows: dict[bytes, Row | None] = {}
        now, revocations = int(self._repo.now()), self._repo.revocations
        for id, history in self.staged.items():
            rows[id] = row_for(history, now, revocations) if history else None
            self.put(part_for(id), id.hex(), rows[id])
            if history is None:
                self.writes[stream_database(id)] = self.writes[archive_database(id)] = None
            else:
                self._store(history.stream)
        return rows

    def _store(self, stream: Stream) -> None:
        repo, database = self._repo, stream_database(stream.id)
        saved_recent = repo.parcel_in(database)
        was_split = saved_recent is not None and bool(saved_recent.bases)
        saved = repo.stream(stream.id) if was_split else None
        recent = saved and saved_recent and archive.recent_part(stream, saved, saved_recent)
        if not recent:
            archived, recent = archive.split(stream)
            if archived:
                self._put_parcel(archive_database(stream.id), archived)
            elif was_split or stream.kind == STAFF:
                self.writes[archive_database(stream.id)] = None
        self._put_parcel(database, recent)

    def _put_parcel(self, database: str, parcel: Parcel) -> None:
        if parcel.kind != STAFF:
            self.put(database, "parcel", parcel)
            return
        staff_key = self.staff_key_at(event_id(parcel.founder))
        self.put(database, "sealed", self._repo.vault.seal(parcel, staff_key))
        self.put(database, "parcel", None)  # as the first release stored it
