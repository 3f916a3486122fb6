import pytest


@pytest.fixture
async def ann(hand):
    device = hand()
    await device.tap("Resolve a fight", "Anime WarZ")
    return device


async def test_a_turn_is_checked_and_posted_with_no_set_up(ann):
    await ann.tap("Check a turn", "More", "Dodge an attack", "3", "Done", "Attack")
    ann.see("Foe is at range 6, and Punch reaches 1. Move closer first.")
    await ann.tap("Move to 4x6 first (5 speed)", "Cast with all 2 speed", "Add to the turn")
    ann.see("Speed 0/10", "Stamina 12/20")
    await ann.tap("Less Your Speed", "Check")
    ann.see("Punch needs 2 speed, with only 1 left this turn.")
    await ann.tap("More Your Speed", "Check", "Copy the post")
    assert "Speed used: 10 (Dodge 3 + Move 5 + Punch 2)" in ann.files.clipboard
    assert "Genki" not in ann.files.clipboard
    await ann.tap("Show my stats", "Copy the post")
    assert "Genki 40/40, Strength 10" in ann.files.clipboard


async def test_the_four_answers_follow_the_numbers(ann):
    await ann.tap("Answer an attack", *["More Your damage"] * 5)
    ann.see("Dodge\nTake 0", "Block\nTake 0", "Counter\nDeal 3", "Take the hit\nTake 12")
    await ann.tap("They are in your range", "Deal 0")
    ann.see("Out of range")
    await ann.tap("Close", "You have Focus left")
    ann.see("It needs 1 Focus, with only 0 left.")


async def test_a_struggle(ann):
    await ann.tap("Struggle")
    ann.see("Deadlock")
    await ann.tap("Their boosters: 0", "7", "Done")
    ann.see("You take 7")


async def test_limb_damage(ann):
    await ann.tap("Limb damage", "Head 0/50", "Damage: 0", "4", "9", "Done")
    ann.see("Head: −4 Ki Control, −4 Focus", "1 more damage breaks it.")
    await ann.tap("More Damage")
    ann.see("Concussed: −5 Ki Control, −5 Focus")


async def test_what_is_carried_over_is_not_overspent(ann):
    await ann.tap("End of a round")
    ann.see("Overspent by 5")
    ann.see(
        "The round's toll takes Stamina to 19. The GM sets the fatigue toll; the house "
        "formula gives −1 to each stat."
    )
    await ann.tap("Carried over: 0", "5", "Done")
    ann.see("No fatigue")


async def test_the_healing_forecast(ann):
    await ann.tap("Healing forecast", "Genki now: 10", "6", "Change sign", "Done")
    ann.see("Full genki in 6 days", "Wakes on day 1.", "Genki 2 of 40")
    await ann.tap("Limbs, poison and bloodloss", "Left leg 0/50", "5", "0", "Done")
    ann.see("Wakes on day 1. Limbs are whole on day 12.", "Left leg still broken")
    ann.see("Left leg 40 damage, +1 Speed")
    await ann.tap("Poison: 0", "1", "5", "Done")
    ann.see("Dies on day 2")


async def test_the_draw_takes_a_real_die(ann):
    await ann.tap("Who goes?", "More Fighters", "Use real dice", "Draw", "Rolled 3")
    ann.see("Fighter 3 goes", "Number them from 1. Each has a chance of 1/3 (33.3%).")
