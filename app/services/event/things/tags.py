"""Tags for props and treasure: making them, reading one, and taking what it stands for.

One that can be taken is a gift for anyone at the event, so a history shows who took it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from msgspec import Struct

from app.codes.errors import CodeError, Problem
from app.codes.text import to_text
from app.journal.action import Action
from app.journal.feed import SHORT
from app.journal.vocabulary import Granted
from app.paperwork import pages
from app.services import characters, payloads
from app.services.character import Character, character_of
from app.services.errors import Refusal
from app.services.event import grants, library
from app.services.event.library_records import LibraryEntry, PrintedTags
from app.services.event.staff import Staff
from app.services.event.things import catalogue, giving
from app.services.payloads import CodeKind
from app.services.repository import Repository
from app.services.thing_facts.gift import Gift
from rules.core.possessions import Lots, listing
from rules.core.things import Lot
from rules.core.using import check_able

MAX_COPIES = 120  # at a time


class Taking(Enum):
    SINGLE = auto()  # once in the whole event
    EVERYONE = auto()  # once by each character
    LOOK_ONLY = auto()


class _LookOnly(Struct, frozen=True, array_like=True):
    """It gives nothing, so nobody signs it."""

    event: bytes
    lots: Lots


@dataclass(frozen=True)
class Tag:
    event: bytes
    gift: Gift
    offer: grants.Offer | None = None  # None: it is only to look at

    @property
    def taking(self) -> Taking:
        if self.offer is None:
            return Taking.LOOK_ONLY
        return Taking.SINGLE if self.gift.single else Taking.EVERYONE

    def payload(self) -> bytes:
        if self.offer:
            return payloads.encode(CodeKind.TAG, self.offer.code)
        return payloads.encode(CodeKind.LOOK_ONLY_TAG, _LookOnly(self.event, self.gift.lots))

    @property
    def instruction(self) -> str:
        if self.offer and self.gift.single:
            return f"Scan to take it, then keep this tag. No.\u00a0{number(self.offer.grant.id)}"
        return f"Scan to {'take yours' if self.offer else 'look'}, and leave this tag here."


def number(id: bytes) -> str:
    """What a single tag has printed on it, and its taker's history says."""
    return id[:3].hex().upper()


def check(staff: Staff, wanted: Sequence[tuple[Sequence[Lot], int]], taking: Taking) -> None:
    """For what is on each tag and its copies, so that none is made unless all can be."""
    staff.signing_key()
    if not 1 <= sum(copies for _, copies in wanted) <= MAX_COPIES:
        raise Refusal(f"Make from 1 to {MAX_COPIES} tags at a time.")
    for lots, copies in wanted:
        unique = next((lot.thing for lot in lots if lot.thing.unique), None)
        if unique and (taking is Taking.EVERYONE or (taking is Taking.SINGLE and copies > 1)):
            raise Refusal(f"{unique.name} is unique, so it goes on just one single tag.")
        if len(_made(staff, tuple(lots), taking).payload()) > pages.MAX_TAG_BYTES:
            if len(lots) == 1:
                raise Refusal(f"{lots[0]} is too much for one tag. Shorten its texts.")
            raise Refusal("That is too much for one tag. Choose fewer things, or give each a tag.")


async def make(staff: Staff, lots: Sequence[Lot], taking: Taking, copies: int) -> list[Tag]:
    """Each single tag has an id of its own. The copies of any other are all the same."""
    check(staff, [(lots, copies)], taking)
    single = taking is Taking.SINGLE
    tags = [_made(staff, tuple(lots), taking) for _ in range(copies if single else 1)]
    marks = tuple(tag.offer.code.grant.mark for tag in tags if tag.offer)
    noted: list[LibraryEntry] = [*giving.issues(staff, lots, "a tag")] if marks else []
    if marks and not staff.organises:
        noted.append(PrintedTags(library.new_id(staff), staff.key, marks))
    if noted:
        await library.save(staff, noted)
    return tags if single else tags * copies


def _made(staff: Staff, lots: tuple[Lot, ...], taking: Taking) -> Tag:
    if taking is Taking.LOOK_ONLY:
        return Tag(staff.event_id, Gift(lots))
    id, single = staff.repo.random.randbytes(SHORT), taking is Taking.SINGLE
    how = f"from tag {number(id)}" if single else "from a tag"
    gift = replace(giving.gift_of(staff, lots), how=how, single=single)
    return Tag(staff.event_id, gift, grants.offered(staff, gift, id))


def page(staff: Staff, tags: Sequence[Tag], named: bool) -> str:
    """Unless they are `named`, only a scan tells what they are."""
    event = staff.event.plan.name
    cut_outs = [
        pages.Tag(
            code=to_text(tag.payload()),
            title=listing(tag.gift.lots) if named else "",
            event=f"Tabard · {event}",
            footnote=tag.instruction,
        )
        for tag in tags
    ]
    return pages.tags_page(f"{event} tags", cut_outs)


def read(repo: Repository, kind: int, body: bytes) -> Tag:
    if kind is CodeKind.LOOK_ONLY_TAG:
        shown = payloads.decode(body, _LookOnly)
        return Tag(shown.event, Gift(shown.lots))
    offer = grants.checked(repo, payloads.decode(body, grants.GiftCode))
    if not isinstance(offer.effect, Gift) or not offer.effect.lots or offer.grant.addressed:
        raise CodeError(Problem.NEWER)
    return Tag(offer.grant.event, offer.effect, offer)


def secrets(staff: Staff, tag: Tag) -> dict[str, str]:
    """As they were printed. A look-only tag holds none, so its are the catalogue's."""
    return dict(tag.gift.secrets) if tag.offer else catalogue.secrets(staff, tag.gift.lots)


def takers(repo: Repository, tag: Tag) -> list[tuple[Character, Action]]:
    """Of the characters whose histories are on this device, the first to take it first."""
    if tag.offer is None:
        return []
    found, grant = [], tag.offer.code.grant
    for listed in characters.listed(repo):
        # A desk holds thousands of histories, so only those that have these bytes are read.
        stream = repo.stream(listed.id) if tag.event in listed.summary.events else None
        if stream and any(grant.signature in entry.raw for entry in stream.entries):
            character = characters.get(repo, listed.id)
            action = character.history.by_id.get(tag.offer.grant.id)
            if action and action.counts and Granted(grant) in action.facts:
                found.append((character, action))
    return sorted(found, key=lambda pair: pair[1].entry.record.time)


def check_can_take(repo: Repository, tag: Tag, character: Character) -> grants.Offer:
    offer, name = tag.offer, character.sheet.name
    if offer is None:
        raise Refusal("This is only to look at. It cannot be taken.")
    if character.monster:  # its history never reaches staff, so nobody could tell who had it
        raise Refusal(f"{name} is a monster, and tags are for players' characters.")
    if not offer.is_for(character):
        raise Refusal(f"This tag belongs to an event that {name} is not at.")
    if offer.taken_by(character):
        if character.history.by_id[offer.grant.id].counts:
            raise Refusal(f"{name} has taken this already.")
        raise Refusal(f"Staff took this back from {name}. Only they can give it again.")
    if tag.gift.single and (taken := takers(repo, tag)):
        raise Refusal(f"{taken[0][0].sheet.name} has taken this, and there is only one.")
    check_able(character.sheet, "take")
    offer.embedded(repo, character)
    return offer


async def take(repo: Repository, tag: Tag, character_id: bytes) -> None:
    """Staff signed it, so only staff can undo it."""
    async with repo.transaction() as transaction:
        character = character_of(transaction.history(character_id))
        offer = check_can_take(repo, tag, character)
        transaction.write(character_id, offer.embedded(repo, character))
