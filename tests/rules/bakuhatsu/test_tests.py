"""Grades, pools, plain and opposed Tests, and hiding."""

from fractions import Fraction

import pytest

from rules.bakuhatsu import (
    Difficulty,
    Grade,
    House,
    Pool,
    opposed_test,
    pass_chance,
    plain_test,
    win_chance,
)
from rules.bakuhatsu.checks import hiding_subject, notice_difficulty, searching
from rules.bakuhatsu.pools import MarksNeeded
from rules.core import odds
from rules.core.dice import ScriptedDice
from rules.core.errors import RuleError
from rules.core.help import help_for
from tests.rules.bakuhatsu.dice import counted

HOUSE = House()


def test_each_grade_rolls_one_more_die_than_its_step():
    sizes = [Pool("Gym", Grade(g)).size(HOUSE).value for g in ("F", "D", "C", "B", "A", "S")]
    assert sizes == [1, 3, 6, 9, 12, 14]


def test_grade_penalties_stack_and_stop_at_f():
    pool = Pool("Gym", Grade.B).lowered("Burning", 1).lowered("Prone", 3)
    assert str(pool.size(HOUSE)) == "Gym (B) 9, Burning (to B−) −1, Prone (to C−) −3 = 5"
    assert pool.lowered("Distracted", 3).lowered("Worse", 3).size(HOUSE).value == 1


def test_a_penalty_follows_the_house_table_and_a_suppressed_one_does_nothing():
    house = House(pools={"B": 5, "C": 4})
    pool = Pool("Gym", Grade.B).lowered("Distracted", 3, "they Focus").lowered("Prone", 3)
    assert (pool.effective_grade, pool.size(house).value) == (Grade.C, 4)


def test_a_typed_pool_replaces_the_grade():
    assert (
        Pool("Gym", Grade.S, typed=4).lowered("Burning", 1).plus("Assist", 2).size(HOUSE).value == 5
    )


def test_fives_and_sixes_are_marks():
    check = plain_test(Pool("Art", typed=4), Difficulty.STANDARD, ScriptedDice([6, 4, 5, 1]), HOUSE)
    assert (check.roll.marks, check.passed, check.extra) == (2, True, 0)


def test_an_empty_pool_passes_only_a_trivial_test():
    empty = Pool("Gym", Grade.F).plus("Range", -4)
    assert plain_test(empty, Difficulty.TRIVIAL, ScriptedDice(), HOUSE).passed
    assert not plain_test(empty, Difficulty.BASIC, ScriptedDice(), HOUSE).passed


def test_counted_marks_are_asked_for_pool_by_pool():
    pools = (Pool("Gym"), Pool("Gym", Grade.B))
    with pytest.raises(MarksNeeded) as need:
        opposed_test(*pools, counted([2]), HOUSE, ("Aki", "Ren"))
    assert (need.value.count, need.value.purpose) == (9, "Ren, Gym")
    assert not opposed_test(*pools, counted([2, 2]), HOUSE).won
    assert opposed_test(*pools, counted([3, 2]), HOUSE).won
    with pytest.raises(RuleError, match="Marks run from 0"):
        opposed_test(*pools, counted([-1]), HOUSE)


@pytest.mark.parametrize("house", [HOUSE, House(mark_from=4, difficulties={"Standard": 3})])
def test_odds_match_every_face_through_the_resolver(house):
    three, one = Pool("Gym", Grade.D), Pool("Gym", Grade.F)
    for difficulty in Difficulty:
        tried = odds.chance(lambda dice, d=difficulty: plain_test(three, d, dice, house).passed)
        assert pass_chance(three, difficulty, house) == tried
    tried = odds.chance(lambda dice: opposed_test(three, one, dice, house).won)
    assert win_chance(three, one, house) == tried


def test_a_basic_test_at_grade_c():
    assert pass_chance(Pool("Gym"), Difficulty.BASIC, HOUSE) == 1 - Fraction(2, 3) ** 6


def test_science_is_the_worse_way_to_look():
    assert notice_difficulty("Science") is Difficulty.DIFFICULT
    assert notice_difficulty("Forensics") is Difficulty.STANDARD
    assert [searching(Pool(s)).size(HOUSE).value for s in ("Science", "Art")] == [3, 6]
    assert [hiding_subject(a) for a in (False, True)] == ["Behaviour Assessment", "Hunting"]
    with pytest.raises(RuleError, match="Gym spots nothing"):
        searching(Pool("Gym"))


def test_the_help_marks_house_values():
    topics = {topic.id: topic for topic in help_for("bakuhatsu").topics}
    assert any("House values" in ruling for ruling in topics["tests"].rulings)
