"""One person's medical and emergency details, as a first-aider reads and adds to them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from app.journal.action import Action
from app.paperwork.roster.column_uses import Use, says_nothing
from app.services.errors import Refusal
from app.services.event import medical
from app.services.event.columns import Whose
from app.services.event.medical import Keys
from app.services.event.safety_records import Column, Filled, SafetyRecords
from app.services.event.staff import Staff
from app.services.event.staff_records import Person

# Staff add notes and never change a cell, so that no two of them can overwrite each other.
_NOTES = {use.encode(): Column(use.encode(), "", use) for use in (Use.MEDICAL, Use.EMERGENCY)}


@dataclass(frozen=True)
class Line:
    column: Column
    text: str
    by: Action | None = None  # if it is a note by staff
    emptied: bool = False  # a later file has nothing there. An allergy is not dropped for that


@dataclass
class Notes:
    lines: list[Line] = field(default_factory=list)  # the newest note by staff first
    incomplete: bool = False  # some are under a secret that has yet to reach this device

    def of(self, use: Use) -> list[Line]:
        return [line for line in self.lines if line.column.use is use]

    @property
    def declared(self) -> list[Line]:
        """The medical ones that say more than "none"."""
        return [line for line in self.of(Use.MEDICAL) if not says_nothing(line.text)]


def _keys(staff: Staff) -> Keys:
    if not medical.may_read(staff):
        raise Refusal("This device may not read medical details. The organiser says which may.")
    return Keys.of(staff)


def read(staff: Staff, whose: Whose) -> Notes:
    return _read(staff.records.safety, _keys(staff), whose)


def declaring(staff: Staff, people: Iterable[Person]) -> list[tuple[Person, Notes]]:
    """Those of them whom a first-aider should know about."""
    safety, keys = staff.records.safety, _keys(staff)
    found = ((person, _read(safety, keys, Whose.of(person))) for person in people)
    return [(person, notes) for person, notes in found if notes.declared or notes.incomplete]


def _read(safety: SafetyRecords, keys: Keys, whose: Whose) -> Notes:
    notes = Notes()
    imported: dict[tuple[bytes, bytes], Line] = {}
    for action, filled, cells in whose.fills(safety):
        sealed = keys.open(cells)
        notes.incomplete |= sealed is None
        # A column that was sealed late has open cells until the organiser's device hears of them.
        for id, text in (cells.plain | (sealed or {})).items():
            column = safety.columns.get(id) or _NOTES.get(id)
            if column is None or column.hidden or not column.use.sealed:
                continue
            if text and filled.by_hand:
                notes.lines.insert(0, Line(column, text, action))
            elif text:
                imported[id, filled.subject] = Line(column, text)
            elif not filled.by_hand and (earlier := imported.get((id, filled.subject))):
                imported[id, filled.subject] = Line(column, earlier.text, emptied=True)
    order = list(safety.columns | _NOTES)
    notes.lines += sorted(dict.fromkeys(imported.values()), key=lambda x: order.index(x.column.id))
    return notes


async def add(staff: Staff, whose: Whose, use: Use, text: str) -> bytes:
    """Any staff device can, though it may not be able to read the note afterwards."""
    whose.check_writable()
    if not text.strip():
        raise Refusal("Write the note first.")
    async with staff.repo.transaction() as transaction:
        writer = medical.Writer(staff, transaction)
        writer.fill(Filled(whose.written_under, True), {}, {use.encode(): text.strip()})
        # One at a time, which spares a long stream from being read again.
        actions = [staff.record_many(transaction, [draft]) for draft in writer.drafts]
        return actions[-1]
