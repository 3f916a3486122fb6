"""What a fight knows of a stored character, so that any device works out the same sheet."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from rules.bapa import facts
from rules.bapa.opposed import ActionId
from rules.bapa.sheet import Sheet
from rules.core import bleeding, conditions
from rules.core.effects import ARMOUR, WEAPON, Effect
from rules.core.sheet import SheetFact, after

# What a character owns is not for whoever is handed the fight, so no fact about it is here.
MIRRORED: tuple[type[SheetFact], ...] = (*facts.FACTS, *conditions.FACTS, *bleeding.FACTS)

if TYPE_CHECKING:
    AnyFact = SheetFact
else:
    AnyFact = reduce(or_, MIRRORED)


def gear_of(sheet: Sheet) -> tuple[Effect, ...]:
    return tuple(each for each in sheet.in_play if each.kind in (WEAPON, ARMOUR))


def without_things(sheet: Sheet) -> Sheet:
    effects = tuple(each for each in sheet.effects if each.kind not in (WEAPON, ARMOUR))
    return replace(sheet, effects=effects, possessions={})


def with_gear(sheet: Sheet, gear: tuple[Effect, ...]) -> Sheet:
    return replace(sheet, effects=(*sheet.effects, *gear)) if gear else sheet


class Outside(Struct, frozen=True, array_like=True):
    """An action on the character's own sheet, rather than in this fight."""

    facts: tuple[AnyFact, ...] = ()
    undoes: tuple[ActionId, ...] = ()


class Mirror(Struct, frozen=True):
    """An early sheet, and each action since under its own id. So two devices' mirrors merge,
    and undoing any of those actions is exact on a device that does not hold the character.
    """

    start: Sheet
    heads: dict[str, int] = {}  # by feed tag: how many of its entries `start` stands for
    outside: dict[ActionId, Outside] = {}
    order: tuple[ActionId, ...] = ()  # of those and the fight's own; any not listed come last
    # From a glance, which gives only the start of each tag, and not every feed: the clock up to
    # which `start` stands for the others.
    horizon: int = 0
    gear: tuple[Effect, ...] = ()  # from their things, as the newest copy had it

    def sequence(self, charged: Mapping[str, Sequence[SheetFact]]) -> list[str]:
        """`charged` is what the fight did to them, by action id."""
        ids = dict.fromkeys((*self.order, *self.outside, *charged))
        return [id for id in ids if id in charged or id in self.outside]

    def sheet(self, charged: Mapping[str, Sequence[SheetFact]]) -> Sheet:
        sequence = self.sequence(charged)
        undone: set[str] = set()
        for id in reversed(sequence):
            if id in self.outside and id not in undone:
                undone.update(self.outside[id].undoes)
        sheet = self.start
        for id in sequence:
            if id in charged:
                sheet = after(sheet, charged[id])
            elif id not in undone:
                sheet = after(sheet, self.outside[id].facts)
        return with_gear(sheet, self.gear)
