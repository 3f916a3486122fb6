"""Erasing people's details. The organiser decides, and each staff device carries it out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from app.journal.action import Action
from app.journal.history import History
from app.journal.papers import event_id
from app.journal.vocabulary import Erased, Undone
from app.services.change import Change
from app.services.event import people
from app.services.event.register import (
    EARLIER_ERASURES,
    AllForgotten,
    Forgotten,
    Listed,
    Register,
    Traced,
)
from app.services.event.staff import Staff


async def erase(staff: Staff, person_ids: Iterable[bytes]) -> None:
    """Remove names, tickets and notes for good, here and on each device that syncs."""
    await _decide(staff, [Forgotten(id) for id in sorted(person_ids)])


async def erase_everyone(staff: Staff) -> None:
    """Also those whom only another device knows, once it hears of this."""
    await _decide(staff, [AllForgotten()])


async def _decide(staff: Staff, facts: Sequence[Forgotten | AllForgotten]) -> None:
    staff.organisers_badge()
    async with staff.core.change() as change:
        staff.record(change, *facts)
        carry_out(staff, change)


async def finish(staff: Staff) -> None:
    async with staff.core.change() as change:
        carry_out(staff, change)


def carry_out(staff: Staff, change: Change) -> None:
    """Drop whatever this device holds about people who are erased."""
    register = staff.register_in(change.held(staff.records_id))
    bodies = {
        id: found for id in sorted(register.forgotten) if (found := register.bodies_about(id))
    }
    dropped = tuple(body for found in bodies.values() for body in found)
    traces = {trace for id in bodies for trace in people.traces_of(staff, register, id)}
    if (new := traces - register.traces) and not staff.member.revoked:
        staff.record(change, Traced(tuple(sorted(new))))
    if staff.organises:
        # One by one, which is all that the first release understands.
        unnamed = sorted(register.forgotten - register.named_by_organiser)
        if unnamed or dropped:
            staff.record(change, *map(Forgotten, unnamed), Erased(dropped))
    elif dropped:
        stream = change.history(staff.records_id).stream
        change.staged[staff.records_id] = staff.core.read(stream.without_bodies(set(dropped)))


def keep_earlier(change: Change, records: History) -> None:
    """The first release let any staff erase. What it has erased on this device stays erased."""
    made = [action.entry.id for action in records.actions if _forgets(action)]
    change.put(EARLIER_ERASURES, event_id(records.stream.founder).hex(), made or None)


def _forgets(action: Action) -> list[bytes]:
    return [fact.person for fact in action.facts if isinstance(fact, Forgotten)]


@dataclass(frozen=True)
class Request:
    """Erasures by staff who may not erase. They wait for the organiser."""

    posts: list[str]
    people: set[bytes]
    actions: list[bytes]


def requested(register: Register) -> Request | None:
    waiting = [each for each in register.requests if not register.forgotten >= set(_forgets(each))]
    if not waiting:
        return None
    posts = sorted({action.post.name for action in waiting if action.post})
    named = {id for action in waiting for id in _forgets(action)} - register.forgotten
    return Request(posts, named, [action.id for action in waiting])


async def decline(staff: Staff, request: Request) -> None:
    """Their details are written again, for the device that no longer has them."""
    staff.organisers_badge()
    async with staff.core.change() as change:
        kept = [p for p in staff.register.people.values() if p.id in request.people]
        drafts = [change.draft([Listed(person.id)], private=[person.details]) for person in kept]
        staff.record_many(change, [change.draft([*map(Undone, request.actions)]), *drafts])
