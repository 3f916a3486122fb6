"""Staff giving from the catalogue to one character, a party or a crowd, and taking away."""

from collections.abc import Sequence

from app.journal.feed import SHORT
from app.journal.stream import Draft
from app.services import characters
from app.services.character import character_of
from app.services.errors import Refusal
from app.services.event import grants, library, refereeing
from app.services.event.grants import Offer
from app.services.event.library_records import Issued
from app.services.event.staff import Staff
from app.services.event.things import catalogue
from app.services.thing_facts.gift import Gift
from rules.core import possessions
from rules.core.possessions import Lost
from rules.core.sheet import AnySheet
from rules.core.things import Kind, Lot

_TAKEN = "Handed", "to staff"


def gift_of(staff: Staff, lots: Sequence[Lot]) -> Gift:
    """With the texts for their holders. The event's limits may be newer than the things."""
    for lot in lots:
        catalogue.check_allowed(staff.event.plan, lot.thing)
    return Gift(tuple(lots), secrets=catalogue.secrets(staff, lots))


def issues(
    staff: Staff, lots: Sequence[Lot], to: str, character_id: bytes = b"", action: bytes = b""
) -> list[Issued]:
    """What the staff records should note about giving these."""
    unique = (lot.thing for lot in lots if lot.thing.unique)
    return [Issued(library.new_id(staff), each.id, to, character_id, action) for each in unique]


def already_given(staff: Staff, lots: Sequence[Lot]) -> list[str]:
    """A sentence for each unique thing that this device knows to be in the world already."""
    unique = {lot.thing.id: lot.thing.name for lot in lots if lot.thing.unique}
    issued = library.entries(staff, Issued).values() if unique else ()
    last = {each.thing: each for each in issued if each.thing in unique and _stands(staff, each)}
    return [f"{unique[id]} is unique, and already went to {each.to}." for id, each in last.items()]


def _stands(staff: Staff, issued: Issued) -> bool:
    """Unless it was undone, or staff took it back from that character."""
    character = characters.find(staff.repo, issued.character) if issued.character else None
    if character is None or (given := character.history.by_id.get(issued.action)) is None:
        return True
    if given not in character.counted:
        return given.counts
    later = character.counted[character.counted.index(given) :]
    losses = (f for a in later if a.role for f in a.facts if isinstance(f, Lost))
    taken = (lot for loss in losses if (loss.verb, loss.how) == _TAKEN for lot in loss.lots)
    return all(lot.thing.id != issued.thing for lot in taken)


def check_shared(gift: Gift) -> None:
    if unique := next((lot.thing for lot in gift.lots if lot.thing.unique), None):
        raise Refusal(f"{unique.name} is unique, so it goes to just one character.")


async def to_one(staff: Staff, character_id: bytes, lots: Sequence[Lot]) -> bytes:
    """A ruling, which the answer to their phone carries. Gives the action's id."""
    gift = gift_of(staff, lots)
    async with staff.repo.transaction() as transaction:
        staff.bring(transaction, character_id)
        character = character_of(transaction.history(character_id))
        sheet = character.sheet
        for thing in (lot.thing for lot in lots if lot.thing.kind is Kind.ABILITY):
            if possessions.amount_of(sheet, thing) > 0:
                raise Refusal(f"{sheet.name} already has {thing.name}.")
        facts = [possessions.gain(sheet, lots), *gift.sealed_for(character.history)]
        action = transaction.append(character_id, [Draft(facts, brief=True)], staff.signing_key())
        if issued := issues(staff, lots, sheet.name, character_id, action):
            staff.record(transaction, *issued)
    return action


async def to_party(staff: Staff, character_ids: Sequence[bytes], gift: Gift) -> Offer:
    """Each of them gets all of it."""
    if len(character_ids) > 1:
        check_shared(gift)
    id, first = staff.repo.random.randbytes(SHORT), characters.get(staff.repo, character_ids[0])
    issued = issues(staff, gift.lots, first.sheet.name, first.id, id)
    return await grants.award_party(staff, gift, character_ids, id, issued)


async def to_crowd(staff: Staff, gift: Gift) -> Offer:
    check_shared(gift)
    return await grants.announce(staff, gift)


def taking(sheet: AnySheet, lot: Lot) -> Lost:
    return possessions.lose(sheet, [lot], *_TAKEN)


async def take(staff: Staff, character_id: bytes, lot: Lot) -> bytes:
    return await refereeing.act(staff, character_id, lambda sheet: taking(sheet, lot))
