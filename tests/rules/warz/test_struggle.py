import pytest

from rules.core.errors import RuleError
from rules.warz import Reply
from rules.warz.arena import Square
from rules.warz.referee import blast
from rules.warz.state import Attack, Boost, Walk
from rules.warz.stats import Stats
from rules.warz.struggle import locked, struggle_strength
from rules.warz.techniques import Technique
from rules.warz.turn import check
from tests.rules.warz.fights import BEAM, bout, planned, reply, stats, turn, wait


def clash(technique=BEAM, boosters=(), damage=None):
    """Two fighters of Power Level 50, on turn 3."""
    fight = turn(bout(Stats(), Stats(), squares=((1, 1), (1, 5))), Attack("b", BEAM, 3))
    return turn(reply(fight, Reply.STRUGGLE, technique, 3, damage, boosters))


def score(fight):
    (pair,) = locked(fight).values()
    return tuple(struggle_strength(fight, strike).value for strike in pair)


def test_the_side_that_trails_and_does_not_boost_takes_the_difference():
    fight = clash(boosters=("Power-up",))
    assert score(fight) == (50, 54)
    assert "loses the struggle" in check(fight).warnings[0]
    fight = turn(fight)
    assert (stats(fight, "a").genki, stats(fight, "b").genki, locked(fight)) == (36, 40, {})


def test_a_booster_of_one_turn_takes_the_lead_and_loses_it_again():
    fight = turn(clash(boosters=("Power-up",)), Boost("Surge"))
    assert score(fight) == (60, 54)
    assert stats(turn(fight), "b").genki == 34
    fight = turn(fight, Boost("Surge"))
    assert score(fight) == (50, 64)
    assert stats(turn(fight), "a").genki == 26


def test_the_winner_may_lack_the_range():
    fight = turn(clash(Technique("Burst", "ki", range=3, full_powered=True), damage=99))
    assert (stats(fight, "a").genki, locked(fight)) == (40, {})


def test_nobody_walks_out_of_a_struggle():
    with pytest.raises(RuleError, match="cannot move or attack"):
        planned(clash(), Walk(Square(2, 1)))


def test_a_deadlock_detonates_when_the_round_ends():
    fight = wait(clash(), 7)
    assert "detonate" in check(fight).warnings[0]
    fight = turn(fight)
    assert (fight.table.blast, locked(fight)) == (("a", "b"), {})
    with pytest.raises(RuleError, match="blast first"):
        turn(fight)
    fight = turn(blast(fight, {"a": 12, "b": 0}).fight)
    assert (stats(fight, "a").genki, stats(fight, "b").genki) == (28, 40)
