"""What a file changes in the roster so far: who is new, changed, cancelled and missing."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from app.paperwork.roster.identity import Person, identified
from app.paperwork.roster.model import MAX_CODES, Field, Roster, Row
from app.paperwork.tickets import ticket_key
from rules.core.fact import MAX_NAME

TRANSFERRED = "Transferred"

_SERIAL = re.compile(r"[a-z]*\d{1,6}")  # two shops may well both have a ticket 42


@dataclass
class Changes:
    """Each row is as it is to be kept, with its id."""

    before: dict[str, Row]  # everyone who was known, by id
    rows: list[Row] = field(default_factory=list)  # the file's, in its order, less the erased
    new: list[Row] = field(default_factory=list)
    changed: list[Row] = field(default_factory=list)
    cancelled: list[Row] = field(default_factory=list)  # by this file, whether known or not
    same: list[Row] = field(default_factory=list)
    missing: list[Row] = field(default_factory=list)  # expected so far, and not in this file
    doubles: dict[str, str] = field(default_factory=dict)  # by an id, the same person's other id
    erased: int = 0  # rows of people whose details were erased: they stay so

    def to_keep(self, gone: Iterable[Row] = ()) -> list[Row]:
        """All that differs from before, given those of the missing who are no longer coming."""
        dropped = (replace(row, cancelled=True, status="") for row in gone)
        return [*dropped, *self.cancelled, *self.changed, *self.new]


def compare(
    roster: Roster,
    source: str,
    known: Iterable[Row] = (),
    statuses: Mapping[str, bool] | None = None,
    erased: Callable[[Row], bool] = lambda _: False,
) -> Changes:
    """`source` is the file's name. `statuses` says which unknown ones cancel: the rest do not."""
    changes = Changes({row.id: row for row in known})
    answers, source = statuses or {}, source[:MAX_NAME]
    answered = [
        replace(row, source=source, cancelled=row.cancelled or answers.get(row.status, False))
        for row in roster.rows
    ]
    rows = identified(answered, changes.before.values())
    in_file = {key for row in rows for key in Person.of(row).keys}
    for row in rows:
        before = changes.before.get(row.id)
        if before is None and erased(row):
            changes.erased += 1
            continue
        row = _updated(before, row, roster, in_file) if before else row
        changes.rows.append(row)
        if row == before:
            changes.same.append(row)
        elif row.cancelled and not (before and before.cancelled):
            changes.cancelled.append(row)
        else:
            (changes.changed if before else changes.new).append(row)
    _account_for_the_rest(changes)
    return changes


def _updated(before: Row, row: Row, roster: Roster, in_file: set[str]) -> Row:
    """A file changes only what it has a column for, so a form does not undo a shop's export."""
    read = roster.columns
    if not before.source and row.former and row.former.ticket and not row.ticket:
        before = replace(before, ticket="")  # the first release took its type for the ticket
    ticket = row.ticket if Field.TICKET in read else before.ticket
    # An earlier code still finds them, unless this file gives it to someone else.
    given = {ticket_key(code) for code in (ticket, *row.codes)}
    earlier = (code for code in (before.ticket, *before.codes) if code)
    kept = (c for c in earlier if (key := ticket_key(c)) not in given and key not in in_file)
    codes = tuple(dict.fromkeys((*row.codes, *kept)))[:MAX_CODES]
    has_ticket = row.ticket or row.codes or not (before.ticket or before.codes)
    standing = row if Field.STATUS in read or has_ticket else before
    return replace(
        row,
        character=row.character if Field.CHARACTER in read else before.character,
        ticket=ticket,
        character_class=row.character_class if Field.CLASS in read else before.character_class,
        points=row.points if Field.POINTS in read else before.points,
        codes=before.codes if set(codes) == set(before.codes) else codes,
        cancelled=standing.cancelled,
        status=standing.status,
    )


def _account_for_the_rest(changes: Changes) -> None:
    """Someone known who has no row is a double, has passed on their ticket, or is missing."""
    keys = {id: Person.of(row).keys for id, row in changes.before.items()}
    holders = Counter(key for id in keys if not changes.before[id].cancelled for key in keys[id])
    misread: dict[str, str] = {}
    passed_on: set[str] = set()
    same_shop: set[str] = set()
    for row in changes.rows:
        misread |= {each.former.id: row.id for each in (row, *row.add_ons) if each.former}
        now, earlier = Person.of(row).keys, keys.get(row.id, frozenset())
        passed_on |= now - earlier
        if now & earlier:
            same_shop.add(changes.before[row.id].source)

    listed = {row.id for row in changes.rows}
    for id, row in changes.before.items():
        if id in listed or row.cancelled:
            continue
        taken = [key for key in keys[id] & passed_on if holders[key] == 1]
        if not row.source and id in misread:
            changes.doubles[id] = misread[id]
        elif any(row.source in same_shop or not _SERIAL.fullmatch(key) for key in taken):
            changes.cancelled.append(replace(row, cancelled=True, status=TRANSFERRED))
        else:
            changes.missing.append(row)
