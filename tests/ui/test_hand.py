"""The screen driver itself, since every test of a screen trusts it."""

import re

import pytest

from tests.ui.hand import Effort, counting


@pytest.fixture
async def wren(hand):
    await (phone := hand()).tap("Try a sample character")
    return phone


@pytest.mark.parametrize("part", ["Hit Points 5", "5 of 5", "Hollow\nNovice Rogue", ""])
async def test_part_of_a_line_is_not_seen(wren, part):
    wren.see("Hit Points 5 of 5", "Wren of the Hollow\nNovice Rogue", re.compile("Points 5 of"))
    with pytest.raises(AssertionError, match="is not on screen"):
        wren.see(part)


async def test_part_of_a_line_is_enough_to_fail_not_see(wren):
    with pytest.raises(AssertionError, match="is on screen"):
        wren.not_see("5 of 5")


async def test_a_tap_must_name_one_button_in_full(wren):
    with pytest.raises(AssertionError, match="No button"):
        await wren.tap("Strength")
    with pytest.raises(AssertionError, match="4 buttons match"):
        await wren.tap(attribute := re.compile("Test Value"))
    await wren.tap(attribute, nth=1)
    wren.see(re.compile("^Dexterity"))
    wren.not_see("Strength")


async def test_taps_and_scans_are_counted_on_every_device_but_only_within_the_block(wren, hand):
    with counting(wren, bob := hand()) as effort:
        await wren.tap("Show code")
        await bob.touch("Scan")
        await bob.film(wren)
        await wren.back()
    await bob.tap("Accept")
    assert effort == Effort(taps=3, scans=1)
