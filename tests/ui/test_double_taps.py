"""A double tap does one thing, and quick taps that were meant all count."""

import asyncio

import pytest

from app.device.touch import Touch, Touches
from app.ui.shared.rolling import roll


@pytest.fixture
async def ann(hand):
    phone = hand()
    await phone.tap("Try a sample character")
    return phone


async def test_the_second_tap_does_not_undo_the_first(ann):
    await ann.tap("Take a hit", "Damage 2")
    await ann.double_tap("Apply hit", lands_on="Undo")
    ann.see("Hit Points 4 of 5", "Undo")


async def test_the_second_tap_does_not_close_the_panel_that_the_first_opened(ann):
    await ann.double_tap("Take a hit", lands_on=ann.SCRIM)
    ann.see("Apply hit")
    await ann.touch(ann.SCRIM, after=1)
    ann.not_see("Apply hit")


async def test_a_button_that_stays_acts_once(hand):
    ann = hand()
    await ann.tap("Settings")
    await ann.double_tap("Large text", lands_on="Large text")
    assert ann.app.preferences.large_text


async def test_a_tap_made_before_a_slow_answer_showed_does_not_act_on_it(ann, monkeypatch):
    await ann.tap("Take a hit", "Damage 2")
    disk, clock = ann.repo.store._disk, ann.repo.now
    commit, began = disk.commit, clock.now

    async def slow(changes):
        clock.now += 3
        await commit(changes)

    monkeypatch.setattr(disk, "commit", slow)
    await ann.touch("Apply hit")
    await ann.touch("Undo", after=began + 2 - clock.now)
    ann.see("Hit Points 4 of 5")
    await ann.touch("Undo", after=1)
    ann.see("Hit Points 5 of 5")


async def test_quick_taps_at_different_places_all_count(ann):
    for name, x in (("Take a hit", 0), ("Damage 2", 48), ("Apply hit", 96)):
        await ann.touch(name, after=0.05, at=(x, 0))
    ann.see("Hit Points 4 of 5")


async def test_quick_taps_on_a_stepper_all_count_though_it_is_not_drawn_between_them(ann):
    await ann.tap("Character Points 5", "Spend")
    await ann.double_tap("More Points")
    ann.see("Spend 3 CP")
    await ann.double_tap("Less Points", taps=5)
    ann.see("Spend 1 CP")


async def test_a_keypad_takes_quick_taps_but_not_the_one_that_opened_it(ann):
    await ann.tap("Character Points 5", "Earn")
    await ann.double_tap("Points: 1", lands_on="7")
    await ann.double_tap("1", taps=4)
    await ann.double_tap("Delete digit")
    await ann.tap("Done")
    ann.see("Points: 11")


async def test_real_dice_can_show_one_face_twice(hand):
    ann = hand()
    await ann.tap("Settings", "Real dice", "Back")
    rolled = []
    await roll(ann.app, lambda dice: rolled.extend(dice.roll(2, 6, "Damage")))
    await ann.double_tap("Rolled 3")
    assert rolled == [3, 3]


async def test_a_touch_that_brought_no_click_is_not_taken_for_a_later_one():
    touches = Touches()
    touches.add(Touch(0, 0, 0))
    for _ in range(10):
        await asyncio.sleep(0.021)
    assert touches.take() is None
