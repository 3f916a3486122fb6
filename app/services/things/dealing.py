"""A player's side of a deal: making an offer, accepting one, and taking in the acceptance."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from app.codes.frames import fits
from app.journal.documents import sign
from app.journal.glance import EVENT_MARK
from app.services import characters, monsters, sealed_texts
from app.services.character import Character, character_of
from app.services.errors import Refusal
from app.services.payloads import CodeKind
from app.services.repository import Repository
from app.services.thing_facts import deals
from app.services.thing_facts.deals import (
    MAX_LOTS,
    MAX_WANTS,
    Acceptance,
    Deal,
    Dealt,
    Offer,
    Party,
    Passed,
    Side,
    Terms,
    Want,
)
from app.services.things import deal_codes, pending_deals
from app.services.things.bargaining import goods, is_down, seen
from app.services.transaction import Transaction
from rules.core import possessions
from rules.core.sheet import AnySheet, after
from rules.core.things import Kind, Lot
from rules.core.using import check_able

MINUTES = 10  # for which an offer can be accepted, so that a photo of it is soon worthless
_NONCE = 4  # bytes


def _signer(repo: Repository, character: Character) -> tuple[bytes, Party]:
    name, stream = character.sheet.name, character.history.stream.shared
    owners = character.history.trust.owners
    if (seed := repo.keys.seed_for(owners)) is None:
        raise Refusal(f"Only {name}'s own phone can do that. Staff can give and take for a card.")
    if not character.event_id:
        raise Refusal(f"Things change hands only at an event, and {name} is not at one.")
    own = [entry for entry in stream.entries if entry.key in owners][-1:]
    tips = dict.fromkeys(entry.id[: deals.TIP_MARK] for entry in (*own, *stream.tips))
    return seed, Party(
        None if repo.crypto.public_key(seed) == stream.founder else stream.founder,
        name,
        stream.entries[-1].clock,
        b"".join(list(tips)[: deals.MOST_TIPS]),
        character.monster,
        monsters.life(character) if character.monster else 0,
    )


def _without(sheet: AnySheet, lots: Sequence[Lot]) -> AnySheet:
    if len(lots) > MAX_LOTS:
        raise Refusal(f"At most {MAX_LOTS} different things change hands at once.")
    if kept := next((lot.thing for lot in lots if not deals.changes_hands(lot.thing)), None):
        raise Refusal(f"{kept.name} is an ability, and abilities never change hands.")
    return after(sheet, [possessions.lose(sheet, lots, "Gave")]) if lots else sheet


def _texts(repo: Repository, character: Character, lots: Iterable[Lot]) -> dict[str, str]:
    marks = (lot.thing.mark for lot in lots if lot.thing.has_secret)
    texts = {mark: sealed_texts.opened(character.history, repo.keys, mark) for mark in marks}
    return {mark: text for mark, text in texts.items() if text}


async def offer(
    repo: Repository,
    character_id: bytes,
    gives: Sequence[Lot] = (),
    wants: Sequence[Want] = (),
    loot: bool = False,
) -> Offer:
    """What it gives leaves the sheet at once, and comes back if the offer is withdrawn."""
    async with repo.transaction() as transaction:
        character = character_of(transaction.history(character_id))
        seed, party = _signer(repo, character)
        left = _without(character.sheet, gives)
        room = possessions.room(left)
        check_able(left, "loot" if loot else "offer")
        if not (gives or wants or loot):
            raise Refusal("Choose something to give, or to ask for.")
        if len(wants) > MAX_WANTS:
            raise Refusal(f"An offer asks for at most {MAX_WANTS} different things.")
        _check_room(character, left, wants)
        terms = Terms(
            party,
            character.game,
            character.event_id[:EVENT_MARK],
            max(0, int(repo.now())),
            repo.random.randbytes(_NONCE),
            tuple(gives),
            tuple(wants),
            min(room, MAX_LOTS) if loot else None,
        )
        made = Offer(sign(terms, seed, repo.crypto), terms)
        transaction.append(character_id, [made.holding()])
    return made


def _check_room(character: Character, left: AnySheet, wants: Sequence[Want]) -> None:
    """Now, because once the offer is accepted there is no refusing."""
    if (room := possessions.room(left)) >= len(wants):
        return
    coin = (thing for thing in seen(character) if thing.kind is Kind.COIN)
    stacking = [*coin, *(lot.thing for lot in goods(left))]
    if sum(not any(map(want.names, stacking)) for want in wants) > room:
        raise Refusal(
            f"A character holds at most {possessions.MAX_HELD} different things, and {left.name} "
            "has no room for that. Drop or give away something first."
        )


def offer_code(repo: Repository, made: Offer) -> bytes:
    character = characters.get(repo, made.side.character)
    return deal_codes.for_offer(made, _texts(repo, character, made.terms.gives))


def has_expired(repo: Repository, made: Offer) -> bool:
    return abs(repo.now() - made.terms.time) > 60 * MINUTES


async def withdraw(repo: Repository, made: Offer) -> None:
    """An acceptance that already exists still completes the deal, when it is heard of."""
    async with repo.transaction() as transaction:
        history = transaction.history(made.side.character)
        if not pending_deals.is_open(history, made):
            raise Refusal("That offer is already over. The history shows what came of it.")
        transaction.append(made.side.character, made.ending(history))


def accepted_by(character: Character, made: Offer) -> Deal | None:
    action = character.history.by_id.get(deals.deal_id(made, character.id))
    return next(iter(deals.deals_in(character.history, [action])), None) if action else None


def is_with_own_monster(repo: Repository, character: Character, made: Offer) -> bool:
    """With a photo of a monster's card, its player could otherwise loot it again and again."""
    return bool(character.monster) != bool(made.side.party.monster) and _is_own(repo, made.side)


def check_acceptable(repo: Repository, character: Character, made: Offer) -> None:
    """All but the price."""
    name, other = character.sheet.name, made.side.name
    if character.id == made.side.character:
        raise Refusal(f"That is {name}'s own offer. The other player scans it.")
    if character.game != made.terms.game or not character.event_id.startswith(made.terms.event):
        raise Refusal(f"{name} is not at the same event as {other}.")
    if is_with_own_monster(repo, character, made):
        raise Refusal(f"This phone plays both {name} and {other}. Ask a referee to give it.")
    if deals.deal_id(made, character.id) in character.history.by_id:
        raise Refusal(f"{name} has accepted this already. Each offer works once.")
    if has_expired(repo, made):
        raise Refusal(
            f"An offer lasts {MINUTES} minutes. Ask {other} for a new one. If this one is new, "
            "check the clocks on both phones."
        )
    if made.terms.is_loot and not is_down(character.sheet):
        raise Refusal(f"{name} is not down, so {other} cannot loot them.")
    if made.terms.wants:
        check_able(character.sheet, "trade")  # or it would be a way to cheat a looter
    theirs = repo.history(made.side.character)
    if theirs and repo.keys.seed_for(theirs.trust.owners):
        held_back = theirs.by_id.get(made.id)
        if held_back and held_back.undone_by:
            raise Refusal(f"{other}'s offer is over. Make a new one.")


async def accept(
    repo: Repository,
    character_id: bytes,
    made: Offer,
    gives: Sequence[Lot] = (),
    texts: Mapping[str, str] = {},
) -> Deal:
    """Its half happens now. So does the other, if that character is this device's too."""
    async with repo.transaction() as transaction:
        character = character_of(transaction.history(character_id))
        check_acceptable(repo, character, made)
        seed, party = _signer(repo, character)
        left = _without(character.sheet, gives)
        if made.terms.gives:
            possessions.gain(left, made.terms.gives)
        if not made.terms.are_met_by(gives):
            raise Refusal(_why_not(made, gives))
        acceptance = sign(Acceptance(made.mark, party, tuple(gives)), seed, repo.crypto)
        deal = deals.checked_deal(Dealt(made.signed, acceptance), repo.crypto)
        assert deal, "its terms were checked above"
        passed = (
            sealed_texts.seal_to([made.side.key], mark, text, repo.crypto)
            for mark, text in _texts(repo, character, gives).items()
        )
        deal = replace(deal, passed=Passed(tuple(passed)))
        if both := _is_own(repo, deal.offerer):
            texts = _texts(repo, characters.get(repo, made.side.character), made.terms.gives)
        _write_half(repo, transaction, deal, deal.acceptor, texts)
        if both:
            _write_half(repo, transaction, deal, deal.offerer)
        else:
            pending_deals.wait_on(transaction, deal)
    return deal


def _why_not(made: Offer, gives: Sequence[Lot]) -> str:
    if not made.terms.is_loot:
        return f"{made.side.name} asks for {', '.join(map(str, made.terms.wants))}."
    if not gives:
        return "Choose what they find. If they find nothing, tell them so and tap Cancel."
    return f"{made.side.name} can carry only {made.terms.room} more, besides coin."


def _is_own(repo: Repository, side: Side) -> bool:
    character = characters.find(repo, side.character)
    return bool(
        character and characters.owns(repo, character) and side.signed_for(character.history)
    )


def _write_half(
    repo: Repository,
    transaction: Transaction,
    deal: Deal,
    side: Side,
    texts: Mapping[str, str] = {},
) -> None:
    history = transaction.history(side.character)
    if deal.half_in(history) is None:
        transaction.append(side.character, deal.half(side, history, texts))
        sealed_texts.share_with_owners(transaction, repo.keys, side.character)


def acceptance_code(deal: Deal, whole: bool = False) -> bytes:
    """Unless it must be `whole` for staff, it leaves out the offer where that keeps it still."""
    code = deal_codes.for_deal(CodeKind.ACCEPTANCE, deal)
    return code if whole or fits(code) else deal_codes.for_deal(CodeKind.ACCEPTANCE, deal, False)


def read_acceptance(repo: Repository, body: bytes) -> Deal | None:
    """None if it is a short one, to an offer that this device did not make."""

    def own_offer(mark: bytes) -> Offer | None:
        own = (c.id for c in (*characters.listed(repo), *characters.monsters(repo)) if c.owned)
        found = (deals.offer_marked(h, mark) for h in map(repo.history, own) if h)
        return next(filter(None, found), None)

    return deal_codes.read_deal(repo, body, own_offer)


def own_sides(repo: Repository, deal: Deal) -> list[Side]:
    return [side for side in deal.sides if _is_own(repo, side)]


def lacks_half(repo: Repository, deal: Deal) -> bool:
    own = (characters.get(repo, side.character) for side in own_sides(repo, deal))
    return any(deal.half_in(character.history) is None for character in own)


def gone_to(repo: Repository, deal: Deal) -> Deal | None:
    """The deal that this device's offer has already gone to, if this acceptance came second."""
    history = repo.history(deal.offerer.character)
    if history and _is_own(repo, deal.offerer) and deal.half_in(history) is None:
        return deals.rival_in(history, deal)
    return None


async def complete(repo: Repository, deal: Deal, by_staff: bool = False) -> None:
    """Write the halves that this device's characters lack. `by_staff`, the deal is confirmed."""
    async with repo.transaction() as transaction:
        if gone_to(repo, deal):  # nothing is held back for a second taker
            _without(characters.get(repo, deal.offerer.character).sheet, deal.offerer.gives)
        for side in own_sides(repo, deal):
            _write_half(repo, transaction, deal, side)
            if by_staff and side == deal.acceptor:
                pending_deals.stop_waiting(transaction, deal)
