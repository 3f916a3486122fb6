from rules.core.effects import CONDITION, Clock, Effect, Expiry, modified
from rules.core.fight import Fighter
from rules.core.record import Put
from rules.core.total import Total
from tests.rules.core.test_tracker import Play, Stats

POISON = Effect("Poisoned", expiry=Expiry(Clock.ROUNDS, 3), modifiers={"strength": -1})


def test_an_effect_lasts_until_its_own_clock_reaches_the_expiry():
    assert [POISON.left({Clock.ROUNDS: round}) for round in (1, 2, 3, 4)] == [2, 1, 0, 0]
    assert [POISON.lasts({Clock.ROUNDS: round}) for round in (2, 3)] == [True, False]
    assert POISON.lasts({Clock.TURNS: 99})
    assert Effect("Cursed").lasts({Clock.ROUNDS: 99})


def test_an_effect_changes_only_the_numbers_that_it_names():
    assert (
        str(modified(Total.of("Strength", 3), "strength", [POISON]))
        == "Strength 3, Poisoned −1 = 2"
    )
    assert str(modified(Total.of("Speed", 3), "speed", [POISON])) == "Speed 3"


def test_a_typed_condition_is_not_a_games_own_effect_of_that_name():
    fighter = Fighter("a", "A", Stats()).with_effect(Effect("Stunned", "stun"))
    assert fighter.conditions == {}
    assert fighter.with_condition("Stunned").without_condition("Stunned") == fighter


def test_a_game_with_no_layout_stores_whole_effects_and_undoes_each_alone():
    play = Play()
    arrival = play.history[1][0]
    as_first_released = {key: value for key, value in arrival.value.items() if key != "effects"}
    play.history[1][0] = Put(arrival.path, as_first_released)
    poisoned = play.change("B", lambda fighter: fighter.with_effect(POISON))
    play.change("B", lambda fighter: fighter.with_effect(Effect("Ward", "spell")))
    assert play.fight.fighters["B"].effect(CONDITION, "Poisoned") == POISON
    play.undone = {poisoned}
    assert list(play.fight.fighters["B"].effects.values()) == [Effect("Ward", "spell")]
