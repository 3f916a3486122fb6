"""One attack or Tricky Move, damage and healing, outside any fight."""

from functools import reduce

import pytest

from rules.bakuhatsu import Grade, House, Pool
from rules.bakuhatsu.afflictions import Stance
from rules.bakuhatsu.attacks import Attack, Target, damage_odds, resolve_attack
from rules.bakuhatsu.damage import damage_taken
from rules.bakuhatsu.healing import Care, rest, treat
from rules.bakuhatsu.log import Tricked
from rules.bakuhatsu.stats import Stats
from rules.bakuhatsu.tables import damage_modifier, size_class, tables
from rules.bakuhatsu.terms import Affinity, Affliction, DamageType, Focus, Kind, Size, Subject
from rules.bakuhatsu.tricks import BARE_HANDS, Outcome, Trick, TrickyMove
from rules.core.errors import RuleError
from rules.core.fight import Fighter
from rules.core.odds import outcomes
from rules.core.total import Total
from tests.rules.bakuhatsu.dice import counted
from tests.rules.bakuhatsu.weapons import listed_weapon

HOUSE = House()


def who(*conditions, gym="C", focus=None, **stats):
    stats = Stats(grades={Subject.GYM: Grade(gym)}, **stats)
    return Stance(reduce(Fighter.with_condition, conditions, Fighter("x", "Aki", stats)), focus)


def swing(weapon="Sword/Axe", attacker=None, target=None, **terms):
    return Attack(attacker or who(), listed_weapon(weapon), (target or Target(who()),), **terms)


def dealt(attack, *marks):
    blow = resolve_attack(attack, counted(marks), HOUSE).blows[0]
    return blow.damage and blow.damage.value


@pytest.mark.parametrize(("gym", "metres"), [("F", 0), ("D+", 3), ("B-", 7), ("S", 13)])
def test_the_rulebooks_throwing_ranges(gym, metres):
    assert dealt(swing("Spear", who(gym=gym), distance=metres), 0) is None
    with pytest.raises(RuleError, match="Move closer"):
        swing("Spear", who(gym=gym), distance=metres + 1).check()


def test_the_gym_modifier():
    assert [damage_modifier(g) for g in Grade] == [-2, -1, -1, -1, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3]


def test_the_weapon_table_in_strong_hands():
    strong = who(gym="A", strength=10, clubs=("Lotus Fist", "Ball sport"))
    damage = [dealt(swing(weapon.name, strong), 1) for weapon in tables().weapons]
    assert damage == [11, 12, 12, 13, 13, 13, 13, 1, 14, 2, 15, 3, 15, 16, 4]


def test_club_weapons_are_for_members():
    with pytest.raises(RuleError, match="only for members"):
        swing("Tennis Ball").check()


def test_extra_marks_add_and_the_total_stops_at_zero():
    assert dealt(swing(extra_damage=1), 3) == 5
    assert dealt(swing(target=Target(who(), unaware=True)), 3) == 5
    assert dealt(swing("Basic Unarmed", who(gym="F")), 3) == 0
    assert dealt(swing("Basic Unarmed", who(gym="F")), 5) == 1


def test_penalties_lower_damage_and_range_too():
    prone = who("Prone", gym="B")
    assert (dealt(swing(attacker=prone), 1), prone.throw_range) == (2, 5)


@pytest.mark.parametrize(
    ("metres", "focus", "dice"),
    [
        (10, None, 6),
        (11, None, 5),
        (15, None, 5),
        (16, None, 4),
        (16, Focus.RANGE, 6),
        (35, Focus.RANGE, 4),
    ],
)
def test_handgun_range_increments(metres, focus, dice):
    assert swing("Handgun", who(focus=focus), distance=metres).pool.size(HOUSE).value == dice


@pytest.mark.parametrize(("weapon", "metres"), [("Shotgun", 11), ("Bazooka", 101), ("Chainsaw", 1)])
def test_hard_range_limits(weapon, metres):
    with pytest.raises(RuleError, match="Move closer"):
        swing(weapon, distance=metres).check()


def test_defend_outweighs_prone_and_needs_the_one_focus():
    target = Target(who("Prone"), defended=True, defence_focused=True)
    attack = swing(attacker=who(focus=Focus.DEFENDED), target=target)
    assert (attack.pool.size(HOUSE).value, dealt(attack, 2), dealt(attack, 3)) == (3, None, 2)
    for focus in (Focus.FEAR, Focus.DEFENDED):
        with pytest.raises(RuleError, match="needs a Focus"):
            swing(attacker=who("Afraid", focus=focus), target=target).check()


def test_the_attacker_picks_a_knifes_type():
    target = Target(who(affinities={DamageType.SHARP: Affinity.IMMUNITY}))
    assert dealt(swing("Knife", target=target), 3) == 0
    assert dealt(swing("Knife", target=target, damage_type=DamageType.JABBING), 3) == 2


def taken(amount, types, house=HOUSE, **stats):
    types = [DamageType(name) for name in types.split()]
    return damage_taken(Total.of("Damage", amount), types, Stats(**stats), house).value


@pytest.mark.parametrize(
    ("affinity", "whole", "split"), [("Resistance", 2, 3), ("Weakness", 10, 8), ("Immunity", 0, 2)]
)
def test_affinities_to_whole_and_split_damage(affinity, whole, split):
    affinities = {DamageType.FIRE: Affinity(affinity)}
    assert taken(5, "Fire", affinities=affinities) == whole
    assert taken(5, "Fire Blunt", affinities=affinities) == split


def test_house_rounding():
    assert taken(5, "Cold", House(round_up=True), material="Cloth") == 3


@pytest.mark.parametrize(
    ("material", "types", "left"),
    [
        ("Cloth", "Blunt", 4),
        ("Cloth", "Sharp", 9),
        ("Wood", "Fire", 9),
        ("Wood", "Cold", 3),
        ("Wood", "Fire Blunt", 8),
        ("Metal", "Jabbing", 2),
        ("Metal", "Fire Blunt", 7),
        ("Tritanium", "Blunt", 3),
        ("Tritanium", "Sharp", 0),
        ("", "Mental", 0),
    ],
)
def test_nine_damage_against_materials(material, types, left):
    assert taken(9, types, kind=Kind.OBJECT, material=material) == left


def test_objects():
    assert taken(3, "Mental", kind=Kind.OBJECT, mindless=False) == 3
    assert Stats(Kind.OBJECT, 5, material="Tritanium").max_hit_points == 10
    assert Stats(Kind.OBJECT, 1, damage=1).is_down(HOUSE)
    assert dealt(swing(target=Target(who(kind=Kind.OBJECT))), 0) == 2


def test_size_edges():
    heights = (4.9, 5, 29, 30, 999, 1000, 4999, 5000, 9999, 10000)
    expected = "Tiny Small Small Normal Normal Big Big Massive Massive Awesome"
    assert " ".join(map(size_class, heights)) == expected


def test_a_bigger_target_is_easy_to_hit_and_hard_to_hurt():
    big = who(size=Size.BIG, affinities={DamageType.SHARP: Affinity.RESISTANCE})
    assert (
        dealt(swing(attacker=who(focus=Focus.DEFENDED), target=Target(big, defended=True)), 3) == 2
    )
    assert dealt(swing("Bazooka", target=Target(big)), 3) == 3
    massive = Target(who(size=Size.MASSIVE))
    assert [dealt(swing(target=massive), marks) for marks in (0, 6)] == [1, 1]
    assert dealt(swing(attacker=who(negates_resistance=True), target=massive), 6) == 8


@pytest.mark.parametrize(("size", "needed"), [(Size.BIG, 1), (Size.MASSIVE, 3), (Size.AWESOME, 4)])
def test_a_smaller_target_may_be_launched(size, needed):
    attack = swing(attacker=who(size=size))
    assert attack.pool.size(HOUSE).value == 4
    assert dealt(attack, 2, needed) == 3
    blow = resolve_attack(attack, counted([2, needed - 1]), HOUSE).blows[0]
    assert (blow.taken, blow.launched) == (6, 5)


def test_damage_odds_match_every_face():
    attack = swing(attacker=who(size=Size.BIG), target=Target(who(pools={"Health": 1})), typed=4)

    def damage(dice):
        blow = resolve_attack(attack, dice, HOUSE).blows[0]
        return blow.damage and blow.damage.value

    assert damage_odds(attack, HOUSE) == outcomes(damage)


def test_a_group_ignores_less_than_a_tenth():
    mob = who(kind=Kind.MOB, people=101)
    assert dealt(swing("Bazooka", target=Target(mob, caught=11)), 1) == 4
    with pytest.raises(RuleError, match="at least 11"):
        swing("Bazooka", target=Target(mob, caught=10)).check()


@pytest.mark.parametrize(
    ("trick", "marks", "told"),
    [
        (Trick.GRAB, [1], "Aki grabs Aki"),
        (Trick.GRAB, [0], "Aki fails to grab Aki"),
        (Trick.SHOVE, [2, 2], "Aki fails to shove Aki"),
        (Trick.SHOVE, [3, 1], "Aki shoves Aki 2.5 m, to land Prone"),
        (Trick.SHOVE, [4, 1], "Aki shoves Aki 5 m, to land Prone"),
        (Trick.SNATCH, [3, 0], "Aki snatches a held or loose item from Aki"),
        (Trick.SNATCH, [4, 3], "Aki snatches any item at all from Aki"),
        (Trick.SNATCH, [4, 4], "Aki fails to snatch from Aki"),
    ],
)
def test_tricky_moves(trick, marks, told):
    move = TrickyMove(trick, Attack(who(), BARE_HANDS, (Target(who()),), typed=2))
    assert str(Tricked.of(move, move.resolve(counted(marks), HOUSE)[0])) == told


def test_tricks_against_a_bigger_foe():
    attack = Attack(who(), BARE_HANDS, (Target(who(size=Size.BIG)),), typed=2)
    with pytest.raises(RuleError, match="special ability"):
        TrickyMove(Trick.SHOVE, attack).check()
    snatch = TrickyMove(Trick.SNATCH, attack)
    assert snatch.resolve(counted([1]), HOUSE)[0] is Outcome.DONE
    assert snatch.odds(HOUSE) == outcomes(lambda dice: snatch.resolve(dice, HOUSE)[0])


AILMENTS = (Affliction.BURNING, Affliction.AFRAID)


@pytest.mark.parametrize(
    ("care", "marks", "restored", "cures"),
    [
        (Care.FIRST_AID, 0, 0, 0),
        (Care.FIRST_AID, 1, 1, 1),
        (Care.FIRST_AID, 2, 1, 2),
        (Care.FIRST_AID, 4, 3, 2),
        (Care.NURSING, 0, 4, 0),
        (Care.NURSING, 1, 7, 0),
        (Care.SURGERY, 2, 0, 0),
        (Care.SURGERY, 3, 9, 1),
        (Care.SURGERY, 4, 12, 1),
        (Care.NEUROSURGERY, 4, 0, 0),
        (Care.NEUROSURGERY, 5, 12, 2),
    ],
)
def test_treatment_of_twelve_missing_hit_points(care, marks, restored, cures):
    dice = counted([marks], [2, 3, 4, 6])
    recovery = treat(care, Pool("Health"), 12, dice, HOUSE, afflictions=AILMENTS, hours=(3, 15))
    assert (recovery.restored.value, recovery.cures) == (restored, AILMENTS[:cures])


def test_rest_stops_at_full():
    assert [rest(2, 16, missing).restored.value for missing in (9, 3)] == [4, 3]
