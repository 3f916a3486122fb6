"""BAPA at the table: tests under way, challenges between phones, and fights over sheets."""

from enum import IntEnum

from msgspec import Struct

from app.services.repository import Repository

TESTS = "bapa-tests"
CHALLENGES = "bapa-challenges"
_FRESH = 60 * 60  # seconds


class BapaCode(IntEnum):
    """The kinds of code that are this game's own. The numbers are a released format."""

    CHALLENGE = 10
    TEST_RESULT = 11
    FIGHT_RESULT = 12
    DUELLIST = 13
    HEALING = 14


class Exchange(Struct, frozen=True, array_like=True):
    """A challenge that this device showed or answered, or a duel that it runs.

    The other phone may still need it.
    """

    id: str
    who: str  # this device's character, if it had one
    time: int
    opponent: str = ""  # empty until the result is here
    duel: bool = False  # if so, the id is its fight's


def any_test_under_way(repo: Repository) -> bool:
    """The first screen asks this, so it must not need the rules of a test to be imported."""
    return bool(repo.store.database(TESTS).all())


def newest_exchange(repo: Repository, character_id: bytes | None = None) -> Exchange | None:
    """For the sheet and the first screen, while the other player is likely to be near."""
    newest = repo.get(CHALLENGES, "newest", Exchange)
    if newest is None or abs(repo.now() - newest.time) > _FRESH:
        return None
    if newest.duel and bytes.fromhex(newest.id) not in repo.rows:
        return None
    return newest if character_id is None or newest.who == character_id.hex() else None
