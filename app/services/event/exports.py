"""The roster and the ledger of an event, as rows for a spreadsheet."""

from collections.abc import Iterator
from datetime import datetime

from app.paperwork.export import Writer, csv_file
from app.paperwork.words import folded
from app.services.character import Character
from app.services.event import columns, snapshot, verdict
from app.services.event.columns import Value, Whose
from app.services.event.staff import Staff

Row = list[str | int | None]


def roster(staff: Staff, write: Writer = csv_file) -> bytes:
    """It imports into the next event. Balances are not headed "Points": they travel by code."""
    return write(_roster(staff))


def _characters(staff: Staff) -> Iterator[Character]:
    """As this event knew them, so that what they do afterwards changes no export."""
    known = (snapshot.of(staff, listed.id) for listed in staff.characters())
    return (each for each in known if each and staff.event_id in each.history.trust.events)


def _roster(staff: Staff) -> Iterator[Row]:
    usual = ["Player", "Character", "Ticket", "Class", "Attendance", "Level", "Health", "Balance"]
    crew = ["Crew or guest"] if staff.records.has_crew else []
    # Under its own name, this event's "Paid" would be taken for the next one's.
    kept = [f"Ticked: {c.name}" if c.use.ticked else c.name for c in columns.open_columns(staff)]
    yield [*usual, *crew, *kept]
    sheets = {c.id: c.recorded if c.created else c.sheet for c in _characters(staff)}
    for person in sorted(staff.records.people.values(), key=lambda p: folded(p.name)):
        details, presence = person.details, person.presence.value
        more = [person.capacity.value if person.capacity else ""] if crew else []
        more += [*map(_cell, columns.values(staff, Whose.of(person)))] or [""] * len(kept)
        held = [sheets[id] for id in person.characters if id in sheets]
        for each in held:
            health = f"{each.hit_points} of {each.max_hit_points}"
            about = [details.player, each.name, details.ticket, each.class_name]
            yield [*about, presence, each.level, health, each.points, *more]
        if not held:
            about = [details.player, person.character_name, details.ticket, details.character_class]
            yield [*about, presence, None, None, None, *more]


def _cell(value: Value) -> str:
    if value.column.use.ticked and value.applies:
        return "no" if value.outstanding else "yes"
    return value.text


def ledger(staff: Staff, write: Writer = csv_file) -> bytes:
    return write(_ledger(staff))


def _ledger(staff: Staff) -> Iterator[Row]:
    yield ["Character", "Player", "Ticket", "When", "Amount", "Reason", "Balance", "Vouched for by"]
    lines = {(folded(c.sheet.name), c.id): list(_lines(staff, c)) for c in _characters(staff)}
    for key in sorted(lines):
        yield from lines[key]


def _lines(staff: Staff, character: Character) -> Iterator[Row]:
    player = staff.records.players.get(character.id)
    who = [player.details.player, player.details.ticket] if player else ["", ""]
    for line in character.ledger:
        time = line.action and datetime.fromtimestamp(line.action.entry.record.time)
        by = verdict.awarded_by(character, staff.event, line)
        yield [
            character.sheet.name,
            *who,
            f"{time:%Y-%m-%d %H:%M}" if time else "",
            line.points.amount,
            line.points.reason,
            line.balance,
            by or ("Unverified" if line.points.amount > 0 else ""),
        ]
