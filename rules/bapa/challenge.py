"""A test between two phones: what the first shows, and what the second shows back."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.bapa.house import House
from rules.bapa.lineup import Entrant, Kind, Lineup, unnamed_traits
from rules.bapa.opposed import ActionId, Phase, Side, Steps, Test, Who
from rules.bapa.outcome import most_reduced
from rules.bapa.sheet import MOST_TRAITS, Attribute
from rules.bapa.steps import take
from rules.bapa.throws import SEATS, Seat, other
from rules.core.errors import RuleError
from rules.core.fact import Amount, Name
from rules.core.total import Total


class Figures(Struct, frozen=True, array_like=True):
    """One side as it travels. The working and the Traits' names would give the sheet away."""

    name: Name
    who: Who
    attribute: Attribute
    value: Annotated[int, Meta(ge=-9999, le=9999)]
    points: Amount
    traits: Annotated[int, Meta(ge=0, le=MOST_TRAITS)]
    applied: Name
    damage: Amount | None
    armour: Amount

    @classmethod
    def of(cls, side: Side) -> "Figures":
        return cls(
            side.name,
            side.who,
            side.attribute,
            side.value.value,
            side.points,
            min(len(side.traits), MOST_TRAITS),
            side.applied,
            side.damage.value if side.damage else None,
            side.armour,
        )

    def side(self) -> Side:
        return Side(
            self.name,
            Total.of("Test Value", self.value),
            self.attribute,
            self.who,
            self.points,
            unnamed_traits(self.traits),
            self.applied,
            None if self.damage is None else Total.of("Base damage", self.damage),
            self.armour,
        )


class Challenge(Struct, frozen=True, array_like=True):
    id: ActionId
    kind: Kind
    seat: Seat
    figures: Figures

    @classmethod
    def of(cls, lineup: Lineup, seat: Seat, test_id: str, house: House) -> "Challenge":
        alone = lineup.with_entrant(other(seat), Entrant(value=0))
        return cls(test_id, lineup.kind, seat, Figures.of(alone.test(test_id, house).sides[seat]))

    def answer(self, entrant: Entrant) -> Lineup:
        """The line-up on the phone that scanned it."""
        side = self.figures.side()
        strikes = side.damage is not None
        may_strike = self.kind is Kind.MELEE or (self.kind is Kind.RANGED and self.seat == 0)
        if strikes > may_strike or (self.seat == 0 and strikes < may_strike):
            raise RuleError("This challenge contradicts itself. Ask them to show a new one.")
        scanned = Entrant(side.name, side.who, offered=side)
        lineup = Lineup((scanned, scanned), self.kind, aggressive=self.seat == 1 and strikes)
        return lineup.with_entrant(other(self.seat), replace(entrant, attribute=side.attribute))


class Result(Struct, frozen=True, array_like=True):
    """A finished test. It names no Trait but those that were used in the open."""

    id: ActionId
    figures: tuple[Figures, Figures]
    house: House
    steps: Steps
    reduced: Amount
    tired: Attribute | None

    @classmethod
    def of(cls, test: Test) -> "Result":
        first, second = map(Figures.of, test.sides)
        return cls(test.id, (first, second), test.house, test.steps, test.reduced, test.tired)

    def replayed(self, offer: Challenge | None = None) -> Test:
        """Play it through again under the rules, and hold it to the challenge that it answers."""
        if offer and offer.figures != self.figures[offer.seat]:
            raise RuleError("This result has changed your side of the challenge. Do not take it.")
        sides = [figures.side() for figures in self.figures]
        claimed = Test(self.id, (sides[0], sides[1]), self.house, self.steps)
        for seat in SEATS:
            if not offer or seat != offer.seat:
                used = (*claimed.sacrificed(seat), *claimed.spoken(seat))
                sides[seat] = replace(sides[seat], traits=used[: self.figures[seat].traits])
        try:
            test = take(Test(self.id, (sides[0], sides[1]), self.house), *self.steps)
        except RuleError as error:
            raise RuleError(f"This result breaks the rules of a test. {error}") from error
        if test.phase is not Phase.DONE or self.reduced > most_reduced(test):
            raise RuleError("This result is not a finished test. Ask them to show it again.")
        return replace(test, reduced=self.reduced, tired=self.tired)
