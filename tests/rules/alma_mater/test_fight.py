from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.alma_mater import Attack, Health, House, Range, Weapon, locations, moves
from rules.alma_mater.game import GAME, Step, are_apart, holder, step, targets, undeclared
from rules.alma_mater.health import HOUR, MINUTE
from rules.alma_mater.options import WAIT, Defence, Manoeuvre, Movement
from rules.alma_mater.rolls import Opening
from rules.alma_mater.state import Stats, Table, stunned_for
from rules.core.dice import RandomDice, ScriptedDice
from rules.core.errors import RuleError
from rules.core.fight import Fight, Fighter, Move
from rules.core.record import opening, record, replay

KNIFE = Weapon("Switchblade", "B", damage=4)
CHALK = Weapon("Chalk", ranged=True)
BLOCK, DODGE = Defence(Manoeuvre.BLOCK), Defence(Manoeuvre.DODGE)
RETREAT, STAND = Defence(Manoeuvre.RETREAT), Defence(Manoeuvre.STAND)
MISS = 10


def punch(target, weapon=None, **more):
    """Aimed at an arm, which modifies nothing, so that no location is asked for."""
    return Attack(weapon or Weapon("Punch"), target, aim="Arm", **more)


def begun(names="AB", **stats):
    """Everyone has Courage 5, Coordination 6 and Constitution 12."""
    fighters = (Fighter(name, name, stats.get(name, Stats())) for name in names)
    return GAME.begin(Fight("Test", Table()).with_fighters(*fighters), ScriptedDice()).fight


def ready(names="AB", **stats):
    return moves.compare_courage(begun(names, **stats), {}).fight


def declared(fight, **plans):
    for fighter in undeclared(fight):
        fight = moves.declare(fight, fighter.id, plans.get(fighter.id, [WAIT, WAIT])).fight
    return fight


def resolved(fight, *faces, house=None):
    """One option, which must use exactly these faces."""
    dice = ScriptedDice(faces)
    move = moves.resolve_option(fight.with_table(house=house or House()), dice)
    assert not dice.left
    return move


def turn(fight, first=(), second=(), house=None, **plans):
    move = resolved(declared(fight, **plans), *first, house=house)
    return move.then(resolved(move.fight, *second, house=house))


def needed(move):
    """What each attack of the move had to roll."""
    rolls = [line for line in move.lines if " misses: " in line or " hits: " in line]
    return [int(line.split()[-1]) for line in rolls]


def health(fight, name):
    return fight.fighters[name].stats.health


def test_the_highest_modified_courage_strikes_first_and_for_free():
    fight = begun("ABC", A=Stats(courage=9), B=Stats(courage=4))
    openings = {"A": Opening(("Must turn around",)), "B": Opening(("Unseen from above or below",))}
    move = moves.compare_courage(fight, openings)
    assert move.lines[:3] == (
        "B has the first strike",
        "A: Courage 9, Must turn around −4 = 5",
        "B: Courage 4, Unseen from above or below +2 = 6",
    )
    fight = moves.first_strike(move.fight, punch("A"), ScriptedDice([6, 2, 13])).fight
    assert (fight.round, step(fight), health(fight, "A").left) == (1, Step.DECLARATIONS, 10)
    assert stunned_for(fight, fight.fighters["A"]) == 1


def test_a_tie_at_the_top_means_no_first_strike():
    assert step(ready("ABC", C=Stats(courage=1))) is Step.DECLARATIONS


def test_the_log_keeps_a_declaration_secret():
    assert moves.declare(ready(), "A", [punch("B"), BLOCK]).lines == ("A has declared",)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ([BLOCK], "two options"),
        ([BLOCK] * 3, "two options"),
        ([Movement(), BLOCK], "takes both"),
        ([punch("A"), BLOCK], "someone else"),
        ([Defence(Manoeuvre.GRAB), BLOCK], "Pick a target"),
        ([punch("B", range=Range.LONG), BLOCK], "close attack"),
    ],
)
def test_illegal_declarations(options, why):
    with pytest.raises(RuleError, match=why):
        moves.declare(ready(), "A", options)


def test_nothing_resolves_until_all_have_declared():
    with pytest.raises(RuleError, match="must declare"):
        resolved(moves.declare(ready(), "A", [BLOCK, BLOCK]).fight)


@pytest.mark.parametrize(
    ("defences", "first", "second", "expected"),
    [
        ([BLOCK, WAIT], [6], [], [3, 6]),
        ([BLOCK, WAIT], [7], [], [6, 6]),
        ([Defence(Manoeuvre.BLOCK, split=True), WAIT], [6], [], [5, 5]),
        ([WAIT, BLOCK], [], [6], [6, 3]),
        ([BLOCK, BLOCK], [6], [6], [3, 3]),
        ([DODGE, WAIT], [6], [], [6, 6]),
        ([Movement(dodging=True, modifier=-2)], [], [], [4, 4]),
    ],
)
def test_defences_against_two_punches(defences, first, second, expected):
    move = turn(ready(), [*first, MISS], [*second, MISS], A=[punch("B")] * 2, B=defences)
    assert needed(move) == expected


@pytest.mark.parametrize(("defence", "expected"), [(DODGE, 3), (BLOCK, 6)])
def test_only_a_dodge_hinders_a_ranged_attack(defence, expected):
    throw = punch("B", CHALK, range=Range.SHORT)
    assert needed(turn(ready(), [1], [MISS], A=[WAIT, throw], B=[defence, WAIT])) == [expected]


def test_a_block_can_wait_for_one_attacker():
    block = [Defence(Manoeuvre.BLOCK, "C"), WAIT]
    attack = [punch("B"), WAIT]
    assert needed(turn(ready("ABC"), [1, MISS, MISS], A=attack, B=block, C=attack)) == [6, 3]


def test_a_defence_lapses_with_the_turn():
    fight = turn(ready(), [1], B=[BLOCK, WAIT]).fight
    assert needed(turn(fight, [MISS], A=[punch("B"), WAIT])) == [6]


def test_retreat_voids_close_attacks_until_an_advance():
    advance = Defence(Manoeuvre.ADVANCE, "B")
    throw = punch("B", CHALK, range=Range.SHORT)
    move = turn(ready(), [1], [MISS], A=[punch("B"), throw], B=[RETREAT, WAIT])
    assert "A: Punch at B’s arm is void: out of reach" in move.lines
    assert are_apart(turn(move.fight, [1, 1], A=[advance, WAIT], B=[RETREAT, WAIT]).fight, "A", "B")
    assert needed(turn(move.fight, [1], [MISS], A=[advance, punch("B")])) == [6]
    assert not turn(ready(), [1, 1], A=[advance, WAIT], B=[RETREAT, WAIT]).fight.table.apart


def test_a_hold_lasts_until_broken_or_released():
    fight = turn(ready(), [6], A=[Defence(Manoeuvre.GRAB, "B", hold="Limb"), WAIT]).fight

    def held(fight):
        return holder(fight, fight.fighters["B"]) is not None

    escape = [Defence(Manoeuvre.BREAK_FREE), WAIT]
    assert held(turn(fight, [6], B=escape, house=House(escape_modifier=-1)).fight)
    assert not held(turn(fight, [6], B=escape).fight)
    assert not held(turn(fight, [6], B=[RETREAT, WAIT]).fight)
    assert not held(moves.release(fight, "B").fight)
    assert not held(GAME.leave(fight, "A").fight)


def test_damage_is_simultaneous():
    weak = Stats(health=Health(4))
    fight = declared(ready(A=weak, B=weak), A=[punch("B")] * 2, B=[punch("A")] * 2)
    assert GAME.verdict(resolved(fight, 1, 1, 6, 6).fight) == "Nobody is left standing"


def test_unaimed_hits_wait_for_their_locations():
    fight = declared(ready(), A=[Attack(target="B"), WAIT], B=[Attack(target="A"), WAIT])
    fight = moves.locate(resolved(fight, 1, 1).fight, locations()["Head"], ScriptedDice()).fight
    assert (step(fight), health(fight, "B").left) == (Step.LOCATION, 12)
    fight = moves.locate(fight, locations()["Foot"], ScriptedDice([6, 1])).fight
    assert (health(fight, "A").left, health(fight, "B").left, fight.table.option) == (12, 3, 2)


def test_a_stun_of_three_takes_the_next_three_options_and_drops_the_block():
    plans = {"A": [punch("B")] * 2, "B": [Defence(Manoeuvre.BLOCK, split=True), punch("A")]}
    move = turn(ready(), [1, 1, 2, 15], [MISS], **plans)
    assert needed(move) == [5, 6]
    assert [fighter.id for fighter in undeclared(move.fight)] == ["A"]
    fight = turn(move.fight).fight
    assert stunned_for(fight, fight.fighters["B"]) == 0


@pytest.mark.parametrize(("second_d20", "left"), [(13, 4), (20, 8)])
def test_the_longer_of_two_stuns_counts(second_d20, left):
    fight = turn(ready(), [1, 1, 17], [1, 1, second_d20], A=[punch("B")] * 2).fight
    assert stunned_for(fight, fight.fighters["B"]) == left


def test_falling_and_standing_up():
    house = House(options_to_stand=2)
    fight = turn(ready(), [1, 5, 1, 7], A=[punch("B"), WAIT], B=[WAIT, STAND], house=house).fight
    assert fight.fighters["B"].stats.down == 1
    assert turn(fight, B=[STAND, WAIT]).fight.fighters["B"].stats.down == 0


def test_an_attack_on_someone_who_dropped_can_be_held_back():
    fight = declared(ready(B=Stats(health=Health(4))), A=[punch("B")] * 2)
    with pytest.raises(RuleError, match="once its target is down"):
        moves.hold_back(fight, "A")
    fight = resolved(fight, 1, 4).fight
    assert health(resolved(fight, 1, 5).fight, "B").dead
    assert health(resolved(moves.hold_back(fight, "A").fight).fight, "B").left == 0


def test_bleeding_runs_with_the_turns_until_first_aid():
    fight = turn(ready(B=Stats(health=Health(12, 3))), [1, 6], A=[punch("B", KNIFE), WAIT]).fight
    assert health(fight, "B").death_in == 48 * MINUTE - 5
    assert moves.pass_time(fight, HOUR).lines[1:] == ("B: Constitution −1 to −5", "B is dead")
    move = moves.pass_time(moves.first_aid(fight, "B").fight, 2 * HOUR)
    assert move.lines == ("Time passes: 2 h", "B: Constitution −1 to 1", "B is awake")


def test_the_active_do_not_heal_and_time_waits_for_the_turn():
    hurt = Stats(health=Health(12, 3))
    fight = moves.pass_time(ready(A=hurt, B=hurt), HOUR, active={"A"}).fight
    assert (health(fight, "A").left, health(fight, "B").left) == (9, 10)
    with pytest.raises(RuleError, match="Finish the turn"):
        moves.pass_time(declared(fight), HOUR)


def test_time_can_pass_when_a_knock_out_cuts_the_turn_short():
    plans = {"A": [punch("B")] * 2, "B": [WAIT, WAIT]}
    fight = resolved(declared(ready(B=Stats(health=Health(4))), **plans), 1, 4).fight
    fight = moves.pass_time(fight, HOUR).fight
    assert (health(fight, "B").left, len(undeclared(fight))) == (1, 2)


def test_a_wound_that_was_edited_away_does_not_bleed_again():
    assert not Health(12, bled_for=30).hit(13, "A").bleeding
    assert Health(12, bled_for=30).hit(13, "B").next_loss_in == 12 * MINUTE


def any_move(fight, random):
    dice = RandomDice(random)

    def option(fighter):
        target = random.choice(targets(fight, fighter)).id
        attacks = [Attack(target=target), punch(target, KNIFE)]
        return random.choice([*attacks, Defence(random.choice(list(Manoeuvre)), target)])

    match step(fight):
        case Step.COURAGE:
            return moves.compare_courage(fight, {})
        case Step.DECLARATIONS:
            fighter = undeclared(fight)[0]
            return moves.declare(fight, fighter.id, [option(fighter), option(fighter)])
        case Step.LOCATION:
            return moves.locate(fight, random.choice(list(locations().values())), dice)
    return moves.resolve_option(fight, dice)


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.integers())
def test_any_brawl_replays_and_goes_on_after_any_undo(seed):
    random = Random(seed)
    fight = Fight("Test", Table())
    opened, history = opening(GAME, fight.name, fight.table), []
    move = Move(begun("ABC"))
    while not GAME.verdict(move.fight):
        history.append(record(GAME, fight, move))
        fight = move.fight
        move = any_move(fight, random)
    assert replay(GAME, opened, [(facts, True) for facts in history]) == (fight, [])
    for undone in random.sample(range(1, len(history)), 3):
        odd, _ = replay(GAME, opened, [(facts, i != undone) for i, facts in enumerate(history)])
        assert GAME.verdict(odd) or any_move(odd, random).fight != odd
