"""What staff show a phone in return: only the entries that it lacks, in as little room as can be.

An answer leaves out the keys that the phone already has, so only that character's phone reads it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec
from msgspec import Struct

from app.codes.errors import CodeError, Problem
from app.codes.squeeze import squeeze, unsqueeze
from app.journal.documents import event_id
from app.journal.feed import SHORT
from app.journal.glance import EVENT_MARK
from app.journal.history import History
from app.journal.parcel import Parcel, Segment
from app.journal.stream import Stream
from app.journal.vocabulary import Joined
from app.services import characters, confirmed, payloads, sync
from app.services.errors import Refusal
from app.services.event import post
from app.services.event.post import Delivery, Post
from app.services.payloads import CodeKind
from app.services.pocket.contents import event_names
from app.services.pocket.facts import Announcement
from app.services.pocket.items import Item
from app.services.repository import Repository
from app.services.thing_facts.dictionary import THINGS

_CHARACTER_MARK = 6
# What surrounds the entries of a referee's feed. It is a released format.
_FRAMING = (
    b"\xa9Referee 1\xc4@\xc4\x00\xc4\x00\xc4@\xc0\xc0\xc0\x90\xc4\x00\xc4\x00\xc4@"
    b"\x93\x91\x95\xc4 \x91\x92\xa7certify\x93\xc4 \xc49\x93\xabcertificate\xc4 "
)


class _Code(Struct, frozen=True, array_like=True):
    character: bytes  # the start of its id
    event: bytes  # the start of its id
    squeezed: bytes  # the `_Content`


class _Content(Struct, frozen=True, array_like=True):
    segments: tuple[Segment, ...]
    # From a desk: the short ids of the newest entries that it holds, with all before them.
    holds: tuple[bytes, ...] | None
    post: Post | None = None


@dataclass(frozen=True)
class Answer:
    """One that has been checked."""

    arrival: sync.Arrival
    event: bytes
    confirms: bool  # that staff hold the history up to `arrival.theirs`
    delivery: Delivery

    @property
    def is_ruling(self) -> bool:
        """A referee's, with nothing in it but what the staff of its event wrote."""
        roles = (action.role for action in self.arrival.new)
        return not self.confirms and all(role and role.event == self.event for role in roles)

    def news(self, repo: Repository) -> list[Item]:
        """What it adds to the pocket, beside its entries or among them."""
        written = (fact for action in self.arrival.new for fact in action.vouched)
        told = [fact for fact in written if isinstance(fact, Announcement)]
        return replace(self.delivery, public=[*self.delivery.public, *told]).news(repo)


def _known(stream: Stream, organiser: bytes) -> bytes:
    keys = msgspec.msgpack.encode(["certify", "certificate", organiser, stream.founder])
    return THINGS + _FRAMING + keys


def code_for(
    stream: Stream,
    organiser: bytes,
    segments: Sequence[Segment],
    confirms: bool = False,
    sent: Post | None = None,
) -> bytes:
    holds = tuple(entry.id[:SHORT] for entry in stream.tips) if confirms else None
    content = msgspec.msgpack.encode(_Content(tuple(segments), holds, sent))
    marks = stream.id[:_CHARACTER_MARK], event_id(organiser)[:EVENT_MARK]
    return payloads.encode(
        CodeKind.ANSWER, _Code(*marks, squeeze(content, _known(stream, organiser)))
    )


def organiser_of(history: History, event_mark: bytes) -> bytes | None:
    joined = (fact.organiser for _, fact in history.trust_facts if isinstance(fact, Joined))
    return next((key for key in joined if event_id(key).startswith(event_mark)), None)


def read(repo: Repository, body: bytes) -> Answer:
    """May raise `sync.BaseMissing`."""
    code = payloads.decode(body, _Code)
    if (len(code.character), len(code.event)) != (_CHARACTER_MARK, EVENT_MARK):
        raise CodeError(Problem.DAMAGED)
    ids = (id for id in repo.rows if id.startswith(code.character))
    character = next(filter(None, (characters.find(repo, id) for id in ids)), None)
    if character is None:
        raise Refusal("That answer is for a character that is not on this device.")
    stream = character.history.stream
    if (organiser := organiser_of(character.history, code.event)) is None:
        raise sync.BaseMissing(sync.request_for(repo, stream.id))
    raw = unsqueeze(code.squeezed, sync.MAX_SHOWN_BYTES, _known(stream, organiser))
    content = payloads.decode(raw, _Content)
    parcel = Parcel(stream.kind, stream.founder, content.segments)
    (arrival,) = sync.receive(repo, [parcel], sync.MAX_SHOWN_ENTRIES)
    merged = arrival.after.stream.shared
    theirs = merged.heads if content.holds is None else merged.heads_up_to(content.holds)
    event, history = event_id(organiser), arrival.after
    name = event_names(history).get(event, "")
    delivery = post.checked(repo, content.post or Post(), organiser, name, history)
    return Answer(replace(arrival, theirs=theirs), event, content.holds is not None, delivery)


async def accept(repo: Repository, answer: Answer) -> None:
    arrival = answer.arrival
    async with repo.transaction() as transaction:
        sync.take_in(repo, transaction, [arrival])
        post.take(repo, transaction, answer.delivery)
        if answer.confirms:
            confirmed.remember(transaction, arrival.stream.id, answer.event, arrival.theirs)
