"""A test: two sides, and the steps taken so far. Everything else about it is derived."""

from enum import IntEnum
from fractions import Fraction
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from rules.bapa.house import House
from rules.bapa.sheet import Attribute, Trait
from rules.bapa.throws import THROWS, Grade, Seat, Throw, grade, grade_chance, needed, other
from rules.core.fact import Amount, Name
from rules.core.total import Total

MAX_SPEND = 3  # of Character Points, and again of Traits, for each side of a test
BIDDING_GAP = 3
MAX_STEPS = 200

ActionId = Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
Who = Annotated[str, Meta(pattern=r"^([0-9a-f]{2}){0,32}\Z")]  # a character's id, or a fighter's


class Side(Struct, frozen=True, array_like=True):
    """What a test needs to know of one of its two sides. It is not their sheet."""

    name: Name
    value: Total
    attribute: Attribute = Attribute.STRENGTH
    who: Who = ""  # whose sheet pays; nobody's for a bare number
    points: Amount = 0
    traits: tuple[Trait, ...] = ()  # those that can be bid
    applied: Name = ""  # the Trait that gives the +1
    damage: Total | None = None  # what they deal if they win
    armour: Amount = 0


class Phase(IntEnum):
    THROWS = 0
    BUYING = 1  # the loser may still pay for a success
    CRITICAL = 2
    DAMAGE_TEST = 3
    DONE = 4


class Bid(Struct, frozen=True, array_like=True, tag="bid"):
    seat: Seat
    trait: Trait | None = None  # sacrificed; without one, the bid is a Character Point


class Spoken(Struct, frozen=True, array_like=True, tag="speak"):
    """A Trait talked into play in a Battle of Traits."""

    seat: Seat
    trait: Trait


class Bought(Struct, frozen=True, array_like=True, tag="buy"):
    """A Character Point paid after the throws, for a success or to cancel one."""

    seat: Seat


class Declined(Struct, frozen=True, array_like=True, tag="decline"):
    """Nothing more is bought, or a Critical is taken no further."""

    phase: Phase


Step = Bid | Spoken | Throw | Bought | Declined
Steps = Annotated[tuple[Step, ...], Meta(max_length=MAX_STEPS)]
_Step = TypeVar("_Step", bound=Step)


class Test(Struct, frozen=True, array_like=True):
    id: ActionId  # the same on every device, so that it is charged once
    sides: tuple[Side, Side]
    house: House = House()  # as it stood when the test began
    steps: Steps = ()
    reduced: Amount = 0  # Character Points that the victim spends against the damage
    tired: Attribute | None = None  # where a referee puts Minor Fatigue, if not on the one used
    for_group: bool = False  # between two Representatives

    def taken(self, kind: type[_Step]) -> list[_Step]:
        return [step for step in self.steps if isinstance(step, kind)]

    @property
    def is_attack(self) -> bool:
        return self.sides[0].damage is not None

    @property
    def gap(self) -> int:
        return abs(self.sides[0].value.value - self.sides[1].value.value)

    @property
    def challenged(self) -> Seat:
        """The lower Test Value; the target, if they are equal."""
        return 0 if self.sides[0].value.value < self.sides[1].value.value else 1

    @property
    def challenger(self) -> Seat:
        return other(self.challenged)

    @property
    def difficulty(self) -> Total:
        total = Total.of("Gap in Test Values", self.gap)
        for step in self.steps:
            if isinstance(step, Bid | Spoken):
                spent = step.trait.name if step.trait else "1 CP"
                shift = -1 if step.seat == self.challenged else 1
                total = total.plus(f"{self.sides[step.seat].name}: {spent}", shift)
        return total.at_least(0)

    @property
    def outclassed(self) -> bool:
        return self.difficulty.value > THROWS

    @property
    def tie_winner(self) -> Seat | None:
        """An even test has no challenger to give a tie to."""
        uneven = self.gap or self.difficulty.value
        return self.challenger if self.house.ties_to_challenger and uneven else None

    @property
    def winners(self) -> list[Seat]:
        """Who took each throw, leaving out the ties that were thrown again."""
        tie = self.tie_winner
        seats = (tie if throw.winner is None else throw.winner for throw in self.taken(Throw))
        return [seat for seat in seats if seat is not None]

    @property
    def successes(self) -> int:
        """The challenged player's, thrown and bought."""
        challenged = self.challenged
        bought = sum(1 if step.seat == challenged else -1 for step in self.taken(Bought))
        return self.winners[:THROWS].count(challenged) + bought

    @property
    def grade(self) -> Grade:
        return grade(self.difficulty.value, self.successes)

    @property
    def winner(self) -> Seat:
        """Once the throws are in. A Minimal is short of a win."""
        return self.challenged if self.grade is Grade.WIN else self.challenger

    @property
    def critical(self) -> bool:
        return not self.outclassed and self.winners[:THROWS] == [self.winner] * THROWS

    @property
    def effect(self) -> int:
        """The winner's bonus from a Critical or a Damage Test."""
        if self.outclassed:
            return max(0, self.winners.count(self.challenger) - 1)
        if not self.critical:
            return 0
        return self.winners[THROWS:].count(self.winner) + self.house.critical_bonus

    @property
    def phase(self) -> Phase:
        winners = self.winners
        if self.outclassed:
            strikes = self.sides[self.challenger].damage is not None
            return Phase.DAMAGE_TEST if strikes and self.challenged not in winners else Phase.DONE
        if len(winners) < THROWS:
            return Phase.THROWS
        if Declined(Phase.BUYING) not in self.steps and self._can_buy():
            return Phase.BUYING
        unbroken = self.critical and other(self.winner) not in winners
        if unbroken and Declined(Phase.CRITICAL) not in self.steps:
            return Phase.CRITICAL
        return Phase.DONE

    @property
    def price_of_winning(self) -> int:
        """The successes that the loser would have to buy or cancel."""
        spare = self.successes - needed(self.difficulty.value)
        return spare + 1 if spare >= 0 else -spare

    def _can_buy(self) -> bool:
        loser = other(self.winner)
        thrown = grade(self.difficulty.value, self.winners[:THROWS].count(self.challenged))
        if self.house.buy_successes:
            room = MAX_SPEND - self.steps.count(Bought(loser))
        elif thrown is Grade.MINIMAL:
            room = MAX_SPEND - self.points_spent(loser)
        else:
            return False
        return min(room, self.points_left(loser)) >= self.price_of_winning

    def points_spent(self, seat: Seat) -> int:
        return self.steps.count(Bid(seat)) + self.steps.count(Bought(seat))

    def points_left(self, seat: Seat) -> int:
        return self.sides[seat].points - self.points_spent(seat)

    def sacrificed(self, seat: Seat) -> list[Trait]:
        return [bid.trait for bid in self.taken(Bid) if bid.seat == seat and bid.trait]

    def spoken(self, seat: Seat) -> list[Trait]:
        return [step.trait for step in self.taken(Spoken) if step.seat == seat]

    def traits_left(self, seat: Seat) -> list[Trait]:
        used = self.sacrificed(seat) + self.spoken(seat)
        return [trait for trait in self.sides[seat].traits if trait not in used]

    def chance_of(self, wanted: Grade) -> Fraction:
        """From here on, with nothing more spent."""
        left = max(0, THROWS - len(self.winners))
        ties_lose = self.tie_winner is not None
        return grade_chance(wanted, self.difficulty.value, self.successes, left, ties_lose)

    def chance(self, seat: Seat) -> Fraction:
        """That this side ends as the winner."""
        wins = self.chance_of(Grade.WIN)
        return wins if seat == self.challenged else 1 - wins
