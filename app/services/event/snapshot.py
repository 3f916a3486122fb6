"""A character as one event knew it.

A device keeps one copy of a character, which goes on growing at home and at later events. An
event's exports and flags read only its own part of that copy.
"""

from collections.abc import Iterable
from dataclasses import replace

from app.journal.documents import event_id
from app.journal.feed import SHORT, Entry, Head
from app.journal.history import History
from app.journal.vocabulary import Joined, Left
from app.services import characters
from app.services.character import Character
from app.services.event.staff import Staff
from app.services.stream_kinds import is_character
from app.services.transaction import Transaction, stream_database

_Heads = tuple[Head, ...]


def _name(event: bytes) -> str:
    return f"seen-{event.hex()}"


def freeze_others(
    staff: Staff, transaction: Transaction, before: History | None, after: History
) -> None:
    """A copy is about to grow by way of another event: note where it stood for the earlier ones.

    The stream cannot say so itself, since a player who never checked out leaves no mark in it.
    """
    if not is_character(after.stream.kind):
        return
    database = stream_database(after.stream.id)
    now_at = after.event and event_id(after.event.organiser)
    for event in after.trust.events & staff.repo.known.events:
        elsewhere = event != staff.event_id or now_at not in (None, event)
        if elsewhere and transaction.get(database, _name(event), _Heads) is None:
            transaction.put(database, _name(event), before.stream.heads if before else ())


def thaw(staff: Staff, transaction: Transaction, character_id: bytes) -> None:
    """This event's staff are looking at the character, so it is not over for them."""
    database, name = stream_database(character_id), _name(staff.event_id)
    if transaction.get(database, name, _Heads) is not None:
        transaction.put(database, name, None)


def of(staff: Staff, character_id: bytes, shown: Iterable[Head] = ()) -> Character | None:
    """All that the event's staff wrote or had seen, and what else happened while it was there.

    `shown` are heads that staff are known to have been shown.
    """
    whole = characters.find(staff.repo, character_id)
    if whole is None:
        return None
    history, stream = whole.history, whole.history.stream
    frozen = staff.repo.get(stream_database(character_id), _name(staff.event_id), _Heads)
    lengths = None if frozen is None else {head.tag: head.length for head in frozen}
    away, known = _away(history, staff.event.organiser), {head.id[:SHORT] for head in shown}
    for entry in reversed(stream.entries):
        id = entry.id[:SHORT]
        in_time = lengths is None or entry.position <= lengths.get(entry.tag, 0)
        by_staff = history.trust.role(entry.key, staff.event_id)
        if id in known or by_staff or (in_time and not away[id]):
            known.update((id, *_parents(entry)))
    kept = [sum(entry.id[:SHORT] in known for entry in feed.entries) for feed in stream.feeds]
    if kept == [len(feed.entries) for feed in stream.feeds]:
        return whole
    feeds = tuple(feed.cut(n) for feed, n in zip(stream.feeds, kept, strict=True) if n)
    cut = replace(stream, feeds=()).with_feeds(feeds, {})
    return Character(staff.repo.read(cut)) if feeds else None


def _parents(entry: Entry) -> tuple[bytes, ...]:
    return (entry.previous[:SHORT], *entry.record.seen)


def _away(history: History, organiser: bytes) -> dict[bytes, bool]:
    """For each entry, whether its writer knew the character to have left, or gone elsewhere."""
    moves = {
        entry.id: isinstance(fact, Left) or fact.organiser != organiser
        for entry, fact in history.trust_facts
        if isinstance(fact, Joined) or (isinstance(fact, Left) and fact.organiser == organiser)
    }
    last_move: dict[bytes, tuple[int, bool]] = {}
    for number, entry in enumerate(history.stream.entries):
        known = max(last_move.get(parent, (-1, False)) for parent in _parents(entry))
        last_move[entry.id[:SHORT]] = (number, moves[entry.id]) if entry.id in moves else known
    return {id: away for id, (_, away) in last_move.items()}
