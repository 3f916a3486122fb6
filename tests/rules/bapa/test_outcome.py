import msgspec
import pytest
from msgspec.structs import replace

from rules.bapa import words
from rules.bapa.challenge import Challenge, Result
from rules.bapa.house import House
from rules.bapa.lineup import Entrant, Kind, Lineup
from rules.bapa.opposed import Bid, Bought, Declined, Phase
from rules.bapa.outcome import charges, harm, most_reduced
from rules.bapa.sheet import Attribute, Fatigue
from rules.bapa.steps import take
from rules.bapa.throws import Throw
from rules.core.errors import RuleError
from rules.core.sheet import after
from tests.rules.bapa.scenes import KNIFE, PISTOL, TRAITS, attack, person, thrown

MAJOR = Fatigue(major=1)
MINOR = Fatigue(minor=(Attribute.DEXTERITY,))
ADA = person("Ada", (2, 1, 1, 1), weapons=(KNIFE, PISTOL))
BRAM = person("Bram", (2, 2, 5, 5))


def left(test, seat, sheet):
    return after(sheet, charges(test, seat, sheet))


def test_a_knife_adds_strength_and_a_pistol_does_not():
    assert left(thrown(attack(ADA, BRAM), "WWL"), 1, BRAM).damage == 3
    novice = person("Novice")
    assert left(thrown(attack(ADA, novice, Kind.RANGED), "WWL"), 1, novice).incapacitated
    assert left(thrown(attack(ADA, BRAM, Kind.RANGED), "WWL"), 1, BRAM).damage == 6


def test_bare_hands_are_a_house_value():
    assert attack(BRAM, ADA).sides[0].damage.value == 2
    assert attack(BRAM, ADA, unarmed_damage=1).sides[0].damage.value == 3
    with pytest.raises(RuleError, match="no ranged weapon"):
        attack(BRAM, ADA, Kind.RANGED)


def test_effect_then_armour_then_points():
    target = replace(BRAM, armour=1, points=9)
    test = thrown(attack(ADA, target), "WWWWWL")
    assert most_reduced(test) == 3
    hurt = left(replace(test, reduced=3), 1, target)
    assert (hurt.damage, hurt.points, hurt.fatigue) == (1, 6, MAJOR)


def test_only_an_aggressive_defender_strikes_back():
    assert harm(thrown(attack(ADA, BRAM), "LLLLW")) is None
    test = thrown(attack(ADA, BRAM, aggressive=True), "LLLLW")
    assert (left(test, 0, ADA).damage, left(test, 1, BRAM).damage) == (3, 0)
    assert words.headline(test) == "Bram strikes back at Ada"


@pytest.mark.parametrize(("before", "afterwards"), [(Fatigue(), MINOR), (MINOR, MAJOR)])
def test_a_minimal_hit_only_tires(before, afterwards):
    target = person("Bram", (1, 3 + len(before.minor), 1, 1), fatigue=before)
    hurt = left(thrown(attack(ADA, target), "WLL"), 1, target)
    assert (hurt.damage, hurt.fatigue) == (0, afterwards)


def test_a_minimal_hit_can_be_bought_up():
    attacker, target = replace(ADA, points=1), person("Bram", (1, 3, 1, 1))
    test = take(thrown(attack(attacker, target), "WLL"), Bought(0))
    assert (left(test, 0, attacker).points, left(test, 1, target).damage) == (0, 3)


@pytest.mark.parametrize(("armour", "lost"), [(0, 2), (2, 0)])
def test_a_minimal_defense_takes_one_off_before_armour(armour, lost):
    target = person("Bram", armour=armour, points=1)
    test = take(thrown(attack(ADA, target), "WWL"), Declined(Phase.BUYING))
    hurt = left(test, 1, target)
    assert (hurt.damage, hurt.fatigue, hurt.points) == (lost, MAJOR, 1)


def test_the_referee_can_move_a_minor_fatigue():
    target = replace(BRAM, armour=3)
    test = thrown(attack(ADA, target), "WWL")
    assert left(test, 1, target).fatigue == MINOR
    moved = left(replace(test, tired=Attribute.WILLPOWER), 1, target)
    assert moved.fatigue.minor == (Attribute.WILLPOWER,)


@pytest.mark.parametrize(("throws", "damage"), [("L", 5), ("WL", 5), ("WTWL", 6), ("WWWL", 7)])
def test_the_damage_test(throws, damage):
    giant, target = person("Giant", (5, 1, 1, 1)), person("Bram", (1, 1, 5, 5))
    assert attack(giant, target).phase is Phase.DAMAGE_TEST
    assert left(thrown(attack(giant, target), throws), 1, target).damage == damage


def test_an_outclassed_attacker_misses_or_is_struck():
    weak, giant = person("Ada", (1, 1, 5, 5)), person("Giant", (5, 5, 1, 1))
    assert words.headline(attack(weak, giant)) == "Ada misses"
    assert left(thrown(attack(weak, giant, aggressive=True), "LLW"), 0, weak).damage == 6


def test_an_unfinished_test_charges_nobody():
    with pytest.raises(RuleError, match="not over"):
        charges(thrown(attack(ADA, BRAM), "WW"), 0, ADA)


def played_by_code():
    sheet = replace(ADA, traits=TRAITS, points=2)
    mine = replace(Entrant.of(sheet, "aa"), attribute=Attribute.WILLPOWER, trait="deft")
    offer = Challenge.of(Lineup((mine, Entrant())), 0, "0" * 16, House())
    test = offer.answer(Entrant.of(replace(BRAM, traits=TRAITS[4:]), "bb")).test(offer.id, House())
    test = thrown(take(test, Bid(0, test.sides[0].traits[0]), Bid(0)), "WLW")
    return sheet, offer, Result.of(test)


def test_a_challenge_and_its_result_keep_the_sheets_private():
    _, offer, result = played_by_code()
    assert (offer.figures.value, offer.figures.points, offer.figures.traits) == (2, 2, 4)
    sent = msgspec.json.encode((offer, result)).decode()
    assert not any(word in sent for word in ("Deft", "Grim", "Sly", "Knife", "Willpower"))


def test_the_challenger_picks_which_trait_pays():
    sheet, offer, result = played_by_code()
    test = result.replayed(offer)
    assert left(test, 0, sheet).sacrificed == ("grim",)
    paid = after(sheet, charges(test, 0, sheet, [TRAITS[3]]))
    assert (paid.sacrificed, paid.points) == (("loud",), 1)


def test_an_altered_result_is_refused():
    _, offer, result = played_by_code()
    mine, theirs = result.figures
    for changes, reason in [
        ({"steps": (Bid(0), Bid(0), *result.steps)}, "no Character Points left"),
        ({"steps": (Bid(0, TRAITS[0]), *result.steps)}, "Deft is used already"),
        ({"steps": result.steps[:-1]}, "not a finished test"),
        ({"steps": (*result.steps, Throw(0))}, "No throw is due"),
        ({"reduced": 1}, "not a finished test"),
        ({"figures": (replace(mine, armour=1), theirs)}, "changed your side"),
    ]:
        with pytest.raises(RuleError, match=reason):
            replace(result, **changes).replayed(offer)


def test_a_challenge_that_contradicts_itself_is_refused():
    _, offer, _ = played_by_code()
    armed = replace(offer, figures=replace(offer.figures, damage=3))
    for odd in (replace(offer, kind=Kind.MELEE), armed, replace(armed, kind=Kind.RANGED, seat=1)):
        with pytest.raises(RuleError, match="contradicts itself"):
            odd.answer(Entrant())
