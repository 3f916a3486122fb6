"""Tests under way. Each step is saved before it is shown, so a restart is no second throw."""

from msgspec import Struct, field

from app.journal.feed import SHORT
from app.services.bapa import TESTS
from app.services.core import Core
from app.services.errors import Refusal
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
    def shelf(self) -> str:
        return FIGHT_TESTS if self.fight else TESTS


class GroupDraft(Struct, frozen=True):
    id: str
    setup: GroupSetup = field(name="muster")  # its stored name
    played: Group | None = None
    stage: int = 0


def new_id(core: Core) -> str:
    return core.random.randbytes(SHORT).hex()


def find(core: Core, place: str) -> Draft | None:
    return core.get(TESTS, place, Draft)


def find_in_fight(core: Core, fight_id: bytes) -> Draft | None:
    return core.get(FIGHT_TESTS, fight_id.hex(), Draft)


def under_way(core: Core) -> list[Draft]:
    """Outside any fight."""
    return list(core.shelf(TESTS, Draft).values())


async def save(core: Core, draft: Draft) -> None:
    """One with no step taken is not worth coming back to, and its sheets would go stale."""
    await core.put(draft.shelf, draft.place, draft if draft.played else None)


def refuse_mid_test(core: Core, character_id: bytes) -> None:
    """For the uses of points that the rules allow only outside a test."""
    _refuse([draft.played for draft in under_way(core)], character_id.hex())


def refuse_mid_fight_test(core: Core, fight_id: bytes, fighter_id: str) -> None:
    single, group = find_in_fight(core, fight_id), find_group(core, fight_id)
    grouped = group.played.test if group and group.played else None
    _refuse([single.played if single else None, grouped], fighter_id)


def _refuse(tests: list[Test | None], who: str) -> None:
    sides = (side for test in tests if test for side in test.sides)
    if side := next((side for side in sides if side.who == who), None):
        raise Refusal(f"{side.name} is in the middle of a test. Finish it or drop it first.")


def find_group(core: Core, fight_id: bytes) -> GroupDraft | None:
    return core.get(GROUPS, fight_id.hex(), GroupDraft)


async def save_group(core: Core, fight_id: bytes, draft: GroupDraft | None) -> None:
    await core.put(GROUPS, fight_id.hex(), draft if draft and draft.played else None)
