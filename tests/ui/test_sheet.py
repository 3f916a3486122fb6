import pytest

from app.services import characters
from rules.bapa.sheet import Weapon


@pytest.fixture
async def wren(hand):
    """The sample: a Rogue with Dexterity 2, armour 1 and 5 points."""
    phone = hand()
    await phone.tap("Try a sample character")
    return phone


def sheet(phone):
    return characters.get(phone.repo, characters.listed(phone.repo)[0].id).sheet


async def test_creation_asks_for_a_name_then_makes_what_was_chosen(hand):
    ann = hand()
    await ann.tap("New character", "Next")
    ann.see("Give the character a name.")
    ann.fill("Character's name", "  Isolde  Vane ")
    await ann.tap("Scholar", "Next", "Willpower 1", "Linguist")
    ann.fill("Any Trait", "Sailor")
    await ann.tap("Next", "More Armour", "Knife", "Another weapon")
    ann.fill("Weapon", "Bow")
    await ann.tap("Ranged", "+1")
    ann.fill("Device Traits", "Sight, ")
    await ann.tap("Save", "Create character")
    ann.see("Isolde Vane", "Novice Scholar", "Hit Points 5 of 5", "Intelligence 1, Test Value 2")
    ann.see("Willpower 2, Test Value 2", "Linguist", "Sailor", "Knife · Bow · Armour 1")
    assert sheet(ann).weapons[1] == Weapon("Bow", 1, True, 1, ("Sight",))
    await ann.back()
    ann.see("New character", "Isolde Vane")


async def test_a_hit_is_previewed_takes_three_taps_and_one_to_undo(wren):
    await wren.tap("Take a hit", "Damage 4")
    wren.see("Damage 4, Armour −1 = 3", "5 → 2", "none → Major")
    await wren.tap("Apply hit")
    wren.see("Hit Points 2 of 5", "Wounds −1", "Major Fatigue", "Dexterity 2, Test Value 1")
    await wren.tap("Undo")
    wren.see("Hit Points 5 of 5", "Dexterity 2, Test Value 3")


async def test_points_reduce_a_hit_and_armour_that_stops_one_tires_the_attribute_used(wren):
    await wren.tap("Take a hit", "Damage 4", "3 CP", "Damage 3", "Apply hit")
    wren.see("Hit Points 5 of 5", "Character Points 3")
    wren.not_see("Fatigue")
    await wren.tap("Take a hit", "STR", "Apply hit")
    wren.see("Minor Fatigue (Strength)", "Strength 1, Test Value 0")


async def test_falling_reviving_healing_and_buying_fatigue_down(wren):
    await wren.tap("Take a hit", "More damage", "1", "2", "Done", "Apply hit")
    wren.see("INCAPACITATED", "Hit Points 0 of 5")
    await wren.tap("Revive", "Hit Points 1 of 5", "Heal 2", "WIL", "Buy down to Minor for 1 CP")
    wren.see("Minor Fatigue (Willpower)")
    await wren.tap("Buy off Willpower for 1 CP", "Heal all", "Close")
    wren.see("Hit Points 5 of 5", "Character Points 3", "Willpower 1, Test Value 1")


async def test_raises_show_their_price_and_a_new_level_opens_trait_slots(wren):
    await wren.tap("Dexterity 2, Test Value 3")
    wren.see("Rogue discount")
    await wren.tap("Raise to 3 for 2 CP", "Strength 1, Test Value 1", "Raise to 2 for 2 CP")
    await wren.tap("Willpower 1, Test Value 1", "Raise to 2 for 2 CP")
    wren.see("That costs 2 CP, and Wren of the Hollow has 1. Earn more first.")
    await wren.tap("Close", "Character Points 1", "Earn")
    wren.fill("Another reason", "Washed up")
    await wren.tap("Earn 1 CP", "Raise Willpower: 1 → 2 for 2 CP", "Raise to 2 for 2 CP")
    wren.see("Willpower raised to 2. Now Seasoned, with two new Trait slots", "Washed up")
    wren.see("Dexterity 3")
    await wren.tap("Back", "2 free slots", "Add a Trait (2 free slots)")
    await wren.submit("Trait", "Lockpick")
    wren.see("3 of 4 slots filled")


async def test_a_sacrificed_trait_returns_with_a_new_session(wren):
    await wren.tap("Traits", "Sacrifice Herb lore", "Back")
    wren.see("1 sacrificed")
    await wren.tap("Character menu", "New session of play")
    assert len(sheet(wren).usable_traits) == 2


async def test_an_old_action_is_undone_and_redone_from_the_history(wren):
    await wren.tap("Take a hit", "Damage 3", "Apply hit", "Take a hit", "Damage 2", "Apply hit")
    await wren.tap("History", "Undo: Hit for 3: took 2 damage")
    assert sheet(wren).hit_points == 4
    await wren.tap("Redo: Hit for 3: took 2 damage")
    assert sheet(wren).hit_points == 2


async def test_gear_is_edited(wren):
    await wren.tap("Gear", "More Armour", ".45 pistol", "Knife")
    wren.fill("Weapon", "Dirk")
    await wren.tap("More Base damage", "Save", ".45 pistol", "Remove")
    assert (sheet(wren).armour, sheet(wren).weapons) == (2, (Weapon("Dirk", 2),))


async def test_rename_change_class_clone_retire_and_delete(wren):
    await wren.tap("Character menu", "Rename")
    await wren.submit("Character's name", " ")
    wren.see("Give the character a name.")
    await wren.submit("Character's name", "Wren")
    await wren.tap("Character menu", "Change class", "Acolyte", "Character menu", "Clone")
    wren.see("Wren (copy)", "Novice Acolyte", "Character Points 0")
    await wren.tap("Character menu", "Retire", "Back")
    wren.not_see("Wren (copy)")
    await wren.tap("All your characters (2)")
    await wren.tap("Wren (copy)", "Character menu", "Delete from this device")
    assert len(characters.listed(wren.repo)) == 1
    await wren.tap("Undo")
    assert len(characters.listed(wren.repo)) == 2


async def test_a_failed_save_is_shown_and_not_confirmed(wren):
    wren.repo.store._disk.full = True
    await wren.tap("Take a hit", "Damage 3", "Apply hit")
    wren.see("This device's storage is full.")
    await wren.tap("Close")
    wren.see("Hit Points 5 of 5")


async def test_a_house_rule_changes_prices_from_now_on_only(wren):
    await wren.tap("Take a hit", "Damage 2", "Apply hit", "Hit Points 4 of 5")
    await wren.tap("Buy down to Minor for 1 CP", "Close", "Back")
    await wren.tap("Settings", "House rules", "BAPA", "More Price of a step of fatigue")
    await wren.tap("Back", "Back", "Wren of the Hollow", "Hit Points 4 of 5")
    await wren.tap("Buy off Intelligence for 2 CP")
    assert sheet(wren).points == 2


@pytest.mark.parametrize(
    "opener",
    ["Take a hit", "Hit Points 5 of 5", "Strength 1, Test Value 1", "Traits", "Character Points 5"],
)
async def test_the_rules_are_one_tap_from_each_step(wren, opener):
    await wren.tap(opener, "Rules", "All rules")
    wren.see("Rules", "BAPA")


async def test_a_fault_in_the_traits_does_not_trap_creation_on_its_first_step(hand):
    ann = hand()
    await ann.tap("New character")
    ann.fill("Character's name", "Ada")
    await ann.tap("Next", "Brawler")
    ann.fill("Any Trait", "brawler")
    await ann.tap("Next")
    ann.see("Ada already has the Trait brawler. Choose another.")
    await ann.tap("Back", "Next", "Alert", "Back", "Rogue", "Next", "Next", "Create character")
    assert [trait.name for trait in sheet(ann).traits] == ["Alert"]


async def test_a_new_trait_needs_no_keyboard(wren):
    await wren.tap("Traits", "Edit Herb lore", "Remove", "Add a Trait (1 free slot)", "Tracker")
    await wren.tap("Save")
    added = sheet(wren).traits[-1]
    assert (added.name, added.class_related) == ("Tracker", False)
    wren.see("3 more raises to Seasoned, and two more Traits")


async def test_a_new_weapon_does_not_overwrite_one_of_the_same_name(wren):
    await wren.tap("Gear", "Another weapon", "More Base damage")
    wren.fill("Weapon", "Knife")
    await wren.tap("Save")
    wren.see("Wren of the Hollow already carries Knife. Choose another name.")
    assert [weapon.damage for weapon in sheet(wren).weapons] == [1]
