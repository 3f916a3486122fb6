import pytest
from msgspec.structs import replace

from rules.bapa import building, facts, points, raise_cost, wounds
from rules.bapa.facts import Points
from rules.bapa.house import House
from rules.bapa.sheet import Attribute, CharacterClass, Fatigue, Sheet, Trait
from rules.core.errors import RuleError
from rules.core.sheet import after
from rules.core.total import Total

STRENGTH, DEXTERITY, WILLPOWER, INTELLIGENCE = Attribute
MAJOR, HOUSE = Fatigue(major=1), House()


def warrior(attributes=(2, 1, 1, 1), **more):
    return Sheet("Brannoc", CharacterClass.WARRIOR, attributes, **more)


def hit(sheet, damage, spent=0, house=HOUSE, used=DEXTERITY):
    return after(sheet, wounds.take_hit(sheet, Total.of("Hit", damage), house, spent, used))


def values(sheet):
    return [sheet.test_value(attribute).value for attribute in Attribute]


def test_a_raise_costs_the_new_score_and_one_less_for_the_class_attribute():
    assert [raise_cost(n, False) for n in (1, 2, 3, 4)] == [2, 3, 4, 5]
    assert [raise_cost(n, True) for n in (1, 2, 3, 4)] == [1, 2, 3, 4]


@pytest.mark.parametrize("score", [0, 5])
def test_no_raise_leaves_the_range(score):
    with pytest.raises(RuleError, match="1 to 5"):
        raise_cost(score, False)


@pytest.mark.parametrize(("start", "cost"), [((2, 1, 1, 1), 51), ((1, 2, 1, 1), 50)])
def test_novice_to_epic(start, cost):
    sheet = warrior(start, points=cost)
    for attribute in Attribute:
        while sheet.attributes[attribute] < 5:
            sheet = after(sheet, building.raise_attribute(sheet, attribute))
    assert (sheet.points, sheet.level, sheet.hit_points, sheet.trait_slots) == (0, "Epic", 20, 12)


@pytest.mark.parametrize(
    ("attributes", "level", "slots"),
    [
        ((2, 2, 2, 1), "Novice", 2),
        ((2, 2, 2, 2), "Seasoned", 4),
        ((3, 3, 3, 2), "Veteran", 6),
        ((4, 4, 3, 3), "Heroic", 8),
        ((5, 5, 5, 4), "Super Heroic", 10),
    ],
)
def test_the_level_is_the_highest_threshold_reached(attributes, level, slots):
    assert (warrior(attributes).level, warrior(attributes).trait_slots) == (level, slots)


def test_a_raise_while_hurt_lifts_present_and_maximum_hit_points():
    sheet = warrior(damage=2, points=2)
    sheet = after(sheet, building.raise_attribute(sheet, STRENGTH))
    assert (sheet.hit_points, sheet.max_hit_points) == (4, 6)


def test_a_novice_hit_for_3_is_at_minus_2():
    assert values(warrior()) == [3, 1, 1, 1]
    assert values(hit(warrior(), 3)) == [1, -1, -1, -1]


@pytest.mark.parametrize(
    ("damage", "armour", "spent", "left", "fatigue"),
    [
        (3, 1, 0, 3, MAJOR),
        (3, 1, 1, 4, MAJOR),
        (3, 1, 2, 5, Fatigue()),
        (2, 2, 0, 5, Fatigue(minor=(DEXTERITY,))),
        (0, 2, 0, 5, Fatigue()),
        (6, 0, 0, 0, MAJOR),
    ],
)
def test_armour_then_points_then_fatigue(damage, armour, spent, left, fatigue):
    sheet = hit(warrior(armour=armour, points=5), damage, spent)
    assert (sheet.hit_points, sheet.fatigue, sheet.points) == (left, fatigue, 5 - spent)


@pytest.mark.parametrize(("held", "damage", "spent"), [(9, 9, 4), (9, 2, 3), (1, 5, 2)])
def test_points_against_a_hit_are_capped_by_three_the_damage_and_the_purse(held, damage, spent):
    with pytest.raises(RuleError):
        hit(warrior(points=held), damage, spent)


def test_two_minor_fatigues_make_a_major_unless_fatigue_stacks():
    def twice(house):
        return hit(hit(warrior(armour=3), 1, house=house), 1, house=house, used=STRENGTH)

    assert values(twice(HOUSE)) == [2, 0, 0, 0]
    assert values(twice(House(fatigue_stacks=True))) == [2, 0, 1, 1]
    assert hit(hit(warrior(), 1), 1).fatigue == MAJOR


def test_fatigue_is_bought_down_a_step_at_a_time():
    sheet = warrior(points=2, fatigue=MAJOR)
    sheet = after(sheet, points.buy_down_fatigue(sheet, WILLPOWER, HOUSE))
    assert values(sheet) == [3, 1, 0, 1]
    sheet = after(sheet, points.buy_down_fatigue(sheet, WILLPOWER, HOUSE))
    assert (values(sheet), sheet.points) == ([3, 1, 1, 1], 0)


def test_overkill_is_lost_and_the_fallen_are_revived_before_they_heal():
    fallen = hit(warrior(), 40)
    with pytest.raises(RuleError, match="revived first"):
        wounds.heal(fallen, 1)
    revived = wounds.revive(fallen, HOUSE).applied(fallen)
    assert revived.hit_points == 1
    assert wounds.heal(revived, 99).applied(revived).hit_points == 5


def test_a_sacrificed_trait_returns_with_a_new_session():
    trait = Trait("1", "Brawler", True)
    sheet = warrior(traits=(trait,))
    sheet = points.sacrifice(sheet, trait).applied(sheet)
    assert sheet.usable_traits == ()
    assert facts.SessionBegan().applied(sheet).usable_traits == (trait,)


@pytest.mark.parametrize(
    ("trait", "why"),
    [
        (Trait("2", "cook", True), "already has"),
        (Trait("2", "Singer"), "half"),
        (Trait("2", " "), "name"),
    ],
)
def test_a_trait_is_refused_with_the_reason(trait, why):
    with pytest.raises(RuleError, match=why):
        building.set_trait(warrior(traits=(Trait("1", "Cook"),)), trait)


def test_a_full_sheet_can_reword_a_trait_but_not_add_one():
    sheet = warrior(traits=(Trait("1", "Marksman", True), Trait("2", "Cook")))
    reworded = building.set_trait(sheet, Trait("1", "Expert Marksman", True)).applied(sheet)
    assert [trait.name for trait in reworded.traits] == ["Expert Marksman", "Cook"]
    with pytest.raises(RuleError, match="full"):
        building.set_trait(sheet, Trait("3", "Tough", True))


def test_an_award_stops_at_the_house_cap():
    house, sheet = House(points_cap=10), warrior(points=8)
    assert Points.award(sheet, 5, "Quest", house).amount == 2
    with pytest.raises(RuleError, match="cap"):
        Points.award(replace(sheet, points=10), 1, "Quest", house)
