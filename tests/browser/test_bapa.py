import pytest


@pytest.mark.journey
def test_scan_to_challenge_between_two_phones(phone):
    ann, bob = phone(), phone()
    for each in (ann, bob):
        each.tap("Try a sample character")
    ann.tap("Test", "Melee", "Show a challenge")
    ann.see("Scan the result")

    bob.tap("Scan")
    bob.film(ann, until="Fights back")
    bob.tap("Fights back", "Won")
    bob.see("Throw 2 of 3")
    bob.kill()
    bob.start()
    bob.tap("A test, half done", "Lost")
    bob.see("Throw 3 of 3")
    bob.tap("Won", "Apply and show")
    bob.see("Your opponent scans this")

    ann.tap("Scan the result")
    ann.film(bob, until="Accept")
    ann.tap("Accept")
    ann.see("Hit Points 4 of 5")
    ann.tap("Scan")
    ann.film(bob, until="This test is already on the sheet.")


def test_a_duel_and_then_a_healer(phone):
    ann, bob = phone(), phone()
    for each in (ann, bob):
        each.tap("Try a sample character")
    ann.tap("Test", "Start a duel")
    bob.tap("Scan")
    bob.film(ann, until="Against")
    bob.tap("Begin")
    bob.see("Add fighter")
    bob.tap("Begin", "Wren of the Hollow: Herb lore")
    bob.tap("Attack Wren of the Hollow 2", "Won", "Won", "Lost", "Apply")
    bob.kill()
    bob.start()
    bob.tap("Duel with Wren of the Hollow", "Settle up")
    ann.tap("Scan the result")
    ann.film(bob, until="Accept")
    ann.tap("Accept")
    ann.see("Hit Points 4 of 5")

    bob.tap("Done", "Back", "Novice Rogue", "Hit Points 5 of 5", "Heal another player by 1")
    ann.tap("Scan")
    ann.film(bob, until="Accept")
    ann.tap("Accept")
    ann.see("Hit Points 5 of 5")


@pytest.mark.journey
def test_a_fight_to_its_end(phone):
    referee = phone()
    referee.tap("Try a sample character", "Back", "Resolve a fight", "BAPA", "New fight")
    referee.tap("Add fighter", "Wren of the Hollow", "New fighter")
    referee.fill("Fighter's name", "Thug")
    referee.tap("Add", "Begin", "Attack Thug", "Won", "Won", "Won", "Stop here", "Apply")
    referee.see("3 of 5 HP")
    referee.tap("Group test", "Representatives", "Lost", "Won", "Lost", "Damage", "Apply")
    referee.see("1 of 5 HP")
    referee.tap("Next turn", "Attack Thug", "Won", "Won", "Won", "Stop here", "Apply")
    referee.see("Victory for Side A")
    referee.tap("End the fight", "Show result")
    referee.see("QR code")


@pytest.mark.journey
def test_bought_successes_a_countered_minimal_and_a_locked_trait(phone):
    wren = "Wren of the Hollow"
    referee = phone()
    referee.tap("Try a sample character", "Back", "Resolve a fight", "BAPA", "House rules")
    referee.tap("Buy successes after the throws", "Battle of Traits", "Back", "New fight")
    referee.tap("Add fighter", wren, "New fighter")
    referee.fill("Fighter's name", "Thug")
    referee.tap("More Strength", "More Strength", "More Character Points", "Add", "Begin")

    strength = ("Fight menu", "Another test", f"{wren}: Strength 1")

    # 1 against 1, with no throw won: two successes short.
    referee.tap(*strength, "Thug: Dexterity 1", "Lost", "Lost", "Lost")
    referee.tap("Pay 2 CP to win", "Let it stand")
    referee.see(f"{wren} wins")
    referee.see("5 → 3")
    referee.tap("Apply")

    # 1 and a Trait against 1: Thug's one win is a Minimal.
    referee.tap(*strength, "Thug: Dexterity 1", "Herb lore +1", "Won", "Lost", "Won")
    referee.tap("Pay 1 CP to win")
    referee.see("Thug wins")
    referee.tap("Pay 1 CP to counter")
    referee.see("Minimal success for Thug")
    referee.see("3 → 2")
    referee.tap("Apply")

    # 1 against 5 is out of reach until a Trait is talked into play.
    referee.tap(*strength, "Bid", f"{wren}: Use Herb lore")
    referee.see("Difficulty 3")
    referee.tap("Both pass", "Won", "Won", "Won", "Stop here", "Apply", "5 of 5 HP")
    referee.see("Herb lore (locked)")
    referee.see("5 of 5 HP · 2 CP")
