from fractions import Fraction
from itertools import product

import pytest

from rules.bapa import win_chance, words
from rules.bapa.house import House
from rules.bapa.lineup import Entrant, Kind, Lineup, Range
from rules.bapa.opposed import Bid, Bought, Declined, Phase, Spoken
from rules.bapa.sheet import Attribute, CharacterClass, Fatigue, Weapon
from rules.bapa.steps import advice, buy_the_win, take, take_back, throw_until_choice
from rules.bapa.throws import Grade, Throw, throw_hands
from rules.core.dice import ScriptedDice
from rules.core.errors import RuleError
from rules.core.odds import outcomes
from tests.rules.bapa.scenes import TRAITS, numbers, person, thrown

# The challenged player's grade for 0, 1, 2 and 3 wins, straight from the rules.
GRADES = {
    0: "loss loss win win",
    1: "loss minimal win win",
    2: "loss loss win win",
    3: "loss loss loss win",
}


@pytest.mark.parametrize("difficulty", GRADES)
def test_every_sequence_of_throws(difficulty):
    start = numbers(2 + difficulty, 2)
    wins = 0
    for sequence in map("".join, product("WL", repeat=3)):
        expected = Grade(GRADES[difficulty].split()[sequence.count("L")])
        for ties in product(("", "T", "TT"), repeat=3):
            test = thrown(start, "".join(map("".join, zip(ties, sequence, strict=True))))
            assert test.grade is expected
            assert test.winner == (1 if expected is Grade.WIN else 0)
            assert test.critical == (sequence in ("WWW", "LLL"))
            assert test.effect == 0
        assert thrown(start, sequence[:2]).phase is Phase.THROWS
        wins += expected is Grade.WIN
    assert win_chance(difficulty) == start.chance(1) == Fraction(wins, 8)


@pytest.mark.parametrize("difficulty", GRADES)
def test_every_sequence_when_ties_go_to_the_challenger(difficulty):
    start = numbers(2, 2 + difficulty, ties_to_challenger=True)
    if not difficulty:
        assert thrown(start, "TTT").winners == []
        return
    wins = 0
    for sequence in product("WTL", repeat=3):
        expected = Grade(GRADES[difficulty].split()[sequence.count("W")])
        assert thrown(start, sequence).grade is expected
        wins += expected is Grade.WIN
    assert start.chance(0) == Fraction(wins, 27)


@pytest.mark.parametrize("difficulty", range(4, 10))
def test_above_three_is_lost_without_a_throw(difficulty):
    test = numbers(0, difficulty)
    assert (test.phase, test.winner, win_chance(difficulty)) == (Phase.DONE, 1, 0)
    with pytest.raises(RuleError, match="No throw"):
        thrown(test, "W")


def test_a_negative_difficulty_is_refused():
    with pytest.raises(RuleError, match="0 or more"):
        win_chance(-1)


def test_odds_follow_the_throws():
    assert thrown(numbers(1, 2), "W").chance(0) == Fraction(3, 4)
    assert thrown(numbers(1, 4), "WW").chance(0) == Fraction(1, 2)
    assert thrown(numbers(1, 4), "L").chance(1) == 1


@pytest.mark.parametrize(
    ("value", "results", "needs", "stake"),
    [
        (3, "W", ["needs 1 of 2", "needs 2 of 2"], ""),
        (3, "WTL", ["needs this one", "needs this one"], ""),
        (3, "WW", ["won 2 of 2", "won 0 of 2"], "a Critical"),
        (2, "LL", ["won 0 of 2", "won 2 of 2"], "a Minimal success"),
        (4, "L", ["won 0 of 1", "won 1 of 1"], ""),
        (4, "WWW", ["won 3 of 3", "won 0 of 3"], "+1 Effect"),
    ],
)
def test_what_each_side_still_needs(value, results, needs, stake):
    test = thrown(numbers(1, value), results)
    assert [words.needs(test, seat) for seat in (0, 1)] == needs
    assert stake in words.stake(test) if stake else not words.stake(test)


def test_what_each_side_needs():
    said = [[words.needs(numbers(1, value), seat) for seat in (0, 1)] for value in (2, 4, 5)]
    assert said == [
        ["needs 2 of 3", "needs 2 of 3"],
        ["needs all 3", "needs 1 of 3"],
        ["cannot win", "wins outright"],
    ]


def test_hands_are_fair_and_paper_beats_rock():
    assert set(outcomes(lambda dice: throw_hands(dice).winner).values()) == {Fraction(1, 3)}
    pairs = ([2, 1], [1, 3], [3, 2], [1, 2])
    assert [throw_hands(ScriptedDice(pair)).winner for pair in pairs] == [0, 0, 0, 1]


def test_the_app_throws_up_to_the_next_choice_and_its_throws_stand():
    test = throw_until_choice(numbers(2, 2), ScriptedDice([2, 1, 1, 1, 2, 1, 2, 1]))
    assert (test.phase, len(test.steps)) == (Phase.CRITICAL, 4)
    with pytest.raises(RuleError, match="by hand"):
        take_back(test)
    assert take_back(thrown(test, "L")) == test


@pytest.mark.parametrize(("first", "second"), [(1, 4), (4, 1), (2, 2)])
def test_either_side_builds_effect_until_a_loss(first, second):
    test = thrown(numbers(first, second), "WWWWTW")
    assert (test.phase, test.effect) == (Phase.CRITICAL, 2)
    assert (thrown(test, "L").phase, thrown(test, "L").effect) == (Phase.DONE, 2)
    assert take(test, Declined(Phase.CRITICAL)).phase is Phase.DONE


def test_a_critical_can_be_worth_one():
    assert thrown(numbers(2, 2, critical_bonus=True), "LLL").effect == 1


def test_a_gap_of_nine_is_the_most_that_can_be_rescued():
    test = numbers(0, 9)
    test = take(test, *[Bid(0)] * 3, *(Bid(0, trait) for trait in test.sides[0].traits[:3]))
    assert test.difficulty.value == 3
    for step in (Bid(0), Bid(0, test.traits_left(0)[0])):
        with pytest.raises(RuleError, match="at most 3"):
            take(test, step)
    assert take(test, Bid(1)).outclassed


def test_bidding_opens_at_three_and_closes_with_the_first_throw():
    for closed in (numbers(1, 3), thrown(numbers(1, 4), "T")):
        with pytest.raises(RuleError, match="Bids come before"):
            take(closed, Bid(0))
    assert take(numbers(1, 2, bid_at_any_gap=True), *[Bid(1)] * 3).chance(1) == 1


def test_bids_stop_at_zero_and_roles_never_swap():
    test = numbers(1, 4)
    test = take(test, *[Bid(0)] * 3, Bid(0, test.sides[0].traits[0]))
    assert (test.difficulty.value, test.challenged) == (0, 0)


def test_advice_warns_of_a_bid_that_buys_nothing():
    test, seen = numbers(1, 6), []
    for step in [*[Bid(0)] * 3, *(Bid(0, trait) for trait in test.sides[0].traits[:3])]:
        said = advice(test, 0)
        seen.append((said.after, said.warning))
        test = take(test, step)
    assert seen == [
        (0, "Buys nothing alone: it takes 2 to get a throw."),
        (Fraction(1, 8), ""),
        (Fraction(1, 2), ""),
        (Fraction(1, 2), "Same odds. Buys only a Minimal."),
        (Fraction(1, 2), "Same odds. Loses the Minimal."),
        (Fraction(1, 2), "Buys nothing: the odds stay the same."),
    ]


def test_a_minimal_is_bought_and_countered_within_the_cap():
    test = thrown(take(numbers(1, 4), Bid(0), Bid(0)), "WLL")
    assert test.phase is Phase.BUYING
    test = take(test, Bought(0))
    assert (test.winner, test.phase) == (0, Phase.BUYING)
    test = take(test, Bought(1))
    assert (test.grade, test.phase) == (Grade.MINIMAL, Phase.DONE)


def test_successes_are_for_sale_only_by_house_rule():
    assert thrown(numbers(1, 3), "LLW").phase is Phase.DONE
    test = buy_the_win(thrown(numbers(1, 3, buy_successes=True), "LLL"))
    assert (test.winner, test.points_spent(0), test.critical) == (0, 2, False)
    test = buy_the_win(buy_the_win(buy_the_win(test)))
    assert (test.winner, test.phase) == (1, Phase.CRITICAL)


def test_battle_of_traits():
    ada = Entrant("Ada", "a", person("Ada", traits=TRAITS), trait="deft", locked=("grim",))
    lineup = Lineup((ada, Entrant("Bram", value=6)))
    with pytest.raises(RuleError, match="Battle"):
        take(lineup.test("t", House()), Spoken(0, TRAITS[2]))
    test = lineup.test("t", House(battle_of_traits=True))
    reply = Spoken(1, test.sides[1].traits[0])
    for step in (reply, Spoken(0, TRAITS[0]), Spoken(0, TRAITS[1])):
        with pytest.raises(RuleError):
            take(test, step)
    test = take(test, Spoken(0, TRAITS[2]), reply, Spoken(0, TRAITS[3]))
    assert (test.difficulty.value, test.sacrificed(0)) == (3, [])


def test_a_test_value_shows_its_working():
    sheet = person(
        "Ada", (1, 3, 1, 1), CharacterClass.ROGUE, traits=TRAITS, damage=3, fatigue=Fatigue(1)
    )
    rifle = Weapon("Rifle", 5, True, -1, ("Scope", "Laser", "Bipod", "Gyro"))
    ada = Entrant("Ada", "a", sheet, trait="keen", modifier=2, weapon=rifle)
    side = Lineup((ada, Entrant()), Kind.RANGED, range=Range.LONG).side(0, House())
    assert str(side.value) == (
        "Dexterity 3, Rogue +1, Wounds −1, Major Fatigue −1, Keen +1, Accuracy −1, "
        "Scope +1, Laser +1, Bipod +1, Long range −1, Referee +2 = 6"
    )
    assert side.damage.value == 5


@pytest.mark.parametrize(
    ("kind", "aggressive", "attributes"),
    [
        (Kind.MELEE, False, [Attribute.STRENGTH, Attribute.DEXTERITY]),
        (Kind.MELEE, True, [Attribute.STRENGTH, Attribute.STRENGTH]),
        (Kind.RANGED, True, [Attribute.DEXTERITY, Attribute.DEXTERITY]),
    ],
)
def test_stances_pick_the_attributes(kind, aggressive, attributes):
    lineup = Lineup((Entrant(), Entrant()), kind, aggressive)
    assert [lineup.attribute(seat) for seat in (0, 1)] == attributes


def test_an_obstacle_cannot_bid():
    test = Lineup((Entrant("Ada", value=1), Entrant("Lock", value=4, unopposed=True))).test(
        "t", House()
    )
    with pytest.raises(RuleError, match="no Character Points"):
        take(test, Bid(1))


def test_a_test_has_a_limit():
    with pytest.raises(RuleError, match="at most 200"):
        take(numbers(1, 1), *[Throw(None)] * 201)
