"""The roster, the ledger and the possessions of an event, as rows for a spreadsheet."""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime

from app.paperwork.export import Writer, csv_file
from app.paperwork.words import folded
from app.services.character import Character
from app.services.event import columns, snapshot, verdict
from app.services.event.columns import Value, Whose
from app.services.event.staff import Staff
from app.services.event.things.catalogue_spreadsheet import kind_name
from app.services.thing_facts import deals
from rules.core.possessions import Gained, Lost
from rules.core.things import Kind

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
            health = "Dead" if each.dead else f"{each.hit_points} of {each.max_hit_points}"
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
    yield from _by_character(staff, _lines)


def _by_character(staff: Staff, rows: Callable[[Staff, Character], Iterator[Row]]) -> Iterator[Row]:
    """Each after whose it is."""
    found = {}
    for character in _characters(staff):
        name, player = character.sheet.name, staff.records.players.get(character.id)
        who: Row = (
            [name, player.details.player, player.details.ticket] if player else [name, "", ""]
        )
        found[folded(name), character.id] = [who + row for row in rows(staff, character)]
    for key in sorted(found):
        yield from found[key]


def _lines(staff: Staff, character: Character) -> Iterator[Row]:
    for line in character.ledger:
        time = line.action and datetime.fromtimestamp(line.action.entry.record.time)
        by = verdict.awarded_by(character, staff.event, line)
        yield [
            f"{time:%Y-%m-%d %H:%M}" if time else "",
            line.points.amount,
            line.points.reason,
            line.balance,
            by or ("Unverified" if line.points.amount > 0 else ""),
        ]


def possessions(staff: Staff, write: Writer = csv_file) -> bytes:
    """An amount below 0 is owed. What is in an open offer is still its maker's."""
    headings: Row = ["Character", "Player", "Ticket", "Thing", "Kind", "Amount", "Unique"]
    return write([[*headings, "Unverified"], *_by_character(staff, _held)])


def _held(staff: Staff, character: Character) -> Iterator[Row]:
    amounts = Counter({e.thing: e.amount for e in character.recorded.possessions.values()})
    offered = (fact for a in character.counted if deals.is_offer(a) for fact in a.facts)
    for lot in (lot for fact in offered if isinstance(fact, Lost) for lot in fact.lots):
        amounts[lot.thing] += lot.amount
    unverified = Counter[str]()
    for gain in verdict.judge(character, staff.event).gains if amounts else ():
        for lot in gain.fact.lots if isinstance(gain.fact, Gained) else ():
            unverified[lot.thing.mark] += lot.amount
    for thing in sorted(amounts, key=lambda t: (t.kind is not Kind.COIN, folded(t.name), t.mark)):
        about: Row = [thing.name, kind_name(thing.kind), amounts[thing]]
        yield [*about, "yes" if thing.unique else "", unverified[thing.mark] or None]
