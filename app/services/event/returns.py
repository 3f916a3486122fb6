"""Choosing what staff send back to a phone, and in which kind of code.

`theirs` is what the phone holds, or None if it was not scanned.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from msgspec import structs

from app.codes.frames import fits
from app.journal.action import Action
from app.journal.feed import SHORT, Feed, Head
from app.journal.history import History
from app.journal.parcel import Segment, pack
from app.journal.stream import Draft
from app.journal.vocabulary import Joined, Undone
from app.release import FIRST_EDITION
from app.services import characters, sync
from app.services.event import answers, joining
from app.services.event.pocket import outbox
from app.services.event.staff import Staff
from app.services.pocket.facts import Announcement
from app.services.pocket.items import Handout, Item, KeptPage
from app.services.thing_facts import deals
from app.services.transaction import INSTALLATION, Transaction, stream_database
from rules.core.fact import Fact

_ROOM = 90  # bytes of a picture that are kept for what a referee is about to rule
_MOST_TRIED = 8  # other feeds, of which two at most could fit
_MOST_RIDERS = 4  # announcements and handouts that are tried, the newest first
_MARGIN = 2  # bytes: another signature may squeeze a little less well


@dataclass(frozen=True)
class Ruling:
    payload: bytes
    left: int = 0  # earlier changes that the phone lacks, and that did not fit
    unsent: Sequence[Item] = ()  # and the same of the page, announcements and handouts


class Phone(Protocol):
    """What staff know of it. `Visit` explains each."""

    @property
    def theirs(self) -> Sequence[Head] | None: ...
    @property
    def edition(self) -> int: ...
    @property
    def lacking(self) -> Sequence[Action]: ...
    @property
    def heard(self) -> bytes | None: ...


def _has_joined(staff: Staff, history: History, theirs: Sequence[Head]) -> bool:
    held = {head.tag: head.length for head in theirs}
    return any(staff.event_id.startswith(kept.glance.event) for kept in history.glances) or any(
        fact.organiser == staff.event.organiser and held.get(entry.tag, 0) >= entry.position
        for entry, fact in history.trust_facts
        if isinstance(fact, Joined)
    )


def everything(staff: Staff, character_id: bytes, phone: Phone) -> bytes:
    repo, character = staff.repo, characters.get(staff.repo, character_id)
    history, theirs, edition = character.history, phone.theirs, phone.edition
    if edition == FIRST_EDITION and not staff.event.plan.suits_first_release:
        # It would refuse the event's rules, and with them its points and every ruling.
        return sync.code_for(repo, [character_id], {character_id: theirs or ()})
    due = [] if edition == FIRST_EDITION else outbox.lacking(staff, character_id, phone.heard).items
    sent = outbox.for_one(staff, history, due)
    if theirs is None or not _has_joined(staff, history, theirs):
        return joining.welcome_code(repo, staff.event.invitation, character_id, theirs or (), sent)
    if edition == FIRST_EDITION:
        return sync.code_for(repo, [character_id], {character_id: theirs})
    stream = history.stream.shared
    segments, confirms = pack(stream, theirs).segments, character.glance is None
    return answers.code_for(stream, staff.event.organiser, segments, confirms, sent)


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


class _Picture:
    """A referee's answer to a phone that has joined: the feeds that go, and what else is due."""

    def __init__(self, staff: Staff, history: History, phone: Phone) -> None:
        self._staff, self._history = staff, history
        theirs, unheard = phone.theirs, phone.lacking
        held = _last_known(history) if theirs is None else theirs
        lacking, self.own = _lacking(history, held), _own_tag(staff, history.stream.id)
        # The missing half of a deal always goes, though the code then moves.
        missed = history.actions if theirs is None else unheard
        halves = (action for action in missed if action.role and deals.is_half(action))
        owed = {self.own, *(action.entry.tag for action in halves)}
        self.sent = {tag: each for tag, each in lacking.items() if tag in owed}
        by_staff = [
            tag
            for tag, each in lacking.items()
            if tag not in owed and each.key and history.trust.role(each.key, staff.event_id)
        ]
        wanted = {action.entry.tag for action in unheard}
        for tag in sorted(by_staff, key=lambda tag: tag not in wanted)[:_MOST_TRIED]:
            if fits(self.code(self.sent | {tag: lacking[tag]})):
                self.sent[tag] = lacking[tag]
        due = outbox.lacking(staff, history.stream.id, phone.heard)
        unsent = {raw for tag in lacking.keys() - self.sent.keys() for raw in lacking[tag].entries}
        written = _announcements_in(history, unsent) if due.items else ()
        self.due = [each for each in due.items if each not in written]
        # So does a handout that is waiting for this character.
        self.moves = due.sure and Handout in map(type, self.due)

    def code(self, segments: dict[bytes, Segment], items: Sequence[Item] = ()) -> bytes:
        staff, history = self._staff, self._history
        sent = outbox.for_one(staff, history, items)
        return answers.code_for(
            history.stream, staff.event.organiser, [*segments.values()], False, sent
        )

    def riders(self) -> list[Item]:
        if self.moves:
            return self.due
        riding: list[Item] = []
        for item in [each for each in self.due if not isinstance(each, KeptPage)][:_MOST_RIDERS]:
            riding += [item] if fits(self.code(self.sent, [*riding, item])) else []
        return riding


def _announcements_in(history: History, unsent: set[bytes]) -> set[Fact]:
    """Those in the entries that the phone has, or is being sent."""
    actions = (each for each in history.actions if each.role and each.entry.raw not in unsent)
    return {fact for each in actions for fact in each.vouched if isinstance(fact, Announcement)}


def _picture(staff: Staff, history: History, phone: Phone) -> _Picture | None:
    held = _last_known(history) if phone.theirs is None else phone.theirs
    reads_answers = phone.edition != FIRST_EDITION and _has_joined(staff, history, held)
    return _Picture(staff, history, phone) if reads_answers else None


def ruling(staff: Staff, character_id: bytes, phone: Phone) -> Ruling:
    """What this device has just ruled, and as much else that they lack as one picture holds."""
    picture = _picture(staff, characters.get(staff.repo, character_id).history, phone)
    if picture is None:
        return Ruling(everything(staff, character_id, phone))
    left = [each for each in phone.lacking if each.entry.tag not in picture.sent and _tells(each)]
    riders = picture.riders()
    unsent = [each for each in picture.due if each not in riders]
    return Ruling(picture.code(picture.sent, riders), len(left), unsent)


async def write_announcements(staff: Staff, character_id: bytes, phone: Phone) -> bool:
    """Add to a ruling's feed those that then fit its picture, and say whether any did.

    The feed's signature covers them, and there is seldom room for a second one.
    """
    repo, staff_key = staff.repo, staff.signing_key()
    async with repo.transaction() as transaction:
        history = transaction.history(character_id)
        picture = _picture(staff, history, phone)
        if picture is None or (own := picture.sent.get(picture.own)) is None:
            return False

        def fits_with(told: Sequence[Fact]) -> bool:
            draft = Draft(told, max(0, int(repo.now())), brief=True)
            _, entry = history.stream.written(draft, staff_key.seed, own.installation, repo.crypto)
            longer = structs.replace(own, entries=(*own.entries, entry.raw))
            return fits(picture.code(picture.sent | {picture.own: longer}) + bytes(_MARGIN))

        told: list[Fact] = []
        for each in [each for each in picture.due if isinstance(each, Announcement)][:_MOST_RIDERS]:
            told += [each] if fits_with([*told, each]) else []
        if told:
            transaction.append(character_id, [Draft(told, brief=True)], staff_key)
        return bool(told)


def _tells(action: Action) -> bool:
    """Announcements are counted apart."""
    changes = [fact for fact in action.content if not isinstance(fact, Announcement)]
    return bool(changes) or any(isinstance(fact, Undone) for fact in action.facts)
