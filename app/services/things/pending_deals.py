"""The deals that a phone cannot yet call finished."""

from app.journal.action import Action
from app.journal.history import History
from app.services import characters, confirmed
from app.services.character import Character
from app.services.repository import Repository
from app.services.thing_facts import deals
from app.services.thing_facts.deals import Deal, Offer
from app.services.transaction import Transaction, stream_database

# Only the player knows whether the other phone scanned the acceptance, so it is no journal fact.
_WAITING = "waiting deals"
_Ids = tuple[bytes, ...]


def can_deal(repo: Repository, character: Character) -> bool:
    return bool(character.event_id) and characters.owns(repo, character)


def is_open(history: History, offer: Offer) -> bool:
    action = history.by_id.get(offer.id)
    return action is not None and action.counts


def open_offers(history: History) -> list[Offer]:
    with_ids = (action for action in history.actions if action.entry.record.action)
    found = (deals.offer_of(history, action) for action in with_ids if action.counts)
    return list(filter(None, found))


def unconfirmed(repo: Repository, character: Character) -> list[Deal]:
    """Those that it accepted, and that neither the player nor staff have said reached the other."""
    history = character.history
    waiting = repo.get(stream_database(character.id), _WAITING, _Ids) or ()
    halves = filter(None, map(history.by_id.get, waiting))
    doubtful = [half for half in halves if half.counts and not _staff_have(repo, character, half)]
    found = deals.deals_in(history, doubtful)
    return [deal for deal in found if character.event_id.startswith(deal.offer.terms.event)]


def _staff_have(repo: Repository, character: Character, half: Action) -> bool:
    entry, heads = half.entry, confirmed.heads(repo, character)
    return bool(half.role) or any(h.tag == entry.tag and h.length >= entry.position for h in heads)


def pending(repo: Repository, character: Character) -> list[Offer | Deal]:
    if not characters.owns(repo, character) or not (
        character.history.trust.events or character.monster
    ):
        return []
    return [*open_offers(character.history), *unconfirmed(repo, character)]


def wait_on(transaction: Transaction, deal: Deal) -> None:
    _keep(transaction, deal, (deal.id,))


def stop_waiting(transaction: Transaction, deal: Deal) -> None:
    _keep(transaction, deal, ())


def _keep(transaction: Transaction, deal: Deal, added: _Ids) -> None:
    database = stream_database(deal.acceptor.character)
    others = (id for id in transaction.get(database, _WAITING, _Ids) or () if id != deal.id)
    transaction.put(database, _WAITING, (*others, *added) or None)


async def mark(repo: Repository, deal: Deal, scanned: bool) -> None:
    """The player's own word for whether the other phone has scanned their acceptance."""
    async with repo.transaction() as transaction:
        (stop_waiting if scanned else wait_on)(transaction, deal)
