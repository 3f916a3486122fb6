"""Scan to challenge: the code that opens a test, and the one that carries its result back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from app.journal.action import Action
from app.journal.vocabulary import Witnessed
from app.services import characters, payloads, streams
from app.services.bapa import CHALLENGES, Exchange
from app.services.change import Change
from app.services.character import Character, character_of
from app.services.core import Core
from app.services.errors import Refusal
from app.services.payloads import CodeKind
from rules.bapa.challenge import Challenge, Result
from rules.bapa.opposed import Test
from rules.bapa.outcome import charges
from rules.bapa.sheet import Trait
from rules.bapa.throws import SEATS, Seat, other

_REMEMBERED = 200


def held(core: Core, who: str) -> Character | None:
    return characters.find(core, bytes.fromhex(who)) if who else None


def _offers(core: Core) -> list[Challenge]:
    return core.get(CHALLENGES, "offers", list[Challenge]) or []


async def offer(core: Core, made: Challenge) -> bytes:
    """Its code. It is remembered, so that the result can be held to it."""
    async with core.change() as change:
        change.put(CHALLENGES, "offers", [made, *_offers(core)][:_REMEMBERED])
        change.put(CHALLENGES, "newest", Exchange(made.id, made.figures.who, int(core.now())))
    return challenge_code(made)


def challenge_code(made: Challenge) -> bytes:
    return payloads.encode(CodeKind.CHALLENGE, made)


def any_kept(core: Core) -> bool:
    return bool(core.store.database(CHALLENGES).all())


def unanswered(core: Core) -> list[Challenge]:
    """This device's challenges whose result it has not taken, the newest first."""
    answered = {result.id for result in results(core)}

    def paid(offer: Challenge) -> bool:
        character = held(core, offer.figures.who)
        return character is not None and bytes.fromhex(offer.id) in character.history.by_id

    return [offer for offer in _offers(core) if offer.id not in answered and not paid(offer)]


def read_challenge(core: Core, body: bytes) -> Challenge:
    scanned = payloads.decode(body, Challenge)
    if any(scanned.id == own.id for own in _offers(core)):
        raise Refusal("That is this device's own challenge. Your opponent scans it.")
    return scanned


def results(core: Core) -> list[Result]:
    """Of the challenges that were played or accepted on this device, the newest first."""
    return core.get(CHALLENGES, "results", list[Result]) or []


def _remember(change: Change, result: Result) -> None:
    kept = change.get(CHALLENGES, "results", list[Result]) or []
    others = (each for each in kept if each.id != result.id)
    change.put(CHALLENGES, "results", [result, *others][:_REMEMBERED])


def keep_result(core: Core, change: Change, result: Result, seat: Seat) -> None:
    """Of a challenge that was answered here, from this seat."""
    _remember(change, result)
    own, opponent = result.figures[seat], result.figures[other(seat)]
    change.put(CHALLENGES, "newest", Exchange(result.id, own.who, int(core.now()), opponent.name))


def result_code(result: Result) -> bytes:
    return payloads.encode(CodeKind.TEST_RESULT, result)


@dataclass(frozen=True)
class Bill:
    result: Result
    test: Test
    owing: dict[Seat, Character]  # the sides held here that have never paid
    undone: list[tuple[Character, Action]]  # those that had paid, and took it back


def read_result(core: Core, body: bytes) -> Bill:
    result = payloads.decode(body, Result)
    test = result.replayed(next((own for own in _offers(core) if own.id == result.id), None))
    here = {seat: found for seat in SEATS if (found := held(core, test.sides[seat].who))}
    if not here:
        names = " nor ".join(side.name for side in test.sides)
        raise Refusal(f"Neither {names} is on this device, so that result has no sheet to go on.")
    paid = {seat: c.history.by_id.get(bytes.fromhex(test.id)) for seat, c in here.items()}
    owing = {seat: here[seat] for seat, action in paid.items() if action is None}
    undone = [(here[seat], action) for seat, action in paid.items() if action and action.undone_by]
    return Bill(result, test, owing, undone)


async def accept(core: Core, bill: Bill, chosen: Mapping[Seat, Sequence[Trait]]) -> list[bytes]:
    """Gives the characters that were charged."""
    action = bytes.fromhex(bill.test.id)
    for character, _ in bill.undone:
        await streams.redo(core, character.id, action)
    async with core.change() as change:
        now = {seat: character_of(change.history(c.id)) for seat, c in bill.owing.items()}
        facts = {
            each.id: [*charges(bill.test, seat, each.sheet, chosen.get(seat, ())), Witnessed()]
            for seat, each in now.items()
            if action not in each.history.by_id
        }
        if facts:
            change.write_all(facts, action)
        elif not bill.undone:
            raise Refusal("That test is already on the sheet.")
        _remember(change, bill.result)
        if (newest := change.get(CHALLENGES, "newest", Exchange)) and newest.id == bill.test.id:
            change.put(CHALLENGES, "newest", None)
    return [*facts, *(character.id for character, _ in bill.undone)]
