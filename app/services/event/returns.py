"""Choosing what staff send back to a phone, and in which kind of code.

`theirs` is what the phone holds, or None if it was not scanned.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from app.codes.frames import fits
from app.journal.action import Action
from app.journal.feed import SHORT, Feed, Head
from app.journal.history import History
from app.journal.parcel import Segment, pack
from app.journal.vocabulary import Joined, Undone
from app.release import FIRST_EDITION
from app.services import characters, deals, sync
from app.services.event import answers, joining
from app.services.event.staff import Staff
from app.services.transaction import INSTALLATION, Transaction, stream_database

_ROOM = 90  # bytes of a picture that are kept for what a referee is about to rule
_MOST_TRIED = 8  # other feeds, of which two at most could fit


@dataclass(frozen=True)
class Ruling:
    payload: bytes
    left: int = 0  # earlier changes that the phone lacks, and that did not fit


def _has_joined(staff: Staff, history: History, theirs: Sequence[Head]) -> bool:
    held = {head.tag: head.length for head in theirs}
    return any(staff.event_id.startswith(kept.glance.event) for kept in history.glances) or any(
        fact.organiser == staff.event.organiser and held.get(entry.tag, 0) >= entry.position
        for entry, fact in history.trust_facts
        if isinstance(fact, Joined)
    )


def everything(
    staff: Staff, character_id: bytes, theirs: Sequence[Head] | None, edition: int
) -> bytes:
    repo, character = staff.repo, characters.get(staff.repo, character_id)
    history = character.history
    if edition == FIRST_EDITION and not staff.event.plan.suits_first_release:
        # It would refuse the event's rules, and with them its points and every ruling.
        return sync.code_for(repo, [character_id], {character_id: theirs or ()})
    if theirs is None or not _has_joined(staff, history, theirs):
        return joining.welcome_code(repo, staff.event.invitation, character_id, theirs or ())
    if edition == FIRST_EDITION:
        return sync.code_for(repo, [character_id], {character_id: theirs})
    stream = history.stream.shared
    segments, confirms = pack(stream, theirs).segments, character.glance is None
    return answers.code_for(stream, staff.event.organiser, segments, confirms)


def _last_known(history: History) -> list[Head]:
    """What their phone is known to have held."""
    stream, owners = history.stream, history.trust.owners
    own = (feed.entries[-1].id[:SHORT] for feed in stream.feeds if feed.key in owners)
    glanced = history.glances[-1].reach.heads_in(stream) if history.glances else ()
    return [*stream.heads_up_to(own), *glanced]


def _lacking(history: History, theirs: Sequence[Head]) -> dict[bytes, Segment]:
    """By the tag of its feed, the newest first."""
    stream = history.stream.shared
    found = {
        Feed.empty(stream.id, each.key or stream.founder, each.installation).tag: each
        for each in pack(stream, theirs).segments
    }
    feeds = sorted(stream.feeds, key=lambda feed: -feed.entries[-1].clock)
    return {feed.tag: found[feed.tag] for feed in feeds if feed.tag in found}


def _own_tag(staff: Staff, character_id: bytes) -> bytes:
    installation = staff.repo.get(stream_database(character_id), INSTALLATION, bytes)
    return Feed.empty(character_id, staff.key, installation or b"").tag


def make_room(
    staff: Staff, transaction: Transaction, character_id: bytes, theirs: Sequence[Head] | None
) -> None:
    """A feed cannot be sent with a gap, so one with a long backlog would crowd out a ruling."""
    history = transaction.history(character_id)
    lacking = _lacking(history, _last_known(history) if theirs is None else theirs)
    if own := lacking.get(_own_tag(staff, character_id)):
        backlog = answers.code_for(history.stream, staff.event.organiser, [own])
        if not fits(backlog + bytes(_ROOM)):
            transaction.begin_feed(character_id)


def ruling(
    staff: Staff,
    character_id: bytes,
    theirs: Sequence[Head] | None,
    edition: int,
    unheard: Sequence[Action],
) -> Ruling:
    """What this device has just ruled, and as much else that they lack as one picture holds."""
    history = characters.get(staff.repo, character_id).history
    held = _last_known(history) if theirs is None else theirs
    if edition == FIRST_EDITION or not _has_joined(staff, history, held):
        return Ruling(everything(staff, character_id, theirs, edition))

    def code(segments: dict[bytes, Segment]) -> bytes:
        return answers.code_for(history.stream, staff.event.organiser, list(segments.values()))

    lacking, own = _lacking(history, held), _own_tag(staff, character_id)
    # The missing half of a deal always goes, though the code then moves.
    missed = history.actions if theirs is None else unheard
    owed = {own, *(action.entry.tag for action in missed if action.role and deals.is_half(action))}
    sent = {tag: each for tag, each in lacking.items() if tag in owed}
    by_staff = [
        tag
        for tag, each in lacking.items()
        if tag not in owed and each.key and history.trust.role(each.key, staff.event_id)
    ]
    wanted = {action.entry.tag for action in unheard}
    for tag in sorted(by_staff, key=lambda tag: tag not in wanted)[:_MOST_TRIED]:
        if fits(code(sent | {tag: lacking[tag]})):
            sent[tag] = lacking[tag]
    left = [action for action in unheard if action.entry.tag not in sent and _tells(action)]
    return Ruling(code(sent), len(left))


def _tells(action: Action) -> bool:
    return bool(action.content) or any(isinstance(fact, Undone) for fact in action.facts)
