"""Everything at an event that waits for staff to look at it."""

from dataclasses import dataclass

from app.journal.action import Action, Flag
from app.services import characters
from app.services.event.register import Cleared, RolledBack
from app.services.event.staff import Staff


@dataclass(frozen=True)
class Inbox:
    characters: list[bytes]  # with flags of their own
    rollbacks: list[tuple[Action, RolledBack]]
    records: list[Flag]  # in the staff-only stream
    count: int


def inbox(staff: Staff) -> Inbox:
    flagged = sorted((c for c in staff.characters() if c.summary.flags), key=lambda c: c.id)
    rollbacks = [
        (action, fact)
        for action, fact in staff.register.rollbacks.values()
        if characters.find(staff.core, fact.character)
    ]
    history = staff.records
    records = [f for f in history.open_flags() if _needs_a_person(f)] if history else []
    count = sum(c.summary.flags for c in flagged) + len(rollbacks) + len(records)
    return Inbox([c.id for c in flagged], rollbacks, records, count)


def _needs_a_person(flag: Flag) -> bool:
    """Two devices that were shown one old copy may differ on how much it lacked."""
    return not all(RolledBack in map(type, action.facts) for action in flag.actions)


async def clear(staff: Staff, rollback: Action) -> bytes:
    async with staff.core.change() as change:
        return staff.record(change, Cleared(rollback.id))
