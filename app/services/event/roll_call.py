"""A roll call: who is on site, who has been ticked off, and where the rest were last seen."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from app.journal.action import Action
from app.journal.vocabulary import Undone
from app.services import characters
from app.services.event import starting_points
from app.services.event.columns import Whose
from app.services.event.safety_records import (
    Counted,
    RollCalled,
    RollEnded,
    RollsJoined,
    SafetyRecords,
)
from app.services.event.staff import Staff
from app.services.event.staff_records import Person, Presence, StaffRecords

TOGETHER = 15 * 60  # seconds between the starts of one roll call on devices that have not met
UNDER_WAY = 10 * 60  # seconds since its last tick, within which it opens without a question


def time_of(action: Action) -> int:
    return action.entry.record.time


@dataclass(frozen=True)
class RollCall:
    """Each device that began it before hearing of the others has a start of its own."""

    starts: tuple[Action, ...]
    ended: Action | None
    active: int  # when it was last begun or ticked

    @property
    def ids(self) -> tuple[bytes, ...]:
        return tuple(start.id for start in self.starts)

    @property
    def began(self) -> int:
        return min(map(time_of, self.starts))


def _made_apart(safety: SafetyRecords, ones: set[bytes], others: set[bytes]) -> bool:
    def knew(writers: set[bytes], of: set[bytes]) -> bool:
        return any(not of.isdisjoint(safety.calls[id][1].after) for id in writers)

    return not knew(ones, others) and not knew(others, ones)


def _groups(safety: SafetyRecords) -> list[set[bytes]]:
    """When an alarm sounds nobody syncs first, so starts that are close in time are one call."""
    times = {id: time_of(start) for id, (start, _) in safety.calls.items()}
    groups = {id: {id} for id in times}

    def join(*ids: bytes) -> None:
        joined = {each for id in ids for each in groups.get(id, ())}
        groups.update(dict.fromkeys(joined, joined))

    by_time = sorted(times, key=lambda id: (times[id], id))
    for gap, first, then in sorted(
        (times[b] - times[a], a, b) for a, b in combinations(by_time, 2)
    ):
        over = first in safety.ended and time_of(safety.ended[first]) < times[then]
        if gap <= TOGETHER and not over and _made_apart(safety, groups[first], groups[then]):
            join(first, then)
    for fact in safety.joined:
        join(*fact.calls)
    newest_first = {min(groups[id]): groups[id] for id in reversed(times)}
    return list(newest_first.values())


def calls(staff: Staff) -> list[RollCall]:
    """The newest first."""
    safety, found = staff.records.safety, []
    for ids in _groups(safety):
        starts = tuple(start for id, (start, _) in safety.calls.items() if id in ids)
        ends = [safety.ended[start.id] for start in starts if start.id in safety.ended]
        ended = max(ends, key=time_of) if len(ends) == len(starts) else None
        active = max(*map(time_of, starts), *(safety.last_counted.get(id, 0) for id in ids))
        found.append(RollCall(starts, ended, active))
    return found


def find(staff: Staff, id: bytes) -> RollCall | None:
    return next((call for call in calls(staff) if id in call.ids), None)


def under_way(staff: Staff) -> list[RollCall]:
    """An old one that nobody ended must not pass for today's, with everyone ticked."""
    now = staff.repo.now()
    every = calls(staff)
    replaced = {id for _, start in staff.records.safety.calls.values() for id in start.after}
    return [
        call
        for call in every
        if not call.ended and abs(now - call.active) < UNDER_WAY and set(call.ids) - replaced
    ]


def may_join(staff: Staff, one: RollCall, other: RollCall) -> bool:
    return _made_apart(staff.records.safety, set(one.ids), set(other.ids))


async def begin(staff: Staff) -> bytes:
    async with staff.repo.transaction() as transaction:
        return staff.record(transaction, RollCalled(tuple(staff.records.safety.calls)))


async def join(staff: Staff, one: RollCall, other: RollCall) -> bytes:
    """For two that began too far apart, or on devices whose clocks differ."""
    async with staff.repo.transaction() as transaction:
        return staff.record(transaction, RollsJoined((*one.ids, *other.ids)))


async def end(staff: Staff, call: RollCall) -> bytes:
    async with staff.repo.transaction() as transaction:
        return staff.record(transaction, RollEnded(call.ids))


@dataclass(frozen=True)
class Tally:
    missing: list[Person]
    present: dict[Person, list[Action]]  # with their ticks. Some may never have signed in
    strangers: dict[bytes, list[Action]]  # characters whose players this device does not know
    names: dict[bytes, str]  # of those characters

    @property
    def accounted(self) -> int:
        return len(self.present) + len(self.strangers)


def on_site(staff: Staff) -> list[Person]:
    here = Presence.IN  # looking up an enum's member costs more than all the rest
    return [person for person in staff.records.people.values() if person.presence is here]


def _person(records: StaffRecords, subject: bytes) -> Person | None:
    return records.players.get(subject) or records.people.get(records.kept_as(subject))


def tally(staff: Staff, call: RollCall) -> Tally:
    records, ids = staff.records, call.ids
    people = records.people
    found = Tally([], {}, {}, {})
    for subject, counted in staff.records.safety.counted.items():
        for action, fact in counted:
            if fact.call not in ids:
                continue
            if person := people.get(subject) or _person(records, subject):
                found.present.setdefault(person, []).append(action)
            else:
                found.strangers.setdefault(subject, []).append(action)
                found.names[subject] = fact.name
    for person in on_site(staff):
        came_later = call.ended and person.moved and time_of(person.moved) > time_of(call.ended)
        if person not in found.present and not came_later:
            found.missing.append(person)
    return found


def ticks_of(staff: Staff, call: RollCall, subject: bytes) -> list[Action]:
    records = staff.records
    person = _person(records, subject)
    counted = (records.safety.counted.get(id, ()) for id in Whose.of(person, subject).subjects)
    return [action for each in counted for action, fact in each if fact.call in call.ids]


async def tick(staff: Staff, call: RollCall, subject: bytes, name: str = "") -> bytes:
    """`subject` is a person, or a character of that `name`."""
    async with staff.repo.transaction() as transaction:
        return staff.record(transaction, Counted(call.ids[0], subject, name))


async def untick(staff: Staff, ticks: list[Action]) -> bytes:
    """A tick that another device made meanwhile stands, since someone there saw them."""
    async with staff.repo.transaction() as transaction:
        return staff.record(transaction, *(Undone(action.id) for action in ticks))


@dataclass(frozen=True)
class Sighting:
    what: str
    action: Action  # which says when, and by which of the staff


def last_seen(staff: Staff, person: Person) -> Sighting | None:
    """The last that staff had to do with them, by the clocks of the devices concerned."""
    return max(_sightings(staff, person), key=lambda each: time_of(each.action), default=None)


def _sightings(staff: Staff, person: Person) -> Iterator[Sighting]:
    safety, whose = staff.records.safety, Whose.of(person)
    if moved := person.moved:
        yield Sighting("Signed in" if person.signs else "Checked in", moved)
    for subject in whose.subjects:
        yield from (Sighting("Roll call", action) for action, _ in safety.counted.get(subject, ()))
    for character in filter(None, (characters.find(staff.repo, id) for id in person.characters)):
        # A sync can put starting points right with the player nowhere near.
        at_the_desk = (*character.approvals, *starting_points.granted(character, staff.event_id))
        for action in character.history.actions:
            ours = action.role and action.role.event == staff.event_id
            in_person = action.entry.key in staff.event.members  # a broadcast is taken anywhere
            if ours and in_person and action.content and action not in at_the_desk:
                yield Sighting("Ruling", action)


def notes_since(staff: Staff, person: Person, time: float) -> list[str]:
    """Staff notes, where a friend's word of them goes."""
    notes = (staff.records.remarks.get(id, ()) for id in (person.id, *person.characters))
    return [text for each in notes for action, text in each if time_of(action) >= time]
