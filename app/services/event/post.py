"""What staff send to a phone's pocket, by its own code or with an answer, and taking it in."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta, Struct

from app.codes.errors import CodeError, Problem
from app.journal.crypto import Crypto
from app.journal.documents import (
    Certificate,
    D,
    Document,
    Grant,
    Signed,
    event_id,
    is_genuine,
    verified,
)
from app.journal.history import History
from app.journal.vocabulary import Certified, Granted
from app.services import sealed_texts
from app.services.event.plan import Invitation
from app.services.pocket import contents
from app.services.pocket.facts import Announcement, Handed
from app.services.pocket.items import Handout, Item, KeptPage, Page, is_withdrawn
from app.services.repository import Repository
from app.services.sealed_texts import Sealed
from app.services.stream_kinds import kind_named
from app.services.transaction import Transaction

_MOST = 1000


class Bulletin(Document, frozen=True, tag="bulletin"):
    """Signed by the staff who show it, whoever wrote its parts."""

    event: bytes
    items: Annotated[tuple[Announcement | Handout, ...], Meta(max_length=_MOST)]


class SignedPage(Struct, frozen=True, array_like=True):
    page: Signed
    plan: Signed


class Post(Struct, frozen=True, array_like=True):
    certificate: Signed | None = None  # of the staff who signed the bulletin and the grants
    bulletin: Signed | None = None
    grants: Annotated[tuple[Signed, ...], Meta(max_length=_MOST)] = ()  # a private handout in each
    page: SignedPage | None = None


@dataclass(frozen=True)
class Delivery:
    """A post whose signatures have been checked."""

    event: bytes
    event_name: str
    public: list[Item] = field(default_factory=list)
    # What this device can open of the rest, and whose it is.
    private: dict[Handout, Signed] = field(default_factory=dict)
    character_id: bytes = b""
    certificate: Signed | None = None

    @property
    def items(self) -> list[Item]:
        return [*self.public, *self.private]

    def held(self, repo: Repository) -> contents.Pocket:
        return contents.of(repo, self.event, repo.history(self.character_id))

    def news(self, repo: Repository) -> list[Item]:
        """The withdrawal of an announcement that never arrived is no news."""
        held = self.held(repo)
        lacking = filter(held.lacks, dict.fromkeys(self.items))
        return [it for it in lacking if not is_withdrawn(it) or it.id in held.items]


def _signed_by(key: bytes, signed: Signed, shape: type[D], crypto: Crypto) -> D:
    if signed.key != key or not is_genuine(signed, crypto):
        raise CodeError(Problem.TAMPERED)
    if (document := verified(signed, shape, crypto)) is None:
        raise CodeError(Problem.UNFAMILIAR)
    return document


def checked_page(signed: SignedPage, crypto: Crypto) -> tuple[KeptPage, Invitation]:
    invitation = Invitation.checked(signed.plan, crypto)
    page = _signed_by(invitation.organiser, signed.page, Page, crypto)
    return KeptPage(page, signed.plan, invitation.plan.revision), invitation


def checked(
    repo: Repository, post: Post, organiser: bytes, name: str, history: History | None = None
) -> Delivery:
    """`history` is that of the character whom it is for, if it is for one."""
    crypto, event, signer = repo.crypto, event_id(organiser), organiser
    if post.certificate:
        signer = _signed_by(organiser, post.certificate, Certificate, crypto).key
    public: list[Item] = []
    if post.page:
        kept, invitation = checked_page(post.page, crypto)
        if invitation.event != event:
            raise CodeError(Problem.TAMPERED)
        public, name = [kept], invitation.plan.name
    if post.bulletin:
        bulletin = _signed_by(signer, post.bulletin, Bulletin, crypto)
        if bulletin.event != event:
            raise CodeError(Problem.TAMPERED)
        public += bulletin.items
    private = {}
    for signed in post.grants:
        grant = _signed_by(signer, signed, Grant, crypto)
        if history is None or (grant.event, grant.audience) != (event, history.stream.id):
            raise CodeError(Problem.TAMPERED)
        if handout := _opened(repo, history, grant):
            private[handout] = signed
    id = history.stream.id if history else b""
    return Delivery(event, name, public, private, id, post.certificate)


def _opened(repo: Repository, history: History, grant: Grant) -> Handout | None:
    match kind_named(history.stream.kind).vocabulary.read(grant.facts):
        case (Handed() as handed, Sealed() as sealed):
            return contents.handout_in(sealed_texts.read(history, repo.keys, [sealed]), handed)
    raise CodeError(Problem.NEWER)


def take(repo: Repository, transaction: Transaction, delivery: Delivery) -> None:
    contents.keep(repo, transaction, delivery.event, delivery.event_name, delivery.public)
    id = delivery.character_id
    for handout, grant in delivery.private.items():
        history = transaction.history(id)
        if contents.of(repo, delivery.event, history).lacks(handout):
            carried = [fact for _, fact in history.trust_facts]
            needed = map(Certified, filter(None, [delivery.certificate]))
            transaction.write(id, [Granted(grant), *(it for it in needed if it not in carried)])
    if delivery.private:
        sealed_texts.share_with_owners(transaction, repo.keys, id)


async def accept(repo: Repository, delivery: Delivery) -> None:
    async with repo.transaction() as transaction:
        take(repo, transaction, delivery)
