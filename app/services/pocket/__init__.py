"""The event in a player's pocket: its page, its announcements, handouts and the player's notes."""

from app.services.repository import Repository

POCKET = "pocket-"  # and an event's id in hex: the database of what its staff told everyone
NOTES = "notes-"


def notes_database(owner: bytes) -> str:
    """`owner` is a character's id, or an event's for crew who have no character."""
    return NOTES + owner.hex()


def events_heard_from(repo: Repository) -> list[bytes]:
    """The first screen asks this before it loads anything else about them."""
    return [bytes.fromhex(name) for name in repo.store.names(POCKET)]
