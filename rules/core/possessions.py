"""What can happen to a character's things, coin and abilities, in any game."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from rules.core.errors import RuleError
from rules.core.fact import Name, Note
from rules.core.sheet import AnySheet, SheetFact
from rules.core.things import Held, Id, Kind, Lot, Thing, quantity

MAX_HELD = 200  # different things and abilities. Coin is not counted
MAX_READY = 3  # weapons in hand
# Merges can pass `MAX_HELD`, but only an altered app comes near this. Each change copies the lines,
# so with no limit a long history would take quadratic time.
MAX_LINES = 1000

Lots = Annotated[tuple[Lot, ...], Meta(min_length=1, max_length=2 * MAX_HELD)]


def amount_of(sheet: AnySheet, thing: Thing) -> int:
    held = sheet.possessions.get(thing.mark)
    return held.amount if held else 0


def listing(lots: Iterable[Lot]) -> str:
    return ", ".join(map(str, lots))


def _in_hand(possessions: dict[str, Held]) -> int:
    return sum(each.ready for each in possessions.values())


def _moved(sheet: Any, lots: Iterable[Lot], sign: int) -> Any:
    possessions: dict[str, Held] = dict(sheet.possessions)
    for lot in lots:
        thing = lot.thing
        if len(possessions) >= MAX_LINES and thing.mark not in possessions:
            continue
        held = possessions.get(thing.mark) or Held(thing, 0)
        amount = held.amount + sign * lot.amount
        taken_up = thing.kind is Kind.WEAPON and held.amount < 1
        ready = amount > 0 and (_in_hand(possessions) < MAX_READY if taken_up else held.ready)
        possessions[thing.mark] = replace(held, amount=amount, ready=ready)
        if not amount:
            del possessions[thing.mark]
    return replace(sheet, possessions=possessions)


class PossessionFact(SheetFact, frozen=True):
    pass


class Gained(PossessionFact, frozen=True, tag="gain"):
    lots: Lots
    how: Note = ""  # such as "from Wren"

    def applied(self, sheet: Any) -> Any:
        return _moved(sheet, self.lots, 1)

    def describe(self) -> str:
        return f"Got {listing(self.lots)} {self.how}".rstrip()


class Lost(PossessionFact, frozen=True, tag="lose"):
    lots: Lots
    verb: Name = "Lost"  # or "Gave", "Used", "Dropped"
    how: Note = ""  # such as "to Wren"

    def applied(self, sheet: Any) -> Any:
        return _moved(sheet, self.lots, -1)

    def lacks(self, sheet: Any) -> str:
        due = Counter[Thing]()
        for lot in self.lots:
            due[lot.thing] += lot.amount
        short = next((thing for thing in due if amount_of(sheet, thing) < due[thing]), None)
        if short is None:
            return ""
        held = amount_of(sheet, short)
        has = f"only {quantity(short, held)}" if held > 0 else f"no {short.name}"
        return f"{sheet.name} has {has}."

    def describe(self) -> str:
        return f"{self.verb} {listing(self.lots)} {self.how}".rstrip()


def _changed(sheet: Any, held: Held, **changes: Any) -> Any:
    return replace(
        sheet, possessions=sheet.possessions | {held.thing.mark: replace(held, **changes)}
    )


class Readied(PossessionFact, frozen=True, tag="ready"):
    mark: Id
    name: Name
    ready: bool = True

    def applied(self, sheet: Any) -> Any:
        held = sheet.possessions.get(self.mark)
        if held is None or held.amount < 1 or held.thing.kind is not Kind.WEAPON:
            return sheet
        room = held.ready or _in_hand(sheet.possessions) < MAX_READY
        return _changed(sheet, held, ready=self.ready and room)

    def describe(self) -> str:
        return f"Took up {self.name}" if self.ready else f"Put away {self.name}"


class AbilityUsed(PossessionFact, frozen=True, tag="use"):
    mark: Id
    name: Name

    def applied(self, sheet: Any) -> Any:
        held = sheet.possessions.get(self.mark)
        return _changed(sheet, held, used=held.used + 1) if held else sheet

    def lacks(self, sheet: Any) -> str:
        held = sheet.possessions.get(self.mark)
        if held is None or held.amount < 1:
            return f"{sheet.name} does not have {self.name}."
        return "" if held.uses_left else f"{self.name} is used up until the next session."

    def describe(self) -> str:
        return f"Used {self.name}"


def gain(sheet: AnySheet, lots: Iterable[Lot], how: str = "") -> Gained:
    gained = Gained(tuple(lots), how)
    before, now = (_different(each) for each in (sheet, gained.applied(sheet)))
    if now > max(MAX_HELD, before):
        raise RuleError(
            f"A character holds at most {MAX_HELD} different things, and {sheet.name} would have "
            f"{now}. Drop or give away something first."
        )
    return gained


def room(sheet: AnySheet) -> int:
    """For how many more different things."""
    return max(0, MAX_HELD - _different(sheet))


def _different(sheet: AnySheet) -> int:
    held = sheet.possessions.values()
    return sum(each.amount > 0 and each.thing.kind is not Kind.COIN for each in held)


def lose(sheet: AnySheet, lots: Iterable[Lot], verb: str, how: str = "") -> Lost:
    lost = Lost(tuple(lots), verb, how)
    if reason := lost.lacks(sheet):
        raise RuleError(reason)
    return lost


def ready(sheet: AnySheet, weapon: Thing, wanted: bool) -> Readied:
    if amount_of(sheet, weapon) < 1:
        raise RuleError(f"{sheet.name} has no {weapon.name}.")
    if wanted and _in_hand(sheet.possessions) >= MAX_READY:
        in_hand = ", ".join(each.thing.name for each in sheet.possessions.values() if each.ready)
        raise RuleError(f"At most {MAX_READY} weapons are in hand. Put one away: {in_hand}.")
    return Readied(weapon.mark, weapon.name, wanted)


FACTS = tuple(PossessionFact.__subclasses__())
