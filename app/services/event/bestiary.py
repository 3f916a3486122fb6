"""An event's bestiary: the monsters that its organiser wrote."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from app.journal.documents import STAFF
from app.journal.feed import UNREADABLE
from app.journal.history import History
from app.paperwork.words import tidy
from app.services.errors import Refusal
from app.services.event import library
from app.services.event.library_records import BestiaryEntry, CatalogueEntry, Library, library_of
from app.services.event.staff import Staff, staff_roles
from app.services.event.staff_records import StaffSummary
from app.services.games import GAMES
from app.services.repository import Repository
from rules.core.fact import checked_name
from rules.core.monsters import MAX_BRIEFING, MAX_LOOT, Monster
from rules.core.things import Lot

MAX_MONSTERS = 500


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


def keeper(repo: Repository, game: str) -> Staff | None:
    """This device's place at the latest event of this game, if that has monsters.

    It needs no PIN to tell.
    """
    serving = (s for s in staff_roles(repo) if s.event.plan.game == game and not s.member.revoked)
    stocked = {each.id for each in repo.listed(STAFF, StaffSummary) if each.summary.has_monsters}
    staff = next(serving, None)
    return staff if staff and staff.records_id in stocked else None


def listed(staff: Staff) -> list[Profile]:
    """By name."""
    return list(_profiles(staff.records_history, staff.event.plan.game).values())


def find(staff: Staff, id: str) -> Profile | None:
    return _profiles(staff.records_history, staff.event.plan.game).get(id)


def get(staff: Staff, id: str) -> Profile:
    if profile := find(staff, id):
        return profile
    raise Refusal("That monster is not in the bestiary. It was removed, or this device must sync.")


@lru_cache(maxsize=2)
def _profiles(records: History | None, game: str) -> Mapping[str, Profile]:
    found = sorted(_read(library_of(records), game), key=lambda each: each.name.casefold())
    return {each.id: each for each in found}


def _read(written: Library, game: str) -> Iterator[Profile]:
    decoder = msgspec.msgpack.Decoder(GAMES[game].sheet_rules.monster)
    for entry in written.values():
        if isinstance(entry, BestiaryEntry) and entry.game == game:
            named = ((written.get(id), amount) for id, amount in entry.loot)
            loot = tuple(Lot(e.thing, amount) for e, amount in named if type(e) is CatalogueEntry)
            with suppress(*UNREADABLE):
                monster = replace(decoder.decode(entry.monster), id=entry.id, loot=loot)
                yield Profile(monster, entry.briefing)


def blank(staff: Staff) -> Profile:
    return Profile(staff.event.plan.rules.monster(library.new_id(staff), ""))


def checked(profile: Profile) -> Profile:
    """As it will be kept."""
    monster, briefing = profile.monster, profile.briefing.strip()
    if len(briefing) > MAX_BRIEFING:
        raise Refusal(
            f"A briefing has at most {MAX_BRIEFING:,} letters. This has {len(briefing):,}."
        )
    check_loot(monster.loot)
    monster = replace(monster, name=checked_name(tidy(monster.name), "monster"))
    try:
        msgspec.msgpack.decode(msgspec.msgpack.encode(monster), type=type(monster))
    except msgspec.ValidationError as error:
        raise Refusal(f"A number or a name of {monster.name} is out of range: {error}.") from error
    return Profile(monster, briefing)


def check_loot(loot: Sequence[Lot]) -> None:
    if len(loot) > MAX_LOOT:
        raise Refusal(f"A monster has at most {MAX_LOOT} different things. This has {len(loot)}.")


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
    return await library.save(staff, [_entry(staff, each) for each in saved.values()])


async def remove(staff: Staff, profile: Profile) -> bytes:
    """Its cards still work, and the fights that it is in keep it."""
    return await library.save(staff, removed=[_entry(staff, profile)])


def _entry(staff: Staff, profile: Profile) -> BestiaryEntry:
    bare = msgspec.msgpack.encode(replace(profile.monster, loot=()))
    loot = tuple((lot.thing.id, lot.amount) for lot in profile.monster.loot)
    return BestiaryEntry(profile.id, staff.event.plan.game, bare, profile.briefing, loot)
