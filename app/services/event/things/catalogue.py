"""An event's catalogue: its things, abilities, conditions and currencies."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count

from msgspec.structs import replace

from app.journal.history import History
from app.paperwork.words import tidy, tidy_lines, words
from app.services.errors import Refusal
from app.services.event import library
from app.services.event.library_records import CatalogueEntry, library_of
from app.services.event.plan import Plan
from app.services.event.staff import Staff
from rules.core.effects import EVERY_TEST
from rules.core.fact import MAX_NAME, checked_name
from rules.core.things import Condition, Kind, Lasts, Lot, Thing, currency

MAX_ENTRIES = 1000  # besides the currencies
MAX_CURRENCIES = 8
HELD = tuple(kind for kind in Kind if kind is not Kind.CONDITION)

Key = tuple[bool, str]
_words = lru_cache(2 * MAX_ENTRIES)(words)  # the list is sorted again after every staff record


def key(name: str, kind: Kind) -> Key:
    """No two entries have the same. A potion may be called after the condition that it gives."""
    return kind is Kind.CONDITION, tidy(name).casefold()


def key_of(entry: CatalogueEntry) -> Key:
    return key(entry.thing.name, entry.thing.kind)


def listed(staff: Staff, *kinds: Kind) -> list[CatalogueEntry]:
    """Of these kinds, or of all. The currencies come first, and then the rest by name."""
    everything = _sorted(staff.records_history)
    return [entry for entry in everything if not kinds or entry.thing.kind in kinds]


@lru_cache(maxsize=2)
def _sorted(records: History | None) -> Sequence[CatalogueEntry]:
    found = (each for each in library_of(records).values() if isinstance(each, CatalogueEntry))
    return sorted(found, key=lambda e: [] if e.thing.kind is Kind.COIN else _words(e.thing.name))


def find(staff: Staff, id: str) -> CatalogueEntry | None:
    entry = library_of(staff.records_history).get(id)
    return entry if isinstance(entry, CatalogueEntry) else None


def conditions(staff: Staff) -> list[Condition]:
    return [e.thing.condition for e in listed(staff, Kind.CONDITION) if e.thing.condition]


def secrets(staff: Staff, lots: Iterable[Lot]) -> dict[str, str]:
    """The texts that are for the holders of these, by mark."""
    entries = {lot.thing.mark: find(staff, lot.thing.id) for lot in lots if lot.thing.has_secret}
    return {mark: entry.secret for mark, entry in entries.items() if entry and entry.secret}


def tests(plan: Plan) -> tuple[str, ...]:
    """The numbers that a condition can change."""
    return (EVERY_TEST, *plan.rules.tests)


def checked(plan: Plan, entry: CatalogueEntry) -> CatalogueEntry:
    """As it will be kept: tidied, and with only what its kind has a use for."""
    written, kind = entry.thing, entry.thing.kind
    name = checked_name(tidy(written.name), "currency" if kind is Kind.COIN else "thing")
    if kind is Kind.COIN:
        return CatalogueEntry(currency(name).id, currency(name))
    thing = Thing(entry.id, name, kind, written.icon, tidy_lines(written.text))
    if kind is Kind.CONDITION:
        condition = replace(written.condition or Condition(name), name=name, text=thing.text)
        return CatalogueEntry(entry.id, replace(thing, condition=_condition(plan, condition)))
    secret = tidy_lines(entry.secret)
    thing = replace(thing, unique=written.unique, has_secret=bool(secret))
    match kind:
        case Kind.WEAPON:
            thing = replace(thing, damage=written.damage, ranged=written.ranged)
        case Kind.ARMOUR:
            thing = replace(thing, armour=written.armour)
        case Kind.CONSUMABLE | Kind.ABILITY:
            thing = replace(thing, heals=written.heals, damage=written.damage)
            thing = replace(thing, condition=written.condition, cures=written.cures)
            thing = replace(thing, uses=written.uses if kind is Kind.ABILITY else 0)
    if kind is Kind.ABILITY and thing.does() and not thing.uses:
        raise Refusal(f"{name} does something, so it needs at least 1 use in each session.")
    check_allowed(plan, thing)
    return CatalogueEntry(entry.id, thing, secret)


def _condition(plan: Plan, condition: Condition) -> Condition:
    timed = condition.lasts in (Lasts.MINUTES, Lasts.ROUNDS)
    if timed and not condition.length:
        raise Refusal(f"Say for how many {condition.lasts.name.lower()} {condition.name} lasts.")
    amounts = dict(condition.modifiers)
    modifiers = tuple((test, amounts[test]) for test in tests(plan) if amounts.get(test))
    return replace(condition, modifiers=modifiers, length=condition.length if timed else 0)


def check_allowed(plan: Plan, thing: Thing) -> None:
    if thing.kind is Kind.ARMOUR and (objection := plan.limits.objection(thing.armour)):
        raise Refusal(f"{thing.name}: {objection}")


async def save(staff: Staff, *entries: CatalogueEntry) -> bytes:
    """Add or change these in one action, whose id it gives."""
    plan, before = staff.event.plan, {entry.id: entry for entry in listed(staff)}
    saved = {entry.id: entry for entry in (checked(plan, each) for each in entries)}
    now = before | saved
    check_room(list(now.values()), list(before.values()))
    holders = {key_of(entry): entry for entry in before.values() if entry.id not in saved}
    for entry in saved.values():
        if (other := holders.setdefault(key_of(entry), entry)) is not entry:
            raise Refusal(f"The catalogue already has {other.thing.name}. Choose another name.")
        if (was := before.get(entry.id)) and was.thing.kind is not entry.thing.kind:
            _check_unused(was.thing, now.values())
    # By the name that each has now, or else had before.
    conditions = {
        entry.thing.name: now[id].thing.condition
        for id, entry in (*before.items(), *now.items())
        if entry.thing.kind is now[id].thing.kind is Kind.CONDITION
    }
    followed = (_following(entry, conditions) for entry in now.values())
    return await library.save(staff, [each for each in followed if each != before.get(each.id)])


def _following(entry: CatalogueEntry, conditions: dict[str, Condition | None]) -> CatalogueEntry:
    """A thing holds a copy of the condition that it gives, so it changes along with that."""
    thing = entry.thing
    if thing.kind is Kind.CONDITION:
        return entry
    if thing.condition and (given := conditions.get(thing.condition.name)):
        thing = replace(thing, condition=given)
    if cured := conditions.get(thing.cures):
        thing = replace(thing, cures=cured.name)
    return entry if thing == entry.thing else replace(entry, thing=thing)


def check_room(now: Sequence[CatalogueEntry], before: Sequence[CatalogueEntry] = ()) -> None:
    """Two of the organiser's devices can together pass a limit, which must not bar an edit."""
    coins, had = (sum(e.thing.kind is Kind.COIN for e in each) for each in (now, before))
    if coins > max(MAX_CURRENCIES, had):
        raise Refusal(
            f"An event has at most {MAX_CURRENCIES} currencies, and this would make {coins:,}. "
            "Remove some first."
        )
    if len(now) - coins > max(MAX_ENTRIES, len(before) - had):
        raise Refusal(
            f"A catalogue holds at most {MAX_ENTRIES:,} entries, and this would make "
            f"{len(now) - coins:,}. Remove some first."
        )


def check_room_for_one(staff: Staff) -> None:
    before = listed(staff)
    check_room([*before, CatalogueEntry("", Thing("", ""))], before)


def copy_of(staff: Staff, entry: CatalogueEntry) -> CatalogueEntry:
    """Not yet saved, and with a number after its name."""
    thing, taken = entry.thing, set(map(key_of, listed(staff)))
    names = (f"{thing.name[: MAX_NAME - 5]} {number}" for number in count(2))
    name = next(name for name in names if key(name, thing.kind) not in taken)
    return CatalogueEntry(library.new_id(staff), replace(thing, name=name), entry.secret)


async def add_currency(staff: Staff, name: str) -> bytes:
    entry = checked(staff.event.plan, CatalogueEntry("", currency(name)))
    if held := find(staff, entry.id):
        raise Refusal(f"The event already has {held.thing.name}.")
    return await save(staff, entry)


async def remove(staff: Staff, entry: CatalogueEntry) -> bytes:
    """Whoever holds one keeps it."""
    _check_unused(entry.thing, listed(staff))
    return await library.save(staff, removed=[entry])


def _check_unused(going: Thing, entries: Iterable[CatalogueEntry]) -> None:
    """A condition stays for as long as anything gives or cures it."""
    if going.kind is not Kind.CONDITION:
        return
    for thing in (each.thing for each in entries if each.thing.kind in HELD):
        if going.name in (thing.cures, thing.condition and thing.condition.name):
            raise Refusal(f"{thing.name} gives or cures {going.name}. Change or remove that first.")
