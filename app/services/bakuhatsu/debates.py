"""The one debate under way, which is kept on this device so that it survives a restart."""

from app.services.repository import Repository
from rules.bakuhatsu.debates import Debate

_DATABASE, _KEY = "bakuhatsu", "debate"


def current(repo: Repository) -> Debate | None:
    return repo.get(_DATABASE, _KEY, Debate)


async def save(repo: Repository, debate: Debate) -> None:
    await repo.put(_DATABASE, _KEY, debate)
