import pytest

from app.services import preferences
from rules.alma_mater import House


@pytest.fixture
async def ann(hand):
    """The resolvers start at Courage 5, Coordination 6 and Constitution 12."""
    device = hand()
    await device.tap("Resolve a fight", "Alma Mater")
    return device


async def test_an_aimed_punch_against_a_block_leads_on_to_its_checks(ann):
    await ann.tap("Attack", "Aim: Head −1", "−3", "More Strength modifier")
    ann.see("Needs 2 or less on a d10\n20%", "Misses\n80%", "Hits for 10\n3.3%")
    ann.will_roll(2, 3, 15, 7)
    await ann.tap("Roll to hit")
    ann.see("7 type A damage", "d6 3, Strength +1, Head +3 = 7")
    await ann.tap("Stun and fall", "Roll the checks")
    ann.see("The target is stunned for 3 options", "The target falls")


async def test_an_unaimed_hit_asks_where_and_takes_real_dice(ann):
    await ann.tap("Attack", "Use real dice", "Roll to hit", "Rolled 7")
    ann.see("Miss")
    await ann.tap("Roll to hit", "Rolled 6", "Foot", "Rolled 1")
    ann.see("0 type A damage")
    await ann.tap("Roll to hit", "Rolled 1", "Other location", "2", "Done", "Rolled 4")
    ann.see("6 type A damage")
    await ann.tap("Kick")
    ann.not_see("type A damage")


async def test_a_weapon_brings_its_type_range_and_damage(ann):
    await ann.tap("Attack", "More Strength modifier", "Pick a weapon", "Pellet gun")
    await ann.tap("More Damage modifier", "Less To hit at long range", "Keep", "Long")
    await ann.tap("Aim: Leg", "Less Aim modifier", "−1")
    ann.will_roll(3, 4)
    await ann.tap("Roll to hit")
    ann.see("d10 3 against Coordination 6, Aim at leg −1, Long range −1, Dodge −1 = 3")
    ann.see("5 type B damage")


@pytest.mark.parametrize(
    ("name", "why"),
    [
        (" ", "Give the weapon a name."),
        ("Kick", "Kick is a standard attack. Give the weapon another name."),
    ],
)
async def test_a_weapon_needs_a_name_of_its_own(ann, name, why):
    await ann.tap("Attack", "Pick a weapon", "Something else")
    ann.fill("Weapon’s name", name)
    await ann.tap("Keep")
    ann.see(why)


@pytest.mark.parametrize(
    ("choices", "effect"),
    [
        (["Block"], "−3 to one close attack this turn."),
        (["Dodge", "Two at −1"], "−1 to two ranged attacks this turn."),
        (["Grab", "Limb"], "You have them: limb."),
        (["Retreat"], "No close attacks until someone Advances."),
        (["Advance"], "You are back in reach, unless they Retreat now."),
        (["Break free"], "The hold is broken."),
    ],
)
async def test_each_defence_says_what_it_does(ann, choices, effect):
    ann.will_roll(6, 7)
    await ann.tap("Defence", *choices, "Roll d10")
    ann.see(effect)
    await ann.tap("Roll d10")
    ann.see(f"{choices[0]} fails")


async def test_the_bands_of_a_wound_and_the_switch_for_big_hits(ann):
    await ann.tap("Stun and fall")
    ann.see("Stun check\n1 to 4", "Stun and fall checks\n5 to 7", "No check\n8 to 11")
    ann.see("Stunned\n40%", "Falls\n0%")
    await ann.tap("Damage: 3", "8", "Done")
    ann.see("Two thirds of Constitution or more: no check")
    await preferences.set_house_rules(ann.repo, "alma_mater", House(big_hits_check=True))
    ann.see("Stun and fall checks\n5 to 11", "Falls\n40%")
    await ann.tap("Earlier damage: 0", "5", "Done", "Type B: days")
    ann.see("Unconscious and bleeding: Constitution −1 of 12", "Dies in 48 min without First Aid")


async def test_courage_decides_the_first_strike(ann):
    await ann.tap("First strike")
    ann.see("Tied: no first strike")
    await ann.tap("More Fighters", "C: Unseen from above or below +2", "A: Must turn around −4")
    ann.see("C strikes first", "A: Courage 5, Must turn around −4 = 1")


async def test_recovery_starts_once_first_aid_stops_the_bleeding(ann):
    await ann.tap("Recovery", "Type B damage: 0", "1", "0", "Done", *["More Type A damage"] * 3)
    ann.see("Dies in 48 min without First Aid")
    ann.see("Loses a point in 12 min, then one every 12 min, down to −5.")
    await ann.tap("First Aid worked", "More Extra points a day")
    ann.see("Wakes in 2 h", "Fully healed in 5 days")
