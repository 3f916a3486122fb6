"""Enrolling and revoking staff devices. Only public keys travel, so a photo gives nothing away."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from app.codes.errors import CodeError, Problem
from app.journal.documents import EVENT, STAFF, Certificate, Revocation, sign
from app.journal.parcel import Key, Parcel, pack
from app.journal.stream import stream_id
from app.journal.vocabulary import Certified, Granted, Revoked
from app.release import EDITION, FIRST_EDITION
from app.services import payloads, sync
from app.services.errors import Refusal
from app.services.event import joining, library, organising
from app.services.event.event import Event, Member
from app.services.event.library_records import PrintedTags
from app.services.event.pin import keep_staff_key, records_secret
from app.services.event.staff import Staff
from app.services.payloads import CodeKind
from app.services.repository import Repository
from rules.core.fact import checked_name

MAX_STAFF = 60
_MAX_SPARES = 20
_DATABASE, _APPLYING = "device", "applying"


class Application(Struct, frozen=True, array_like=True):
    key: Key
    # The secrets of the staff records that it holds already, each sealed to its organiser.
    spares: Annotated[tuple[bytes, ...], Meta(max_length=_MAX_SPARES)] = ()
    edition: int = FIRST_EDITION

    @property
    def check(self) -> str:
        """Shown on both devices, so that the organiser enrols the one in front of them."""
        return self.key[:3].hex("-").upper()

    def payload(self) -> bytes:
        return payloads.encode(CodeKind.APPLICATION, self)


class _Enrolment(Parcel, frozen=True, array_like=True):
    spare: bytes = b""  # the secret of this event's records on that device, sealed to its new key
    edition: int = FIRST_EDITION


@dataclass(frozen=True)
class Offer:
    """An enrolment that has been checked, and was made for this device."""

    arrival: sync.Arrival
    event: Event
    member: Member
    seed: bytes
    spare: bytes
    edition: int  # the organiser's


async def apply(repo: Repository) -> Application:
    """The key stays the same until it is enrolled, so the exchange survives a restart."""
    async with repo.transaction() as transaction:
        seed = transaction.get(_DATABASE, _APPLYING, bytes) or transaction.new_seed()
        transaction.put(_DATABASE, _APPLYING, seed)
    return Application(repo.crypto.public_key(seed), _spares(repo), EDITION)


def _spares(repo: Repository) -> tuple[bytes, ...]:
    held = sorted((-row.touched, id) for id, row in repo.rows.items() if row.kind == EVENT)
    events = filter(None, (repo.stream(id) for _, id in held))
    records = filter(None, (repo.sealed(stream_id(STAFF, each.founder)) for each in events))
    return tuple(sealed.spare for sealed in records)[:_MAX_SPARES]


async def enrol(staff: Staff, application: Application, role: str) -> bytes:
    """Certify the device, and give the code that it must scan."""
    repo, role = staff.repo, checked_name(role, "role")
    async with repo.transaction() as transaction:
        staff_key, members = staff.organisers_key(), staff.event.members
        if (member := members.get(application.key)) and member.revoked:
            raise Refusal(f"That is the code of {member.name}, which was revoked.")
        if member is None:
            _check_room(staff, application, role)
            certificate = sign(Certificate(application.key, role), staff_key.seed, repo.crypto)
            transaction.write(staff.event_id, [Certified(certificate)], staff_key=staff_key)
    secret = _records_secret_in(staff, application)
    spare = repo.vault.spare(application.key, secret) if secret else b""
    parcel = asdict(pack(staff.event.history.stream))
    kind = staff.event.invitation.kind(CodeKind.ENROLMENT)
    return payloads.encode(kind, _Enrolment(**parcel, spare=spare, edition=EDITION))


def _records_secret_in(staff: Staff, application: Application) -> bytes | None:
    seed = staff.organisers_key().seed
    secrets = (staff.repo.vault.from_spare(seed, spare) for spare in application.spares)
    return next(filter(None, secrets), None)


def is_new(staff: Staff, application: Application) -> bool:
    """False for a device that holds the event already, as after a forgotten PIN."""
    return _records_secret_in(staff, application) is None


def _check_room(staff: Staff, application: Application, role: str) -> None:
    serving = [
        member.name.casefold() for member in staff.event.members.values() if not member.revoked
    ]
    if role.casefold() in serving:
        raise Refusal(f"There is already a {role}. Give each device its own name.")
    if len(serving) >= MAX_STAFF:
        raise Refusal(f"An event has at most {MAX_STAFF} staff devices. Revoke one first.")
    try:
        staff.repo.crypto.seal(application.key, b"")
    except ValueError:
        raise CodeError(Problem.DAMAGED) from None


def read_offer(repo: Repository, body: bytes) -> Offer:
    enrolment = payloads.decode(body, _Enrolment)
    arrival, event = organising.read_event(repo, enrolment)
    seed = repo.get(_DATABASE, _APPLYING, bytes)
    member = event.members.get(repo.crypto.public_key(seed)) if seed else None
    if seed is None or member is None or member.revoked:
        if repo.staff_key(event.id):
            raise Refusal(f"This device is already staff of {event.plan.name}.")
        raise Refusal(
            f"That code enrols another device at {event.plan.name}. "
            "To enrol this one, tap Run an event, then Join the staff."
        )
    records_secret(repo, event.organiser, seed, enrolment.spare)  # refuses before a PIN is chosen
    return Offer(arrival, event, member, seed, enrolment.spare, enrolment.edition)


async def accept(repo: Repository, offer: Offer, pin: str) -> Staff:
    async with repo.transaction() as transaction:
        transaction.merge(offer.arrival.stream)
        organiser, certificate = offer.event.organiser, offer.member.certificate
        keep_staff_key(repo, transaction, organiser, offer.seed, certificate, pin, offer.spare)
        transaction.put(_DATABASE, _APPLYING, None)
        joining.play_by(transaction, offer.event.plan)
    return Staff(repo, offer.event.id)


async def revoke(staff: Staff, key: bytes) -> None:
    """What this device has seen from the key stands. The rest will be flagged as it arrives."""
    repo = staff.repo
    if key == staff.event.organiser:
        raise Refusal("The organiser's own key cannot be revoked.")
    async with repo.transaction() as transaction:
        staff_key = staff.organisers_key()
        ids = [staff.records_id, *(character.id for character in staff.characters())]
        heads, grants = [], [fact.grant for _, fact in staff.records.announced]
        for history in filter(None, map(repo.history, ids)):
            heads += [feed.head for feed in history.stream.feeds if feed.key == key]
            vouched = (fact for action in history.actions if action.role for fact in action.facts)
            grants += [fact.grant for fact in vouched if isinstance(fact, Granted)]
        printed = library.entries(staff, PrintedTags).values()
        tags = {mark for each in printed if each.key == key for mark in each.marks}
        marks = sorted(tags.union(grant.mark for grant in grants if grant.key == key))
        revocation = sign(Revocation(key, tuple(heads), tuple(marks)), staff_key.seed, repo.crypto)
        transaction.write(staff.event_id, [Revoked(revocation)], staff_key=staff_key)
