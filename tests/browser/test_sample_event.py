"""The sample event in the built app, alone on one phone that has no camera."""

import re

TOUR = "Back to the tour"


def test_a_trade_a_condition_and_a_monster_outlast_a_restart(phone):
    ann = phone(camera=False)
    ann.tap("Try a sample event")
    ann.see("0 of 13 tried")
    ann.tap(re.compile("^Trade"), "Give Sling", "Ask 5 more Silver", "Trade", "Scan it as Bulrush")
    ann.tap("Accept", "Scan it as Nettle")
    ann.see("Nettle traded Sling to Bulrush for 5 Silver")

    ann.tap(TOUR, "Be poisoned", "Scan it as a referee", "More", "Give a condition", "Poisoned")
    ann.tap("Show result", "Scan it as Nettle")
    ann.see("Dexterity 2, Test Value 2")

    ann.restart()
    ann.see("What are you here for?")
    ann.tap("Try a sample event")
    ann.see("2 of 13 tried")
    ann.tap("Play a monster", "Show card", "Scan it as crew", "Play it")
    ann.see("Respawn")
    ann.tap("Sample: you are crew", "Nettle")
    ann.see("17 Silver")
    ann.tap("Dexterity 2, Test Value 2")
    ann.see("Poisoned")

    for then in ("Show code", "Your character", "3 of 13 tried"):
        ann.back()
        ann.see(then)
