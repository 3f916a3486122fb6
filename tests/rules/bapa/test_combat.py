import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.bapa import group as groups
from rules.bapa.combat import GAME, apply_facts, apply_group, apply_surprise, apply_test, foes
from rules.bapa.facts import Hit
from rules.bapa.group import Group, Member
from rules.bapa.house import House
from rules.bapa.lineup import Kind, Lineup
from rules.bapa.opposed import Spoken
from rules.bapa.state import Table, entrant, locked, sheet_of
from rules.bapa.steps import take
from rules.bapa.throws import Throw
from rules.core.dice import ScriptedDice
from rules.core.errors import RuleError
from rules.core.fight import Move
from rules.core.record import opening, record, replay
from tests.rules.bapa.scenes import KNIFE, TRAITS, begun, fight_of, fighter, person, thrown

NO_DICE = ScriptedDice()


def between(fight, first, second, kind=Kind.MELEE, test_id="0" * 16, **house):
    entrants = tuple(entrant(fight, fight.fighters[who]) for who in (first, second))
    return Lineup(entrants, kind).test(test_id, House(**house))


def test_initiative_goes_through_every_tie_break():
    scores = {
        "slow": (5, 1, 5, 5),
        "loser": (1, 2, 1, 1),
        "winner": (1, 2, 1, 1),
        "trait": (1, 2, 1, 1),
        "int": (1, 2, 1, 2),
        "will": (1, 2, 2, 1),
        "str": (2, 2, 1, 1),
        "dex": (1, 3, 1, 1),
    }
    fighters = [fighter(person(name, each, traits=TRAITS)) for name, each in scores.items()]
    fight = begun(fight_of(*fighters, tie_traits={"trait": "keen"}), 2)
    assert fight.order == tuple(reversed(scores))
    assert locked(fight, fight.fighters["trait"]) == ("keen",)
    assert locked(replace(fight, round=2), fight.fighters["trait"]) == ()


def two_sides(**table):
    quickness = {"r1": 1, "r2": 4, "b1": 2, "b2": 3}
    fighters = (fighter(person(name, (1, dex, 1, 1)), name[0]) for name, dex in quickness.items())
    return fight_of(*fighters, **table)


def test_representatives_carry_their_side():
    fight = begun(two_sides(representatives={"r": "r1", "b": "b1"}))
    assert fight.order == ("b2", "b1", "r2", "r1")
    fight = GAME.join(fight, [fighter(person("b3"), "b")], NO_DICE).fight
    assert fight.order == ("b2", "b1", "b3", "r2", "r1")


@pytest.mark.parametrize(("throws", "first"), [("WWL", "b2"), ("LLW", "r2")])
def test_surprise_is_won_by_a_test(throws, first):
    fight = two_sides()
    test = thrown(between(fight, "b1", "r1", Kind.PLAIN), throws)
    assert begun(apply_surprise(fight, test, NO_DICE).fight).turn == first


def test_an_attack_ends_the_turn_and_one_undo_takes_it_all_back():
    start = begun(two_sides())
    move = apply_test(start, thrown(between(start, "r2", "b1"), "WWL"), NO_DICE)
    fight = move.fight
    assert (fight.turn, sheet_of(fight, fight.fighters["b1"]).damage) == ("b2", 1)
    assert foes(fight, fight.fighters["r2"])[0].id == "b1"
    with pytest.raises(RuleError, match="already on the sheets"):
        apply_test(fight, thrown(between(start, "r2", "b1"), "WWL"), NO_DICE)

    opened, setting = opening(GAME, "Brawl", Table()), record(GAME, fight_of(), Move(start))
    hit = record(GAME, start, move)
    assert replay(GAME, opened, [(setting, True), (hit, True)]) == (fight, [])
    assert replay(GAME, opened, [(setting, True), (hit, False)]) == (start, [])


def test_a_spoken_trait_is_locked_this_round_and_the_next():
    ada, giant = person("Ada", traits=TRAITS), person("Giant", (1, 5, 1, 1))
    fight = begun(fight_of(fighter(ada), fighter(giant)))
    test = take(between(fight, "Ada", "Giant", battle_of_traits=True), Spoken(0, TRAITS[0]))
    fight = apply_test(fight, thrown(test, "WLL"), NO_DICE).fight
    rounds = [locked(replace(fight, round=n), fight.fighters["Ada"]) for n in (1, 2, 3)]
    assert rounds == [("deft",), ("deft",), ()]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from(["next", "next", "join", "leave", "fall"]), st.integers(0)))
)
def test_joining_leaving_and_falling_never_skip_or_repeat_a_turn(events):
    fight = begun(two_sides())
    turns = [fight.turn]
    for number, (event, pick) in enumerate(events[:50]):
        standing = GAME.standing(fight)
        who = standing[pick % len(standing)].id
        if event == "join" or len(standing) < 2:
            joiner = fighter(person(f"n{number}", (1, 1 + pick % 5, 1, 1)))
            move = GAME.join(fight, [joiner], NO_DICE)
        elif event == "next":
            move = GAME.next_turn(fight, NO_DICE)
        elif event == "leave":
            move = GAME.leave(fight, who)
        else:
            move = apply_facts(fight, str(number), who, [Hit(20, 20)])
        before, fight = fight, GAME.settle(move, NO_DICE).fight
        if fight.round > before.round:
            assert {f.id for f in GAME.standing(fight)} <= set(turns)
            turns = [fight.turn]
        elif fight.turn != before.turn:
            assert fight.turn not in turns
            turns.append(fight.turn)


def bar_fight(unarmed=0, helpers="WWWLWLLL", throws="WWWWL", **house):
    """Five a side at Strength 1, three knives against two."""
    knives = {"v": 3, "l": 2}
    people = [
        fighter(person(f"{side}{n}", weapons=(KNIFE,) if n < knives[side] else ()), side)
        for side in knives
        for n in range(5)
    ]
    fight = fight_of(*people)
    members = tuple(
        Member(f.id, int(f.side == "l"), f.stats.sheet, 2 if f.stats.sheet.weapons else unarmed)
        for f in people
    )
    test = thrown(between(fight, "v0", "l0", Kind.PLAIN, **house), throws)
    group = Group(("Victors", "Losers"), members, test)
    for helper, result in zip(list(groups.waiting(group)), helpers, strict=True):
        winner = helper.seat if result == "W" else 1 - helper.seat
        group = groups.helper_throws(group, helper, Throw(winner))
    return fight, group


@pytest.mark.parametrize(
    ("scene", "dealt"),
    [
        ({}, (9, 4)),
        ({"unarmed": 1}, (11, 7)),
        ({"losers_add_half": True}, (9, 5)),
        ({"critical_bonus": True, "throws": "WWWL"}, (9, 4)),
        ({"helpers": "LLLLWWWL"}, (7, 5)),
    ],
)
def test_the_bar_fight_totals(scene, dealt):
    _, group = bar_fight(**scene)
    assert (group.damage(0).value, group.damage(1).value) == dealt


def test_the_bar_fight_lands_on_ten_sheets():
    fight, group = bar_fight()
    assert (group.spread(0), group.spread(1)) == ((0, 4), (1, 4))
    with pytest.raises(RuleError, match="Place 4 more on Victors"):
        apply_group(fight, group)
    for member in group.side(0)[1:] + group.side(1)[1:]:
        group = groups.place(group, member)
    with pytest.raises(RuleError, match="No leftover"):
        groups.place(group, group.side(0)[0])
    fight = apply_group(fight, group).fight
    sheets = [sheet_of(fight, each) for each in fight.participants]
    assert [sheet.damage for sheet in sheets] == [0, 1, 1, 1, 1, 1, 2, 2, 2, 2]
    assert [sheet.fatigue.major for sheet in sheets] == [0] + [1] * 9


def test_a_changed_throw_voids_what_was_placed():
    _, group = bar_fight()
    group = groups.place(group, group.side(1)[0])
    group = groups.helper_throws(group, group.helpers(0)[0], Throw(None))
    assert not any(member.extra for member in group.members)
    assert [helper.who for helper in groups.waiting(group)] == ["v1"]
    assert groups.throw_for_helpers(group, ScriptedDice([1, 1, 2, 1])).effect == 2


def test_outside_combat_a_group_test_hurts_nobody():
    fight, group = bar_fight()
    fight = apply_group(fight, replace(group, combat=False)).fight
    assert not any(sheet_of(fight, each).damage for each in fight.participants)
