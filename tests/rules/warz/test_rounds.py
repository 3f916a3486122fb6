from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.dice import RandomDice, ScriptedDice
from rules.core.errors import RuleError
from rules.core.fight import Fight, Fighter, Move
from rules.core.odds import outcomes
from rules.core.record import opening, record, replay
from rules.warz import House, Reply
from rules.warz.answers import Answer, answer, incoming
from rules.warz.arena import Square
from rules.warz.game import GAME
from rules.warz.referee import adjust, blast, dying, kill, pay_fatigue, spare
from rules.warz.state import Attack, Boost, Leave, OtherAction, Table, Walk, positions
from rules.warz.stats import Stats
from rules.warz.techniques import Stat
from rules.warz.turn import commit, plan
from tests.rules.warz.fights import BEAM, PUNCH, bout, level, planned, reply, stats, turn, wait


def test_anyone_may_go_first():
    fight = Fight("Bout", Table(), {id: Fighter(id, id, Stats()) for id in "abc"})
    odds = outcomes(lambda dice: GAME.begin(fight, dice).fight.turn)
    assert odds == dict.fromkeys("abc", Fraction(1, 3))
    assert len(set(positions(fight).values())) == 3


def test_the_offence_flips_every_ten_turns():
    fight, order = bout(), ""
    for _ in range(22):
        order, fight = order + fight.turn, turn(fight)
    assert order == "ababababab" + "bababababa" + "ab"
    assert level(fight, "a", Stat.STAMINA) == level(fight, "b", Stat.STAMINA) == 18


def test_rulebook_attack_of_turn_ten_is_paid_for_in_turn_eleven():
    fight = turn(wait(bout(Stats(), Stats(speed=12)), 8), Attack("b", PUNCH, 7))
    fight = turn(reply(fight, Reply.DODGE), Walk(Square(3, 3)), Attack("a", PUNCH, 2))
    assert "Speed used: 10 (Dodge 7 + Move 1 + Punch 2)" in fight.table.posts["b"]
    assert "Stamina used: 7 (Dodge 7); Punch 5 carries over to round 2" in fight.table.posts["b"]
    fight = turn(fight, Attack("a", PUNCH, 12))
    assert fight.table.posts["b"].startswith("B: round 2, turn 11")
    assert "Stamina used: 10 (Punch carried over 5 + Punch 5)" in fight.table.posts["b"]
    assert (stats(fight, "b").spent_in(1), stats(fight, "b").spent_in(2)) == (7, 10)
    assert incoming(fight)[1].casting == 2
    assert incoming(reply(fight, Reply.DODGE))[1].casting == 12


def spent(stamina, house):
    fight = wait(turn(bout(), OtherAction("Sprints", stamina=stamina)), 8)
    return turn(fight.with_table(house=house))


def test_the_gm_sets_the_fatigue_toll_before_play_goes_on():
    assert spent(20, House()).table.owed == {}
    fight = spent(23, House())
    assert fight.table.owed == {"a": 3}
    with pytest.raises(RuleError, match="A's fatigue toll first"):
        turn(fight)
    fight = turn(pay_fatigue(fight, "a", {Stat.SPEED: 2}).fight)
    assert (level(fight, "a", Stat.SPEED), stats(fight, "a").spent_in(2)) == (8, 0)


@pytest.mark.parametrize(("stamina", "loss"), [(20, 0), (21, 1), (25, 1), (26, 2)])
def test_the_house_toll_counts_each_started_five(stamina, loss):
    fight = spent(stamina, House(fixed_fatigue=True))
    assert [level(fight, "a", stat) + loss for stat in Stat] == [10, 10, 19, 5, 5]
    assert not fight.table.owed


def brawl():
    return bout(Stats(), Stats(), Stats(), squares=[(3, 3)] * 3)


def test_in_a_brawl_the_first_target_goes_next_or_else_chance_picks():
    assert turn(brawl(), Attack("c", PUNCH, 1), Attack("b", PUNCH, 1)).turn == "c"
    odds = outcomes(lambda dice: commit(brawl(), dice).fight.turn)
    assert odds == dict.fromkeys("bc", Fraction(1, 2))


def test_two_brawlers_cannot_starve_a_third():
    fight = brawl()
    for target in "bababababa":
        fight = reply(fight, Reply.DODGE) if incoming(fight) else fight
        fight = turn(fight, Attack(target, PUNCH, 1, damage=1))
    assert (fight.turn, incoming(fight)[1].target) == ("c", "a")
    fight = reply(fight, Reply.TAKE)
    assert fight.table.posts["a"].startswith("A: round 1, out of turn")
    fight = turn(wait(fight, 4), Attack("b", PUNCH, 1))
    assert (fight.round, fight.turn, stats(fight, "c").spent_in(1)) == (2, "b", 5)
    assert fight.table.owed == {"a": 9, "b": 10}


def test_a_late_arrival_does_not_hold_the_round_open():
    move = GAME.join(wait(bout(), 8), [Fighter("c", "C", Stats())], ScriptedDice())
    fight = wait(turn(move.fight, faces=[1]), 1)
    assert (fight.round, fight.turn) == (1, "c")
    assert turn(fight, faces=[1]).round == 2


@pytest.mark.parametrize(("step", "gone"), [(Leave(), "Surrendered"), (Leave(True), "Retreated")])
def test_leaving(step, gone):
    fight = turn(bout(), step)
    assert (fight.fighters["a"].gone, GAME.verdict(fight)) == (gone, "Victory for B")


def struck(damage, genki=40, most=40):
    fight = bout(Stats(), Stats(max_genki=most).add_wear(damage=most - genki))
    return reply(turn(fight, Attack("b", PUNCH, 1, damage=damage)), Reply.TAKE)


def test_rulebook_twenty_damage_at_fourteen_leaves_minus_six():
    fight = struck(20, genki=14)
    assert (stats(fight, "b").genki, GAME.verdict(fight)) == (-6, "Victory for A")
    assert "B is knocked out" in fight.table.posts["b"]


@pytest.mark.parametrize(
    ("most", "damage", "dies", "dies_beyond"),
    [(40, 59, 0, 0), (40, 60, 1, 0), (40, 61, 1, 1), (41, 61, 0, 0), (41, 62, 1, 1)],
)
def test_rulebook_sixty_damage_kills_at_forty(most, damage, dies, dies_beyond):
    fight = struck(damage, most, most)
    assert len(dying(fight)) == dies
    assert len(dying(fight.with_table(house=House(death_beyond=True)))) == dies_beyond


def test_a_death_is_confirmed_or_pulled():
    assert kill(struck(70), "b").fight.fighters["b"].gone == "Dead"
    assert stats(spare(struck(70), "b").fight, "b").genki == -19


def test_attacks_on_the_fallen_land_unanswered():
    fight = turn(bout(), Attack("b", PUNCH, 1, damage=40), Attack("b", PUNCH, 1, damage=5))
    fight = reply(fight, Reply.TAKE)
    assert (stats(fight, "b").genki, fight.table.strikes) == (-5, {})
    assert stats(turn(fight, Attack("b", PUNCH, 1)), "b").genki == -15


def test_a_penalty_can_spoil_a_planned_turn():
    fight = adjust(planned(bout(), Attack("b", PUNCH, 10)), "a", {Stat.SPEED: -1}, 0, 0).fight
    with pytest.raises(RuleError, match="only 9 left"):
        turn(fight)


def any_move(fight, pick, dice):
    if fight.table.blast:
        return blast(fight, dict.fromkeys(fight.table.blast, 3))
    if fight.table.owed:
        return pay_fatigue(fight, next(iter(fight.table.owed)), {Stat.STRENGTH: 1})
    technique, casting = pick.choice([PUNCH, BEAM]), pick.randint(1, 6)
    if incoming(fight):
        return answer(fight, Answer(pick.choice(list(Reply)), technique, casting), dice)
    attack = Attack(
        pick.choice(list(fight.fighters)), technique, casting, pick.choice(["", "ribs"])
    )
    step = pick.choice([attack, attack, Walk(Square(casting, 3)), Boost("Surge"), None, None])
    return plan(fight, step) if step else commit(fight, dice)


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.integers(2, 4), st.integers())
def test_any_fight_keeps_its_limits_replays_and_survives_an_undo(count, seed):
    pick, opened = Random(seed), opening(GAME, "Bout", Table())
    fight, dice = bout(*[Stats(max_genki=200)] * count), RandomDice(pick)
    actions = [record(GAME, Fight("Bout", Table()), Move(fight))]
    for _ in range(150):
        with suppress(RuleError):
            move = any_move(fight, pick, dice)
            actions.append(record(GAME, fight, move))
            fight = move.fight
        if GAME.verdict(fight):
            break
        assert fight.current in GAME.standing(fight)
        assert fight.acted.count(fight.turn) < 5
    assert replay(GAME, opened, [(facts, True) for facts in actions]) == (fight, [])
    undone = pick.randrange(1, len(actions))
    fight, _ = replay(GAME, opened, [(facts, n != undone) for n, facts in enumerate(actions)])
    for _ in range(20):
        with suppress(RuleError):
            fight = any_move(fight, pick, dice).fight
