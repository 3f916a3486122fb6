"""What screens ask about a stream of any kind."""

from app.journal.history import History
from app.services.errors import Refusal
from app.services.repository import Repository


def any_held(repo: Repository) -> bool:
    return bool(repo.rows)


def is_held(repo: Repository, stream_id: bytes) -> bool:
    return stream_id in repo.rows


def kind_of(repo: Repository, stream_id: bytes) -> str:
    return repo.rows[stream_id].kind


def last_changed(repo: Repository, stream_id: bytes) -> int:
    """On this device, in Unix seconds."""
    return repo.rows[stream_id].touched


def history(repo: Repository, stream_id: bytes) -> History:
    if found := repo.history(stream_id):
        return found
    raise Refusal("That is no longer on this device.")
