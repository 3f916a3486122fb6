import pytest


@pytest.mark.journey
def test_a_brawl_is_played_to_a_knock_out_on_real_dice(phone):
    ann = phone()
    ann.tap("Resolve a fight", "Bakuhatsu Gakuen", "New fight")
    for name in ("Aya", "Ren"):
        ann.tap("Add fighter")
        ann.fill("Fighter's name", name)
        ann.tap("Add")
    ann.tap("Fight menu", "Use real dice", "Begin", "3 Marks", "1 Mark")
    ann.see("Order: Aya, Ren")

    ann.tap("Attack", "Basic Unarmed", "Spear", "Roll", "6 Marks")
    ann.see("Aya hits Ren for 6")
    ann.restart()
    ann.tap("Fight 1", "End turn", "Attack", "Roll", "0 Marks")
    ann.see("Ren misses Aya")
    ann.tap("End turn", "Attack", "Roll", "5 Marks", "End the fight")
    ann.see("Victory for Aya")
    ann.see("Hit Points −1 of 10")
