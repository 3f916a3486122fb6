"""What an event's staff tell its players. Of two with one id, the higher revision is in force."""

from typing import Annotated

from msgspec import Meta, Struct

from app.journal.documents import Document, Signed
from app.journal.feed import SHORT, Time, digest
from app.paperwork.schedule import MAX_DAYS, Day
from app.services.pocket.facts import MARK, Announcement
from rules.core.fact import Name

MAX_EMERGENCY = 500
MAX_CALLS = 12
MAX_WORD = 30
MAX_MEANING = 200
MAX_RULES = 4000
MAX_HANDOUT = 4000


def next_revision(now: float, last: int = 0) -> int:
    """The time, so that it can be shown, but never less than the last whatever the clock says."""
    return max(int(now), last + 1)


class Call(Struct, frozen=True, array_like=True):
    word: Annotated[str, Meta(max_length=MAX_WORD)]
    meaning: Annotated[str, Meta(max_length=MAX_MEANING)]


class Page(Document, frozen=True, tag="page"):
    """Signed by the organiser."""

    revision: Time
    emergency: Annotated[str, Meta(max_length=MAX_EMERGENCY)] = ""
    calls: Annotated[tuple[Call, ...], Meta(max_length=MAX_CALLS)] = ()
    days: Annotated[tuple[Day, ...], Meta(max_length=MAX_DAYS)] = ()
    rules: Annotated[str, Meta(max_length=MAX_RULES)] = ""


class KeptPage(Struct, frozen=True, array_like=True, tag="page"):
    """With the plan, from which the house rules are worded."""

    page: Page
    plan: Signed
    plan_revision: int

    @property
    def id(self) -> bytes:
        return b""

    @property
    def mark(self) -> bytes:
        return digest("tabard.page", name_of(self).encode())[:MARK]


class Handout(Struct, frozen=True, array_like=True, tag="handout"):
    id: Annotated[bytes, Meta(min_length=SHORT, max_length=SHORT)]
    revision: Time
    title: Name
    text: Annotated[str, Meta(max_length=MAX_HANDOUT)]

    @property
    def whole(self) -> str:
        """What is sealed. The id is random, so nobody can test a guess against `about`."""
        return f"{self.id.hex()}\n{self.title}\n{self.text}"

    @classmethod
    def of(cls, whole: str, revision: int) -> "Handout":
        id, title, text = whole.split("\n", 2)
        return cls(bytes.fromhex(id), revision, title, text)

    @property
    def about(self) -> str:
        return digest("tabard.handout", self.whole.encode())[:SHORT].hex()

    @property
    def mark(self) -> bytes:
        return bytes.fromhex(self.about)[:MARK]


Item = KeptPage | Announcement | Handout


def is_withdrawn(item: Item) -> bool:
    return isinstance(item, Announcement) and not item.text


def version(item: Item) -> tuple[int, ...]:
    if isinstance(item, KeptPage):
        return item.page.revision, item.plan_revision
    # Two staff can revise an announcement in the same second. The withdrawal then wins.
    return item.revision, is_withdrawn(item)


def name_of(item: Item) -> str:
    """Each version has its own, so that a restored backup can bring a newer one."""
    return "-".join([item.id.hex(), *(f"{part:d}" for part in version(item))])
