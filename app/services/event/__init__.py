"""Running an event: its plan, its staff, the desk and refereeing. See docs/event-format.md."""

from app.services.keys import STAFF_DATABASE, StoredStaffKey
from app.services.repository import Repository


def is_staff_anywhere(repo: Repository) -> bool:
    """The first screen asks this before it loads anything else about events."""
    return bool(repo.get_all(STAFF_DATABASE, StoredStaffKey))
