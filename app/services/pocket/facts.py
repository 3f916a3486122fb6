"""What staff tell a player, as far as a character's history records it."""

from typing import Annotated

from msgspec import Meta

from app.journal.feed import Time
from rules.core.fact import Fact
from rules.core.things import Id

MAX_ANNOUNCEMENT = 280
MARK = 2  # bytes, by which a phone says that it has something


class Announcement(Fact, frozen=True, tag="news"):
    """It is in a history only if a referee's answer had no room for it beside a signature."""

    id: Annotated[bytes, Meta(min_length=4, max_length=4)]
    revision: Time
    text: Annotated[str, Meta(max_length=MAX_ANNOUNCEMENT)] = ""  # none once it is withdrawn

    @property
    def mark(self) -> bytes:
        return self.id[:MARK]


class Handed(Fact, frozen=True, tag="handed"):
    """Staff gave this character a handout, which is in a `Sealed` fact."""

    about: Id  # its digest, so that no other text can pass for it
    revision: Time
