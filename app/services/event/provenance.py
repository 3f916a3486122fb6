"""Whether a thing came from staff, by the histories on this device."""

from collections.abc import Iterator

from app.journal.action import Action
from app.services import characters
from app.services.character import Character
from app.services.repository import Repository
from app.services.thing_facts import deals
from rules.core.possessions import Gained
from rules.core.things import Thing


def is_from_staff(repo: Repository, character: Character, thing: Thing) -> bool:
    """Directly, or by deals that both histories hold. A monster's word is not enough."""
    waiting, asked = [character], {character.id}
    while waiting:
        holder = waiting.pop()
        if any(_is_gift(holder, action, thing) for action in holder.counted):
            return True
        givers = {each.id: each for each in _givers(repo, holder, thing) if each.id not in asked}
        asked.update(givers)
        waiting += givers.values()
    return False


def _is_gift(holder: Character, action: Action, thing: Thing) -> bool:
    """Staff write the half of a deal too, without knowing where its goods came from."""
    by_staff = action.role and action.role.event in holder.history.trust.known_events
    gains = (fact for fact in action.vouched if isinstance(fact, Gained))
    given = (lot.thing for gain in gains for lot in gain.lots)
    return bool(by_staff) and thing in given and not deals.is_half(action)


def _givers(repo: Repository, holder: Character, thing: Thing) -> Iterator[Character]:
    for deal in deals.deals_in(holder.history, holder.counted):
        other = (side := deal.side_of(holder.id)) and deal.other(side)
        if other and any(lot.thing == thing for lot in other.gives):
            giver = characters.find(repo, other.character)
            half = giver and other.signed_for(giver.history) and deal.half_in(giver.history)
            if giver and half and half.counts:
                yield giver
