"""Whole fights: order, turns, and what carries from one turn to another."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.bakuhatsu import GAME, Difficulty, House, Marks, Pool, actions, harm, turns
from rules.bakuhatsu.attack_moves import Declaration, attack, plan, tricky_move
from rules.bakuhatsu.healing import Care
from rules.bakuhatsu.state import Table, stance
from rules.bakuhatsu.stats import Stats
from rules.bakuhatsu.tables import Weapon
from rules.bakuhatsu.terms import (
    Affinity,
    Affliction,
    Bond,
    DamageType,
    Fate,
    Focus,
    Kind,
    Luck,
    Subject,
)
from rules.bakuhatsu.tricks import BARE_HANDS, Trick
from rules.core import record
from rules.core.dice import RandomDice, ScriptedDice
from rules.core.errors import RuleError
from rules.core.fight import Fight, Fighter, Move
from tests.rules.bakuhatsu.dice import counted
from tests.rules.bakuhatsu.weapons import listed_weapon

SWORD = listed_weapon("Sword/Axe")


def marks(*each, faces=()):
    return counted(each, faces)


def fighter(name, side="", **stats):
    return Fighter(name, name, Stats(**stats), side)


def begun(*fighters, gym=(), **table):
    fight = Fight("Roof", Table(**table)).with_fighters(*fighters)
    return GAME.begin(fight, marks(*gym)).fight


def trio(**stats):
    return begun(fighter("A", speed=2, **stats), fighter("B", speed=1), fighter("C"))


def passed(fight, times=1, faces=()):
    for _ in range(times):
        fight = GAME.next_turn(fight, marks(faces=faces)).fight
    return fight


def suffering(affliction, note="", fight=None, **terms):
    return harm.afflict(fight or trio(), "A", affliction, marks(1), note=note, **terms).fight


def left(fight, id):
    return fight.fighters[id].stats.hit_points_left


def dice_of(fight, order):
    return plan(fight, order).pool.size(fight.table.house).value


def ambush():
    speeds = {"A": 1, "E": 1, "G": 3}
    seven = [fighter(n, "Us" if n < "D" else "Them", speed=speeds.get(n, 0)) for n in "ABCDEFG"]
    return begun(*seven, gym=(1, 2, 4, 3), surprise="Us")


def test_the_rulebooks_turn_order_with_its_slip_corrected():
    assert "".join(ambush().order) == "ACBGEDF"


@pytest.mark.parametrize(
    ("speed", "gym", "order"),
    [(2, (), "HACBGEDF"), (1, (2, 3, 0), "AHCBGEDF"), (0, (0,), "ACBGEDFH"), (0, (2,), "ACHBGEDF")],
)
def test_a_late_joiner_ignores_surprise(speed, gym, order):
    joined = GAME.join(ambush(), [fighter("H", speed=speed)], marks(*gym)).fight
    assert ("".join(joined.order), joined.turn) == (order, "A")


def turns_after(fight, count):
    return "".join(passed(fight, times).turn for times in range(1, count + 1))


@pytest.mark.parametrize(("speed", "gym", "turns"), [(3, (), "CHAB"), (0, (2, 1), "HCAB")])
def test_a_late_joiner_waits_for_their_place_in_the_order(speed, gym, turns):
    joined = GAME.join(passed(trio()), [fighter("H", speed=speed)], marks(*gym)).fight
    assert turns_after(joined, 4) == turns


def test_someone_who_gets_up_after_their_place_waits_a_round():
    fight = passed(harm.wound(trio(), "B", 11).fight)
    assert turns_after(harm.wake(fight, "B").fight, 3) == "ABC"


def test_tied_fighters_can_knock_each_other_out():
    fight = begun(fighter("A", hit_points=1), fighter("B", hit_points=1), gym=(2, 2))
    fight = GAME.settle(attack(fight, Declaration("A", SWORD, ("B",)), marks(1)), marks()).fight
    assert not GAME.verdict(fight)
    fight = passed(fight)
    fight = GAME.settle(attack(fight, Declaration("B", SWORD, ("A",)), marks(1)), marks()).fight
    assert not GAME.verdict(fight)
    assert GAME.verdict(passed(fight)) == "Nobody is left standing"


@pytest.mark.parametrize(
    ("house", "verdict"), [(House(), ""), (House(out_at_zero=True), "Victory for A")]
)
def test_zero_hit_points_still_stands(house, verdict):
    fight = begun(fighter("A", speed=1), fighter("B", hit_points=2), house=house)
    assert GAME.verdict(attack(fight, Declaration("A", SWORD, ("B",)), marks(1)).fight) == verdict


def test_one_major_and_one_minor_a_turn():
    fight = actions.move(
        actions.move(trio(), "A", False, 10, marks()).fight, "A", True, 40, marks()
    ).fight
    with pytest.raises(RuleError, match="Major Action: Move"):
        actions.guard(fight, "A", "the door")
    with pytest.raises(RuleError, match="Minor Action: Move"):
        turns.focus(fight, "A", Focus.RANGE)
    with pytest.raises(RuleError, match="not B's turn"):
        attack(fight, Declaration("B", SWORD, ("A",)), marks(1))
    assert actions.guard(passed(fight, 3), "A", "the door").lines == ("A guards the door",)


def test_a_guard_acts_once_out_of_turn():
    fight = passed(actions.guard(trio(), "A", "the door").fight)
    fight = attack(fight, Declaration("A", SWORD, ("B",)), marks(1)).fight
    assert (left(fight, "B"), fight.turn) == (8, "B")
    with pytest.raises(RuleError, match="not A's turn"):
        attack(fight, Declaration("A", SWORD, ("B",)), marks(1))


def test_a_shadow_keeps_pace_up_to_a_major_move():
    fight = passed(actions.shadow(trio(major_move=20), "A", "B", marks()).fight)
    assert actions.move(fight, "B", True, 20, marks()).lines[-1] == "A keeps pace"
    assert "left behind" in actions.move(fight, "B", True, 21, marks()).lines[-1]


@pytest.mark.parametrize(("subject", "blocking"), [("C", False), ("B", True)])
def test_a_focused_defend_lasts_until_the_next_turn(subject, blocking):
    fight = turns.focus(trio(), "A", Focus.DEFENDING).fight
    fight, order = (
        passed(actions.defend(fight, "A", subject, marks(), blocking).fight),
        Declaration("B", SWORD, ("C",)),
    )
    with pytest.raises(RuleError, match="is Defended"):
        attack(fight, order, marks(3))
    assert dice_of(fight, order) == 3
    assert dice_of(fight, replace(order, out_of_reach=("A",))) == 6
    assert (
        left(attack(turns.focus(fight, "B", Focus.DEFENDED).fight, order, marks(3)).fight, "C") == 8
    )
    assert dice_of(passed(fight, 3), order) == 6


def test_an_assist_helps_one_test():
    fight, order = (
        passed(actions.assist(trio(), "A", "B", marks()).fight),
        Declaration("B", SWORD, ("C",)),
    )
    assert dice_of(fight, order) == 7
    assert dice_of(attack(fight, order, marks(0)).fight, order) == 6


def test_a_dedicated_project_blocks_focus():
    fight = turns.start_project(trio(), "A", "a robot").fight
    with pytest.raises(RuleError, match="abandoning their project: a robot"):
        turns.focus(fight, "A", Focus.RANGE)
    with pytest.raises(RuleError, match="at a time"):
        turns.start_project(fight, "A", "a play")
    freed = turns.end_project(fight, "A", finished=False).fight
    assert turns.focus(freed, "A", Focus.RANGE).fight.table.focus == {"A": Focus.RANGE}


def test_a_grab_distracts_and_holds():
    fight = passed(
        tricky_move(trio(), Trick.GRAB, Declaration("A", BARE_HANDS, ("B",)), marks(1)).fight
    )
    assert [dice_of(fight, Declaration("B", SWORD, (id,))) for id in "AC"] == [6, 3]
    assert actions.move(fight, "B", False, 5, marks(2, 2)).lines[0] == "B cannot break free of A"
    assert not actions.move(fight, "B", False, 5, marks(3, 2)).fight.table.grabs
    assert dice_of(harm.wound(fight, "A", 11).fight, Declaration("B", SWORD, ("C",))) == 6


def test_a_shove_leaves_them_prone_until_they_stand():
    fight = passed(
        tricky_move(trio(), Trick.SHOVE, Declaration("A", BARE_HANDS, ("B",)), marks(2, 1)).fight
    )
    assert (
        dice_of(fight, Declaration("B", SWORD, ("A",))),
        stance(fight, "B").move_limit(True),
    ) == (
        3,
        20,
    )
    assert plan(fight, Declaration("C", SWORD, ("B",))).hits(
        plan(fight, Declaration("C", SWORD, ("B",))).targets[0], 0, House()
    )
    assert not actions.stand_up(fight, "B").fight.fighters["B"].conditions


def test_a_blast_is_one_roll_against_people_terrain_and_mobs():
    door = fighter("Door", kind=Kind.OBJECT, hit_points=3, material="Metal")
    mob = fighter("Mob", kind=Kind.MOB, people=60, speed=-1)
    fight = begun(fighter("A", speed=1), fighter("B"), door, mob)
    order = Declaration("A", listed_weapon("Bazooka"), ("B", "Door", "Mob"), 50, caught={"Mob": 22})
    move = attack(fight, order, marks(2))
    assert move.lines[0] == "A hits B for 5, Door for 4, Mob for 5 (Bazooka)"
    assert "Door is destroyed" in move.lines
    assert (fight.order, move.fight.table.estimates) == (("A", "B", "Mob"), {"Mob": 10})
    thinned = harm.count_casualties(move.fight, "Mob", 12).fight
    trample = Declaration("Mob", thinned.fighters["Mob"].stats.in_hand, ("A", "B"))
    assert dice_of(thinned, trample) == 4
    trampled = attack(passed(thinned, 2), trample, marks(2)).fight
    assert [left(trampled, id) for id in "AB"] == [8, 3]
    scattered = harm.count_casualties(thinned, "Mob", 44).fight
    assert GAME.is_out(scattered, scattered.fighters["Mob"])


def test_burning_ticks_distracts_and_can_knock_out():
    fight = harm.afflict(trio(hit_points=1), "A", Affliction.BURNING, marks(0), note="Fire").fight
    assert dice_of(fight, Declaration("A", SWORD, ("B",))) == 2
    assert (
        dice_of(turns.focus(fight, "A", Focus.DISTRACTION).fight, Declaration("A", SWORD, ("B",)))
        == 5
    )
    assert [left(passed(fight, n), "A") for n in (1, 3, 4, 9)] == [0, 0, -1, -1]
    assert not harm.cure(fight, "A", Affliction.BURNING).fight.fighters["A"].conditions


def test_resistance_prevents_burning():
    fight = trio(affinities={DamageType.FIRE: Affinity.RESISTANCE})
    assert not suffering(Affliction.BURNING, "Fire", fight).fighters["A"].conditions


def test_an_object_burns_once_a_round():
    fight = GAME.join(trio(), [fighter("Desk", kind=Kind.OBJECT, hit_points=3)], marks()).fight
    fight = harm.afflict(fight, "Desk", Affliction.BURNING, marks()).fight
    assert left(passed(fight, 6), "Desk") == 1


def test_blocked_stops_energy_until_a_six():
    fight = suffering(Affliction.BLOCKED)
    with pytest.raises(RuleError, match="Energy"):
        attack(fight, Declaration("A", Weapon("Beam", 2, energy=True), ("B",)), marks(1))
    assert passed(fight, faces=[5, 6]).fighters["A"].conditions
    assert (
        not passed(turns.focus(fight, "A", Focus.BLOCK).fight, faces=[5, 6])
        .fighters["A"]
        .conditions
    )


def test_fear_is_resisted_needs_focus_and_fades_in_a_minute():
    assert not suffering(Affliction.AFRAID, resist=Difficulty.BASIC).fighters["A"].conditions
    fight = suffering(Affliction.AFRAID, resist=Difficulty.STANDARD)
    with pytest.raises(RuleError, match="going closer"):
        actions.move(fight, "A", True, 5, marks(), towards_fear=True)
    fading = harm.fear_fades(fight, "A").fight
    assert passed(fading, 15).fighters["A"].conditions
    assert not passed(fading, 16).fighters["A"].conditions


def test_immobile_takes_no_actions_but_may_escape():
    fight = suffering(Affliction.IMMOBILE)
    with pytest.raises(RuleError, match="Immobile"):
        actions.guard(fight, "A", "the door")
    assert actions.escape_bonds(fight, "A", marks(2)).fight.fighters["A"].conditions
    assert not actions.escape_bonds(fight, "A", marks(3)).fight.fighters["A"].conditions


def test_half_speed_applies_once():
    fight = suffering(Affliction.PRONE, fight=suffering(Affliction.DISTRACTED))
    assert [stance(fight, "A").move_limit(major) for major in (True, False)] == [20, 5]


def test_confusion_is_extreme_or_basic_with_focus():
    fight, order = suffering(Affliction.CONFUSED, "Physical"), Declaration("A", SWORD, ("B",))
    astray = attack(fight, order, ScriptedDice([Marks(3), 2, Marks(1)]))
    assert astray.lines[0] == "A hits C for 2 (Sword/Axe)"
    assert "Health" in astray.lines[1]
    assert dice_of(astray.fight, order) == 6
    steadied = attack(turns.focus(fight, "A", Focus.CONFUSION).fight, order, marks(1, 1)).fight
    assert (left(steadied, "B"), dice_of(steadied, order)) == (8, 5)


def test_confusion_spares_friends_and_seeks_rivals():
    others = [fighter("D", speed=3, luck=Luck.LUCKY), fighter("E", speed=4, luck=Luck.UNLUCKY)]
    fight = turns.set_bond(GAME.join(trio(), others, marks()).fight, "A", "B", Bond.DEAR).fight
    assert [f.id for f in turns.stray_victims(fight, "A")] == ["E"]
    assert [f.id for f in turns.stray_victims(fight, "A", far="E")] == ["C"]
    rivals = turns.set_bond(fight, "A", "C", Bond.HATED).fight
    assert [f.id for f in turns.stray_victims(rivals, "A")] == ["E", "C"]
    order = Declaration("A", SWORD, ("C",), far=("C", "E"))
    assert (
        "at nothing"
        in attack(suffering(Affliction.CONFUSED, fight=fight), order, marks(0)).lines[0]
    )


def test_standing_idle_rolls_two_dice_against_confusion():
    fight = suffering(Affliction.CONFUSED)
    assert not passed(fight, faces=[1, 6]).fighters["A"].conditions
    moved = actions.move(fight, "A", True, 9, marks(0, faces=[7]))
    assert moved.lines[0] == "A moves 9 m, blundering towards 7 o'clock"
    assert passed(moved.fight, faces=[1, 6]).fighters["A"].conditions


def test_the_knocked_out_wake_with_one_hit_point():
    down = harm.wound(trio(), "C", 14).fight
    attended = harm.await_waking(down, "C", True, marks(faces=[1])).fight
    assert [left(passed(attended, n), "C") for n in (11, 12)] == [-4, 1]
    assert harm.await_waking(down, "C", False, marks(faces=[3])).lines == (
        "C will wake within 3 hours",
    )
    assert GAME.apply_fate(down, "C", "Dead").fight.fighters["C"].gone == "Dead"
    with pytest.raises(RuleError, match="knocked out first"):
        GAME.apply_fate(down, "B", "Dead")


def test_first_aid_once_an_injury():
    fight = actions.first_aid(harm.wound(trio(), "B", 5).fight, "A", "B", (), marks(2)).fight
    assert (left(fight, "B"), fight.table.majors) == (7, {"A": "First Aid"})
    nurse = Pool(Subject.HEALTH)
    with pytest.raises(RuleError, match="for this injury"):
        actions.give_care(fight, "B", Care.FIRST_AID, nurse, marks(1))
    again = harm.wound(fight, "B", 1).fight
    assert left(actions.give_care(again, "B", Care.FIRST_AID, nurse, marks(1)).fight, "B") == 7


def test_swapping_to_a_weapon_takes_the_minor_action():
    order = Declaration("A", SWORD, ("B",), swap=True)
    fight = attack(trio(), order, marks(1)).fight
    assert (fight.fighters["A"].stats.in_hand, set(fight.table.minors)) == (SWORD, {"A"})
    with pytest.raises(RuleError, match="Minor Action: Focus"):
        attack(turns.focus(trio(), "A", Focus.POWER).fight, order, marks(1))


def test_a_kick_leaves_the_sword_in_hand():
    kick = Declaration("A", listed_weapon("Basic Unarmed"), ("B",))
    assert (
        attack(trio(weapon=SWORD.name), kick, marks(1)).fight.fighters["A"].stats.in_hand == SWORD
    )


@pytest.mark.parametrize("fate", [Fate.MAIMED, Fate.COMA])
def test_only_neurosurgery_mends_what_is_permanent(fate):
    fight = harm.wound(suffering(Affliction.BLOCKED), "A", 11).fight
    fight, surgeon = GAME.apply_fate(fight, "A", fate).fight, Pool(Subject.HEALTH)
    failed = actions.give_care(fight, "A", Care.NEUROSURGERY, surgeon, marks(4)).fight
    assert failed.fighters["A"] == fight.fighters["A"]
    mended = actions.give_care(fight, "A", Care.NEUROSURGERY, surgeon, marks(5)).fight
    assert mended.fighters["A"] == trio().fighters["A"]


def test_the_dead_neither_wake_nor_heal():
    fight = GAME.apply_fate(harm.wound(trio(), "B", 11).fight, "B", Fate.DEAD).fight
    with pytest.raises(RuleError, match="will not wake"):
        harm.wake(fight, "B")
    with pytest.raises(RuleError, match="past healing"):
        harm.rest(fight, "B", 8, 0)
    with pytest.raises(RuleError, match="past healing"):
        actions.give_care(fight, "B", Care.SURGERY, Pool(Subject.HEALTH), marks(5))


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.integers(0, 10**6))
def test_any_fight_replays_from_its_record_and_survives_an_undo(seed):
    random = Random(seed)
    dice, fight, recorded = RandomDice(random), Fight("Roof", Table()), []

    def play(move: Move):
        nonlocal fight
        move = GAME.settle(move, dice)
        recorded.append(record.record(GAME, fight, move))
        fight = move.fight

    cast = [
        fighter(n, hit_points=4, affinities={DamageType.SHARP: Affinity.WEAKNESS}) for n in "ABCD"
    ]
    play(GAME.join(fight, cast, dice))
    play(GAME.begin(fight, dice))
    for _ in range(30):
        me, other = fight.turn, random.choice("ABCD")
        rule, *terms = random.choice(
            [
                (attack, Declaration(me, SWORD, (other,))),
                (tricky_move, random.choice(list(Trick)), Declaration(me, BARE_HANDS, (other,))),
                (actions.defend, me, other),
                (actions.move, me, False, 5),
                (harm.afflict, other, random.choice(list(Affliction))),
                (GAME.next_turn,),
                (GAME.next_turn,),
            ]
        )
        with suppress(RuleError):
            play(rule(fight, *terms, dice))
        assert fight.current in GAME.standing(fight) or not GAME.standing(fight)
    opened = record.opening(GAME, "Roof", Table())
    assert record.replay(GAME, opened, [(facts, True) for facts in recorded]) == (fight, [])
    undone = random.randrange(len(recorded))
    odd, _ = record.replay(GAME, opened, [(f, n != undone) for n, f in enumerate(recorded)])
    after = GAME.next_turn(odd, dice).fight
    assert after.current in GAME.standing(after) or not GAME.standing(after)
