"""Two staff devices bringing each other up to date, by messages that answer one another.

Every message is signed, and says what its sender holds. An answer also carries what the other
device lacks, encrypted for that device alone. The messages are the same by code and over a link.
"""

from dataclasses import dataclass, field
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from app.codes import envelope
from app.codes.errors import CodeError, Problem
from app.codes.frames import Density, Frames
from app.journal.documents import Certificate, Signed, verified
from app.journal.parcel import Parcel
from app.release import EDITION
from app.services import payloads, preferences, sync
from app.services.collector import uncollected
from app.services.errors import Refusal
from app.services.event import starting_points, sync_log, sync_peers, synced_streams
from app.services.event.event import Member
from app.services.event.staff import Staff
from app.services.event.sync_log import DEVICE_SIZE, Clock, Revision, Stamps, SyncLog
from app.services.event.sync_peers import staff_of
from app.services.event.sync_summary import SyncSummary
from app.services.event.synced_streams import ON_SCREEN
from app.services.payloads import CodeKind
from app.services.repository import Repository

# Entries. Two devices that may each lack more than this compare marks first, which takes one more
# scan. They may well hold the same under different stamps, as they do after an update.
DOUBTFUL = 1500
OWN_CODE = "That is this device's own code. Scan the other device's."
_WORDS = b"\xa5staff\xa9character\xa7approve\xa7certify\xafStarting points\xa3new\xa4join"
_PREFIX = 4
_Prefix = Annotated[bytes, Meta(min_length=_PREFIX, max_length=_PREFIX)]


class _Holdings(Struct, frozen=True, array_like=True):
    digest: bytes
    entries: Annotated[int, Meta(ge=0)]
    devices: bytes  # of its clock, joined, with its own first
    revisions: Annotated[list[Revision], Meta(min_length=1)]

    def __post_init__(self) -> None:
        if len(self.devices) != DEVICE_SIZE * len(self.revisions):
            raise ValueError("The clock is cut")

    @classmethod
    def of(cls, log: SyncLog) -> "_Holdings":
        clock = {log.device: log.revision} | log.clock
        return cls(log.digest, log.entries, b"".join(clock), list(clock.values()))

    @property
    def device(self) -> bytes:
        return self.devices[:DEVICE_SIZE]

    @property
    def clock(self) -> Clock:
        starts = range(0, len(self.devices), DEVICE_SIZE)
        devices = (self.devices[start : start + DEVICE_SIZE] for start in starts)
        return dict(zip(devices, self.revisions, strict=True))


class _News(Struct, frozen=True, array_like=True):
    device: bytes  # whose holdings it answers; empty for one that has just been enrolled
    complete: bool  # with these, that device holds all that the sender does
    parcels: list[Parcel]
    stamps: Stamps
    marks: SyncSummary | None  # exactly what the sender holds, when its clock does not say


class _Content(Struct, frozen=True, array_like=True):
    edition: int
    holdings: _Holdings
    news: bytes = b""  # a sealed box
    certificate: Signed | None = None  # for a device that has not heard of the sender


class _Message(Struct, frozen=True, array_like=True):
    event: _Prefix
    sender: _Prefix
    content: bytes
    signature: bytes


@dataclass(frozen=True)
class Outgoing:
    payload: bytes
    digest: bytes  # of what this device holds
    streams: int = 0  # how many it carries news of
    complete: bool = True
    up_to_date: bool = False  # the device that it answers holds the same, and need not read it
    has_news: bool = False  # of its own, which it has yet to offer to anyone


@dataclass(frozen=True)
class Incoming:
    staff: Staff
    sender: Member
    edition: int
    holdings: _Holdings
    news: _News | None = None  # None in an opening message, and in an answer to another device
    arrivals: list[sync.Arrival] = field(default_factory=list)  # those that change something


async def opening(staff: Staff, *, on_screen: bool = True) -> Outgoing:
    """For any staff device. It holds nothing secret."""
    staff.signing_key()
    with uncollected():
        log = await sync_log.saved(staff)
    payload = _opening(staff, log, on_screen)
    return Outgoing(payload, log.digest, has_news=log.revision > log.passed_on)


def _opening(staff: Staff, log: SyncLog, on_screen: bool) -> bytes:
    content = _Content(EDITION, _Holdings.of(log))
    introduced = _signed(staff, replace(content, certificate=staff.staff_key.certificate))
    density = Density.COARSE if preferences.current(staff.repo).coarse_codes else Density.NORMAL
    fits = not on_screen or Frames(introduced, density).still
    return introduced if fits else _signed(staff, content)


async def answer(incoming: Incoming, room: int | None = ON_SCREEN) -> Outgoing:
    """To a message that has been accepted. `room` is None where any size will do."""
    staff, theirs, heard = incoming.staff, incoming.holdings, incoming.news
    if incoming.sender.revoked:
        raise Refusal(
            f"{incoming.sender.name} is revoked, and gets nothing from this device. "
            "To take in what it holds, let it scan this device's code."
        )
    with uncollected():
        log = await sync_log.saved(staff)
        if log.digest == theirs.digest:
            return Outgoing(_opening(staff, log, room is not None), log.digest, up_to_date=True)
        if heard and heard.marks:
            parcels = list(heard.marks.lacks(synced_streams.held(staff)))
            unsure = False
        else:
            parcels = list(log.news_for(staff, theirs.clock))
            unsure = _is_unsure(log, theirs, parcels)
        parcels, complete = ([], False) if unsure else synced_streams.fitting(parcels, room)
        marks = None
        if unsure or (heard and not heard.complete):
            marks = SyncSummary.of(synced_streams.held(staff), staff.repo.random.randbytes(8))
        news = _News(theirs.device, complete, parcels, {}, marks)
        return _with_news(staff, log, incoming.sender.key, theirs.clock, news)


def _is_unsure(log: SyncLog, theirs: _Holdings, news: list[Parcel]) -> bool:
    """Whether the clocks fail to say what the two lack."""
    if not news:
        return log.has_reached(theirs.clock)  # and yet they differ, so one has lost something
    sending = sum(len(segment.entries) for parcel in news for segment in parcel.segments)
    unaccounted_for = theirs.entries - (log.entries - sending)
    return min(sending, unaccounted_for) > DOUBTFUL


async def first_sync(staff: Staff, key: bytes) -> Outgoing:
    """For a device that has just been enrolled, and so holds the public stream alone."""
    staff.signing_key()
    with uncollected():
        log = await sync_log.saved(staff, passing_on=True)
        rest = (parcel for parcel in log.news_for(staff, {}) if parcel.id != staff.event_id)
        parcels, complete = synced_streams.fitting(rest, ON_SCREEN)
        return _with_news(staff, log, key, {}, _News(b"", complete, parcels, {}, None))


def _with_news(staff: Staff, log: SyncLog, to: bytes, clock: Clock, news: _News) -> Outgoing:
    ids = [parcel.id for parcel in news.parcels]
    news = replace(news, stamps=log.stamps_past(clock, log.streams if news.complete else ids))
    deflated = envelope.deflate(msgspec.msgpack.encode(news), _dictionary(staff, staff.member))
    box = staff.repo.crypto.seal(to, deflated)
    may_be_a_stranger = staff.event_id in ids or not news.complete
    certificate = staff.staff_key.certificate if may_be_a_stranger else None
    payload = _signed(staff, _Content(EDITION, _Holdings.of(log), box, certificate))
    return Outgoing(payload, log.digest, len(ids), news.complete)


def _dictionary(staff: Staff, sender: Member) -> bytes:
    """Nearly all news holds these, so compressing against them saves half a frame."""
    certificate = msgspec.msgpack.encode(sender.certificate)
    return _WORDS + staff.event.organiser + certificate


def _to_sign(staff: Staff, content: bytes) -> bytes:
    return b"tabard.sync" + staff.event_id + content


def _signed(staff: Staff, content: _Content) -> bytes:
    raw = msgspec.msgpack.encode(content)
    signature = staff.repo.crypto.sign(staff.signing_key().seed, _to_sign(staff, raw))
    message = _Message(staff.event_id[:_PREFIX], staff.key[:_PREFIX], raw, signature)
    return payloads.encode(CodeKind.STAFF_SYNC, message)


@uncollected()
def read(repo: Repository, body: bytes) -> Incoming:
    """Check all of a message. Nothing changes until `accept`."""
    message = payloads.decode(body, _Message)
    staff = staff_of(repo, message.event)
    seed = staff.signing_key().seed
    content = payloads.decode(message.content, _Content)
    sender, device = _sender(staff, message, content.certificate), sync_log.device_of(staff)
    if sender.key == staff.key and content.holdings.device == device:
        raise Refusal(OWN_CODE)
    if not content.news or (opened := repo.crypto.unseal(seed, content.news)) is None:
        return Incoming(staff, sender, content.edition, content.holdings)
    news = payloads.decode(envelope.inflate(opened, _dictionary(staff, sender)), _News)
    arrivals = synced_streams.check(staff, news.parcels)
    if arrivals is None or news.device not in (b"", device):
        news = replace(news, complete=False)
    return Incoming(staff, sender, content.edition, content.holdings, news, arrivals or [])


def _sender(staff: Staff, message: _Message, certificate: Signed | None) -> Member:
    crypto, members = staff.repo.crypto, staff.event.members
    from_organiser = certificate and certificate.key == staff.event.organiser
    if certificate and from_organiser and (role := verified(certificate, Certificate, crypto)):
        members = {role.key: Member(role.key, role.name, certificate)} | members
    claimed = [member for key, member in members.items() if key.startswith(message.sender)]
    if not claimed:
        raise Refusal("This device has not heard of that one yet. Let that one scan first.")
    for member in claimed:
        if crypto.verify(member.key, _to_sign(staff, message.content), message.signature):
            return member
    raise CodeError(Problem.TAMPERED)


async def accept(incoming: Incoming) -> None:
    staff, news, theirs = incoming.staff, incoming.news, incoming.holdings
    async with staff.repo.transaction() as transaction:
        merged = synced_streams.take_in(staff, transaction, incoming.arrivals)
        sync_peers.note(staff, transaction, incoming.sender.key)
        if not incoming.sender.revoked:
            log = sync_log.current(staff)
            has_it_all = (news and news.complete) or log.digest == theirs.digest
            log.learn(merged, news.stamps if news else {}, theirs.clock if has_it_all else {})
            log.passed_on = log.revision
            sync_log.save(staff, transaction, log)
    if incoming.arrivals:
        await starting_points.reconcile(staff)
