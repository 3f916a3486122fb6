"""What a game supplies so that its characters can be kept, shared, checked in and printed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from operator import or_
from typing import Any, Generic

import msgspec
from msgspec.structs import replace

from rules.core.conditions import Afflicted, Cured, conditions_of
from rules.core.fact import Fact
from rules.core.limits import Limits
from rules.core.monsters import Monster, Respawned
from rules.core.possessions import AbilityUsed, Gained, Lost, amount_of
from rules.core.sheet import Creation, Points, S, SessionBegan, SheetFact, after, shortened
from rules.core.things import Lot

MAX_WEAPONS = 30  # on an event's list


class Clash(StrEnum):
    """How two facts can be at odds when neither's writer knew of the other. Each value is that of
    the flag which it raises.
    """

    LOOK_ALIKE = "look-alike"  # they may be one happening, recorded twice
    BOUGHT_TWICE = "bought-twice"
    AT_ONCE = "at-once"  # they set the same thing, and differ


@dataclass(frozen=True)
class Audit(Generic[S]):
    """A character in front of staff, who judge only what no approval has yet covered."""

    created: S  # as it was made
    start: S  # before `actions`: the same, unless a printed card stands in for its early history
    sheet: S
    actions: Iterable[tuple[Sequence[Fact], bool]]  # and whether each is approved. Read it once
    unapproved: Callable[..., bool]  # whether any fact of these types is, even an undone one
    weapons: Sequence[Any]  # the event's list


@dataclass(frozen=True)
class CardList:
    title: str
    items: Sequence[str]
    ticked: Collection[str] | None = None  # None: the items have bullets instead of boxes


@dataclass(frozen=True)
class CardFace:
    """What a printed card shows besides the name, the Hit Points and the code."""

    scores: Sequence[tuple[str, int]] = ()  # under the name
    lists: Sequence[CardList] = ()
    totals: Sequence[tuple[str, int]] = ()  # beside the code
    marks: Sequence[tuple[str, bool]] = ()  # boxes to tick with a pencil, under the totals


class SheetRules(ABC, Generic[S]):
    """The module `rules.<id>.sheet_rules` has one of these, as `SHEET`."""

    fact_types: tuple[type[Fact], ...]  # all of the game's, with its `Creation`
    unknown: S  # stands in for a character whose creation is missing
    monster: type[Monster]
    points: type[Points] = Points
    session: type[SessionBegan] = SessionBegan
    classes: tuple[str, ...] = ()  # those that an event's roster can name
    weapon: type = type(None)  # a Struct with a `name`, if an event can list the weapons allowed
    limits: type[Limits] = Limits  # what else an event can set
    tests: tuple[str, ...] = ()  # the numbers that a condition can change, besides `EVERY_TEST`

    # Folding.

    def step(self, sheet: S, action: Sequence[Fact]) -> tuple[S, str]:
        """The sheet after an action, and why the action could not happen to it, if so."""
        reason = ""
        for fact in action:
            if isinstance(fact, SheetFact):
                sheet, reason = fact.happened(sheet), reason or fact.lacks(sheet)
        return sheet, reason

    def matters(self, sheet: S, action: Sequence[Fact], reason: str) -> bool:
        """Whether a reason that `step` gave deserves a flag."""
        return True

    def clash(self, sheet: S, fact: Fact) -> tuple[Clash, Hashable] | None:
        """Facts with equal answers are flagged if they were made apart. `sheet` is the latest."""
        return None

    @abstractmethod
    def restated(self, sheet: S) -> list[Fact]:
        """The fewest facts that fold to this sheet, its `Creation` first. Cards carry them."""

    # A glance, which must fit one picture. The defaults suit a sheet with little text.

    def abridged(self, sheet: S, letters: int) -> S:
        """The sheet in less room: names are cut, and no number changes."""
        whole: Any = sheet
        shorter: S = replace(whole, name=shortened([sheet.name], 3 * max(1, letters))[0])
        return shorter

    def condensed(self, sheet: S) -> tuple[object, Sequence[str]]:
        """A value to send as it is, and names to send compressed. They are a released format."""
        told = self.restated(sheet)
        return [replace(fact, reason="") if isinstance(fact, Points) else fact for fact in told], ()

    def expanded(self, numbers: object, names: Sequence[str]) -> S:
        """The sheet that was condensed, or a `msgspec.ValidationError`."""
        fact: Any = reduce(or_, {*self.fact_types, self.points, self.session})
        told = msgspec.convert(numbers, list[fact])
        if not told or not isinstance(told[0], Creation):
            raise msgspec.ValidationError("A sheet begins with its creation")
        sheet: S = after(told[0].sheet(), told)
        return sheet

    def names_set(self, fact: Fact) -> Iterable[str]:
        """The names that it would put on a sheet or look for there, which must not be cut ones."""
        return [fact.name] if isinstance(fact, Cured) else []

    # The desk's audit.

    def build_faults(self, audit: Audit[S]) -> Iterable[str]:
        """A sentence for each thing that makes the character illegal."""
        return ()

    def unpaid(self, audit: Audit[S]) -> Iterable[str]:
        """A sentence for each thing that it has without having paid the price."""
        return ()

    def is_loss(self, fact: Fact) -> bool:
        """Whether a player would gain by hiding it. A spend always counts as a loss."""
        return isinstance(fact, Lost | AbilityUsed | Afflicted)

    # The rest of an event.

    @abstractmethod
    def card(self, sheet: S) -> CardFace: ...

    @abstractmethod
    def blasted(self, sheet: S, damage: int, source: str, house: Any, spent: int) -> Sequence[Fact]:
        """What damage to a crowd does to this character, who spends points to soften it."""

    def harmed(self, sheet: S, damage: int, source: str, house: Any) -> Sequence[Fact]:
        """What a thing or an ability that does damage, such as a poison, does to this character."""
        return self.blasted(sheet, damage, source, house, 0)

    @abstractmethod
    def healed(self, sheet: S, amount: int, source: str) -> Sequence[Fact]:
        """The same for one that heals. It also raises someone who is down."""

    def respawned(self, sheet: S, monster: Monster) -> list[Fact]:
        """What makes it as new. It keeps what it was given, and a unique thing stays gone."""
        spent = monster.unladen().points - sheet.points
        lacking = (
            Lot(lot.thing, short)
            for lot in monster.loot
            if not lot.thing.unique and (short := lot.amount - amount_of(sheet, lot.thing)) > 0
        )
        steps = (
            *(Cured(each.name) for each in conditions_of(sheet)),
            self.session(),
            self.points(spent, "Respawned"),
            Gained(tuple(lacking)),
        )
        hurt = sheet.max_hit_points - sheet.hit_points
        healing = self.healed(sheet, hurt, "") if hurt else ()
        return [Respawned(), *healing, *(step for step in steps if step.applied(sheet) != sheet)]

    def own_armour(self, sheet: S) -> int:
        """What the game's own sheet gives. Armour among a character's things must match it."""
        return 0

    def most_points_against(self, sheet: S, damage: int) -> int:
        """How many points may be spent to soften a blast."""
        return 0

    def standard_weapons(self) -> tuple[Any, ...]:
        return ()

    def sample(self) -> Sequence[Fact]:
        """A ready character to look around with. The first screen offers the first game's."""
        return ()
