"""Taking in the characters that players send before the day, many at once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice

from app.codes import text
from app.codes.errors import CodeError
from app.journal.feed import Head
from app.services import payloads, sync
from app.services.character import character_of
from app.services.errors import Refusal
from app.services.event import snapshot, submissions
from app.services.event.staff import Staff
from app.services.event.submission_records import Submitted, reaches
from app.services.event.visits import IsMonster
from app.services.payloads import CodeKind
from app.services.stream_kinds import is_character
from app.services.transaction import Transaction

MAX_CODES = 2000
_AGAIN = "Ask them to join the event, and tap Send to the organiser in their sheet's menu."
_PARTIAL = f"This lacks the character's history. {_AGAIN}"
_STAFFS_OWN = (CodeKind.INVITATION, CodeKind.REPLY)  # a chat holds these too


@dataclass(frozen=True)
class Piece:
    """One code, and words by which a person can find it again."""

    where: str
    text: str
    alone: bool = True  # in its file or its text


@dataclass(frozen=True)
class Problem:
    where: str
    reason: str


class Outcome(StrEnum):
    NEW = "new"
    UPDATED = "changed"
    KNOWN = "already here"
    ARRIVED = "already checked in"


@dataclass
class Report:
    outcomes: dict[bytes, Outcome] = field(default_factory=dict)  # by character
    problems: list[Problem] = field(default_factory=list)


def pieces_of(source: str, written: str) -> list[Piece]:
    """The codes in a text, whatever stands between them. `source` is its file's name, if any."""
    found = list(islice(text.find_all(written), MAX_CODES + 1))
    if not found:
        raise Refusal("There is no Tabard code in it.")
    if len(found) > MAX_CODES:
        raise Refusal(f"It holds more than {MAX_CODES:,} codes. Take them a part at a time.")
    alone = len(found) == 1

    def where(code: text.Found) -> str:
        if alone and source:
            return source
        line = f"{source}, line {code.line:,}" if source else f"Line {code.line:,}"
        return f"{line}, after “{code.after}”" if code.after else line

    return [Piece(where(code), code.text, alone) for code in found]


async def take(staff: Staff, brought: Iterable[Piece | Problem]) -> Report:
    """Keep every character that can be read. Nothing is written to it, and nobody arrives.

    Messages are read in any order, so an older copy is not taken for a rollback.
    """
    staff.signing_key()
    report = Report()
    sent: dict[bytes, list[Head]] = {}
    async with staff.repo.transaction() as transaction:
        for arrival in _arrivals(staff, brought, report.problems):
            id = arrival.stream.id
            if submissions.has_arrived(staff, character_of(arrival.after)):
                report.outcomes[id] = Outcome.ARRIVED
                continue
            before = transaction.held(id)
            snapshot.freeze_others(staff, transaction, before, sync.merge(transaction, arrival))
            sent.setdefault(id, []).extend(arrival.theirs)
        news = []
        for id, heads in sent.items():
            report.outcomes[id] = _outcome(staff, transaction, id, heads)
            if report.outcomes[id] is not Outcome.KNOWN:
                news.append(transaction.draft([Submitted(id, _longest(heads))]))
        if news:
            staff.record_many(transaction, news)
    return report


def _longest(heads: Sequence[Head]) -> tuple[Head, ...]:
    return tuple({head.tag: head for head in sorted(heads, key=lambda h: h.length)}.values())


def _outcome(staff: Staff, transaction: Transaction, id: bytes, heads: Sequence[Head]) -> Outcome:
    earlier = staff.records.submissions.get(id)
    if earlier is None:
        return Outcome.NEW
    same = all(reaches(earlier.heads, head.tag, head.length) for head in heads)
    still_good = submissions.is_approved(staff, character_of(transaction.history(id)))
    return Outcome.KNOWN if same or still_good else Outcome.UPDATED


def _arrivals(
    staff: Staff, brought: Iterable[Piece | Problem], problems: list[Problem]
) -> Iterator[sync.Arrival]:
    for each in brought:
        if isinstance(each, Problem):
            problems.append(each)
            continue
        try:
            if arrival := _read(staff, each):
                yield arrival
        except (CodeError, Refusal) as error:
            problems.append(Problem(each.where, str(error)))


def _read(staff: Staff, piece: Piece) -> sync.Arrival | None:
    form, payload = text.read(piece.text)
    if form is text.Form.FRAME:
        raise Refusal(f"This is one frame of a moving code. {_AGAIN}")
    kind, body = payloads.opened(payload)
    if kind in _STAFFS_OWN and not piece.alone:
        return None
    if kind is CodeKind.BACKUP:
        raise Refusal(f"This is a backup, which holds their keys. Delete it. {_AGAIN}")
    if kind is CodeKind.GLANCE:
        raise Refusal(_PARTIAL)
    if kind is CodeKind.CARD:
        raise Refusal("This is a printed card. The desk takes it on the day.")
    try:
        arrivals = sync.read(staff.repo, body) if kind is CodeKind.STREAMS else []
    except sync.BaseMissing:
        raise Refusal(_PARTIAL) from None
    if len(arrivals) != 1 or not is_character(arrivals[0].stream.kind):
        raise Refusal(f"This is not a character. {_AGAIN}")
    character = character_of(arrivals[0].after)
    if character.monster:
        raise IsMonster(character.sheet.name)
    staff.check_game(character.sheet.name, character.game)
    return arrivals[0]
