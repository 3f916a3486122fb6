import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.errors import RuleError
from rules.core.help import help_for
from rules.warz import House, days_to_full
from rules.warz.healing import HORIZON, forecast
from rules.warz.stats import Stats
from rules.warz.techniques import Stat


def genki(days):
    return [stats.genki for stats in days.days]


def test_rulebook_minus_six_of_forty_wakes_in_a_day_and_is_full_in_six():
    days = forecast(Stats().add_wear(damage=46))
    assert genki(days) == [-6, 2, 10, 18, 26, 34, 40]
    assert (days.wakes, days.full, days_to_full(-6, 40)) == (1, 6, 6)


def test_fractions_add_up():
    assert genki(forecast(Stats(max_genki=3).add_wear(damage=3))) == [0, 0, 1, 1, 2, 3]


@settings(derandomize=True, max_examples=60)
@given(st.integers(1, 500), st.data())
def test_the_formula_agrees_with_the_forecast(most, data):
    damage = data.draw(st.integers(0, (3 * most - 1) // 2))
    assert forecast(Stats(max_genki=most).add_wear(damage=damage)).full == days_to_full(
        most - damage, most
    )


@pytest.mark.parametrize(("now", "most"), [(-20, 40), (41, 40), (0, 0)])
def test_impossible_patients_are_refused(now, most):
    with pytest.raises(RuleError):
        days_to_full(now, most)


def test_the_line_of_death_can_be_survived_by_house_rule():
    assert days_to_full(-20, 40, House(death_beyond=True)) == 8


def test_a_broken_limb_waits_a_week():
    days = forecast(Stats().add_wear(limbs={"left_leg": 50, "ribs": 49}))
    assert [day.limb_damage("left_leg") for day in days.days] == [50] * 8 + [40, 30, 20, 10, 0]
    assert [day.level(Stat.STAMINA).value for day in days.days[:5]] == [16, 17, 18, 19, 20]
    assert (days.mended, days.full) == (12, 0)


def test_fatigue_clears_in_a_day():
    days = forecast(Stats().add_wear(fatigue={Stat.SPEED: 3}, tolls=2))
    assert [day.power_level.value for day in days.days] == [45, 50]


def test_poison_and_bloodloss_slow_stall_or_kill():
    hurt = Stats().add_wear(damage=30)
    assert forecast(hurt.add_wear(poison=3)).full == 6
    stalled = forecast(hurt.add_wear(poison=3, bloodloss=5))
    assert (stalled.full, stalled.dies) == (None, None)
    fatal = forecast(hurt.add_wear(poison=18))
    assert (genki(fatal), fatal.dies, fatal.wakes) == ([10, 0, -10, -20], 3, None)


def test_a_slow_decline_stops_at_the_horizon():
    assert len(forecast(Stats(max_genki=999).add_wear(poison=200)).days) == HORIZON + 1


def test_help_has_each_topic_once():
    ids = [topic.id for topic in help_for("warz").topics]
    assert len(set(ids)) == len(ids) > 0
