"""Everything at an event that waits for staff to look at it."""

from collections import defaultdict
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from app.journal.action import Action, Flag
from app.journal.feed import SHORT, Head, digest
from app.services import characters
from app.services.character import Character, LedgerLine
from app.services.event import snapshot, verdict
from app.services.event.audit import matters
from app.services.event.audit.gains import Unverified
from app.services.event.audit.matters import Matter
from app.services.event.event import Event
from app.services.event.staff import Staff
from app.services.event.staff_records import Cleared, Doubted, RolledBack
from app.services.event.verdict import Verdict
from app.services.index import Row
from app.services.transaction import Transaction


@dataclass(frozen=True)
class Doubt:
    """A character that staff scanned and neither approved nor put right."""

    character_id: bytes
    actions: list[Action]  # the records of those scans
    verdict: Verdict


@dataclass(frozen=True)
class Inbox:
    characters: list[bytes]  # with flags of their own
    rollbacks: list[tuple[Action, RolledBack]]
    doubts: list[Doubt]
    records: list[Flag]  # in the staff-only stream
    matters: list[Matter]  # of things, between characters
    waiting: list[Matter]  # for a history that may explain them. They are not counted
    count: int


@dataclass(frozen=True)
class _Judged:
    row: Row | None  # made anew whenever the character changes
    shown: list[Head]
    faulty: Verdict | None


# The event's first screen counts the inbox at every tap, and must not open characters to do so.
_JUDGED: WeakKeyDictionary[Event, dict[bytes, _Judged]] = WeakKeyDictionary()


def inbox(staff: Staff) -> Inbox:
    flagged = sorted((c for c in staff.characters() if c.summary.flags), key=lambda c: c.id)
    rollbacks = [
        (action, fact)
        for action, fact in staff.records.rollbacks.values()
        if characters.find(staff.repo, fact.character)
    ]
    history, doubts = staff.records_history, _doubts(staff)
    records = [f for f in history.open_flags() if _needs_a_person(f)] if history else []
    between = [each for each in matters.everything(staff) if not each.waiting]
    waiting = [each for each in matters.everything(staff) if each.waiting]
    count = sum(c.summary.flags for c in flagged) + len(rollbacks) + len(doubts) + len(records)
    ids = [c.id for c in flagged]
    return Inbox(ids, rollbacks, doubts, records, between, waiting, count + len(between))


def _needs_a_person(flag: Flag) -> bool:
    """Two devices that were shown one copy may differ on what else they held."""
    return not all({RolledBack, Doubted} & {*map(type, a.facts)} for a in flag.actions)


def _doubts(staff: Staff) -> list[Doubt]:
    by_character: dict[bytes, list[tuple[Action, Doubted]]] = defaultdict(list)
    for action, fact in staff.records.doubts.values():
        by_character[fact.character].append((action, fact))
    event, doubts = staff.event, []
    judged = _JUDGED.setdefault(event, {})
    for id, records in by_character.items():
        shown = [head for _, fact in records for head in fact.heads]
        row, last = staff.repo.rows.get(id), judged.get(id)
        if last is None or last.row is not row or last.shown != shown:
            character = snapshot.of(staff, id, shown)
            found = character and verdict.judge(character, event)
            last = judged[id] = _Judged(row, shown, found if found and found.faulty else None)
        if last.faulty:
            doubts.append(Doubt(id, [action for action, _ in records], last.faulty))
    return doubts


def note_doubt(staff: Staff, transaction: Transaction, character: Character) -> None:
    """Keep a scanned character's faults before all staff, until someone deals with them."""
    found = verdict.unwaived(staff, character)
    if not found.faulty:
        return
    unverified: list[LedgerLine | Unverified] = [*found.unverified, *found.gains]
    # The same faults get the same id on every device, and a new one after each approval.
    actions = (*(each.action for each in unverified), *character.approvals)
    words = "\n".join(found.build + found.unpaid).encode()
    id = digest("tabard.doubt", character.id, words, *(a.id for a in actions if a))[:SHORT]
    records = transaction.held(staff.records_id)
    if records is None or id not in records.by_id:
        staff.record(transaction, Doubted(character.id, character.history.stream.heads), action=id)


def clearings(staff: Staff, character_id: bytes) -> list[Cleared]:
    """For a check-in to record, since its approval answers every doubt."""
    doubts = staff.records.doubts.items()
    return [Cleared(id) for id, (_, fact) in doubts if fact.character == character_id]


async def clear(staff: Staff, *noted: Action) -> bytes:
    """Take rollbacks or doubts out of the inbox. It approves nothing."""
    async with staff.repo.transaction() as transaction:
        return staff.record(transaction, *(Cleared(action.id) for action in noted))
