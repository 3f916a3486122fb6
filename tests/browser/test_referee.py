"""From a new user's first screen to a referee's fight, with the camera left on."""

import pytest

from tests.browser.staff import creates

FIRST_SCREEN = (
    *("Play", "Join an event", "Run an event", "Resolve a fight"),
    *("Try a sample character", "New character", "Scan"),
)


@pytest.mark.journey
def test_a_new_user_runs_an_event_and_scans_two_players_into_a_fight(phone):
    referee, ann, bob = phone(), phone(), phone()
    for name in FIRST_SCREEN:
        box = referee.page.get_by_role("button", name=name).first.bounding_box()
        assert box["height"] >= 48
        assert box["y"] + box["height"] <= 640, f"{name} needs scrolling"

    referee.tap("Run an event", "Create an event")
    referee.fill("Event name", "Thornwood")
    creates(referee)
    ann.tap("Try a sample character", "Show code")
    bob.tap("Play")
    bob.fill("Character's name", "Grim")
    bob.tap("Next", "Next", "Create", "Show code")

    referee.tap("Referee", "New fight")
    referee.film(ann, until="1 player in: Wren of the Hollow")
    referee.film(bob, until="2 players in: Grim, Wren of the Hollow")
    referee.look_away()
    referee.tap("Done", "Add fighter", "New fighter", "Add", "Back")
    referee.see("Not begun · 3 fighters")
    referee.tap("Test")
    referee.see("Choose an opponent")
