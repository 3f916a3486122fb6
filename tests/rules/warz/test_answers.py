import pytest

from rules.core.errors import RuleError
from rules.warz import Blow, Reply, exchange
from rules.warz.casting import damage_of
from rules.warz.referee import hurt
from rules.warz.state import Attack, Leave, OtherAction, speed_left
from rules.warz.stats import Stats
from rules.warz.techniques import Stat, Technique
from tests.rules.warz.fights import BEAM, KICK, PUNCH, bout, level, planned, reply, stats, turn


@pytest.mark.parametrize(
    ("choice", "own", "in_range", "expected"),
    [
        (Reply.DODGE, 0, True, (7, 7, 0, 0, 0)),
        (Reply.TAKE, 0, True, (0, 0, 0, 12, 0)),
        (Reply.BLOCK, 9, True, (8, 5, 0, 3, 0)),
        (Reply.BLOCK, 20, True, (8, 5, 0, 0, 0)),
        (Reply.COUNTER, 9, True, (8, 5, 1, 3, 0)),
        (Reply.COUNTER, 12, True, (8, 5, 1, 0, 0)),
        (Reply.COUNTER, 20, True, (8, 5, 1, 0, 8)),
        (Reply.COUNTER, 20, False, (8, 5, 1, 0, 0)),
    ],
)
def test_exchange(choice, own, in_range, expected):
    got = exchange(Blow(7, 12), choice, Blow(8, own), in_range)
    assert (got.speed, got.stamina, got.focus, got.taken.value, got.dealt.value) == expected


def attacked(defender=None, technique=PUNCH, **more):
    return turn(bout(Stats(), defender or Stats()), Attack("b", technique, 4, **more))


def test_nothing_else_comes_before_the_answer():
    with pytest.raises(RuleError, match="B must answer Punch first"):
        planned(attacked(), OtherAction("Poses"))


def test_a_dodge_comes_out_of_the_turn_and_keeps_the_damage_hidden():
    fight = reply(attacked(technique=Technique("Feint", dodge=2), damage=37), Reply.DODGE)
    assert (speed_left(fight, "b"), stats(fight, "b").spent_in(1)) == (4, 6)
    assert "37" not in turn(fight).table.posts["b"]


def test_a_winning_counter_hurts_with_its_effects_and_is_posted():
    hook = Technique("Hook", power=4, drains={Stat.SPEED: 1})
    fight = reply(attacked(), Reply.COUNTER, hook, 4)
    assert (stats(fight, "a").genki, level(fight, "a", Stat.SPEED)) == (36, 9)
    assert (stats(fight, "b").genki, level(fight, "b", Stat.FOCUS)) == (40, 4)
    assert "Hook (casting 4, damage 14, 1 Focus)" in turn(fight).table.posts["b"]


def test_an_attack_that_was_cast_must_be_answered_after_its_attacker_is_knocked_out():
    fight = turn(bout(), Attack("b", PUNCH, 1, damage=1), Attack("b", PUNCH, 1, damage=7))
    fight = reply(fight, Reply.COUNTER, PUNCH, 1, damage=41)
    assert stats(fight, "a").genki == 0
    assert stats(reply(fight, Reply.TAKE), "b").genki == 33


def test_a_parting_attack_lands_and_a_counter_cannot_follow_whoever_left():
    fight = turn(bout(), Attack("b", PUNCH, 1, damage=7), Leave(retreat=True))
    assert stats(reply(fight, Reply.TAKE), "b").genki == 33
    fight = reply(fight, Reply.COUNTER, PUNCH, 1, damage=20)
    assert stats(fight, "a").genki == stats(fight, "b").genki == 40


def test_a_counter_out_of_range_only_stops_the_attack():
    bolt = Technique("Bolt", "ki", range=4, power=3)
    fight = turn(bout(squares=((1, 1), (1, 4))), Attack("b", bolt, 2))
    fight = reply(fight, Reply.COUNTER, PUNCH, 2)
    assert stats(fight, "a").genki == stats(fight, "b").genki == 40


def test_a_full_block_stops_the_effects_too():
    fight = attacked(technique=Technique("Sap", drains={Stat.SPEED: 3}))
    assert level(reply(fight, Reply.BLOCK, PUNCH, 4), "b", Stat.SPEED) == 10
    assert level(reply(fight, Reply.BLOCK, PUNCH, 4, 9), "b", Stat.SPEED) == 7


def test_a_defensive_technique_works_at_any_casting():
    fight = reply(attacked(), Reply.DEFEND, Technique("Shell", "defensive", power=6, stamina=2), 1)
    assert (stats(fight, "b").genki, stats(fight, "b").spent_in(1)) == (36, 2)


@pytest.mark.parametrize(
    ("defender", "choice", "message"),
    [
        (Stats(speed=3), [Reply.DODGE], "needs 4 speed, with only 3"),
        (Stats(), [Reply.BLOCK, PUNCH, 3], "at least 4"),
        (Stats(), [Reply.COUNTER, PUNCH, 3], "at least 4"),
        (Stats(focus=0), [Reply.COUNTER, PUNCH, 4], "needs 1 Focus"),
        (Stats().add_wear(limbs={"head": 50}), [Reply.COUNTER, PUNCH, 4], "needs 1 Focus"),
        (Stats(), [Reply.STRUGGLE, BEAM, 4], "Pick a technique"),
        (Stats(), [Reply.BLOCK, PUNCH, 4, None, ("Surge",)], "Only a struggle"),
        (Stats().add_wear(limbs={"left_arm": 50, "right_arm": 50}), [Reply.BLOCK, KICK, 4], "arms"),
    ],
)
def test_refusals(defender, choice, message):
    with pytest.raises(RuleError, match=message):
        reply(attacked(defender), *choice)


def test_aiming_costs_the_attacker_one_speed_and_spares_genki():
    fight = attacked(limb="left_leg", damage=25)
    assert "Speed used: 5 (Aim 1 + Punch 4)" in fight.table.posts["a"]
    assert speed_left(reply(fight, Reply.DODGE), "b") == 6
    hit = reply(fight, Reply.TAKE)
    assert (stats(hit, "b").genki, level(hit, "b", Stat.SPEED)) == (40, 8)


def test_each_limb_counts_its_own_tens():
    add_wear = Stats().add_wear(limbs={"left_arm": 19, "right_arm": 9, "ribs": 20, "head": 30})
    assert [add_wear.level(stat).value for stat in Stat] == [9, 10, 18, 2, 2]
    assert add_wear.power_level.value == 41


def test_rulebook_strength_16_does_16_and_breaks_at_80():
    strong = Stats(strength=16).add_wear(limbs={"left_arm": 30})
    assert damage_of(Stats(strength=16), Attack("b", KICK, 1)).value == 16
    assert not strong.add_wear(limbs={"left_leg": 79}).is_broken("left_leg")
    assert strong.add_wear(limbs={"left_leg": 80}).is_broken("left_leg")


@pytest.mark.parametrize(
    ("limb", "halved"),
    [("left_arm", {"punch", "weapon", "ki"}), ("right_leg", {"kick"}), ("ribs", {"tackle"})],
)
def test_a_break_halves_its_own_attacks(limb, halved):
    broken = Stats().add_wear(limbs={limb: 50})
    for form in ("punch", "kick", "tackle", "weapon", "ki", "other"):
        attack = Attack("b", Technique("Any", form), 1, damage=15)
        assert damage_of(broken, attack).value == (7 if form in halved else 15)


def test_a_broken_arm_halves_a_block_once():
    broken = Stats().add_wear(limbs={"left_arm": 50})
    for technique in PUNCH, KICK:
        assert damage_of(broken, Attack("a", technique, 1, damage=20), blocking=True).value == 10


def test_two_broken_legs_cannot_kick():
    with pytest.raises(RuleError, match="both legs broken"):
        damage_of(Stats().add_wear(limbs={"left_leg": 50, "right_leg": 50}), Attack("b", KICK, 1))


def test_damage_past_a_break_is_lost():
    move = hurt(bout(), "a", 90, "ribs")
    assert move.lines == ("A takes 90 damage to the ribs, −5 Stamina", "A: ribs broken")
    assert stats(hurt(move.fight, "a", -1, "ribs").fight, "a").limb_damage("ribs") == 49
