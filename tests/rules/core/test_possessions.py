from random import Random

import pytest
from msgspec.structs import replace

from rules.bapa import wounds
from rules.bapa.facts import Healed, Hit, Revived, SessionBegan
from rules.bapa.house import House
from rules.bapa.sheet import Attribute, CharacterClass, Sheet, Weapon
from rules.bapa.sheet_rules import SHEET
from rules.core.conditions import Afflicted, Cured
from rules.core.effects import EVERY_TEST
from rules.core.errors import RuleError
from rules.core.possessions import (
    MAX_LINES,
    AbilityUsed,
    Gained,
    Lost,
    Readied,
    amount_of,
    gain,
    lose,
)
from rules.core.sheet import after
from rules.core.things import Condition, Kind, Lasts, Lot, Thing
from rules.core.total import Total

WREN = Sheet("Wren", CharacterClass.ROGUE, (1, 2, 1, 1), armour=1)
GOLD = Thing("g", "Gold", Kind.COIN)
MAIL = Thing("m", "Mail", Kind.ARMOUR, armour=3)
SMITE = Thing("s", "Smite", Kind.ABILITY, uses=2)
BLADES = [Thing(f"b{n}", f"Blade {n}", Kind.WEAPON, damage=n) for n in range(1, 5)]


def holding(*things):
    return after(WREN, [Gained(tuple(map(Lot, things)))])


def test_what_is_held_is_what_was_gained_less_what_was_lost_in_any_order():
    random = Random(1)
    for _ in range(50):
        moves = [
            (random.choice([Gained, Lost]), random.choice([GOLD, *BLADES]), random.randint(1, 3))
            for _ in range(20)
        ]
        sheet = after(WREN, [fact((Lot(thing, amount),)) for fact, thing, amount in moves])
        for thing in (GOLD, *BLADES):
            due = sum(n if fact is Gained else -n for fact, moved, n in moves if moved == thing)
            assert amount_of(sheet, thing) == due
        assert len(sheet.arms) <= 3
        assert all(each.amount > 0 for each in sheet.possessions.values() if each.ready)


def test_nobody_parts_with_more_than_they_hold():
    sheet = after(WREN, [Gained((Lot(GOLD, 5),))])
    with pytest.raises(RuleError, match="Wren has only 5 Gold"):
        lose(sheet, [Lot(GOLD, 3), Lot(GOLD, 3)], "Gave")
    assert SHEET.step(sheet, [Lost((Lot(MAIL),))])[1] == "Wren has no Mail."


def test_an_altered_thing_is_not_the_one_that_was_given():
    assert amount_of(holding(MAIL), replace(MAIL, armour=9)) == 0


def test_the_201st_different_thing_is_refused_but_coin_and_more_of_the_same_are_not():
    things = [Thing(str(n), f"Gem {n}") for n in range(200)]
    sheet = holding(*things)
    with pytest.raises(RuleError, match="at most 200 different things"):
        gain(sheet, [Lot(MAIL)])
    assert amount_of(after(sheet, [gain(sheet, [Lot(GOLD), Lot(things[0])])]), things[0]) == 2


def test_the_first_three_weapons_are_in_hand_until_one_is_put_away():
    sheet = holding(*BLADES)
    first, *_, last = BLADES
    assert sheet.arms == tuple(Weapon(f"Blade {n}", n) for n in (1, 2, 3))
    assert after(sheet, [Readied(last.mark, last.name)]).arms == sheet.arms
    sheet = after(sheet, [Readied(first.mark, first.name, False), Readied(last.mark, last.name)])
    assert [weapon.damage for weapon in sheet.arms] == [2, 3, 4]


def test_the_best_armour_counts_alone_and_stops_no_poison():
    sheet = holding(MAIL, Thing("l", "Leather", Kind.ARMOUR, armour=2))
    assert wounds.damage_taken(sheet, Total.of("Axe", 4)).value == 1
    assert SHEET.harmed(sheet, 2, "Hemlock", House())[0] == Hit(2, 2, "Hemlock")


def test_a_sheet_without_its_possessions_has_the_same_numbers():
    sheet = holding(MAIL, GOLD, *BLADES)
    bare = sheet.without_possessions()
    assert (bare.arms, bare.protection, bare.possessions) == (sheet.arms, 3, {})


def test_healing_raises_someone_who_is_down_and_stops_at_their_wounds():
    assert SHEET.healed(replace(WREN, damage=5), 2, "Salve") == [Revived(2, "Salve")]
    assert SHEET.healed(replace(WREN, damage=1), 2, "Salve") == [Healed(1, "Salve")]
    assert SHEET.healed(WREN, 2, "Salve") == []


def test_a_condition_shows_in_the_working_and_does_not_stack_with_itself():
    poison = Afflicted(Condition("Poisoned", ((EVERY_TEST, -1), ("Dexterity", -1))))
    sheet = after(WREN, [poison, poison])
    assert str(sheet.test_value(Attribute.DEXTERITY)) == "Dexterity 2, Rogue +1, Poisoned −2 = 1"
    assert str(sheet.test_value(Attribute.STRENGTH)) == "Strength 1, Poisoned −1 = 0"
    assert after(sheet, [Cured("Poisoned")]) == WREN


def test_a_new_session_gives_back_uses_and_ends_only_what_lasted_for_the_session():
    use = AbilityUsed(SMITE.mark, SMITE.name)
    given = (Afflicted(Condition(lasts.name, lasts=lasts, length=5)) for lasts in Lasts)
    sheet = after(holding(SMITE), [use, use, *given])
    assert use.lacks(sheet) == "Smite is used up until the next session."
    sheet = after(sheet, [SessionBegan()])
    assert sheet.possessions[SMITE.mark].uses_left == 2
    assert [effect.name for effect in sheet.effects] == ["UNTIL_CURED", "MINUTES", "ROUNDS"]


def test_a_forged_hoard_stops_growing_so_that_its_fold_stays_linear():
    blades = [replace(BLADES[0], id=str(n)) for n in range(2 * MAX_LINES)]
    sheet = after(holding(GOLD, *blades), [Gained((Lot(GOLD, 4),))])
    assert (len(sheet.possessions), amount_of(sheet, GOLD)) == (MAX_LINES, 5)
    assert Lost((Lot(blades[-1]),)).lacks(sheet) == "Wren has no Blade 1."


def test_a_session_that_brings_nothing_back_keeps_what_was_drawn():
    sheet = holding(SMITE, GOLD)
    assert after(sheet, [SessionBegan()]).possessions is sheet.possessions
