"""What every game's sheet has in common: a creation, points, sessions, effects and possessions."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Protocol, Self, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.core.effects import ARMOUR, BLED_OUT, BLEEDING, DEAD, Clock, Effect
from rules.core.errors import RuleError
from rules.core.fact import Fact, Name, Note
from rules.core.holdings import holdings
from rules.core.house import HouseRules
from rules.core.things import Held
from rules.core.total import signed

STARTING_POINTS_REASON = "Starting points"
ELLIPSIS = "…"
MAX_BLEED_MINUTES = 60


class BaseSheet(Struct, frozen=True, kw_only=True):
    """Every game's sheet extends this. It stays empty unless an event gives out such things."""

    effects: tuple[Effect, ...] = ()
    possessions: dict[str, Held] = {}  # by mark, the oldest first

    @property
    def in_play(self) -> tuple[Effect, ...]:
        """What bears on the game's numbers: the effects, the weapons in hand, the best armour."""
        if not self.possessions:
            return self.effects
        return self.effects + holdings(self.possessions).gear

    @property
    def worn(self) -> Effect | None:
        armour = (effect for effect in self.in_play if effect.kind == ARMOUR)
        return max(armour, key=lambda effect: effect.modifiers.get(ARMOUR, 0), default=None)

    @property
    def dead(self) -> bool:
        return any(each.kind in (BLED_OUT, DEAD) for each in self.effects)

    def mended(self) -> Self:
        """With Hit Points again, nobody is bleeding out or has bled out."""
        kept = tuple(each for each in self.effects if each.kind not in (BLEEDING, BLED_OUT))
        return self if len(kept) == len(self.effects) else replace(self, effects=kept)

    def without_possessions(self) -> Self:
        """With the same numbers. For a fight or a glance, whose readers need know no more."""
        return replace(self, effects=self.in_play, possessions={}) if self.possessions else self


class Ranked(Protocol):
    @property
    def class_name(self) -> str: ...  # empty in a game without classes
    @property
    def level(self) -> str: ...  # empty in a game without levels


class AnySheet(Ranked, Protocol):
    """What lists, desks and exports read. A sheet is a frozen Struct that extends `BaseSheet`."""

    @property
    def effects(self) -> tuple[Effect, ...]: ...
    @property
    def possessions(self) -> dict[str, Held]: ...
    @property
    def in_play(self) -> tuple[Effect, ...]: ...
    @property
    def dead(self) -> bool: ...
    def mended(self) -> Self: ...
    def without_possessions(self) -> Self: ...

    @property
    def name(self) -> str: ...  # must be a field, since a glance may shorten it
    @property
    def hit_points(self) -> int: ...
    @property
    def max_hit_points(self) -> int: ...
    @property
    def points(self) -> int: ...  # must be a field, since `Points` replaces it
    @property
    def retired(self) -> bool: ...


S = TypeVar("S", bound=AnySheet)


def shortened(names: Iterable[str], letters: int) -> list[str]:
    """Each cut to so many letters, and numbered where that would make two the same."""
    cuts: list[str] = []
    for number, name in enumerate(names, 1):
        cut = name if len(name) <= letters + 1 else name[:letters].rstrip() + ELLIPSIS
        cuts.append(f"{cut}{number}" if cut in cuts and cut != name else cut)
    return cuts


def level_and_class(sheet: Ranked) -> str:
    return f"{sheet.level} {sheet.class_name}".strip()


class SheetHouse(HouseRules, frozen=True):
    """The house rules of a game with sheets begin with these, which an event's desk applies."""

    starting_points: Annotated[int, Meta(title="Starting points", ge=0, le=99)] = 0
    points_cap: Annotated[
        int, Meta(title="Most points held", description="0 is no cap.", ge=0, le=999)
    ] = 0
    bleed_minutes: Annotated[
        int,
        Meta(
            title="Minutes to bleed out",
            description="At 0 Hit Points a count begins, and death is at its end. 0 is no count.",
            ge=0,
            le=MAX_BLEED_MINUTES,
        ),
    ] = 0


class SheetFact(Fact, frozen=True):
    def applied(self, sheet: Any) -> Any:
        """The sheet afterwards. This never refuses: the rule that made it did that."""
        return sheet

    def happened(self, sheet: Any) -> Any:
        """As `applied`, with what follows from it in every game. A fold calls this."""
        sheet = self.applied(sheet)
        return sheet.mended() if sheet.effects and sheet.hit_points else sheet

    def lacks(self, sheet: Any) -> str:
        """Why it could not happen to this sheet, as an undo or a merge can bring about."""
        return ""

    def describe(self) -> str:
        raise NotImplementedError

    def describe_result(self) -> str:
        """To follow words that have named its cause."""
        return self.describe()


class Creation(SheetFact, frozen=True):
    """A character's first fact. Anywhere else in a history it changes nothing."""

    def sheet(self) -> Any:
        raise NotImplementedError


class Points(SheetFact, frozen=True, tag="cp"):
    """A line of the ledger: an award above 0, a spend below. A subclass can rename them."""

    noun: ClassVar[str] = "point"
    unit: ClassVar[str] = "points"  # after a number

    amount: Annotated[int, Meta(ge=-9999, le=9999)]
    reason: Note

    @classmethod
    def starting(cls, house: SheetHouse) -> list[Self]:
        """The ledger line of a new character; none if it starts with nothing."""
        return [cls(house.starting_points, STARTING_POINTS_REASON)] if house.starting_points else []

    @classmethod
    def award(cls, sheet: AnySheet, amount: int, reason: str, house: SheetHouse) -> Self:
        if amount < 1:
            raise RuleError(f"An award is at least 1 {cls.noun}.")
        if cap := house.points_cap:
            amount = min(amount, cap - sheet.points)
            if amount < 1:
                raise RuleError(f"{sheet.name} is at the cap of {cap}. Spend some first.")
        return cls(amount, reason)

    @classmethod
    def spend(cls, sheet: AnySheet, amount: int, reason: str) -> list[Self]:
        """The ledger line for a spend; none if it is free."""
        if amount < 0:
            raise RuleError("A spend cannot be below 0.")
        if amount > max(0, sheet.points):
            held = f"{sheet.name} has {sheet.points}"
            raise RuleError(f"That costs {amount} {cls.unit}, and {held}. Earn more first.")
        return [cls(-amount, reason)] if amount else []

    def applied(self, sheet: Any) -> Any:
        return replace(sheet, points=sheet.points + self.amount)

    def describe(self) -> str:
        return f"{signed(self.amount)} {self.unit}: {self.reason}"


class SessionBegan(SheetFact, frozen=True, tag="session"):
    """Abilities come back, and what lasted for the session ends. A subclass can give back more."""

    name: Name = ""

    def applied(self, sheet: Any) -> Any:
        effects = tuple(each for each in sheet.effects if each.lasts({Clock.SESSIONS: 1}))
        held = sheet.possessions
        back = {mark: replace(each, used=0) for mark, each in held.items() if each.used}
        return replace(sheet, effects=effects, possessions=held | back if back else held)

    def describe(self) -> str:
        return f"New session: {self.name}" if self.name else "New session of play"


def after(sheet: S, facts: Iterable[Fact]) -> S:
    """The sheet once these facts have happened. Facts about other things are passed over."""
    for fact in facts:
        if isinstance(fact, SheetFact):
            sheet = fact.happened(sheet)
    return sheet
