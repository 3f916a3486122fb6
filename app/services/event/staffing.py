"""Enrolling and revoking staff devices. Only public keys travel, so a photo gives nothing away."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from app.codes.errors import CodeError, Problem
from app.journal.papers import EVENT, STAFF, Certificate, Revocation, sign
from app.journal.parcel import Key, Parcel, pack
from app.journal.stream import stream_id
from app.journal.vocabulary import Certified, Granted, Revoked
from app.services import payloads, sync
from app.services.core import Core
from app.services.errors import Refusal
from app.services.event import joining, organising
from app.services.event.event import Event, Member
from app.services.event.pin import keep_badge, records_secret
from app.services.event.staff import Staff
from app.services.payloads import CodeKind
from rules.bapa.building import checked_name

MAX_STAFF = 60
_MAX_SPARES = 20
_SHELF, _APPLYING = "device", "applying"


class Application(Struct, frozen=True, array_like=True):
    key: Key
    # The secrets of the staff records that it holds already, each sealed to its organiser.
    spares: Annotated[tuple[bytes, ...], Meta(max_length=_MAX_SPARES)] = ()

    @property
    def check(self) -> str:
        """Shown on both devices, so that the organiser enrols the one in front of them."""
        return self.key[:3].hex("-").upper()

    def payload(self) -> bytes:
        return payloads.encode(CodeKind.APPLICATION, self)


class _Enrolment(Parcel, frozen=True, array_like=True):
    spare: bytes = b""  # the secret of this event's records on that device, sealed to its new key


@dataclass(frozen=True)
class Offer:
    """An enrolment that has been checked, and was made for this device."""

    arrival: sync.Arrival
    event: Event
    member: Member
    seed: bytes
    spare: bytes


async def apply(core: Core) -> Application:
    """The key stays the same until it is enrolled, so the exchange survives a restart."""
    async with core.change() as change:
        seed = change.get(_SHELF, _APPLYING, bytes) or change.new_seed()
        change.put(_SHELF, _APPLYING, seed)
    return Application(core.crypto.public_key(seed), _spares(core))


def _spares(core: Core) -> tuple[bytes, ...]:
    held = sorted((-row.touched, id) for id, row in core.rows.items() if row.kind == EVENT)
    events = filter(None, (core.stream(id) for _, id in held))
    records = filter(None, (core.sealed(stream_id(STAFF, each.founder)) for each in events))
    return tuple(sealed.spare for sealed in records)[:_MAX_SPARES]


async def enrol(staff: Staff, application: Application, post: str) -> bytes:
    """Certify the device, and give the code that it must scan."""
    core, post = staff.core, checked_name(post, "post")
    async with core.change() as change:
        badge, members = staff.organisers_badge(), staff.event.members
        if (member := members.get(application.key)) and member.revoked:
            raise Refusal(f"That is the code of {member.name}, which was revoked.")
        if member is None:
            _check_room(staff, application, post)
            certificate = sign(Certificate(application.key, post), badge.seed, core.crypto)
            change.write(staff.event_id, [Certified(certificate)], badge=badge)
    secrets = (core.vault.from_spare(badge.seed, spare) for spare in application.spares)
    secret = next(filter(None, secrets), None)
    spare = core.vault.spare(application.key, secret) if secret else b""
    parcel = pack(staff.event.history.stream)
    return payloads.encode(CodeKind.ENROLMENT, _Enrolment(**asdict(parcel), spare=spare))


def _check_room(staff: Staff, application: Application, post: str) -> None:
    serving = [
        member.name.casefold() for member in staff.event.members.values() if not member.revoked
    ]
    if post.casefold() in serving:
        raise Refusal(f"There is already a {post}. Give each device its own name.")
    if len(serving) >= MAX_STAFF:
        raise Refusal(f"An event has at most {MAX_STAFF} staff devices. Revoke one first.")
    try:
        staff.core.crypto.seal(application.key, b"")
    except ValueError:
        raise CodeError(Problem.DAMAGED) from None


def read_offer(core: Core, body: bytes) -> Offer:
    enrolment = payloads.decode(body, _Enrolment)
    arrival, event = organising.read_event(core, enrolment)
    seed = core.get(_SHELF, _APPLYING, bytes)
    member = event.members.get(core.crypto.public_key(seed)) if seed else None
    if seed is None or member is None or member.revoked:
        if core.badge(event.id):
            raise Refusal(f"This device is already staff of {event.plan.name}.")
        raise Refusal(
            f"That code enrols another device at {event.plan.name}. "
            "To enrol this one, open Settings, then Run an event, then Join the staff."
        )
    records_secret(core, event.organiser, seed, enrolment.spare)  # refuses before a PIN is chosen
    return Offer(arrival, event, member, seed, enrolment.spare)


async def accept(core: Core, offer: Offer, pin: str) -> Staff:
    async with core.change() as change:
        change.merge(offer.arrival.stream)
        organiser, certificate = offer.event.organiser, offer.member.certificate
        keep_badge(core, change, organiser, offer.seed, certificate, pin, offer.spare)
        change.put(_SHELF, _APPLYING, None)
        joining.play_by(change, offer.event.plan)
    return Staff(core, offer.event.id)


async def revoke(staff: Staff, key: bytes) -> None:
    """What this device has seen from the key stands. The rest will be flagged as it arrives."""
    core = staff.core
    if key == staff.event.organiser:
        raise Refusal("The organiser's own key cannot be revoked.")
    async with core.change() as change:
        badge = staff.organisers_badge()
        ids = [staff.records_id, *(character.id for character in staff.characters())]
        heads, grants = [], [fact.grant for _, fact in staff.register.announced]
        for history in filter(None, map(core.history, ids)):
            heads += [feed.head for feed in history.stream.feeds if feed.key == key]
            vouched = (fact for action in history.actions if action.post for fact in action.facts)
            grants += [fact.grant for fact in vouched if isinstance(fact, Granted)]
        marks = sorted({grant.mark for grant in grants if grant.key == key})
        revocation = sign(Revocation(key, tuple(heads), tuple(marks)), badge.seed, core.crypto)
        change.write(staff.event_id, [Revoked(revocation)], badge=badge)
