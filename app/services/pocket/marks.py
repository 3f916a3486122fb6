"""How a phone says, in a few bytes, what it has been told, and how staff learn what it lacks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import xor

from app.journal.glance import split
from app.services.character import Character
from app.services.pocket import contents
from app.services.pocket.facts import MARK
from app.services.pocket.items import Item, KeptPage, is_withdrawn, version
from app.services.repository import Repository

LONGEST = 1024 * MARK


def in_order(items: Sequence[Item]) -> list[Item]:
    """The page, and then the newest first."""
    return sorted(items, key=lambda it: (type(it) is KeptPage, version(it), it.id), reverse=True)


def _checksum(items: Sequence[Item]) -> bytes:
    return reduce(xor, (int.from_bytes(each.mark) for each in items), 0).to_bytes(MARK)


def of(items: Sequence[Item], most: int = LONGEST // MARK - 1) -> bytes:
    """The marks of so many, after a checksum of the rest."""
    ordered = in_order(items)
    marks = b"".join(each.mark for each in ordered[:most])
    return _checksum(ordered[most:]) + marks if items else b""


def heard(repo: Repository, character: Character) -> list[Item]:
    """What this device holds of all that an answer from staff could bring the character."""
    if not character.event_id:
        return []
    pocket = contents.of(repo, character.event_id, character.history)
    return [*filter(None, [pocket.kept_page]), *pocket.announcements, *pocket.private]


@dataclass(frozen=True)
class Lacking:
    items: list[Item]  # the page, and then the newest first
    sure: bool  # if not, the phone has some of the older ones


def lacking(items: Sequence[Item], marks: bytes) -> Lacking:
    """A withdrawal is lacking only where the announcement is, or may be, still held."""
    checksum, *listed = split(marks, MARK) or [bytes(MARK)]
    withdrawn = [each for each in items if is_withdrawn(each)]
    unlisted = in_order([it for it in items if it.mark not in listed and not is_withdrawn(it)])
    # The checksum stands for the oldest, and nearly always for all that are older than some one.
    cuts = range(len(unlisted), -1, -1)
    cut = next((cut for cut in cuts if _checksum(unlisted[cut:]) == checksum), None)
    stale = [each for each in withdrawn if each.mark in listed or cut is None]
    return Lacking(in_order([*unlisted[:cut], *stale]), cut is not None)
