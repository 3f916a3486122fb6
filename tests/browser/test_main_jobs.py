"""The main jobs as a phone runs them, in each engine, with the server stopped."""

from contextlib import contextmanager

import pytest

from tests.browser import firefox, webkit
from tests.browser.phone import looks_the_same, phones
from tests.browser.staff import creates


@pytest.fixture(scope="module")
def phone(installed):
    with phones(installed) as make:
        yield make


@pytest.fixture(scope="module")
def desk(phone):
    desk = phone()
    desk.wait_until_offline_ready()
    phone.server.stop()
    desk.tap("Run an event", "Create an event")
    desk.fill("Event name", "Thornwood")
    creates(desk)
    desk.tap("Desk")
    return desk


@pytest.fixture(params=["Chromium", "Firefox", "WebKit"])
def player(request, phone, built):
    @contextmanager
    def chromium_phone(_):
        phone.server.start()
        new = phone(mobile=True, start=False)
        new.launch()
        new.server = phone.server
        yield new
        new.close()

    make, is_installed = {
        "Chromium": (chromium_phone, True),
        "Firefox": (firefox.firefox_phone, firefox.IS_INSTALLED),
        "WebKit": (webkit.webkit_phone, webkit.IS_INSTALLED),
    }[request.param]
    if not is_installed:
        pytest.skip(f"needs {request.param} and xvfb-run")
    with make(built) as player:
        player.open()
        player.wait_until_offline_ready()
        player.server.stop()
        player.name = f"Zoë of {request.param}"
        yield player


def test_a_player_is_hit_pockets_the_phone_and_checks_in_by_camera(desk, player):
    player.tap("New character")
    player.fill("Character's name", player.name)
    player.tap("Warrior", "Next", "Next", "Create character")
    player.tap("Take a hit", "Damage 1", "Apply hit")
    player.see("Hit Points 4 of 5")

    before = player.at_rest()
    with player.pocketed():
        pass
    player.wait_until("the sheet", lambda: looks_the_same(before, player.glimpse()))

    player.tap("Show code")
    desk.film(player, until=player.name)
    desk.tap("Approve")
    player.tap("Scan theirs")
    player.film(desk, until="Accept")
    desk.tap("Next")
    player.tap("Accept")
    player.see("Thornwood")

    player.open()
    player.tap(player.name)
    player.see("Hit Points 4 of 5")
