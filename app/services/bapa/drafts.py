"""Tests under way. Each step is saved before it is shown, so a restart is no second throw."""

from msgspec import Struct, field

from app.journal.feed import SHORT
from app.services.bapa import TESTS
from app.services.errors import Refusal
from app.services.repository import Repository
from rules.bapa.group import Group
from rules.bapa.group_setup import GroupSetup
from rules.bapa.lineup import Lineup
from rules.bapa.opposed import Test
from rules.bapa.throws import Seat

FIGHT_TESTS = "bapa-fight-tests"
GROUPS = "bapa-groups"


class Draft(Struct, frozen=True):
    """There is one in each place: a character's sheet, a fight, the hub, or a challenge."""

    id: str
    place: str
    lineup: Lineup
    me: Seat = 0  # whose wins the Won button counts
    played: Test | None = None  # from the first step on, the line-up no longer matters
    fight: bool = False
    surprise: bool = False

    @property
    def database(self) -> str:
        return FIGHT_TESTS if self.fight else TESTS


class GroupDraft(Struct, frozen=True):
    id: str
    setup: GroupSetup = field(name="muster")  # its stored name
    played: Group | None = None
    stage: int = 0


def new_id(repo: Repository) -> str:
    return repo.random.randbytes(SHORT).hex()


def find(repo: Repository, place: str) -> Draft | None:
    return repo.get(TESTS, place, Draft)


def find_in_fight(repo: Repository, fight_id: bytes) -> Draft | None:
    return repo.get(FIGHT_TESTS, fight_id.hex(), Draft)


def under_way(repo: Repository) -> list[Draft]:
    """Outside any fight."""
    return list(repo.get_all(TESTS, Draft).values())


async def save(repo: Repository, draft: Draft) -> None:
    """One with no step taken is not worth coming back to, and its sheets would go stale."""
    await repo.put(draft.database, draft.place, draft if draft.played else None)


def refuse_mid_test(repo: Repository, character_id: bytes) -> None:
    """For the uses of points that the rules allow only outside a test."""
    _refuse([draft.played for draft in under_way(repo)], character_id.hex())


def refuse_mid_fight_test(repo: Repository, fight_id: bytes, fighter_id: str) -> None:
    single, group = find_in_fight(repo, fight_id), find_group(repo, fight_id)
    grouped = group.played.test if group and group.played else None
    _refuse([single.played if single else None, grouped], fighter_id)


def _refuse(tests: list[Test | None], who: str) -> None:
    sides = (side for test in tests if test for side in test.sides)
    if side := next((side for side in sides if side.who == who), None):
        raise Refusal(f"{side.name} is in the middle of a test. Finish it or drop it first.")


def find_group(repo: Repository, fight_id: bytes) -> GroupDraft | None:
    return repo.get(GROUPS, fight_id.hex(), GroupDraft)


async def save_group(repo: Repository, fight_id: bytes, draft: GroupDraft | None) -> None:
    await repo.put(GROUPS, fight_id.hex(), draft if draft and draft.played else None)
