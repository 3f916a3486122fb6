"""Playing a test: which step may come next, and what a bid would buy."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from rules.bapa.opposed import (
    BIDDING_GAP,
    MAX_SPEND,
    MAX_STEPS,
    Bid,
    Bought,
    Declined,
    Phase,
    Spoken,
    Step,
    Test,
)
from rules.bapa.throws import THROWS, Grade, Seat, Throw, other, throw_hands
from rules.core.dice import Dice
from rules.core.errors import RuleError

THROWING = (Phase.THROWS, Phase.CRITICAL, Phase.DAMAGE_TEST)


def bidding_open(test: Test) -> bool:
    """A pass is never final until both pass, so either side may bid until the first throw."""
    return not test.taken(Throw) and (test.gap >= BIDDING_GAP or test.house.bid_at_any_gap)


def battle_open(test: Test, seat: Seat) -> bool:
    """The challenged player starts a Battle of Traits, and only when outclassed."""
    if not test.house.battle_of_traits or test.taken(Throw):
        return False
    return bool(test.taken(Spoken)) or (test.outclassed and seat == test.challenged)


def refusal(test: Test, step: Step) -> str:
    """Why this step cannot be taken now. Empty if it can."""
    if len(test.steps) >= MAX_STEPS:
        return f"A test holds at most {MAX_STEPS} steps. Take one back, or start again."
    match step:
        case Bid() if not bidding_open(test):
            return f"Bids come before the throws, and need a gap of {BIDDING_GAP} or more."
        case Spoken(seat) if not battle_open(test, seat):
            return "Only an outclassed player can start a Battle of Traits, before the throws."
        case Bid(seat, None) if test.points_spent(seat) >= MAX_SPEND:
            return f"Each side may spend at most {MAX_SPEND} CP on a test."
        case Bid(seat, None) if test.points_left(seat) < 1:
            return f"{test.sides[seat].name} has no Character Points left."
        case Bid(seat, trait) | Spoken(seat, trait) if trait and (
            trait not in test.traits_left(seat)
        ):
            return f"{trait.name} is used already. Choose another Trait."
        case Bid(seat, trait) if trait and len(test.sacrificed(seat)) >= MAX_SPEND:
            return f"Each side may sacrifice at most {MAX_SPEND} Traits on a test."
        case Throw() if test.phase not in THROWING:
            return "No throw is due."
        case Bought(seat) if test.phase is not Phase.BUYING or seat == test.winner:
            return f"{test.sides[seat].name} cannot buy a success now."
        case Declined(phase) if phase is not test.phase or phase not in _OPTIONAL:
            return "There is nothing to decline."
    return ""


_OPTIONAL = (Phase.BUYING, Phase.CRITICAL)


def take(test: Test, *steps: Step) -> Test:
    """The test after these steps. Raises RuleError at one that the rules do not allow."""
    for step in steps:
        if reason := refusal(test, step):
            raise RuleError(reason)
        test = replace(test, steps=(*test.steps, step), reduced=0)
    return test


def buy_the_win(test: Test) -> Test:
    return take(test, *[Bought(other(test.winner))] * test.price_of_winning)


def throw_until_choice(test: Test, dice: Dice) -> Test:
    """Let the app throw up to the next choice: all three, or a streak until it breaks."""
    phase = test.phase
    test = take(test, throw_hands(dice))
    while test.phase is phase:
        test = take(test, throw_hands(dice))
    return test


def can_take_back(test: Test) -> bool:
    """A slip of the thumb can be mended, but the app's own throw is never rolled again."""
    return bool(test.steps) and not (isinstance(last := test.steps[-1], Throw) and last.hands)


def take_back(test: Test) -> Test:
    if not can_take_back(test):
        raise RuleError("Only a step that was entered by hand can be taken back.")
    return replace(test, steps=test.steps[:-1], reduced=0)


class Advice(Struct, frozen=True):
    """What moving the Difficulty by one does for the side that pays."""

    before: Fraction
    after: Fraction
    warning: str = ""


def advice(test: Test, seat: Seat) -> Advice:
    moved = replace(test, steps=(*test.steps, Bid(seat)))
    before, after = test.chance(seat), moved.chance(seat)
    return Advice(before, after, _warning(test, moved, seat) if before == after else "")


def _warning(test: Test, moved: Test, seat: Seat) -> str:
    challenged = seat == test.challenged
    if moved.outclassed and challenged:
        return f"Buys nothing alone: it takes {test.difficulty.value - THROWS} to get a throw."
    if moved.outclassed:
        return "Buys nothing: the win is already certain."
    if moved.chance_of(Grade.MINIMAL):
        return "Same odds. " + ("Buys only a Minimal." if challenged else "Gives them a Minimal.")
    if test.chance_of(Grade.MINIMAL):
        return "Same odds. " + ("Loses the Minimal." if challenged else "Only stops a Minimal.")
    return "Buys nothing: the odds stay the same."
