"""The codes of a deal. Texts for holders travel beside what is signed, which others can read."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from app.codes.errors import CodeError, Problem
from app.codes.squeeze import squeeze, unsqueeze
from app.journal.crypto import Crypto
from app.journal.documents import Signed, is_genuine, verified
from app.services import payloads
from app.services.games import with_sheets
from app.services.payloads import CodeKind
from app.services.repository import Repository
from app.services.sealed_texts import Sealed
from app.services.thing_facts.deals import (
    MAX_LOTS,
    Acceptance,
    Deal,
    Dealt,
    Offer,
    Passed,
    checked_deal,
    checked_offer,
)
from app.services.thing_facts.dictionary import THINGS
from rules.core.fact import Note
from rules.core.things import Id

KINDS = (CodeKind.OFFER, CodeKind.ACCEPTANCE, CodeKind.COMPLETED_DEAL)
FOR_STAFF = "For staff, they tap Not yet, and then Pending on their sheet."
_T = TypeVar("_T")
_LARGEST = 2**18
_KNOWN = THINGS + (  # a released format
    b"\x01\x91\x93\xa4Gold\x99\xa5offer\x96\xc0\xa0\x00\xa4bapa\xc4\x04\xc2\xc0\xc4@"
    b" that with from which of the and \xa4Gold\x05\xa0\xa0\xc2\xc2\x00\xc2\x00\x00\x00\xc0\xa0"
    b"\xaaacceptance\xc4\x10\xa5offer\xa4bapa\xc4\x04"
)

Texts = Annotated[dict[Id, Note], Meta(max_length=MAX_LOTS)]  # by each thing's mark


class _OfferCode(Struct, frozen=True, array_like=True):
    offer: Signed
    texts: Texts  # open, since nobody knows yet who will accept


class _AcceptanceCode(Struct, frozen=True, array_like=True):
    acceptance: Signed
    offer: Signed | None  # its maker has it already
    texts: Annotated[tuple[Sealed, ...], Meta(max_length=MAX_LOTS)]


def _packed(content: object) -> bytes:
    return squeeze(msgspec.msgpack.encode(content), _KNOWN)


def _read(body: bytes, shape: type[_T]) -> _T:
    return payloads.decode(unsqueeze(payloads.decode(body, bytes), _LARGEST, _KNOWN), shape)


def for_offer(offer: Offer, texts: Mapping[str, str]) -> bytes:
    return payloads.encode(CodeKind.OFFER, _packed(_OfferCode(offer.signed, dict(texts))))


def for_deal(kind: CodeKind, deal: Deal, whole: bool = True) -> bytes:
    """Staff can use it only if it is `whole`."""
    offer = deal.proof.offer if whole else None
    code = _AcceptanceCode(deal.proof.acceptance, offer, deal.passed.texts)
    return payloads.encode(kind, _packed(code))


def _refusal(signed: Signed, crypto: Crypto) -> CodeError:
    return CodeError(Problem.UNFAMILIAR if is_genuine(signed, crypto) else Problem.TAMPERED)


def _known_offer(signed: Signed, crypto: Crypto) -> Offer:
    if (offer := checked_offer(signed, crypto)) is None:
        raise _refusal(signed, crypto)
    if offer.terms.game not in with_sheets():
        raise CodeError(Problem.NEWER)
    return offer


def read_offer(repo: Repository, body: bytes) -> tuple[Offer, Texts]:
    code = _read(body, _OfferCode)
    return _known_offer(code.offer, repo.crypto), code.texts


def read_deal(
    repo: Repository, body: bytes, offer_marked: Callable[[bytes], Offer | None] = lambda _: None
) -> Deal | None:
    """None if the code leaves its offer out, and `offer_marked` does not have it either."""
    code, crypto = _read(body, _AcceptanceCode), repo.crypto
    if (acceptance := verified(code.acceptance, Acceptance, crypto)) is None:
        raise _refusal(code.acceptance, crypto)
    offer = _known_offer(code.offer, crypto) if code.offer else offer_marked(acceptance.offer)
    if offer is None:
        return None
    if (deal := checked_deal(Dealt(offer.signed, code.acceptance), crypto)) is None:
        raise CodeError(Problem.TAMPERED)
    return replace(deal, passed=Passed(code.texts))
