from fractions import Fraction

import pytest

from rules.core.dice import ScriptedDice
from rules.core.errors import RuleError
from rules.core.fight import Fight, Fighter
from rules.core.help import help_for
from rules.core.record import opening, record, replay
from rules.sburb import Mode, first_mover_wins, moves
from rules.sburb.game import GAME, Stats, Table, duel_odds, hit_points_left, how_taken_out

NO_DICE = ScriptedDice()


def gathered(names="AB", mode=Mode.NON_LETHAL):
    return Fight("Test", Table(mode)).with_fighters(*(Fighter(n, n, Stats()) for n in names))


def begun(names="AB", mode=Mode.NON_LETHAL):
    return GAME.begin(gathered(names, mode), ScriptedDice([1] * len(names))).fight


def play(fight, *attacks):
    for target, face in attacks:
        fight = moves.attack(fight, target, ScriptedDice([face])).fight
    return fight


def left(fight):
    return [hit_points_left(fight, fighter) for fighter in fight.participants]


@pytest.mark.parametrize("mode", Mode)
def test_the_order_example_opens_a_fight(mode):
    move = GAME.begin(gathered("ABC", mode), ScriptedDice([2, 1]))
    assert (move.fight.order, move.fight.turn) == (("B", "A", "C"), "B")
    assert move.lines == ("Order: B, A, C", "d3 shows 2: B", "d2 shows 1: A")


def test_a_duel_to_exactly_zero():
    fight = play(begun(), ("B", 12), ("A", 19))
    assert (left(fight), fight.round, GAME.verdict(fight)) == ([4, 11], 2, "")
    fight = play(fight, ("B", 11))
    assert how_taken_out(fight, fight.fighters["B"]) == "Knocked out"
    assert GAME.verdict(fight) == "Victory for A"


def test_an_attack_is_logged_with_its_working():
    move = moves.attack(play(begun(), ("B", 1)), "A", ScriptedDice([10]))
    assert move.lines == (
        "B hits A for 11",
        "d20 shows 10, Opponent’s fumble +1 = 11",
        "Mark on A",
        "A has 12 of 23 Hit Points",
        "Round 2",
    )


def test_the_bonus_goes_to_the_target_once_and_works_against_anyone():
    fight = play(begun("ABC"), ("C", 1), ("C", 1), ("A", 5))
    assert left(fight) == [17, 23, 23]
    assert not any(fighter.stats.bonus for fighter in fight.participants)


def test_a_fumble_wastes_the_bonus_and_hands_it_back():
    fight = play(begun(), ("B", 1), ("A", 1))
    assert [fighter.stats.bonus for fighter in fight.participants] == [True, False]
    assert left(fight) == [23, 23]


def test_nineteen_plus_one_is_no_natural_twenty():
    fight = play(begun(), ("B", 1), ("A", 19))
    assert (left(fight), GAME.verdict(fight)) == ([3, 23], "")


def test_a_natural_twenty_in_a_brawl_removes_only_its_target():
    fight = play(begun("ABC"), ("B", 20))
    assert (fight.turn, GAME.verdict(fight)) == ("C", "")
    for target, why in (("B", "out of the fight"), ("C", "themselves")):
        with pytest.raises(RuleError, match=why):
            play(fight, (target, 5))


@pytest.mark.parametrize(("kill", "fate"), [(True, "Killed"), (False, "Spared")])
@pytest.mark.parametrize("faces", [[20], [19, 2, 19, 2, 15]])
def test_murder_waits_for_kill_or_spare(kill, fate, faces):
    fight = play(begun(mode=Mode.MURDER), *zip("BABAB", faces, strict=False))
    assert GAME.verdict(fight) == ""
    with pytest.raises(RuleError, match="killed or spared"):
        moves.flee(fight, NO_DICE)
    move = moves.decide_fate(fight, "B", kill=kill)
    assert move.lines == (f"B is {fate.lower()} by A",)
    assert how_taken_out(move.fight, move.fight.fighters["B"]) == fate
    assert GAME.verdict(move.fight) == "Victory for A"


def test_nobody_is_killed_in_a_non_lethal_fight():
    with pytest.raises(RuleError, match="Willful Murder"):
        moves.decide_fate(play(begun(), ("B", 20)), "B", kill=True)


def test_players_word_a_wound():
    fight = play(begun(mode=Mode.MURDER), ("B", 15))
    (mark_id,) = fight.fighters["B"].stats.marks
    move = moves.describe_mark(fight, "B", mark_id, " cracked horn ")
    assert move.lines == ("Serious wound on B: cracked horn",)
    with pytest.raises(RuleError, match="at most 500"):
        moves.describe_mark(fight, "B", mark_id, "x" * 501)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize(
    ("face", "gone", "marks"), [(1, "Escaped", 1), (2, "Escaped", 0), (3, "", 0)]
)
def test_fleeing_takes_the_turn_and_no_hit_points(mode, face, gone, marks):
    fight = moves.flee(play(begun("ABC", mode), ("B", 1)), ScriptedDice([face])).fight
    fighter = fight.fighters["B"]
    assert (fighter.gone, len(fighter.stats.marks), fighter.stats.damage) == (gone, marks, 0)
    assert (fight.turn, fighter.stats.bonus) == ("C", True)


def test_an_unwilling_target_who_escapes_ends_a_fight_of_two_only():
    assert moves.refuse_fight(gathered("AB", Mode.MURDER), "B", ScriptedDice([2])).fight.result
    fight = moves.refuse_fight(gathered("ABC", Mode.MURDER), "B", ScriptedDice([1])).fight
    assert GAME.begin(fight, ScriptedDice([2])).lines[0] == "Order: C, A"


def test_a_cornered_target_fights_or_dies():
    fight = moves.refuse_fight(gathered(mode=Mode.MURDER), "B", ScriptedDice([3])).fight
    with pytest.raises(RuleError, match="cornered"):
        GAME.begin(fight, NO_DICE)
    assert moves.accept_death(fight, "B").fight.result == "B died without a fight"
    fight = moves.stand_and_fight(fight, "B").fight
    with pytest.raises(RuleError, match="one try"):
        moves.refuse_fight(fight, "B", NO_DICE)
    assert GAME.begin(fight, ScriptedDice([2])).fight.turn == "B"


@pytest.mark.parametrize("fight", [gathered(), begun(mode=Mode.MURDER)])
def test_refusing_is_for_murder_that_has_not_begun(fight):
    with pytest.raises(RuleError, match="Flee instead"):
        moves.refuse_fight(fight, "B", NO_DICE)


def test_only_a_non_lethal_result_can_be_agreed():
    assert moves.agree(gathered(), "B").fight.result == "Victory for B, by agreement"
    with pytest.raises(RuleError, match="Non-Lethal"):
        moves.agree(gathered(mode=Mode.MURDER), "B")


def test_the_mode_is_fixed_once_begun():
    assert left(moves.choose_mode(gathered(), Mode.MURDER).fight) == [53, 53]
    with pytest.raises(RuleError, match="new fight"):
        moves.choose_mode(begun(), Mode.MURDER)


@pytest.mark.parametrize("face", [1, 2, 3])
def test_the_mode_is_fixed_once_an_unwilling_target_has_rolled(face):
    fight = moves.refuse_fight(gathered("ABC", Mode.MURDER), "B", ScriptedDice([face])).fight
    if face == 3:
        fight = moves.stand_and_fight(fight, "B").fight
    with pytest.raises(RuleError, match="new fight"):
        moves.choose_mode(fight, Mode.NON_LETHAL)


def test_a_murder_cannot_end_with_a_fate_undecided():
    with pytest.raises(RuleError, match="whether B is killed or spared"):
        GAME.end(play(begun(mode=Mode.MURDER), ("B", 20)))


def test_the_die_of_a_move_is_in_its_log():
    boosted = moves.attack(begun(), "B", ScriptedDice([1])).fight
    for face in (1, 12, 20):
        assert moves.attack(boosted, "A", ScriptedDice([face])).log[1].face == face
    assert moves.flee(begun(), ScriptedDice([3])).log[1].face == 3


def test_live_odds_follow_the_turn_and_the_bonus():
    assert duel_odds(gathered()) == {"A": Fraction(1, 2), "B": Fraction(1, 2)}
    assert duel_odds(begun("ABC")) == {}
    assert duel_odds(begun())["A"] == first_mover_wins(23, 23)
    fight = play(begun(), ("B", 9), ("A", 4), ("B", 1))
    assert duel_odds(fight)["B"] == first_mover_wins(14, 19, bonus_first=True)


def test_undoing_a_killing_blow_stands_its_target_up_whatever_followed():
    fight = Fight("Test", Table(Mode.MURDER))
    opened, actions = opening(GAME, fight.name, fight.table), []
    for step in (
        lambda f: GAME.join(f, gathered().participants, NO_DICE),
        lambda f: GAME.begin(f, ScriptedDice([1])),
        lambda f: moves.attack(f, "B", ScriptedDice([20])),
        lambda f: moves.decide_fate(f, "B", kill=True),
    ):
        move = step(fight)
        actions.append((record(GAME, fight, move), len(actions) != 2))
        fight = move.fight
    fight, misfits = replay(GAME, opened, actions)
    assert (left(fight), how_taken_out(fight, fight.fighters["B"]), misfits) == ([53, 53], "", [])
    fight = play(fight, ("B", 20))
    assert "mercy" in how_taken_out(fight, fight.fighters["B"])


def test_help_covers_each_step():
    assert {"attack", "escape", "order", "odds"} <= {t.id for t in help_for("sburb").topics}
