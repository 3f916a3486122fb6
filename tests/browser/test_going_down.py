"""Bleeding out by the real clock, through a pocket and a restart."""

import re

import pytest

SPY = """() => {
  globalThis.buzzes = [];
  navigator.vibrate = (length) => buzzes.push(length);
}"""
MINUTE = 60


def seconds_left(phone):
    minutes, seconds = re.search(r"(\d):(\d\d) left", phone.text()).groups()
    return MINUTE * int(minutes) + int(seconds)


@pytest.mark.journey
def test_the_count_ticks_survives_a_pocket_and_a_restart_and_a_friend_sees_the_death(phone):
    ann = phone()
    ann.tap("Settings", "House rules", "BAPA", "More Minutes to bleed out", "Back", "Back")
    ann.page.evaluate(SPY)
    ann.tap("Try a sample character", "Take a hit", "Damage 9", "Apply hit")
    ann.see("BLEEDING OUT")
    ann.wait_for("buzzes.includes(700)")
    began = seconds_left(ann)
    ann.wait_until("a tick", lambda: seconds_left(ann) < began)
    with ann.pocketed():
        ann.pause(4)
    ann.wait_until("the time in the pocket", lambda: seconds_left(ann) <= began - 5, patience=2)
    ann.restart()
    ann.see("BLEEDING OUT")
    ann.page.evaluate(SPY)
    friend = phone()
    friend.tap("Scan")
    ann.wait_until("the end", lambda: ann.has("DEAD"), patience=MINUTE)
    ann.wait_for("buzzes.includes(700)")
    ann.tap("Show code")
    friend.film(ann, until="Bled out and died")
    friend.see("Dead")
