import pytest

from rules.core.dice import ScriptedDice
from rules.core.errors import RuleError
from rules.warz import Reply
from rules.warz.arena import Arena, Square, reaches
from rules.warz.post import stat_block
from rules.warz.referee import put, resize, toggle_obstacle
from rules.warz.state import Attack, Boost, Leave, OtherAction, Walk, positions, speed_left
from rules.warz.stats import Stats
from rules.warz.techniques import Stat, Technique
from rules.warz.turn import MAX_STEPS, check, commit, unplan
from tests.rules.warz.fights import PUNCH, bout, level, planned, reply, stats, turn, wait

DAZING = Technique("Dazing Uppercut", level=3, drains={Stat.KI_CONTROL: 2}, knockback=1)


def test_rulebook_four_squares_and_a_casting_of_six_use_ten_speed():
    steps = Walk(Square(3, 7)), Attack("b", DAZING, 6)
    fight = bout(Stats(speed=10, strength=17), Stats(), squares=((3, 3), (4, 7)))
    assert turn(fight, *steps).table.posts["a"] == (
        "A: round 1, turn 1\n"
        "- Moves from 3x3 to 3x7 (4 speed)\n"
        "- Casts Dazing Uppercut at B on 4x7 (casting 6)\n\n"
        "Speed used: 10 (Move 4 + Dazing Uppercut 6)\n"
        "Stamina used: 5 (Dazing Uppercut 5)\n"
        "Position: 3x7\n\n"
        "Dazing Uppercut (Punch): Level 3, range 1, casting 6, dodge cost 6. "
        "Effects: −2 Ki Control, knockback 1."
    )
    with pytest.raises(RuleError, match="needs 6 speed, with only 5 left"):
        planned(bout(Stats(speed=9), Stats(), squares=((3, 3), (4, 7))), *steps)


def test_rulebook_technique_dazes_and_knocks_back():
    fight = reply(turn(bout(), Attack("b", DAZING, 6)), Reply.TAKE)
    assert level(fight, "b", Stat.KI_CONTROL) == 3
    assert positions(fight)["b"] == (3, 5)


def test_neither_post_nor_log_gives_away_damage_or_stats():
    secret = Stats(max_genki=91, strength=83, speed=77, stamina=69, ki_control=58, focus=47)
    move = commit(planned(bout(secret, Stats()), Attack("b", PUNCH, 2)), ScriptedDice())
    public = move.fight.table.posts["a"] + "".join(move.lines)
    assert not [n for n in ("91", "83", "77", "69", "58", "47") if n in public]
    assert stat_block(secret).endswith("Focus 47, Power Level 334")


def test_a_plan_spends_nothing_and_previews_the_post():
    fight = planned(bout(), Boost("Power-up"), Attack("b", PUNCH, 11))
    assert stats(fight, "a") == stats(bout(), "a")
    assert speed_left(check(fight).after, "a") == 1
    assert check(fight).post == turn(fight).table.posts["a"]


def test_removing_a_step_that_others_stood_on_is_caught():
    fight = planned(bout(squares=((3, 1), (3, 4))), Walk(Square(3, 3)), Attack("b", PUNCH, 2))
    broken = unplan(fight, 0).fight
    assert check(broken).error.startswith("B is at range 3, and Punch reaches 1.")
    with pytest.raises(RuleError, match="at range 3"):
        turn(broken)


def test_overspending_stamina_warns_and_is_allowed():
    fight = planned(bout(Stats(stamina=4), Stats()), Attack("b", PUNCH, 1))
    assert check(fight).warnings[0].startswith("1 over Stamina capacity")
    assert stats(turn(fight), "a").spent_in(1) == 5


def test_unused_speed_is_not_banked():
    assert speed_left(wait(bout(), 2), "a") == 10


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([Attack("b", PUNCH, 0)], "at least 1"),
        ([Attack("a", PUNCH, 1)], "another fighter"),
        ([Attack("b", PUNCH, 1, "tail")], "no limb"),
        ([Attack("b", PUNCH, 1, damage=-1)], "below 0"),
        ([Attack("b", PUNCH, 10, "head")], "needs 10 speed, with only 9"),
        ([Attack("b", Technique("Shell", "defensive"), 1)], "cannot attack"),
        ([Walk(Square(3, 4)), Attack("b", Technique("Sword", "weapon"), 1)], "own square"),
        ([Walk(Square(8, 1))], "no way to 8x1"),
        ([Walk(Square(3, 3))], "already"),
        ([Boost("Surge"), Boost("Surge")], "used up"),
        ([Boost("Luck")], "no booster"),
        ([OtherAction(" ")], "Say what"),
        ([OtherAction("Naps", stamina=-1)], "less than nothing"),
        ([Leave(), OtherAction("Waves")], "Nothing can follow"),
        ([OtherAction("Poses")] * (MAX_STEPS + 1), "at most 30 steps"),
    ],
)
def test_refusals(steps, message):
    with pytest.raises(RuleError, match=message):
        planned(bout(), *steps)


def test_walking_goes_round_obstacles_and_never_diagonally():
    walks = Arena(3, 3, {"2x1": True, "2x2": True}).walks(Square(1, 1))
    assert (walks[2, 3], walks[3, 1]) == (3, 6)
    assert Arena(2, 2, {"2x1": True, "1x2": True}).walks(Square(1, 1)) == {(1, 1): 0}


@pytest.mark.parametrize(
    ("target", "fist", "sword"),
    [((3, 3), True, False), ((3, 4), True, True), ((4, 4), False, True), ((3, 5), False, False)],
)
def test_reach(target, fist, sword):
    assert reaches(PUNCH, Square(3, 3), Square(*target)) == fist
    assert reaches(Technique("Sword", "weapon"), Square(3, 3), Square(*target)) == sword


@pytest.mark.parametrize(
    ("source", "lands"), [((2, 3), (4, 3)), ((3, 4), (3, 1)), ((4, 1), (3, 6)), ((3, 3), (3, 3))]
)
def test_knockback_stops_at_obstacles_and_edges(source, lands):
    assert Arena(obstacles={"5x3": True}).knocked(Square(3, 3), Square(*source), 3) == lands


def test_the_map_never_swallows_a_fighter():
    walled = toggle_obstacle(bout(), Square(1, 1)).fight
    assert toggle_obstacle(walled, Square(1, 1)).fight == bout()
    for change in (
        lambda: toggle_obstacle(walled, Square(3, 3)),
        lambda: put(walled, "a", Square(1, 1)),
        lambda: resize(walled, 7, 3),
        lambda: resize(walled, 7, 16),
    ):
        with pytest.raises(RuleError):
            change()
