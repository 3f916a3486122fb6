"""A character's possessions summed up, so that drawing a sheet never goes through all of them."""

from dataclasses import dataclass

from rules.core.effects import Effect
from rules.core.things import Held, Kind, Thing


@dataclass(frozen=True)
class Holdings:
    of: dict[str, Held]
    coin: list[Held]
    abilities: list[Held]
    things: int  # how many, besides those
    short: bool  # some count is below 0
    armour: Thing | None  # the best
    gear: tuple[Effect, ...]  # of that, and of the weapons in hand


def _summed(possessions: dict[str, Held]) -> Holdings:
    everything = possessions.values()
    held = [each for each in everything if each.amount > 0]
    coin = [each for each in everything if each.thing.kind is Kind.COIN]
    abilities = [each for each in held if each.thing.kind is Kind.ABILITY]
    things = sum(each.amount for each in held if each.thing.kind not in (Kind.COIN, Kind.ABILITY))
    suits = (each.thing for each in held if each.thing.kind is Kind.ARMOUR)
    armour = max(suits, key=lambda thing: thing.armour, default=None)
    in_use = (*(each.thing for each in held if each.ready), armour)
    gear = tuple(gear for thing in in_use if thing and (gear := thing.gear))
    return Holdings(possessions, coin, abilities, things, len(held) < len(everything), armour, gear)


_latest = [_summed({})]


def holdings(possessions: dict[str, Held]) -> Holdings:
    """A sheet hands on the very same dict until it changes, so the last answer is usually good."""
    if _latest[0].of is not possessions:
        _latest[0] = _summed(possessions)
    return _latest[0]
