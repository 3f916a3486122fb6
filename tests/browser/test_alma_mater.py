import pytest


@pytest.mark.journey
def test_a_fight_is_declared_in_secret_and_played_to_a_knock_out(phone):
    ann = phone()
    ann.tap("Resolve a fight", "Alma Mater", "New fight")
    for name in ("Viv", "Rex"):
        ann.tap("Add fighter")
        ann.fill("Fighter's name", name)
        ann.tap("Add")
    ann.tap("Begin", "Compare Courage", "I am Viv", "Punch", "Kick", "Lock in and hide")
    ann.see("Pass the phone to Rex")
    assert not ann.has("Kick")

    ann.tap("I am Rex", "Block", "Wait", "Lock in and hide", "Fight menu", "Use real dice")
    ann.tap("Reveal option 1", "Rolled 2", "Rolled 3", "Head", "Rolled 6")
    ann.see("Rex is at Constitution 3 of 12")
    ann.tap("Reveal option 2", "Rolled 6", "Chest", "Rolled 4", "End the fight")
    ann.see("Victory for Viv")
    ann.see("Wakes in 2 h")
