"""Staff making deals whole: wherever they hold the proof of one, they write its missing half.

A deal that was shown to them, or that they cannot complete yet, is kept in the staff records.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from app.journal.action import Action
from app.journal.history import History
from app.journal.stream import Draft
from app.journal.vocabulary import Linked, Settled, Undone
from app.services.errors import Refusal
from app.services.event.staff import Staff, staff_roles
from app.services.repository import Repository
from app.services.stream_kinds import is_character
from app.services.sync import Arrival
from app.services.thing_facts import deals
from app.services.thing_facts.deals import Deal, Dealt, Offer, Passed, Side
from app.services.transaction import Transaction


def _may_complete(staff: Staff, offer: Offer) -> bool:
    return any(id.startswith(offer.terms.event) for id in (staff.event_id, *staff.event.trusted))


def check_event(staff: Staff, offer: Offer) -> None:
    if not _may_complete(staff, offer):
        raise Refusal(f"That offer was not made at {staff.event.plan.name}.")


def staff_for(repo: Repository, offer: Offer) -> Staff | None:
    """This device's place at the offer's event, or at a later one that trusts it."""
    serving = (staff for staff in staff_roles(repo) if not staff.member.revoked)
    return next((staff for staff in serving if _may_complete(staff, offer)), None)


@lru_cache(maxsize=2)
def _kept_in(records: History | None) -> list[Deal]:
    if records is None:
        return []
    before, newest = records.earlier and records.earlier(), records.actions[-1:]
    if before and not any(isinstance(f, Dealt | Passed) for a in newest for f in a.facts):
        return _kept_in(before)  # every check-in adds to the records
    return deals.deals_in(records, (a for a in records.actions if a.role))


def kept(staff: Staff) -> list[Deal]:
    """Those in the staff records, undone or not. The characters' histories hold all the rest."""
    return _kept_in(staff.records_history)


def made_of(staff: Staff, offer: Offer) -> list[Deal]:
    """The deals that this device knows to have come of an offer."""
    history = staff.repo.history(offer.side.character)
    known = (*(deals.deals_in(history) if history else ()), *kept(staff))
    return list({deal.id: deal for deal in known if deal.offer == offer}.values())


def is_undone(staff: Staff, deal: Deal) -> bool:
    histories = map(staff.repo.history, (staff.records_id, *(s.character for s in deal.sides)))
    actions = (history.by_id.get(deal.id) for history in histories if history)
    return any(action and action.undone_by and action.undone_by.role for action in actions)


def gone_to(staff: Staff, deal: Deal) -> Deal | None:
    """The deal that its offer went to instead. A person must then undo this one, or complete it."""
    history = staff.repo.history(deal.offerer.character)
    if history and deal.half_in(history):
        return None
    first = next((d for d in made_of(staff, deal.offer) if not is_undone(staff, d)), None)
    return first if first and first.is_rival_of(deal) else None


def waits_for(staff: Staff, deal: Deal) -> list[Side]:
    """The sides whose half is not in this device's copy, or of whom it has no copy."""
    held = {side: staff.repo.history(side.character) for side in deal.sides}
    return [side for side, history in held.items() if not (history and deal.half_in(history))]


async def shown(staff: Staff, deal: Deal, even_if_second: bool = False) -> None:
    """A player showed staff the code of a deal."""
    check_event(staff, deal.offer)
    async with staff.repo.transaction() as transaction:
        _keep(staff, transaction, deal)
        _complete(staff, transaction, deal, even_if_second)


def on_visit(staff: Staff, transaction: Transaction, character_id: bytes, whole: bool) -> None:
    """Complete a character's deals. Its own are gone through only when its `whole` history came."""
    own = deals.deals_in(transaction.history(character_id)) if whole else []
    for deal in _of_this_event(staff, own):
        if not _complete(staff, transaction, deal):
            _keep(staff, transaction, deal)
    for deal in _kept_in(transaction.held(staff.records_id)):
        if deal.side_of(character_id):
            _complete(staff, transaction, deal)


def on_sync(staff: Staff, transaction: Transaction, arrivals: Sequence[Arrival]) -> None:
    """Only what is new is looked at, so that a sync stays quick with a thousand characters."""
    if staff.member.revoked or not arrivals:
        return
    arrived = {arrival.stream.id for arrival in arrivals}
    waiting = _kept_in(transaction.held(staff.records_id))
    touched = [deal for deal in waiting if any(side.character in arrived for side in deal.sides)]
    for arrival in arrivals:
        # The device that first held a history has already gone through its deals.
        grown = arrival.before and is_character(arrival.stream.kind)
        if grown or arrival.stream.id == staff.records_id:
            touched += _of_this_event(staff, _touched_by(arrival))
    for deal in {deal.id: deal for deal in touched}.values():
        _complete(staff, transaction, deal)


def _of_this_event(staff: Staff, found: Iterable[Deal]) -> Iterator[Deal]:
    return (deal for deal in found if staff.event_id.startswith(deal.offer.terms.event))


def _touched_by(arrival: Arrival) -> list[Deal]:
    """The deals that it brings, undoes or redoes."""
    history, ids = arrival.after, {action.id for action in arrival.new}
    for action in reversed(history.actions):
        if action.id in ids and action.role:
            ids.update(fact.action for fact in action.facts if isinstance(fact, Undone))
    return deals.deals_in(history, (action for action in history.actions if action.id in ids))


def _keep(staff: Staff, transaction: Transaction, deal: Deal) -> None:
    records = transaction.held(staff.records_id)
    if records is None or deal.id not in records.by_id:
        both = Linked(tuple(side.character for side in deal.sides))
        staff.record_many(transaction, [Draft([deal.proof, both], action=deal.id), *deal.passing()])


def _complete(
    staff: Staff, transaction: Transaction, deal: Deal, even_if_second: bool = False
) -> bool:
    """Whether both halves are now written. A monster's history is never waited for."""
    # Anyone can sign in a character's name, so its history must know the key as an owner's.
    held = {
        side: history
        for side in deal.sides
        if (history := transaction.held(side.character)) and side.signed_for(history)
    }
    lacking = [side for side, history in held.items() if _lacks(history, deal)]
    second = deal.offerer in lacking and deals.rival_in(held[deal.offerer], deal)
    if even_if_second or not second:
        for side in lacking:
            staff.bring(transaction, side.character)
            half = deal.half(side, transaction.history(side.character))
            if second and side == deal.offerer:  # so that the audit knows it was meant
                half.append(Draft([Settled(deal.id)]))
            transaction.append(side.character, half, staff.signing_key())
    _share_undos(staff, transaction, deal, [side.character for side in held])
    return not second and all(side in held or side.party.monster for side in deal.sides)


def _lacks(history: History, deal: Deal) -> bool:
    """A half that its player undid, having left the event, is put back by staff's own record."""
    half = deal.half_in(history)
    return half is None or bool(half.undone_by and not half.undone_by.role and not half.role)


def _share_undos(
    staff: Staff, transaction: Transaction, deal: Deal, character_ids: Sequence[bytes]
) -> None:
    """Staff may have undone the deal, or redone it, on a device that held only one half."""
    records = transaction.held(staff.records_id)
    ids = [*character_ids, *([staff.records_id] if records and deal.id in records.by_id else [])]
    undos = {
        action.id: undone
        for id in ids
        for action, undone in _undos(staff, transaction.history(id), deal)
    }
    for id in ids:
        for undo_id, undone in undos.items():
            if undo_id not in transaction.history(id).by_id:
                facts = [undone, Linked(tuple(each for each in ids if each != id))]
                transaction.write(id, facts, action=undo_id, staff_key=staff.signing_key())


def _undos(staff: Staff, history: History, deal: Deal) -> Iterator[tuple[Action, Undone]]:
    """Staff's undos of the deal, and of those undos."""
    if not history.was_ever_undone(deal.id):
        return  # or each of a merchant's deals would read the whole history
    chain = {deal.id}
    for action in history.actions:
        for fact in action.facts if action.role and staff.event.trusts(action.role.event) else ():
            if type(fact) is Undone and fact.action in chain:
                chain.add(action.id)
                yield action, fact


def disowned(history: History, lacking: Iterable[Action]) -> list[Action]:
    """Of what a phone's whole history lacks, the halves of deals that it has no trace of signing.

    One that lacks only the half which comes with the last scan is merely behind.
    """
    if len(history.trust.owners) > 1:
        return []  # another of their devices may have signed
    return [
        action
        for action in lacking
        if action.role
        for deal in deals.deals_in(history, [action])
        if history.stream.id == deal.acceptor.character or deal.offer.id not in history.by_id
    ]
