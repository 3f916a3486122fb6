"""What one history shows to have been spent without being held: a thing, coin or a use."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from app.journal.action import Action, Concern, Flag
from app.journal.history import History
from app.journal.trust import Standing
from app.journal.vocabulary import Settled
from app.services.thing_facts import deals
from rules.core.possessions import AbilityUsed, Lost, PossessionFact, amount_of
from rules.core.sheet import AnySheet, SessionBegan
from rules.core.things import Lot, Thing, quantity

_RECENT = 100  # partings that are searched for a rival, which keeps many shortfalls linear


def spends(action: Action) -> bool:
    return any(isinstance(fact, Lost | AbilityUsed) for fact in action.facts)


def copies(history: History) -> dict[bytes, list[Action]]:
    """Each device's record of each action."""
    found = defaultdict(list)
    for action in history.recorded:
        found[action.id].append(action)
    return found


def unmeant(history: History) -> set[bytes]:
    """The deals that staff completed for its offer, unaware that it had gone to someone else."""
    by_offer = defaultdict(list)
    for deal in deals.deals_in(history, (each for each in history.actions if each.counts)):
        if deal.offerer.character == history.stream.id and deal.offerer.gives:
            by_offer[deal.offer.id].append(deal.id)
    if not (contested := [ids for ids in by_offer.values() if len(ids) > 1]):
        return set()
    # What staff had seen cannot tell, since a ruling at a glance follows entries that nobody read.
    rulings = (each for each in history.actions if each.counts and _by_staff(each))
    meant = {fact.flag for each in rulings for fact in each.facts if type(fact) is Settled}
    written = copies(history)

    def is_unheard_of(one: bytes, other: bytes) -> bool:
        """By every phone that wrote the `other`."""
        pairs = product(written[one], written[other])
        return not any(history.knew(late, early) and not _by_staff(late) for early, late in pairs)

    return {
        one
        for ids in contested
        for one in ids
        if one not in meant and all(map(_by_staff, written[one]))
        if any(other != one and other not in meant and is_unheard_of(one, other) for other in ids)
    }


def _by_staff(action: Action) -> bool:
    return action.standing is Standing.STAFF


def flags(history: History, counted: Iterable[Action], sheet: AnySheet) -> Iterator[Flag]:
    """`sheet` is as it was before the `counted` actions. Each flag's last action fell short."""
    standing, excused = {action.id for action in counted}, unmeant(history)
    done: set[bytes] = set()
    parted: dict[Thing, list[Action]] = defaultdict(list)
    for id in (each.id for each in history.recorded if each.id in standing):
        action = history.by_id[id]
        for fact in action.facts:
            # Staff may have applied a session to a copy that lacked the last one's uses.
            if isinstance(fact, SessionBegan):
                sheet = fact.applied(sheet)
            if not isinstance(fact, PossessionFact) or id in done:
                continue
            if isinstance(fact, AbilityUsed) and (reason := fact.lacks(sheet)):
                yield Flag(Concern.USED_UP, (action,), reason)
            if isinstance(fact, Lost) and id in excused:
                continue
            sheet = fact.applied(sheet)
            if isinstance(fact, Lost):
                if short := _short(sheet, fact):
                    yield _spent_twice(history, sheet, action, short, parted[short[0].thing])
                for lot in fact.lots:
                    parted[lot.thing].append(action)
        done.add(id)


def _short(left: AnySheet, lost: Lost) -> list[Lot]:
    owed = ((lot, -amount_of(left, lot.thing)) for lot in lost.lots)
    return [Lot(lot.thing, min(lot.amount, debt)) for lot, debt in owed if debt > 0]


def _spent_twice(
    history: History, sheet: AnySheet, action: Action, short: list[Lot], earlier: list[Action]
) -> Flag:
    """With the other parting: one that was made apart from it, or else the last."""
    others = [each for each in reversed(earlier[-_RECENT:]) if each is not action]
    apart = next((each for each in others if history.at_once(each, action)), None)
    lacked = ", ".join(quantity(lot.thing, lot.amount) for lot in short)
    rival = [apart] if apart else others[:1]
    return Flag(Concern.SPENT_TWICE, (*rival, action), f"{sheet.name} was short of {lacked}.")


def is_behind(history: History) -> bool:
    """Whether staff wrote a deal's half before they had what it rests on, which may yet come."""
    return history.event is not None and any(deals.is_early(history, a) for a in history.actions)
