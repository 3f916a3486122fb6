"""Enrolling and revoking staff devices. Only public keys travel, so a photo gives nothing away."""

from dataclasses import dataclass

from msgspec import Struct

from app.codes.errors import CodeError, Problem
from app.journal.papers import Certificate, Revocation, sign
from app.journal.parcel import Key, Parcel, pack
from app.journal.vocabulary import Certified, Granted, Revoked
from app.services import payloads, sync
from app.services.core import Core
from app.services.errors import Refusal
from app.services.event import joining, organising
from app.services.event.event import Event
from app.services.event.staff import Staff
from app.services.keys import STAFF_SHELF, Badge
from app.services.payloads import CodeKind
from rules.bapa.building import checked_name

MAX_STAFF = 60
_SHELF, _APPLYING = "device", "applying"


class Application(Struct, frozen=True, array_like=True):
    key: Key

    @property
    def check(self) -> str:
        """Shown on both devices, so that the organiser enrols the one in front of them."""
        return self.key[:3].hex("-").upper()

    def payload(self) -> bytes:
        return payloads.encode(CodeKind.APPLICATION, self)


@dataclass(frozen=True)
class Offer:
    """An enrolment that has been checked, and was made for this device."""

    arrival: sync.Arrival
    event: Event
    badge: Badge
    post: str


async def apply(core: Core) -> Application:
    """The key stays the same until it is enrolled, so the exchange survives a restart."""
    async with core.change() as change:
        seed = change.get(_SHELF, _APPLYING, bytes) or change.new_seed()
        change.put(_SHELF, _APPLYING, seed)
    return Application(core.crypto.public_key(seed))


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
    return payloads.encode(CodeKind.ENROLMENT, pack(staff.event.history.stream))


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
    arrival, event = organising.read_event(core, payloads.decode(body, Parcel))
    held = core.get(STAFF_SHELF, event.id.hex(), Badge)
    seed = core.get(_SHELF, _APPLYING, bytes)
    member = event.members.get(core.crypto.public_key(seed)) if seed else None
    if seed is None or member is None or member.revoked:
        if held:
            raise Refusal(f"This device is already staff of {event.plan.name}.")
        raise Refusal(
            f"That code enrols another device at {event.plan.name}. "
            "To enrol this one, open Settings, then Run an event, then Join the staff."
        )
    return Offer(arrival, event, Badge(seed, member.certificate), member.name)


async def accept(core: Core, offer: Offer) -> Staff:
    async with core.change() as change:
        change.merge(offer.arrival.stream)
        change.put(STAFF_SHELF, offer.event.id.hex(), offer.badge)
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
