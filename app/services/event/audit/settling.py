"""Settling a matter between characters. Each way counts once, however many staff take it.

Taking back what an action gave is its undo, which is in `corrections.py`.
"""

from itertools import count

from app.journal.feed import SHORT, digest
from app.journal.vocabulary import Linked, Settled, Witnessed
from app.services import characters
from app.services.errors import Refusal
from app.services.event.audit import accounts, matters
from app.services.event.audit.matters import Matter, Share
from app.services.event.staff import Staff
from app.services.event.things import deal_completion, giving
from app.services.thing_facts import use_records
from rules.core import using
from rules.core.things import Lot, Thing


def _check_open(staff: Staff, matter: Matter) -> None:
    if all(each.id != matter.id for each in matters.everything(staff)):
        raise Refusal("That is settled already.")


async def let_stand(staff: Staff, matter: Matter) -> bytes:
    """It is written in the characters, so that a later event does not ask again."""
    _check_open(staff, matter)
    ids = tuple(dict.fromkeys(share.character for share in matter.shares))
    action = staff.repo.random.randbytes(SHORT)
    async with staff.repo.transaction() as transaction:
        for id in ids:
            others = tuple(each for each in ids if each != id)
            staff.write(transaction, id, [Settled(matter.id), Linked(others)], action)
    return action


def unique_held(staff: Staff, matter: Matter, share: Share) -> Thing:
    """The version of it that they have."""
    held = accounts.ever_held(character := characters.get(staff.repo, share.character))
    versions = [thing for thing in held.values() if thing.id == matter.thing]
    return max(versions, key=lambda thing: thing.mark in character.recorded.possessions)


async def take_unique(staff: Staff, matter: Matter, share: Share) -> bytes:
    _check_open(staff, matter)
    async with staff.repo.transaction() as transaction:
        character = characters.get(staff.repo, share.character)
        taken = giving.taking(character.recorded, Lot(unique_held(staff, matter, share)))
        ids = (digest("tabard.take", matter.id, share.character, b"%d" % n) for n in count())
        action = next(id[:SHORT] for id in ids if id[:SHORT] not in character.history.by_id)
        return staff.write(transaction, character.id, [taken], action)


async def charge(staff: Staff, matter: Matter, share: Share) -> None:
    """Write on the source what this share cost it, just as its own phone would have."""
    _check_open(staff, matter)
    history = characters.get(staff.repo, share.character).history
    action = history.by_id[share.action]
    if deal := accounts.deal_in(history, action):
        await deal_completion.shown(staff, deal, even_if_second=True)
    elif used := accounts.use_in(history, action):
        use, user = used[1], characters.get(staff.repo, matter.source)
        held = (each.thing for each in user.recorded.possessions.values() if each.amount > 0)
        thing = next((each for each in held if accounts.is_of(use, each)), None)
        if thing is None or use.id in user.history.by_id:
            raise Refusal(f"{user.sheet.name} has no {use.thing.name} to pay with.")
        async with staff.repo.transaction() as transaction:
            facts = [using.cost(thing), use_records.UsedOnAnother(use), Witnessed()]
            staff.write(transaction, user.id, facts, use.id)
