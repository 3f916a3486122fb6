import pytest


@pytest.mark.journey
def test_a_duel_is_played_to_a_killing_blow_with_real_dice(phone):
    ann = phone()
    ann.tap("Resolve a fight", "SBURBVIVOR", "New fight", "Willful Murder")
    for name in ("Ana", "Bo"):
        ann.tap("Add fighter")
        ann.fill("Fighter's name", name)
        ann.tap("Add")
    ann.tap("Fight menu", "Use real dice", "Begin", "Rolled 1")
    ann.see("58.3%")

    ann.tap("Attack Bo", "Rolled 1", "Attack Ana", "Rolled 14")
    ann.see("Serious wound on Ana")
    ann.see("38 of 53 HP")
    ann.tap("Attack Bo", "Rolled 20", "Spare", "End the fight")
    ann.see("Victory for Ana")
    ann.see("Spared")
