"""The codes of an event's page, its announcements and its handouts."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from app.codes.errors import CodeError, Problem
from app.codes.squeeze import squeeze, unsqueeze
from app.journal.documents import PARTY_MARK, event_id
from app.journal.glance import EVENT_MARK
from app.journal.vocabulary import Joined
from app.services import characters, payloads
from app.services.errors import Refusal
from app.services.event import joining, post
from app.services.event.plan import Invitation, Plan
from app.services.event.post import Delivery, Post, SignedPage
from app.services.event.staff import staff_roles
from app.services.payloads import CodeKind
from app.services.pocket import contents, events_heard_from
from app.services.pocket.items import KeptPage
from app.services.repository import Repository

_LARGEST = 2**20
_WORDS = ("bulletin", "news", "handout", "handed", "sealed", "grant", "certificate")


class _Code(Struct, frozen=True, array_like=True):
    event: bytes  # the start of its id
    squeezed: bytes  # the `Post`
    character: bytes = b""  # the start of its id, if it is for one


def _known(organiser: bytes, character_id: bytes) -> bytes:
    return msgspec.msgpack.encode([*_WORDS, organiser, event_id(organiser), character_id])


def page_code(page: SignedPage) -> bytes:
    """It stands alone, for crew who have scanned nothing else."""
    return payloads.encode(CodeKind.PAGE, page)


def read_page(repo: Repository, body: bytes) -> Delivery:
    kept, invitation = post.checked_page(payloads.decode(body, SignedPage), repo.crypto)
    return Delivery(invitation.event, invitation.plan.name, [kept])


def plan_of(repo: Repository, kept: KeptPage) -> Plan:
    """The one that came with the page, unless this device has since scanned a later poster."""
    return joining.newest(repo, Invitation.checked(kept.plan, repo.crypto)).plan


def code_for(sent: Post, organiser: bytes, character_id: bytes = b"") -> bytes:
    squeezed = squeeze(msgspec.msgpack.encode(sent), _known(organiser, character_id))
    code = _Code(event_id(organiser)[:EVENT_MARK], squeezed, character_id[:PARTY_MARK])
    return payloads.encode(CodeKind.POST, code)


def _joinings(repo: Repository, mark: bytes) -> Iterator[Joined]:
    """Of the events that this device has a part in. Anyone can found another."""
    pockets = (contents.of(repo, id) for id in events_heard_from(repo) if id.startswith(mark))
    plans = (kept.plan for pocket in pockets if (kept := pocket.kept_page))
    yield from (Invitation.checked(plan, repo.crypto).joining for plan in plans)
    if attending := joining.attending(repo):
        yield attending.joining
    yield from (staff.event.invitation.joining for staff in staff_roles(repo))
    for each in characters.listed(repo):
        if each.owned and any(id.startswith(mark) for id in each.summary.events):
            told = characters.get(repo, each.id).history.trust_facts
            yield from (fact for _, fact in told if isinstance(fact, Joined))


def known_event(repo: Repository, mark: bytes) -> Joined | None:
    """`mark` is an event's id, or the start of it."""
    return next(
        (it for it in _joinings(repo, mark) if event_id(it.organiser).startswith(mark)), None
    )


def read(repo: Repository, body: bytes) -> Delivery:
    code = payloads.decode(body, _Code)
    if len(code.event) != EVENT_MARK or len(code.character) not in (0, PARTY_MARK):
        raise CodeError(Problem.DAMAGED)
    id, history = b"", None
    if code.character:
        own = (each.id for each in characters.listed(repo) if each.owned)
        if not (id := next((id for id in own if id.startswith(code.character)), b"")):
            raise Refusal("That handout is for someone else.")
        history = characters.get(repo, id).history
    if (event := known_event(repo, code.event)) is None:
        raise Refusal("That is from an event that this device has not joined. Scan its code first.")
    raw = unsqueeze(code.squeezed, _LARGEST, _known(event.organiser, id))
    delivery = post.checked(repo, payloads.decode(raw, Post), event.organiser, event.name, history)
    if delivery.items:
        return delivery
    if history:
        raise Refusal(
            "That handout was sealed before this device had the character. "
            "Scan it with your other device, or show your code at the desk."
        )
    raise CodeError(Problem.DAMAGED)
