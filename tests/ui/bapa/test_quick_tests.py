import pytest

from app.services import characters, preferences
from app.services.bapa import challenges
from rules.bapa.house import House
from tests.fakes import show
from tests.ui.bapa.table import character, scan, sheet

WIN, TIE, LOSS = (2, 1), (1, 1), (1, 2)  # the hands that the app throws


async def test_the_first_throw_is_four_taps_from_the_sheet(hand):
    ann = hand()
    await character(ann, "Ada")
    await ann.tap("Test", "Ada: Strength 2", "Opponent has 4", "Won")
    ann.see("Difficulty 2", "Throw 1. Won", "Throw 2 of 3: how did Ada do?")
    ann.see("Challenged. Chance for Ada: 75%")
    await ann.tap("Tied", "Lost", "Take back", "Won", "Lost")
    ann.see("Ada wins", "2–1 at Difficulty 2")


async def test_nothing_is_thrown_or_reckoned_until_the_opponents_value_is_given(hand):
    ann = hand()
    await character(ann, "Ada")
    await ann.tap("Test")
    ann.see("Ada: Test Value 2", "Opponent: Test Value not given yet", "Difficulty not known yet")
    for premature in ("Won", "App throws", "Chance", "Bid"):
        ann.not_see(premature)
    await ann.tap("Opponent: Test Value not given yet", "Name them")
    await ann.submit("Opponent's name", "Bram")
    await ann.tap("Done", "Bram has 2")
    ann.see("Difficulty 0", "An even test. Chance for Ada: 50%", "Won")


async def test_a_trait_and_a_referees_modifier_show_in_the_working(hand):
    ann = hand()
    await character(ann, "Ada")
    await ann.tap("Test", "Opponent has 2", "Keen +1")
    await ann.tap("Ada: Test Value 3, needs 2 of 3", "Less Referee's modifier")
    ann.see("Intelligence", "Scholar", "Keen", "Referee")
    await ann.tap("Done")
    ann.see("Ada: Test Value 2, needs 2 of 3", "Difficulty 0")


async def test_bids_show_their_odds_and_are_charged_in_one_action(hand):
    ann = hand()
    ada = await character(ann, "Ada", points=2)
    await ann.tap("Test", "Ada: Willpower 1", "Opponent has 5")
    ann.see("Ada: Test Value 1, cannot win", "Ada loses unless it is bid down to 3.")
    await ann.tap("Bid")
    ann.see("0% → 12.5%")
    await ann.tap("Ada: Spend 1 CP", "Ada: Sacrifice Grim", "Opponent: Spend 1 CP")
    await ann.tap("Ada: Spend 1 CP")
    ann.see("Difficulty 2", "Same odds. Buys only a Minimal.")
    await ann.tap("Both pass", "Won", "Won", "Won", "Won", "Stop here")
    ann.see("Critical, +1 Effect")
    await ann.tap("Apply")
    assert (sheet(ann, ada).points, sheet(ann, ada).sacrificed) == (0, ("grim",))
    await ann.tap("Undo")
    assert (sheet(ann, ada).points, sheet(ann, ada).sacrificed) == (2, ())


async def test_a_restart_is_no_second_throw(hand):
    ann = hand()
    ada = await character(ann, "Ada", points=5)
    ann.will_roll(*LOSS, *TIE, *LOSS, *WIN)
    await ann.tap("Test", "Opponent has 2", "App throws")
    ann.restart()
    await ann.tap("Ada against Opponent")
    ann.see("Throw 1. Lost: rock against paper", "Throw 2. Tied: rock against rock")
    ann.see("Opponent wins")
    await ann.tap("Back", "Ada", "Strength 2, Test Value 2", "Raise to 3 for 3 CP")
    ann.see("Ada is in the middle of a test. Finish it or drop it first.")
    await ann.tap("Close", "Test", "Drop this test")
    assert "dropped" in characters.get(ann.repo, ada).counted[-1].facts[0].describe()


async def test_defending_against_someone_on_paper(hand):
    ann = hand()
    ada = await character(ann, "Ada", points=3, armour=1)
    await ann.tap("Test", "Defend", "Opponent has 2", *["More Base damage"] * 3)
    await ann.tap("Won", "Lost", "Lost")
    ann.see("Minimal Defense for Ada", "Pay 1 CP to win")
    await ann.tap("Take the Minimal Defense", "2 CP")
    ann.see("Damage to Ada: 1")
    await ann.tap("Apply")
    assert (sheet(ann, ada).hit_points, sheet(ann, ada).points) == (4, 1)


async def test_a_shot_with_a_borrowed_pistol_goes_to_a_damage_test(hand):
    ann = hand()
    await character(ann, "Ada", (1, 4, 1, 1))
    await ann.tap("Test", "Ranged")
    ann.see("Ada has no ranged weapon. Choose one, or fight in melee.")
    await ann.tap("Ada's weapon: None", ".45 pistol", "Short +1", "Opponent has 1")
    ann.see("Difficulty 4", "Damage Test: how did Ada do?")
    await ann.tap("Won", "Won", "Won", "Lost")
    ann.see("Damage to Opponent, before armour: 8")


async def test_an_unopposed_test_needs_no_character(hand):
    ann = hand()
    await ann.tap(
        "Resolve a fight", "BAPA", "Unopposed test", "Player has 2", "Obstacle has 3", "Rules"
    )
    ann.see("Unopposed tests", "House rulings")
    await ann.tap("Close", "Won", "Lost", "Lost", "Take the Minimal success")
    ann.see("Short of a win. The referee says what little it earns.")
    await ann.tap("Done")
    ann.see("Throw 1 of 3: how did Player do?")


async def test_the_battle_of_traits_is_a_house_rule(hand):
    ann = hand()
    ada = await character(ann, "Ada")
    await preferences.set_house_rules(ann.repo, "bapa", House(battle_of_traits=True))
    await ann.tap("Test", "Ada: Willpower 1", "Opponent has 5", "Bid", "Ada: Use Deft")
    await ann.tap("Opponent: Use a Trait", "Ada: Use Keen", "Both pass")
    await ann.tap("Won", "Won", "Lost", "Apply")
    assert sheet(ann, ada).sacrificed == ()


async def test_two_stored_characters_are_both_charged(hand):
    ann = hand()
    bram = await character(ann, "Bram", (1, 2, 5, 5))
    await character(ann, "Ada")
    await ann.tap("Test", "Melee", "Choose an opponent", "Bram", "Won", "Won", "Lost", "Apply")
    assert sheet(ann, bram).damage == 3


async def test_a_challenge_charges_each_sheet_once_even_through_a_referee(hand):
    ann, bob, referee = hand(), hand(), hand()
    ada = await character(ann, "Ada", (1, 1, 2, 1), points=1)
    bram = await character(bob, "Bram", (4, 1, 1, 1), points=1)
    await show(ann.repo, referee.repo, ada)
    await show(bob.repo, referee.repo, bram)

    await ann.tap("Test", "Melee", "Show a challenge")
    assert ann.frames.still
    ann.see("Ada attacks with Strength, Test Value 1. They scan this, and you play on their phone.")
    await scan(bob, ann)
    bob.see("Base damage 2 · Can bid 1 CP and 3 Traits")
    await bob.tap("Fights back", "Bid", "Ada: Spend 1 CP", "Ada: Sacrifice a Trait")
    await bob.tap("Bram: Spend 1 CP", "Both pass", "Lost", "Lost", "Won", "Apply and show")
    assert bob.frames.still

    await ann.tap("Scan the result")
    await ann.film(bob)
    ann.see("Ada hits Bram", "Which does Ada sacrifice?")
    await ann.tap("Keen", "Accept")
    await scan(referee, bob)
    await referee.tap("Keen", "Accept")
    await scan(ann, bob)
    ann.see("This test is already on the sheet.")

    for player, character_id in ((ann, ada), (bob, bram)):
        await show(referee.repo, player.repo, character_id)
        assert not characters.get(player.repo, character_id).flags
    assert (sheet(ann, ada).points, sheet(ann, ada).sacrificed) == (0, ("keen",))
    assert (sheet(bob, bram).points, sheet(bob, bram).damage) == (0, 2)


async def test_a_played_challenge_shows_its_result_again_and_strangers_are_refused(hand):
    ann, bob, stranger = hand(), hand(), hand()
    await character(ann, "Ada")
    await character(bob, "Bram")
    await ann.tap("Test", "Show a challenge")
    await scan(bob, ann)
    await bob.tap("Won", "Won", "Lost", "Apply and show")
    bob.restart()
    await scan(bob, ann)
    bob.see("You have played this challenge. Here is its result again.")
    bob.see("Bram wins. Your opponent scans this to put it on their sheet.")
    await scan(stranger, bob)
    stranger.see("Neither Ada nor Bram is on this device, so that result has no sheet to go on.")


async def test_the_opponent_can_be_scanned_as_a_character_or_as_a_challenge(hand):
    ann, bob = hand(), hand()
    await character(ann, "Ada")
    await character(bob, "Bram", (1, 1, 1, 4))
    await bob.tap("Show code")
    await ann.tap("Test", "Choose an opponent", "Scan them")
    await ann.film(bob)
    await ann.tap("Accept")
    ann.see("Bram: Test Value 5, needs 1 of 3", "Bram: Willpower 1")

    await bob.tap("Done", "Test", "Keen +1", "Show a challenge")
    await ann.tap("Choose an opponent", "Scan them")
    await ann.film(bob)
    ann.see("Bram's challenge", "Bram: Test Value 6, wins outright")
    await ann.tap("Apply and show", "Done")
    ann.see("Hit Points 5 of 5")


async def test_a_save_that_fails_shows_no_throw(hand):
    ann = hand()
    await character(ann, "Ada")
    await ann.tap("Test", "Opponent has 2")
    ann.repo.store._disk.full = True
    await ann.tap("App throws")
    ann.see("This device's storage is full.", "Throw 1 of 3: how did Ada do?")
    ann.not_see("Throw 1.")


async def test_a_defence_is_four_taps_from_the_sheet_and_says_who_is_challenged(hand):
    ann = hand()
    await character(ann, "Ada")
    await ann.tap("Test", "Defend", "Opponent has 3")
    ann.see("Ada · Defender · Dexterity", "Challenged. Chance for Ada: 50%")
    await ann.tap("Won")
    ann.see("Ada: Test Value 1, needs 1 of 2", "Opponent: Test Value 3, needs 2 of 2")


async def test_going_back_to_a_plain_test_ends_the_defence(hand):
    ann = hand()
    await character(ann, "Ada")
    await ann.tap("Test", "Defend", "Test", "Melee")
    ann.see("Ada · Attacker · Strength")


async def test_traits_that_overflow_their_line_are_chosen_on_a_panel(hand):
    ann = hand()
    await character(ann, "Ada")
    await ann.tap("Test", "Melee", "Opponent has 2", "Ada's Trait: none", "Grim +1")
    ann.see("Ada's Trait: Grim", "Ada: Test Value 3, needs 2 of 3")
    await ann.tap("Ada's Trait: Grim", "Grim +1")
    ann.see("Ada: Test Value 2, needs 2 of 3")


async def test_a_spent_bid_keeps_its_place_and_is_off(hand):
    ann = hand()
    await character(ann, "Ada", points=1)
    await ann.tap("Test", "Opponent has 5", "Bid", "Ada: Spend 1 CP", "Ada: Sacrifice Keen")
    for spent in ("Ada: Spend 1 CP", "Ada: Sacrifice Keen"):
        with pytest.raises(AssertionError, match="is disabled"):
            await ann.tap(spent)
    await ann.tap("Both pass")
    ann.see("1 CP\nSacrificed Keen")


async def test_no_attribute_is_asked_for_when_the_fatigue_ends_as_major(hand):
    ann = hand()
    await character(ann, "Ada", armour=1)
    await ann.tap("Test", "Defend", "Opponent has 2", "Won", "Lost", "Lost")
    ann.see("Minimal Defense for Ada", "none → Major")
    ann.not_see("The Minor Fatigue is on")


async def test_many_traits_are_bid_from_a_list_up_to_the_cap(hand):
    ann = hand()
    ada = await character(ann, "Ada", traits=5)
    await ann.tap("Test", "Ada: Willpower 1", "Opponent has 5", "Bid")
    for name in ("Sly", "Deft", "Loud"):
        await ann.tap("Ada: Sacrifice a Trait", f"Sacrifice {name}")
    with pytest.raises(AssertionError, match="is disabled"):
        await ann.tap("Ada: Sacrifice a Trait")
    await ann.tap("Both pass", "Won", "Won", "Lost", "Apply")
    assert sheet(ann, ada).sacrificed == ("sly", "deft", "loud")


async def test_a_tie_that_the_house_gives_away_says_which_way_it_went(hand):
    ann = hand()
    await character(ann, "Ada")
    await preferences.set_house_rules(ann.repo, "bapa", House(ties_to_challenger=True))
    await ann.tap("Test", "Ada: Strength 2")
    for value, token in ((3, "Tie lost"), (1, "Tie won"), (2, "Tied")):
        await ann.tap(f"Opponent has {value}", "Tied")
        ann.see(f"Throw 1. {token}")
        await ann.tap("Take back")


async def test_a_result_is_told_from_the_scanners_side_or_else_says_whose(hand):
    ann, bob, referee = hand(), hand(), hand()
    await show(ann.repo, referee.repo, await character(ann, "Ada"))
    await character(bob, "Bram")
    await ann.tap("Test", "Show a challenge")
    await scan(bob, ann)
    await bob.tap("Won", "Won", "Lost", "Apply and show")
    await scan(ann, bob)
    await ann.tap("Accept")
    await scan(ann, bob)
    ann.see("This test is already on the sheet.", "Throw 1. Lost")
    ann.not_see("'s throws")
    await scan(referee, bob)
    referee.see("Bram's throws", "Throw 1. Won")


async def answered(hand):
    """Ada has attacked, and Bram has struck back for 3. His phone shows the result."""
    ann, bob = hand(), hand()
    ada = await character(ann, "Ada")
    await character(bob, "Bram")
    await ann.tap("Test", "Melee", "Show a challenge")
    await bob.tap("Scan")
    await bob.film(ann)
    await bob.tap("Fights back", "Won", "Won", "Lost", "Apply and show")
    return ann, bob, ada


@pytest.mark.parametrize("restart", [False, True])
async def test_a_result_put_away_too_soon_is_shown_again_and_scanned(hand, restart):
    ann, bob, ada = await answered(hand)
    await bob.tap("Done")
    await ann.tap("Back", "Back")
    for device in (ann, bob) if restart else ():
        device.restart()
    await bob.tap("Show Ada the result")
    await ann.tap("Your open challenge", "Scan the result")
    await ann.film(bob)
    await ann.tap("Accept")
    assert sheet(ann, ada).damage == 3
    ann.not_see("Your open challenge")


async def test_both_phones_keep_a_challenge_long_after_the_sheet_has_stopped_offering_it(hand):
    ann, bob, ada = await answered(hand)
    for device, name in ((ann, "Ada"), (bob, "Bram")):
        device.repo.now.now += 2 * 24 * 3600
        device.restart()
        await device.tap(name)
        device.not_see("challenge")
        device.not_see("the result")
        await device.tap("Test", "Earlier challenges")
    await bob.tap("Ada against Bram")
    await ann.tap("Ada attacks with Strength, Test Value 2", "Scan the result")
    await ann.film(bob)
    await ann.tap("Accept", "Test", "Earlier challenges")
    assert sheet(ann, ada).damage == 3
    ann.see("Ada against Bram")
    ann.not_see("Waiting for a result")


async def test_a_result_that_was_undone_is_put_back_by_scanning_it_again(hand):
    ann, bob, ada = await answered(hand)
    await scan(ann, bob)
    for _ in range(2):
        await ann.tap("Accept")
        assert sheet(ann, ada).damage == 3
        await ann.tap("Undo")
        assert sheet(ann, ada).damage == 0
        await scan(ann, bob)
        ann.see("This test was undone on Ada's sheet. Accept puts it back.", "5 → 2")
        ann.not_see("already on the sheet")


async def test_an_incapacitated_player_answers_as_herself_and_so_cannot(hand):
    ann, bob = hand(), hand()
    await character(ann, "Ada")
    await character(bob, "Bram")
    await bob.tap("Take a hit", "Damage 6", "Apply hit")
    await ann.tap("Test", "Show a challenge")
    await scan(bob, ann)
    bob.see("Bram is incapacitated, and cannot be tested until revived.")
    bob.not_see("Player")
    with pytest.raises(AssertionError, match="is disabled"):
        await bob.tap("Won")


async def test_a_half_done_attack_does_not_land_once_its_attacker_is_down(hand):
    ann = hand()
    bram = await character(ann, "Bram")
    await character(ann, "Ada")
    await ann.tap("Test", "Melee", "Choose an opponent", "Bram", "Won", "Won", "Lost", "Back")
    await ann.tap("Take a hit", "Damage 6", "Apply hit", "Test")
    ann.see(
        "Ada has been incapacitated since this test began. Drop the test, or go back and undo"
        " that to finish it."
    )
    await ann.tap("Drop the test")
    assert sheet(ann, bram).damage == 0


async def test_a_challenger_who_has_since_gone_down_can_only_take_the_result(hand):
    ann, bob, ada = await answered(hand)
    await ann.tap("Back", "Back", "Take a hit", "Damage 6", "Apply hit", "Your open challenge")
    ann.see(
        "Ada has been incapacitated since making this challenge. If it was played before "
        "that, scan its result."
    )
    ann.not_see("QR code")
    ann.not_see("Other ways to send")
    await ann.tap("Scan the result")
    await ann.film(bob)
    await ann.tap("Accept")
    assert characters.get(ann.repo, ada).counted[-1].id.hex() == challenges.results(bob.repo)[0].id
