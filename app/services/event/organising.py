"""Creating an event, changing its plan, and trusting the events before it."""

import msgspec
from msgspec.structs import replace

from app.codes.errors import CodeError, Problem
from app.journal.crypto import SEED_SIZE
from app.journal.documents import EVENT, STAFF
from app.journal.parcel import Parcel, pack
from app.journal.stream import Stream, stream_id
from app.journal.vocabulary import Trusted, Undone
from app.services import characters, newer_data, payloads, sync
from app.services.errors import Refusal
from app.services.event import drafts, joining, library, sync_log
from app.services.event.event import Event, Planned, event_of
from app.services.event.pin import keep_staff_key
from app.services.event.plan import MAX_SESSIONS, Invitation, Plan, sign_plan
from app.services.event.pocket import outbox
from app.services.event.staff import Staff
from app.services.keys import STAFF_DATABASE, StaffKey
from app.services.payloads import CodeKind
from app.services.repository import Repository
from app.services.stream_kinds import Summary
from app.services.transaction import Transaction
from rules.core.fact import checked_name
from rules.core.sheet_rules import MAX_WEAPONS

MAX_POSTER_BYTES = 1100  # QR version 27, which a phone still reads from an A4 poster


async def create(repo: Repository, plan: Plan, pin: str, after: Event | None = None) -> Staff:
    """`after` is the last event of the same game: this one trusts it, and all that it trusted.

    It also begins with that event's catalogue and monsters, if this device is of its staff.
    """
    was_staff = after and repo.staff_key(after.id)
    carried = library.carried_over(Staff(repo, after.id)) if after and was_staff else []
    async with repo.transaction() as transaction:
        seed = transaction.new_seed()  # not kept among the owner keys, which go into backups
        organiser = repo.crypto.public_key(seed)
        event_id = transaction.merge(Stream(EVENT, organiser)).stream.id
        staff_key = keep_staff_key(repo, transaction, organiser, seed, None, pin)
        _publish(repo, transaction, event_id, replace(plan, revision=0), staff_key)
        if after:
            for trusted in (Trusted(after.organiser, after.plan.name), *_trusted_by(after)):
                transaction.write(event_id, [trusted], staff_key=staff_key)
        if carried:
            records_id = transaction.merge(Stream(STAFF, organiser)).stream.id
            transaction.write(records_id, carried, staff_key=staff_key)
    return Staff(repo, event_id)


def _trusted_by(event: Event) -> list[Trusted]:
    actions = (event.history.by_id[action] for _, action in event.trusted.values())
    return [fact for action in actions for fact in action.facts if isinstance(fact, Trusted)]


async def revise(staff: Staff, plan: Plan) -> None:
    async with staff.repo.transaction() as transaction:
        plan = replace(plan, revision=staff.event.plan.revision + 1)
        _publish(staff.repo, transaction, staff.event_id, plan, staff.organisers_key())
        outbox.pocket_the_page(staff, transaction)


def check(repo: Repository, plan: Plan) -> None:
    """Refuse a plan now that `create` would refuse."""
    _signed(repo, plan, bytes(SEED_SIZE))


def _signed(repo: Repository, plan: Plan, seed: bytes) -> Invitation:
    if len(plan.sessions) > MAX_SESSIONS or len(plan.own_weapons) > MAX_WEAPONS:
        raise Refusal(f"An event has at most {MAX_SESSIONS} sessions and {MAX_WEAPONS} weapons.")
    sessions = tuple(checked_name(name, "session") for name in plan.sessions)
    if len(set(sessions)) < len(sessions):
        raise Refusal("Two sessions have the same name. Give each its own.")
    plan = replace(plan, name=checked_name(plan.name, "event"), sessions=sessions)
    invitation = Invitation.checked(sign_plan(plan, seed, repo.crypto), repo.crypto)
    if len(invitation.payload()) > MAX_POSTER_BYTES:
        raise Refusal("That is too much for the poster's code. Shorten some names or drop weapons.")
    return invitation


def _publish(
    repo: Repository, transaction: Transaction, event_id: bytes, plan: Plan, staff_key: StaffKey
) -> None:
    invitation = _signed(repo, plan, staff_key.seed)
    transaction.write(event_id, [Planned(invitation.signed)], staff_key=staff_key)
    joining.play_by(transaction, invitation.plan)


def record_code(event: Event) -> bytes:
    """The public stream, for the organiser of a later event. It holds the revocations."""
    return payloads.encode(event.invitation.kind(CodeKind.EVENT_RECORD), pack(event.history.stream))


def read_event(repo: Repository, parcel: Parcel) -> tuple[sync.Arrival, Event]:
    """Check a whole public stream."""
    if parcel.kind != EVENT or parcel.bases:
        raise CodeError(Problem.DAMAGED)
    (arrival,) = sync.receive(repo, [parcel])
    if not (event := event_of(arrival.after)).planned:
        raise CodeError(Problem.DAMAGED)
    return arrival, event


def held(repo: Repository) -> dict[bytes, Event]:
    """Every event whose public stream is on this device."""
    histories = (repo.history(each.id) for each in repo.listed(EVENT, Summary))
    return {event.id: event for event in map(event_of, filter(None, histories)) if event.planned}


async def trust(staff: Staff, earlier: Invitation, record: sync.Arrival | None = None) -> None:
    if earlier.event == staff.event_id:
        raise Refusal("That is this event's own code. Scan the earlier event's.")
    async with staff.repo.transaction() as transaction:
        staff_key = staff.organisers_key()
        if record:
            transaction.merge(record.stream)
        if earlier.event not in staff.event.trusted:
            trusted = Trusted(earlier.organiser, earlier.plan.name)
            transaction.write(staff.event_id, [trusted], staff_key=staff_key)


async def distrust(staff: Staff, event_id: bytes) -> None:
    async with staff.repo.transaction() as transaction:
        undo = Undone(staff.event.trusted[event_id][1])
        transaction.write(staff.event_id, [undo], staff_key=staff.organisers_key())


async def remove(staff: Staff) -> None:
    """Take the staff key, the staff records and other people's characters off this device."""
    repo = staff.repo
    others = {bytes.fromhex(name) for name in repo.get_all(STAFF_DATABASE, msgspec.Raw)}
    others.discard(staff.event_id)
    sent = {} if staff.locked else staff.records.submissions  # they need not have joined
    async with repo.transaction() as transaction:
        for character in characters.listed(repo):
            ours = staff.event_id in character.summary.events or character.id in sent
            if ours and not character.owned and others.isdisjoint(character.summary.events):
                transaction.remove(character.id)
        transaction.remove(stream_id(STAFF, staff.event.organiser))
        newer_data.drop_carried(repo, transaction, staff.event_id)
        transaction.put(STAFF_DATABASE, staff.event_id.hex(), None)
        transaction.writes[drafts.database(staff.event_id)] = None
        sync_log.drop(staff, transaction)
