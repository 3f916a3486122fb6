"""Erasing people's details. The organiser decides, and each staff device carries it out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from app.journal.action import Action
from app.journal.documents import event_id
from app.journal.history import History
from app.journal.vocabulary import Erased, Undone
from app.services.event import bodies, importing, medical, people
from app.services.event.staff import Staff
from app.services.event.staff_records import (
    FIRST_RELEASE_ERASURES,
    AllForgotten,
    Forgotten,
    StaffRecords,
    Traced,
)
from app.services.transaction import Transaction


async def erase(staff: Staff, person_ids: Iterable[bytes]) -> None:
    """Remove names, tickets and notes for good, here and on each device that syncs."""
    await _decide(staff, [Forgotten(id) for id in sorted(person_ids)])


async def erase_everyone(staff: Staff) -> None:
    """Also those whom only another device knows, once it hears of this."""
    await _decide(staff, [AllForgotten()])


async def _decide(staff: Staff, facts: Sequence[Forgotten | AllForgotten]) -> None:
    staff.organisers_key()
    async with staff.repo.transaction() as transaction:
        staff.record(transaction, *facts)
        carry_out(staff, transaction)


async def finish(staff: Staff) -> None:
    async with staff.repo.transaction() as transaction:
        carry_out(staff, transaction)


def carry_out(staff: Staff, transaction: Transaction) -> None:
    """Drop what this device must no longer hold: erased people's details, and withdrawn keys."""
    _drop_erased(staff, transaction)
    medical.settle(staff, transaction)  # second, since it may write people's cells again


def _drop_erased(staff: Staff, transaction: Transaction) -> None:
    records = staff.records_in(transaction.held(staff.records_id))
    held = {id: found for id in sorted(records.forgotten) if (found := records.bodies_about(id))}
    dropped = tuple(body for found in held.values() for body in found)
    traces = {trace for id in held for trace in importing.traces_of(staff, records, id)}
    if (new := traces - records.traces) and not staff.member.revoked:
        staff.record(transaction, Traced(tuple(sorted(new))))
    if staff.organises:
        # One by one, which is all that the first release understands.
        unnamed = sorted(records.forgotten - records.named_by_organiser)
        if unnamed or dropped:
            staff.record(transaction, *map(Forgotten, unnamed), Erased(dropped))
    elif dropped:
        if records.safety.fills and not staff.member.revoked:
            # The first release cannot tell whom those are about, but it obeys this from any staff.
            staff.record(transaction, Erased(dropped))
        bodies.drop(staff, transaction, dropped)


def keep_first_release_erasures(transaction: Transaction, records: History) -> None:
    """The first release let any staff erase. What it has erased on this device stays erased."""
    made = [action.entry.id for action in records.actions if _forgets(action)]
    transaction.put(FIRST_RELEASE_ERASURES, event_id(records.stream.founder).hex(), made or None)


def _forgets(action: Action) -> list[bytes]:
    return [fact.person for fact in action.facts if isinstance(fact, Forgotten)]


@dataclass(frozen=True)
class Request:
    """Erasures by staff who may not erase. They wait for the organiser."""

    roles: list[str]
    people: set[bytes]
    actions: list[bytes]


def requested(records: StaffRecords) -> Request | None:
    waiting = [each for each in records.requests if not records.forgotten >= set(_forgets(each))]
    if not waiting:
        return None
    roles = sorted({action.role.name for action in waiting if action.role})
    named = {id for action in waiting for id in _forgets(action)} - records.forgotten
    return Request(roles, named, [action.id for action in waiting])


async def decline(staff: Staff, request: Request) -> None:
    """Their details are written again, for the device that no longer has them."""
    staff.organisers_key()
    async with staff.repo.transaction() as transaction:
        records = staff.records
        drafts = [
            people.listing(transaction, records, id, details)
            for person in records.people.values()
            for id, details in person.listings.items()
            if id in request.people
        ]
        staff.record_many(
            transaction, [transaction.draft([*map(Undone, request.actions)]), *drafts]
        )
