"""An event's bestiary: the monsters that its organiser wrote."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from app.journal.documents import STAFF
from app.journal.feed import UNREADABLE
from app.journal.history import History
from app.paperwork.words import tidy, tidy_lines
from app.services.errors import Refusal
from app.services.event import library
from app.services.event.library_records import BestiaryEntry, CatalogueEntry, Library, library_of
from app.services.event.staff import Staff
from app.services.event.staff_records import StaffSummary
from app.services.event.things.catalogue import HELD
from app.services.games import GAMES
from rules.core.fact import MAX_NAME, checked_name
from rules.core.monsters import MAX_BRIEFING, MAX_LOOT, Monster
from rules.core.things import MAX_AMOUNT, Kind, Lot, Thing

MAX_MONSTERS = 500
MISSING = "That monster is not in the bestiary. It was removed, or this device must sync."
_COPY = " (copy)"


class Profile(Struct, frozen=True):
    """A monster as staff read it, with its loot as the catalogue now has it."""

    monster: Monster
    briefing: str = ""

    @property
    def id(self) -> str:
        return self.monster.id

    @property
    def name(self) -> str:
        return self.monster.name


def key(name: str) -> str:
    """No two monsters have the same."""
    return tidy(name).casefold()


def has_monsters(staff: Staff) -> bool:
    """It needs no PIN to tell."""
    records = staff.repo.listed(STAFF, StaffSummary)
    return any(each.id == staff.records_id and each.summary.has_monsters for each in records)


def listed(staff: Staff) -> list[Profile]:
    """By name."""
    return list(_profiles(staff.records_history, staff.event.plan.game).values())


def find(staff: Staff, id: str) -> Profile | None:
    return _profiles(staff.records_history, staff.event.plan.game).get(id)


def get(staff: Staff, id: str) -> Profile:
    if profile := find(staff, id):
        return profile
    raise Refusal(MISSING)


@lru_cache(maxsize=2)
def _profiles(records: History | None, game: str) -> Mapping[str, Profile]:
    written = library_of(records)
    read = (_read(written, game, e) for e in written.values() if isinstance(e, BestiaryEntry))
    return {each.id: each for each in sorted(filter(None, read), key=lambda p: p.name.casefold())}


def _read(written: Library, game: str, entry: BestiaryEntry) -> Profile | None:
    """None for one that was copied from an event of another game."""
    named = ((written.get(id), amount) for id, amount in entry.loot)
    things = ((e.thing, amount) for e, amount in named if isinstance(e, CatalogueEntry))
    loot = tuple(Lot(it, min(amount, _most(it))) for it, amount in things if it.kind in HELD)
    with suppress(*UNREADABLE):
        if entry.game == game:
            monster = msgspec.msgpack.decode(entry.monster, type=GAMES[game].sheet_rules.monster)
            return Profile(replace(monster, id=entry.id, loot=loot), entry.briefing)
    return None


def _most(thing: Thing) -> int:
    return 1 if thing.unique or thing.kind is Kind.ABILITY else MAX_AMOUNT


def profile_of(staff: Staff, entry: BestiaryEntry) -> Profile:
    written = library_of(staff.records_history)
    return _read(written, staff.event.plan.game, entry) or blank(staff, entry.id)


def entry_of(staff: Staff, profile: Profile) -> BestiaryEntry:
    bare = msgspec.msgpack.encode(replace(profile.monster, loot=()))
    loot = tuple((lot.thing.id, lot.amount) for lot in profile.monster.loot)
    return BestiaryEntry(profile.id, staff.event.plan.game, bare, profile.briefing, loot)


def blank(staff: Staff, id: str = "") -> Profile:
    return Profile(staff.event.plan.rules.monster(id or library.new_id(staff), ""))


def copied(staff: Staff, profile: Profile) -> Profile:
    name = profile.name[: MAX_NAME - len(_COPY)] + _COPY
    return replace(profile, monster=replace(profile.monster, id=library.new_id(staff), name=name))


def checked(profile: Profile) -> Profile:
    """As it will be kept."""
    monster, briefing = profile.monster, tidy_lines(profile.briefing)
    if len(briefing) > MAX_BRIEFING:
        raise Refusal(
            f"A briefing has at most {MAX_BRIEFING:,} characters. This has {len(briefing):,}."
        )
    name = checked_name(tidy(monster.name), "monster")
    monster = replace(monster, name=name, loot=checked_loot(monster.loot))
    try:
        msgspec.msgpack.decode(msgspec.msgpack.encode(monster), type=type(monster))
    except msgspec.ValidationError as error:
        raise Refusal(f"A number or a name of {monster.name} is out of range: {error}.") from error
    return Profile(monster, briefing)


def checked_loot(loot: Iterable[Lot]) -> tuple[Lot, ...]:
    """Each thing once, with the abilities first."""
    amounts = Counter[Thing]()
    for lot in loot:
        amounts[lot.thing] += lot.amount
    if len(amounts) > MAX_LOOT:
        raise Refusal(f"A monster has at most {MAX_LOOT} different things and abilities.")
    for thing, amount in amounts.items():
        if amount > (most := _most(thing)):
            raise Refusal(f"A monster has at most {most:,} of {thing.name}.")
    things = sorted(amounts, key=lambda thing: thing.kind is not Kind.ABILITY)
    return tuple(Lot(thing, amounts[thing]) for thing in things)


def check_room(count: int, before: int) -> None:
    """Two of the organiser's devices can together pass the limit, which must not bar an edit."""
    if count > max(MAX_MONSTERS, before):
        raise Refusal(
            f"A bestiary holds at most {MAX_MONSTERS} monsters, and this would make {count:,}. "
            "Remove some first."
        )


async def save(staff: Staff, *profiles: Profile) -> bytes:
    """Add or change these in one action, whose id it gives."""
    before = {each.id: each for each in listed(staff)}
    saved = {each.id: each for each in map(checked, profiles)}
    check_room(len(before | saved), len(before))
    holders = {key(each.name): each for each in before.values() if each.id not in saved}
    for each in saved.values():
        if (other := holders.setdefault(key(each.name), each)) is not each:
            raise Refusal(f"The bestiary already has {other.name}. Choose another name.")
    return await library.save(staff, [entry_of(staff, each) for each in saved.values()])


async def remove(staff: Staff, profile: Profile) -> bytes:
    """Its cards still work, and the fights that it is in keep it."""
    return await library.save(staff, removed=[entry_of(staff, profile)])
