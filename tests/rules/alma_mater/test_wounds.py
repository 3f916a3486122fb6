from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.alma_mater import Health, House, roll_shock, wound_checks
from rules.alma_mater.health import DAY, HOUR, MINUTE, duration
from rules.alma_mater.log import shock_lines
from rules.alma_mater.wounds import shock_odds
from rules.core.dice import ScriptedDice
from rules.core.errors import RuleError

STUN, BOTH = {"stun"}, {"stun", "fall"}


@pytest.mark.parametrize(
    ("constitution", "by_damage"),
    [
        (12, [set()] + [STUN] * 4 + [BOTH] * 3 + [set()] * 5),
        (10, [set()] + [STUN] * 3 + [BOTH] * 3 + [set()] * 2),
    ],
)
def test_checks_by_thirds_of_constitution(constitution, by_damage):
    assert [wound_checks(damage, constitution) for damage in range(len(by_damage))] == by_damage


def test_big_hits_check_only_as_a_house_rule():
    house = House(big_hits_check=True)
    assert [wound_checks(damage, 12, house) for damage in (-1, 4, 8, 11)] == [
        set(),
        STUN,
        BOTH,
        BOTH,
    ]


def test_checks_need_a_constitution():
    with pytest.raises(RuleError, match="at least 1"):
        wound_checks(3, 0)


@pytest.mark.parametrize(
    ("faces", "stunned", "fell"), [([15, 7], 3, True), ([12, 6], 0, False), ([13, 1], 1, False)]
)
def test_stun_is_the_margin_of_the_d20(faces, stunned, fell):
    shock = roll_shock(5, 12, 6, ScriptedDice(faces))
    assert (shock.stunned, shock.fell) == (stunned, fell)


def test_a_big_hit_says_why_nothing_is_rolled():
    assert "two thirds" in str(shock_lines(roll_shock(8, 12, 6, ScriptedDice()), "Ann")[0])


def test_odds_of_stun_and_falling():
    assert shock_odds(4, 12, 7) == (Fraction(8, 20), 0)
    assert shock_odds(5, 12, 7) == (Fraction(8, 20), Fraction(3, 10))
    assert shock_odds(9, 12, 7) == (0, 0)


@pytest.mark.parametrize(
    ("damage", "damage_type", "state"),
    [
        (11, "B", ""),
        (12, "B", "Unconscious"),
        (13, "A", "Unconscious"),
        (13, "B", "Unconscious and bleeding"),
        (16, "A", "Unconscious"),
        (17, "A", "Dead"),
    ],
)
def test_states_at_constitution_twelve(damage, damage_type, state):
    assert Health(12).hit(damage, damage_type).state == state


def test_at_minus_one_death_takes_48_minutes():
    health = Health(12).hit(13, "B")
    assert (health.next_loss_in, health.death_in) == (12 * MINUTE, 48 * MINUTE)
    assert health.after(48 * MINUTE - 1).left == -4
    assert health.after(48 * MINUTE).dead
    assert health.after(9 * DAY).left == -5


def test_a_second_wound_does_not_reset_the_clock():
    health = Health(12).hit(13, "B").after(10 * MINUTE).hit(1, "B")
    assert health.next_loss_in == 2 * MINUTE


def test_first_aid_stops_bleeding_until_the_next_type_b_wound():
    health = Health(12).hit(13, "B").first_aid()
    assert health.after(23 * HOUR).left == -1
    assert not health.hit(1, "A").bleeding
    assert health.hit(1, "B").bleeding
    with pytest.raises(RuleError, match="too late"):
        health.hit(4, "A").first_aid()


def test_both_types_heal_together_and_only_at_rest():
    health = Health(12).hit(4, "B").hit(9, "A")
    assert health.after(DAY, resting=False) == health
    assert health.after(2 * HOUR).conscious
    assert (health.after(DAY).type_a, health.after(DAY).type_b) == (0, 3)
    assert (health.rest_until(1), health.rest_until(12)) == (2 * HOUR, 4 * DAY)
    assert health.first_aid(extra_a_day=1).rest_until(12) == 2 * DAY


def test_rest_is_not_banked_while_unhurt():
    assert Health(12).after(59 * MINUTE).hit(1, "A").after(MINUTE).type_a == 1


@settings(derandomize=True, max_examples=60)
@given(st.integers(0, 12), st.integers(0, 12), st.lists(st.integers(0, DAY), max_size=4))
def test_time_in_pieces_does_what_it_does_at_once(type_a, type_b, waits):
    pieces = health = Health(12).hit(type_a, "A").hit(type_b, "B")
    for wait in waits:
        pieces = pieces.after(wait)
    whole = health.after(sum(waits))
    assert (pieces.type_a, pieces.type_b, pieces.state) == (whole.type_a, whole.type_b, whole.state)


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(0, "0 s"), (2875, "47 min 55 s"), (DAY + HOUR, "1 day 1 h"), (2 * DAY, "2 days")],
)
def test_durations(seconds, text):
    assert duration(seconds) == text
