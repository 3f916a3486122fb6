"""What the first start after an update has to finish."""

from app.services.newer_data import KEPT_VALUES
from app.services.repository import Repository


async def catch_up(repo: Repository) -> None:
    """At each start: after an update, save the rebuilt index and take up what was only kept."""
    await repo.mend_index()
    if repo.store.database(KEPT_VALUES).all():
        from app.services import backup

        await backup.take_up_kept(repo)
