"""The streams that an event's staff share, and taking in another device's copies of them."""

from collections.abc import Iterable, Sequence

import msgspec

from app.codes.errors import CodeError, Problem
from app.journal.documents import STAFF
from app.journal.parcel import Parcel
from app.journal.stream import Stream
from app.services import newer_data, sync
from app.services.event import erasure, joining, snapshot
from app.services.event.event import event_of
from app.services.event.pocket import outbox
from app.services.event.staff import Staff
from app.services.event.things import deal_completion
from app.services.transaction import Transaction

ON_SCREEN = 300 * 2**10  # bytes of streams in one moving code. The rest follows in the next


def ids(staff: Staff) -> list[bytes]:
    """The public stream comes first, since it says who the staff are."""
    doubted = (fact.character for _, fact in staff.records.doubts.values())
    joined = (character.id for character in staff.characters())
    characters = sorted({*joined, *doubted, *staff.records.submissions})
    found = [staff.event_id, *staff.event.trusted, staff.records_id, *characters]
    return list(dict.fromkeys(found + newer_data.carried(staff.repo, staff.event_id)))


def held(staff: Staff) -> list[Stream]:
    return list(filter(None, map(staff.repo.stream, ids(staff))))


def fitting(news: Iterable[Parcel], room: int | None) -> tuple[list[Parcel], bool]:
    """As many as there is room for, but at least one, and whether that is all of them."""
    if room is None:
        return list(news), True
    parcels: list[Parcel] = []
    for parcel in news:
        room -= len(msgspec.msgpack.encode(parcel))
        if room < 0 and parcels:
            return parcels, False
        parcels.append(parcel)
    return parcels, True


def check(staff: Staff, parcels: Sequence[Parcel]) -> list[sync.Arrival] | None:
    """Those that change something. None if they were packed for a device that holds more."""
    if any(parcel.kind == STAFF and parcel.id != staff.records_id for parcel in parcels):
        raise CodeError(Problem.DAMAGED)
    try:
        return [each for each in sync.receive(staff.repo, parcels) if not each.changes_nothing]
    except sync.BaseMissing:
        return None


def take_in(
    staff: Staff, transaction: Transaction, arrivals: Sequence[sync.Arrival]
) -> list[Stream]:
    """Gives this device's copies as they then are."""
    plan = staff.event.plan
    for arrival in arrivals:
        snapshot.freeze_others(staff, transaction, arrival.before, sync.merge(transaction, arrival))
    newer_data.carry(transaction, staff.event_id, (arrival.after for arrival in arrivals))
    if (revised := event_of(transaction.history(staff.event_id)).plan) != plan:
        joining.play_by(transaction, revised)
    merged = [transaction.history(arrival.stream.id).stream for arrival in arrivals]
    erasure.carry_out(staff, transaction)
    deal_completion.on_sync(staff, transaction, arrivals)
    if any(arrival.stream.id in (staff.records_id, staff.event_id) for arrival in arrivals):
        outbox.pocket_the_page(staff, transaction)
    return merged
