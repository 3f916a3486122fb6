"""Scan to challenge: the code that opens a test, and the one that carries its result back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from app.journal.action import Action
from app.journal.vocabulary import Witnessed
from app.services import corrections, payloads
from app.services.bapa import CHALLENGES, BapaCode, Exchange
from app.services.bapa.sheets import held_character
from app.services.character import Character, character_of
from app.services.errors import Refusal
from app.services.repository import Repository
from app.services.transaction import Transaction
from rules.bapa.challenge import Challenge, Result
from rules.bapa.opposed import Test
from rules.bapa.outcome import charges
from rules.bapa.sheet import Sheet, Trait
from rules.bapa.throws import SEATS, Seat, other

_REMEMBERED = 200


def held(repo: Repository, who: str) -> Character | None:
    return held_character(repo.history, who)


def _offers(repo: Repository) -> list[Challenge]:
    return repo.get(CHALLENGES, "offers", list[Challenge]) or []


async def offer(repo: Repository, made: Challenge) -> bytes:
    """Its code. It is remembered, so that the result can be held to it."""
    async with repo.transaction() as transaction:
        transaction.put(CHALLENGES, "offers", [made, *_offers(repo)][:_REMEMBERED])
        transaction.put(CHALLENGES, "newest", Exchange(made.id, made.figures.who, int(repo.now())))
    return challenge_code(made)


def challenge_code(made: Challenge) -> bytes:
    return payloads.encode(BapaCode.CHALLENGE, made)


def any_kept(repo: Repository) -> bool:
    return bool(repo.store.database(CHALLENGES).all())


def unanswered(repo: Repository) -> list[Challenge]:
    """This device's challenges whose result it has not taken, the newest first."""
    answered = {result.id for result in results(repo)}

    def paid(offer: Challenge) -> bool:
        character = held(repo, offer.figures.who)
        return character is not None and bytes.fromhex(offer.id) in character.history.by_id

    return [offer for offer in _offers(repo) if offer.id not in answered and not paid(offer)]


def read_challenge(repo: Repository, body: bytes) -> Challenge:
    scanned = payloads.decode(body, Challenge)
    if any(scanned.id == own.id for own in _offers(repo)):
        raise Refusal("That is this device's own challenge. Your opponent scans it.")
    return scanned


def results(repo: Repository) -> list[Result]:
    """Of the challenges that were played or accepted on this device, the newest first."""
    return repo.get(CHALLENGES, "results", list[Result]) or []


def _remember(transaction: Transaction, result: Result) -> None:
    kept = transaction.get(CHALLENGES, "results", list[Result]) or []
    others = (each for each in kept if each.id != result.id)
    transaction.put(CHALLENGES, "results", [result, *others][:_REMEMBERED])


def keep_result(repo: Repository, transaction: Transaction, result: Result, seat: Seat) -> None:
    """Of a challenge that was answered here, from this seat."""
    _remember(transaction, result)
    own, opponent = result.figures[seat], result.figures[other(seat)]
    transaction.put(
        CHALLENGES, "newest", Exchange(result.id, own.who, int(repo.now()), opponent.name)
    )


def result_code(result: Result) -> bytes:
    return payloads.encode(BapaCode.TEST_RESULT, result)


@dataclass(frozen=True)
class Bill:
    result: Result
    test: Test
    owing: dict[Seat, Character]  # the sides held here that have never paid
    undone: list[tuple[Character, Action]]  # those that had paid, and took it back


def read_result(repo: Repository, body: bytes) -> Bill:
    result = payloads.decode(body, Result)
    test = result.replayed(next((own for own in _offers(repo) if own.id == result.id), None))
    here = {seat: found for seat in SEATS if (found := held(repo, test.sides[seat].who))}
    if not here:
        names = " nor ".join(side.name for side in test.sides)
        raise Refusal(f"Neither {names} is on this device, so that result has no sheet to go on.")
    paid = {seat: c.history.by_id.get(bytes.fromhex(test.id)) for seat, c in here.items()}
    owing = {seat: here[seat] for seat, action in paid.items() if action is None}
    undone = [(here[seat], action) for seat, action in paid.items() if action and action.undone_by]
    return Bill(result, test, owing, undone)


async def accept(
    repo: Repository, bill: Bill, chosen: Mapping[Seat, Sequence[Trait]]
) -> list[bytes]:
    """Gives the characters that were charged."""
    action = bytes.fromhex(bill.test.id)
    for character, _ in bill.undone:
        await corrections.redo(repo, character.id, action)
    async with repo.transaction() as transaction:
        now = {seat: character_of(transaction.history(c.id)) for seat, c in bill.owing.items()}
        facts = {
            each.id: [
                *charges(bill.test, seat, each.sheet_as(Sheet), chosen.get(seat, ())),
                Witnessed(),
            ]
            for seat, each in now.items()
            if action not in each.history.by_id
        }
        if facts:
            transaction.write_all(facts, action)
        elif not bill.undone:
            raise Refusal("That test is already on the sheet.")
        _remember(transaction, bill.result)
        if (
            newest := transaction.get(CHALLENGES, "newest", Exchange)
        ) and newest.id == bill.test.id:
            transaction.put(CHALLENGES, "newest", None)
    return [*facts, *(character.id for character, _ in bill.undone)]
