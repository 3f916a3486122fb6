"""Creating an event, changing its plan, and trusting the events before it."""

import msgspec
from msgspec.structs import replace

from app.codes.errors import CodeError, Problem
from app.journal.crypto import SEED_SIZE
from app.journal.papers import EVENT, STAFF, sign
from app.journal.parcel import Parcel, pack
from app.journal.stream import Stream, stream_id
from app.journal.vocabulary import Trusted, Undone
from app.services import newer, payloads, sync
from app.services.change import Change
from app.services.core import Core
from app.services.errors import Refusal
from app.services.event import joining
from app.services.event.event import Event, Planned, event_of
from app.services.event.pin import keep_badge
from app.services.event.plan import MAX_SESSIONS, MAX_WEAPONS, Invitation, Plan
from app.services.event.staff import Staff
from app.services.keys import STAFF_SHELF, Badge
from app.services.payloads import CodeKind
from rules.bapa.building import checked_name

MAX_POSTER_BYTES = 1100  # QR version 27, which a phone still reads from an A4 poster


async def create(core: Core, plan: Plan, pin: str, after: Event | None = None) -> Staff:
    """`after` is the last event of the same game: this one trusts it, and all that it trusted."""
    async with core.change() as change:
        seed = change.new_seed()  # not kept among the owner keys, which go into backups
        organiser = core.crypto.public_key(seed)
        event_id = change.merge(Stream(EVENT, organiser)).stream.id
        badge = keep_badge(core, change, organiser, seed, None, pin)
        _publish(core, change, event_id, replace(plan, revision=0), badge)
        if after:
            for trusted in (Trusted(after.organiser, after.plan.name), *_trusted_by(after)):
                change.write(event_id, [trusted], badge=badge)
    return Staff(core, event_id)


def _trusted_by(event: Event) -> list[Trusted]:
    actions = (event.history.by_id[action] for _, action in event.trusted.values())
    return [fact for action in actions for fact in action.facts if isinstance(fact, Trusted)]


async def revise(staff: Staff, plan: Plan) -> None:
    async with staff.core.change() as change:
        plan = replace(plan, revision=staff.event.plan.revision + 1)
        _publish(staff.core, change, staff.event_id, plan, staff.organisers_badge())


def check(core: Core, plan: Plan) -> None:
    """Refuse a plan now that `create` would refuse."""
    _signed(core, plan, bytes(SEED_SIZE))


def _signed(core: Core, plan: Plan, seed: bytes) -> Invitation:
    if len(plan.sessions) > MAX_SESSIONS or len(plan.own_weapons) > MAX_WEAPONS:
        raise Refusal(f"An event has at most {MAX_SESSIONS} sessions and {MAX_WEAPONS} weapons.")
    sessions = tuple(checked_name(name, "session") for name in plan.sessions)
    if len(set(sessions)) < len(sessions):
        raise Refusal("Two sessions have the same name. Give each its own.")
    plan = replace(plan, name=checked_name(plan.name, "event"), sessions=sessions)
    invitation = Invitation.checked(sign(plan, seed, core.crypto), core.crypto)
    if len(invitation.payload()) > MAX_POSTER_BYTES:
        raise Refusal("That is too much for the poster's code. Shorten some names or drop weapons.")
    return invitation


def _publish(core: Core, change: Change, event_id: bytes, plan: Plan, badge: Badge) -> None:
    invitation = _signed(core, plan, badge.seed)
    change.write(event_id, [Planned(invitation.signed)], badge=badge)
    joining.play_by(change, invitation.plan)


def record_code(event: Event) -> bytes:
    """The public stream, for the organiser of a later event. It holds the revocations."""
    return payloads.encode(CodeKind.EVENT_RECORD, pack(event.history.stream))


def read_event(core: Core, parcel: Parcel) -> tuple[sync.Arrival, Event]:
    """Check a whole public stream."""
    if parcel.kind != EVENT or parcel.bases:
        raise CodeError(Problem.DAMAGED)
    (arrival,) = sync.receive(core, [parcel])
    if not (event := event_of(arrival.after)).planned:
        raise CodeError(Problem.DAMAGED)
    return arrival, event


async def trust(staff: Staff, earlier: Invitation, record: sync.Arrival | None = None) -> None:
    if earlier.event == staff.event_id:
        raise Refusal("That is this event's own code. Scan the earlier event's.")
    async with staff.core.change() as change:
        badge = staff.organisers_badge()
        if record:
            change.merge(record.stream)
        if earlier.event not in staff.event.trusted:
            trusted = Trusted(earlier.organiser, earlier.plan.name)
            change.write(staff.event_id, [trusted], badge=badge)


async def distrust(staff: Staff, event_id: bytes) -> None:
    async with staff.core.change() as change:
        undo = Undone(staff.event.trusted[event_id][1])
        change.write(staff.event_id, [undo], badge=staff.organisers_badge())


async def remove(staff: Staff) -> None:
    """Take the staff key, the staff records and other people's characters off this device."""
    core = staff.core
    others = {bytes.fromhex(name) for name in core.shelf(STAFF_SHELF, msgspec.Raw)}
    others.discard(staff.event_id)
    async with core.change() as change:
        for character in staff.characters():
            if not character.owned and others.isdisjoint(character.summary.events):
                change.remove(character.id)
        change.remove(stream_id(STAFF, staff.event.organiser))
        newer.drop_carried(core, change, staff.event_id)
        change.put(STAFF_SHELF, staff.event_id.hex(), None)
