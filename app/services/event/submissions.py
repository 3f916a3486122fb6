"""Reviewing characters before the day.

A review is only a staff record. An approval written to the character would be its check-in, and
its phone would lack it at the gate.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from weakref import WeakKeyDictionary

from app.journal.stream import encoded
from app.paperwork.words import folded
from app.services import characters
from app.services.character import Character
from app.services.errors import Refusal
from app.services.event import inbox, people, replies, starting_points, verdict
from app.services.event.event import Event
from app.services.event.staff import Staff
from app.services.event.staff_records import Person, Remarked, StaffRecords
from app.services.event.submission_records import (
    Cast,
    Changes,
    Dropped,
    Review,
    Reviewed,
    Submission,
)
from app.services.index import Row
from app.services.stream_kinds import character_kind, kind_named
from rules.core.sheet import AnySheet, Creation, after, level_and_class


class Status(StrEnum):
    WAITING = "Waiting"
    RETURNED = "Sent back"
    APPROVED = "Approved"


@dataclass(frozen=True)
class Line:
    """A character that was sent and has not arrived."""

    id: bytes
    name: str
    about: str
    status: Status
    player: Person | None
    legal: bool  # the verdict has nothing against it
    doubts: list[str]  # from comparing it with the roster, and with the others

    @property
    def clean(self) -> bool:
        return self.legal and not self.doubts


def has_arrived(staff: Staff, character: Character) -> bool:
    checked_in = starting_points.approvals(character, staff.event_id)
    return character.id in staff.records.players or bool(checked_in)


def review_of(staff: Staff, character_id: bytes) -> Review | None:
    submission = staff.records.submissions.get(character_id)
    return submission.review if submission else None


def reviewed_sheet(character: Character, review: Review) -> AnySheet | None:
    """None if this release cannot read it."""
    told = kind_named(character_kind(character.game)).vocabulary.read(review.fact.sheet)
    return after(told[0].sheet(), told) if told and isinstance(told[0], Creation) else None


def is_unchanged(character: Character, review: Review) -> bool:
    restated, reviewed = character.rules.restated, reviewed_sheet(character, review)
    return reviewed is not None and restated(reviewed) == restated(character.sheet)


def is_approved(staff: Staff, character: Character) -> bool:
    """As it now stands, and by the event's rules as they now stand."""
    review = review_of(staff, character.id)
    if review is None or not review.fact.approved or not is_unchanged(character, review):
        return False
    return verdict.with_records(staff, character).clean


def player_of(records: StaffRecords, character_id: bytes, name: str) -> Person | None:
    """Whom staff chose, or else the one person on the roster who is down to play it."""
    submission = records.submissions.get(character_id)
    chosen = records.people.get(records.kept_as(submission.person)) if submission else None
    expected = people.expecting(records, name)
    named = expected[0] if len(expected) == 1 else None
    # A ticket may have been passed on since the choice.
    return (named or chosen) if chosen is None or chosen.cancelled else chosen


@dataclass(frozen=True)
class _Judged:
    row: Row  # made anew whenever the character changes
    review: bytes
    sheet: AnySheet
    arrived: bool
    legal: bool
    unchanged: bool


# The list is drawn at every tap, and must not open every character to do so.
_JUDGED: WeakKeyDictionary[Event, dict[bytes, _Judged]] = WeakKeyDictionary()


def _judged(staff: Staff, id: bytes, review: Review | None) -> _Judged | None:
    known, row = _JUDGED.setdefault(staff.event, {}), staff.repo.rows.get(id)
    last, review_id = known.get(id), review.action.id if review else b""
    if last and last.row is row and last.review == review_id:
        return last
    if row is None or (character := characters.find(staff.repo, id)) is None:
        return None  # it has yet to sync
    sheet, arrived = character.sheet, bool(starting_points.approvals(character, staff.event_id))
    legal = verdict.unwaived(staff, character).clean
    unchanged = review is not None and is_unchanged(character, review)
    known[id] = _Judged(row, review_id, sheet, arrived, legal, unchanged)
    return known[id]


def _status(submission: Submission, judged: _Judged, legal: bool) -> Status:
    if submission.review is None:
        return Status.WAITING
    if submission.review.fact.approved:
        return Status.APPROVED if legal and judged.unchanged else Status.WAITING
    return Status.RETURNED if submission.answered else Status.WAITING


def lines(staff: Staff) -> list[Line]:
    """By name."""
    records = staff.records
    sent = ((id, each) for id, each in records.submissions.items() if id not in records.players)
    judged = {id: _judged(staff, id, each.review) for id, each in sent}
    due = {id: each for id, each in judged.items() if each and not each.arrived}
    players = {id: player_of(records, id, each.sheet.name) for id, each in due.items()}
    bringing: dict[Person | str, list[bytes]] = {}
    for id, each in due.items():
        bringing.setdefault(players[id] or folded(each.sheet.name), []).append(id)
    rolled_back = {fact.character for _, fact in records.rollbacks.values()}
    found = []
    for id, each in due.items():
        player, legal = players[id], each.legal and id not in rolled_back
        sheet = each.sheet
        doubts = _doubts(records, sheet, player, len(bringing[player or folded(sheet.name)]))
        status = _status(records.submissions[id], each, legal)
        found.append(Line(id, sheet.name, level_and_class(sheet), status, player, legal, doubts))
    return sorted(found, key=lambda line: (folded(line.name), line.id))


def _doubts(records: StaffRecords, sheet: AnySheet, player: Person | None, sent: int) -> list[str]:
    if player is None:
        rivals = len(people.expecting(records, sheet.name)) > 1
        found = {"Several players have this character's name": rivals}
        found[f"{sent} characters of this name were sent"] = sent > 1
    else:
        found = {"Ticket cancelled": player.cancelled}
        listed, actual = player.details.character_class, sheet.class_name
        found[f"The roster says {listed}, not {actual}"] = listed not in ("", actual)
        found[f"{sent} characters were sent for this player"] = sent > 1
    return [doubt for doubt, true in found.items() if true]


def _reviewed(character: Character, approved: bool, waived: tuple[bytes, ...] = ()) -> Reviewed:
    sheet = encoded(character.rules.restated(character.recorded))
    return Reviewed(character.id, character.history.stream.shared.heads, sheet, approved, waived)


async def approve(staff: Staff, character_ids: Iterable[bytes]) -> bytes:
    """Each as it stands, with any faults that it has. One undo takes back all of it."""
    async with staff.repo.transaction() as transaction:
        facts = []
        for id in character_ids:
            character = characters.get(staff.repo, id)
            judged = verdict.with_records(staff, character)
            if judged.flags or judged.rolled_back:
                raise Refusal(f"{character.sheet.name} has a flag. Settle it before approving.")
            if character.glance:
                raise Refusal(
                    f"{character.sheet.name} has changed since it was sent. Ask for it again."
                )
            waived = verdict.judge(character, staff.event).marks
            facts += [_reviewed(character, True, waived), *inbox.clearings(staff, id)]
        return staff.record(transaction, *facts)


async def ask_for_changes(staff: Staff, character_id: bytes, text: str) -> bytes:
    if not text.strip():
        raise Refusal("Write what they should change.")
    async with staff.repo.transaction() as transaction:
        character, records = characters.get(staff.repo, character_id), staff.records
        player = player_of(records, character_id, character.sheet.name)
        if not records.forgotten.isdisjoint([character_id, player and player.id]):
            raise Refusal("This person's details were erased, so no notes are kept on them.")
        # These two let an erasure find the words.
        about = [Remarked(character_id), *([Cast(player.id, character_id)] if player else [])]
        facts = [_reviewed(character, False), *about]
        return staff.record(transaction, *facts, private=[Changes(text.strip())])


def reply_code(staff: Staff, review: Review) -> bytes:
    name, invitation = (
        characters.get(staff.repo, review.fact.character).sheet.name,
        staff.event.invitation,
    )
    return replies.code_for(review, name, invitation, staff.signing_key(), staff.repo.crypto)


async def cast(staff: Staff, character_id: bytes, person: Person) -> bytes:
    async with staff.repo.transaction() as transaction:
        return staff.record(transaction, Cast(person.id, character_id))


async def drop(staff: Staff, character_id: bytes) -> bytes:
    """Take it off the list, with its review. Sending it again brings it back as new."""
    async with staff.repo.transaction() as transaction:
        return staff.record(transaction, Dropped(character_id))
