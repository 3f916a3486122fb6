"""Showing streams to another device, and taking in what it shows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import asdict

from app.codes.errors import CodeError, Problem
from app.journal import parcel
from app.journal.action import Action
from app.journal.documents import EVENT, STAFF
from app.journal.feed import Head
from app.journal.history import History
from app.journal.parcel import Heads, Parcel
from app.journal.stream import Stream
from app.journal.vocabulary import Accepted
from app.release import EDITION, FIRST_EDITION
from app.services import fights, newer_data, payloads, sealed_texts
from app.services.character import character_of
from app.services.errors import Refusal
from app.services.payloads import CodeKind
from app.services.pocket import marks
from app.services.repository import Repository
from app.services.stream_kinds import is_character
from app.services.transaction import Transaction

_T = TypeVar("_T")
MAX_SHOWN_ENTRIES = 30_000
MAX_SHOWN_BYTES = 2 * 2**20
MAX_BULK_ENTRIES = 1_000_000  # in a backup or a staff sync, which hold a whole device


class SyncRequest(Struct, frozen=True, array_like=True):
    """A "what I hold" code: the reply to it carries only what is new."""

    streams: dict[bytes, Heads]


class _Shown(Parcel, frozen=True, array_like=True):
    edition: int = FIRST_EDITION  # of the device that shows it
    heard: Annotated[bytes, Meta(max_length=marks.LONGEST)] = b""


class BaseMissing(Exception):
    """The code is of use only to a device that holds more of the history than this one."""

    def __init__(self, request: bytes) -> None:
        self.request = request  # the payload to show its sender


@dataclass(frozen=True)
class Arrival:
    """A stream that has been checked, and how it would change this device's copy."""

    stream: Stream
    before: History | None
    after: History
    theirs: tuple[Head, ...]  # what the sender holds
    edition: int = EDITION  # the sender's
    heard: bytes = b""  # the marks of what its event has told the sender

    @property
    def new(self) -> list[Action]:
        held = {entry.id for entry in self.before.stream.entries} if self.before else set()
        return [action for action in self.after.actions if action.entry.id not in held]

    @property
    def news(self) -> list[Action]:
        """To tell a person: `new`, less another device's record of what was here already."""
        known = self.before.by_id if self.before else {}
        return [a for a in self.new if a.id not in known or known[a.id].content != a.content]

    @property
    def changes_nothing(self) -> bool:
        if self.before is None:
            return False
        before, after = self.before.stream, self.after.stream
        return (before.heads, before.bodies) == (after.heads, after.bodies)

    @property
    def sender_is_behind(self) -> bool:
        return not set(self.after.stream.shared.heads) <= set(self.theirs)


def parcels(repo: Repository, stream_ids: Iterable[bytes]) -> list[Parcel]:
    return [parcel.pack(history.stream) for history in map(repo.history, stream_ids) if history]


def to_show(stream: Stream, theirs: Sequence[Head] | None) -> Parcel:
    """Glances stay behind, unless they are all that a stranger would have of the sheet."""
    whole = theirs is None and not stream.founded
    return parcel.pack(stream if whole else stream.shared, theirs or ())


def code_for(
    repo: Repository,
    stream_ids: Iterable[bytes],
    theirs: Mapping[bytes, Sequence[Head]] | None = None,
) -> bytes:
    """The payload that shows these streams, less what the other device is known to hold."""
    # Anyone can ask with a "what I hold" code, and the staff-only stream is not for anyone.
    public = [id for id in stream_ids if not newer_data.is_for_staff(repo, id)]
    held = (history.stream for history in map(repo.history, public) if history)
    packed = (to_show(stream, (theirs or {}).get(stream.id)) for stream in held)
    shown = [_Shown(**asdict(each), edition=EDITION, heard=_heard(repo, each)) for each in packed]
    if not shown:
        raise Refusal("This device has no copy of that. Show the code to one that has.")
    return payloads.encode(CodeKind.STREAMS, shown)


def _heard(repo: Repository, shown: Parcel) -> bytes:
    history = repo.history(shown.id) if is_character(shown.kind) else None
    return marks.of(marks.heard(repo, character_of(history))) if history else b""


def decode_shown(body: bytes, shape: type[_T]) -> _T:
    """Anyone can show a code, and a small one can inflate to a great deal."""
    if len(body) > MAX_SHOWN_BYTES:
        raise CodeError(Problem.LONG, f"The limit is {MAX_SHOWN_BYTES >> 20} MB of history.")
    return payloads.decode(body, shape)


def read(repo: Repository, body: bytes) -> list[Arrival]:
    """Check a STREAMS code. Nothing changes until `accept`."""
    shown = decode_shown(body, list[_Shown])
    if not shown or any(each.kind in (EVENT, STAFF) for each in shown):
        raise CodeError(Problem.DAMAGED)
    arrivals = receive(repo, shown, MAX_SHOWN_ENTRIES)
    pairs = zip(arrivals, shown, strict=True)
    return [replace(each, edition=shown[0].edition, heard=told.heard) for each, told in pairs]


def receive(
    repo: Repository, shown: Sequence[Parcel], most_entries: int = MAX_BULK_ENTRIES
) -> list[Arrival]:
    if sum(len(segment.entries) for each in shown for segment in each.segments) > most_entries:
        raise CodeError(Problem.LONG, f"The limit is {most_entries:,} entries of history.")
    if len({each.id for each in shown}) < len(shown):
        raise CodeError(Problem.DAMAGED)
    try:
        return [_arrival(repo, each) for each in shown]
    except parcel.TooLarge:
        limit = f"{parcel.MAX_ENTRIES:,} entries from {parcel.MAX_FEEDS:,} devices"
        raise CodeError(Problem.LONG, f"One history holds at most {limit}.") from None
    except parcel.BadSignature as error:
        raise CodeError(Problem.TAMPERED) from error
    except parcel.MissingBase:
        held = {each.id: parcel.held_heads(_held(repo, each), each) for each in shown}
        raise BaseMissing(payloads.encode(CodeKind.SYNC_REQUEST, SyncRequest(held))) from None


def request_for(repo: Repository, stream_id: bytes) -> bytes:
    """The code that asks another device for the part of a history that this one lacks."""
    history = repo.history(stream_id)
    heads = history.stream.shared.heads if history else ()
    return payloads.encode(CodeKind.SYNC_REQUEST, SyncRequest({stream_id: heads}))


def _held(repo: Repository, shown: Parcel) -> Stream | None:
    history = repo.history(shown.id)
    return history.stream.shared if history else None


def _arrival(repo: Repository, shown: Parcel) -> Arrival:
    before = repo.history(shown.id)
    held = before.stream if before else None
    parcel.check_size([segment.length for segment in shown.segments])
    stream = parcel.unpack(shown, held, repo.crypto)
    if not stream.feeds and before is None:
        raise CodeError(Problem.DAMAGED)
    merged = held.merged(stream) if held else stream
    if held and merged.heads != held.heads:
        parcel.check_size([len(feed.entries) for feed in merged.feeds])
    # A linked desk is sent each check-in by itself, however long the staff stream has grown.
    grown = before.grown_to(merged) if before and stream.kind == STAFF else None
    return Arrival(stream, before, grown or repo.read(merged), (*stream.heads, *shown.omitted))


async def accept(repo: Repository, arrivals: Iterable[Arrival]) -> None:
    async with repo.transaction() as transaction:
        take_in(repo, transaction, list(arrivals))


def knock_on(repo: Repository, arrivals: Sequence[Arrival]) -> list[tuple[History, History]]:
    """The characters that `accept` would also change, through a fight: before, and after."""
    transaction = Transaction(repo)
    merged = {arrival.stream.id: merge(transaction, arrival) for arrival in arrivals}
    fights.catch_up(repo, transaction, merged)
    return [
        (before, after)
        for id, after in transaction.staged.items()
        if (before := merged.get(id) or repo.history(id)) and after and after is not before
        if is_character(after.stream.kind)
    ]


def merge(transaction: Transaction, arrival: Arrival) -> History:
    """Unless our copy has changed since the preview, it is not read a second time."""
    if transaction.held(arrival.stream.id) is arrival.before and not arrival.changes_nothing:
        transaction.staged[arrival.stream.id] = arrival.after
        return arrival.after
    return transaction.merge(arrival.stream)


def take_in(repo: Repository, transaction: Transaction, arrivals: Sequence[Arrival]) -> None:
    """Merge them. On an owner's device that also makes other people's entries final."""
    for arrival in arrivals:
        history = transaction.merge(arrival.stream)
        if not is_character(history.stream.kind) or arrival.changes_nothing:
            continue
        pending = {action.entry.tag for action in history.actions if action.pending}
        if pending and transaction.owner_seed(history):
            heads = tuple(head for head in history.stream.heads if head.tag in pending)
            transaction.write(history.stream.id, [Accepted(heads)])
        sealed_texts.share_with_owners(transaction, repo.keys, history.stream.id)
    fights.catch_up(repo, transaction, (arrival.stream.id for arrival in arrivals))
