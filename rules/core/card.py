"""The part of a printed card that every game shares: possessions, conditions and death."""

from rules.core.bleeding import DeclaredDead
from rules.core.conditions import Afflicted, conditions_of
from rules.core.effects import Clock
from rules.core.fact import Fact
from rules.core.holdings import holdings
from rules.core.possessions import Gained
from rules.core.sheet import AnySheet
from rules.core.sheet_rules import CardList
from rules.core.things import MAX_AMOUNT, Condition, Held, Kind, Lasts, Lot, quantity

MOST_THINGS = 16  # that a card names


def _lots(sheet: AnySheet) -> list[Lot]:
    """What matters most in play comes first."""
    armour = holdings(sheet.possessions).armour

    def rank(held: Held) -> tuple[bool, ...]:
        kind = held.thing.kind
        return kind is Kind.COIN, held.ready or held.thing == armour, kind is Kind.ABILITY

    ranked = sorted(sheet.possessions.values(), key=rank, reverse=True)
    return [Lot(each.thing, min(each.amount, MAX_AMOUNT)) for each in ranked if each.amount > 0]


def _conditions(sheet: AnySheet) -> list[Condition]:
    """Paper outlasts those of minutes and rounds."""
    return [
        Condition(
            each.name,
            tuple(each.modifiers.items()),
            Lasts.SESSION if each.expiry else Lasts.UNTIL_CURED,
        )
        for each in conditions_of(sheet)
        if each.expiry is None or each.expiry.clock is Clock.SESSIONS
    ]


def restated(sheet: AnySheet, things: int) -> list[Fact]:
    """To follow the game's own facts, with at most so many things."""
    lots = tuple(_lots(sheet)[:things])
    facts: list[Fact] = [Gained(lots, "on the card")] if lots else []
    facts += map(Afflicted, _conditions(sheet))
    return [*facts, DeclaredDead()] if sheet.dead else facts


def lists(sheet: AnySheet) -> list[CardList]:
    lots = _lots(sheet)
    things = [quantity(lot.thing, lot.amount) for lot in lots[:MOST_THINGS]]
    things += [f"and {len(lots) - MOST_THINGS} more"] if lots[MOST_THINGS:] else []
    conditions = ["Dead"] * sheet.dead + [str(each) for each in _conditions(sheet)]
    both = CardList("Things", things), CardList("Conditions", conditions)
    return [each for each in both if each.items]
