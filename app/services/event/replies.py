"""Staff's reply to a character that was sent before the day, as its player's phone keeps it."""

from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from app.codes.errors import CodeError, Problem
from app.journal.crypto import Crypto
from app.journal.documents import Certificate, Document, Signed, sign, verified
from app.journal.parcel import Heads
from app.journal.trust import ORGANISER
from app.journal.vocabulary import Undone
from app.services import payloads
from app.services.character import Character
from app.services.event import joining
from app.services.event.plan import Invitation
from app.services.event.submission_records import Review, actions_past
from app.services.keys import StaffKey
from app.services.payloads import CodeKind
from app.services.repository import Repository
from app.services.transaction import stream_database
from rules.core.fact import Name, Note

_NAME = "reply"


class Reply(Document, frozen=True, tag="reply"):
    character: bytes
    name: Name  # the character's
    heads: Heads  # of the copy that staff read
    approved: bool
    changes: Note
    clock: int  # of the review, in the staff stream: the higher is the later reply


class _ReplyCode(Struct, frozen=True, array_like=True):
    reply: Signed
    certificate: Signed | None
    plan: Signed


class Kept(Struct, frozen=True, array_like=True):
    reply: Reply
    event: bytes
    event_name: str
    role: str
    put_away: bool = False  # off the sheet

    def is_outdated(self, character: Character) -> bool:
        """Whether anything has happened to the sheet that staff had not read."""
        unread = actions_past(character.history, self.reply.heads)
        return any(a.content or Undone in map(type, a.facts) for a in unread)


@dataclass(frozen=True)
class Received:
    """One whose signatures have been checked."""

    kept: Kept
    invitation: Invitation


def code_for(
    review: Review, name: str, invitation: Invitation, staff_key: StaffKey, crypto: Crypto
) -> bytes:
    """It brings the event's rules, which may be what the player was missing."""
    fact, clock = review.fact, review.action.entry.clock
    reply = Reply(fact.character, name, fact.heads, fact.approved, review.changes, clock)
    code = _ReplyCode(sign(reply, staff_key.seed, crypto), staff_key.certificate, invitation.signed)
    return payloads.encode(CodeKind.REPLY, code)


def read(repo: Repository, body: bytes) -> Received:
    code = payloads.decode(body, _ReplyCode)
    invitation = Invitation.checked(code.plan, repo.crypto)
    reply = verified(code.reply, Reply, repo.crypto)
    certificate = code.certificate and verified(code.certificate, Certificate, repo.crypto)
    certified = not code.certificate or (certificate and certificate.key == code.reply.key)
    if not reply or not certified or (code.certificate or code.reply).key != invitation.organiser:
        raise CodeError(Problem.TAMPERED)
    role = certificate.name if certificate else ORGANISER
    return Received(Kept(reply, invitation.event, invitation.plan.name, role), invitation)


def _kept(repo: Repository, character_id: bytes) -> Kept | None:
    return repo.get(stream_database(character_id), _NAME, Kept)


def is_superseded(repo: Repository, received: Received) -> bool:
    new, old = received.kept, _kept(repo, received.kept.reply.character)
    return old is not None and old.event == new.event and old.reply.clock > new.reply.clock


async def keep(repo: Repository, received: Received, join: bool) -> None:
    id = received.kept.reply.character
    async with repo.transaction() as transaction:
        transaction.put(stream_database(id), _NAME, received.kept)
        if join:
            joining.attend(repo, transaction, received.invitation)
            joining.bring(transaction, id, received.invitation)


def is_checked_in(character: Character, event: bytes) -> bool:
    return any(each.role and each.role.event == event for each in character.approvals)


def current(repo: Repository, character: Character) -> Kept | None:
    """The last reply, until the character checks in."""
    kept = _kept(repo, character.id)
    return None if kept is None or is_checked_in(character, kept.event) else kept


async def put_away(repo: Repository, character_id: bytes) -> None:
    if kept := _kept(repo, character_id):
        await repo.put(stream_database(character_id), _NAME, replace(kept, put_away=True))
