import asyncio
from dataclasses import replace

import pytest


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr("app.ui.shared.camera_view.RETRY", 0.001)


async def a_moment(hand):
    await asyncio.sleep(0.01)
    await hand.settle()


async def set_visible(hand, visible):
    hand.shell.on_visible(visible)
    await hand.settle()


async def test_the_choice_of_camera_and_zoom_outlasts_a_restart(hand):
    ann = hand()
    ann.camera.names = ["wide", "main", "front"]
    await ann.tap("Scan", "Switch camera", "Zoom in")
    ann.restart()
    await ann.tap("Scan")
    assert (ann.camera.name, ann.camera.zoom) == ("main", 2)
    await ann.tap("Switch camera", "Switch camera", "Zoom out")
    assert (ann.camera.name, ann.camera.zoom) == ("wide", 1)


async def test_one_camera_needs_no_switch(hand):
    ann = hand()
    await ann.tap("Scan")
    assert "Switch camera" not in ann.buttons()


async def test_a_camera_that_another_app_took_comes_back_with_its_torch(hand):
    ann = hand()
    await ann.tap("Scan", "Torch on")
    ann.camera.is_busy, ann.camera.on_text, ann.camera.torch = True, None, False
    ann.camera.on_lost()
    await a_moment(ann)
    ann.see("Another app is using the camera. Waiting for it.")
    ann.camera.is_busy = False
    await a_moment(ann)
    assert ann.camera.on_text
    assert ann.camera.torch
    assert "Torch off" in ann.buttons()


async def test_a_lost_camera_stays_off_once_its_screen_is_left(hand):
    ann = hand()
    await ann.tap("Scan")
    ann.camera.on_lost()
    await ann.tap("Back")
    await a_moment(ann)
    assert ann.camera.on_text is None


async def test_the_camera_rests_in_a_pocket_and_a_refusal_is_tried_again_after_it(hand):
    ann = hand()
    ann.camera.refusal = "Blocked"
    await ann.tap("Scan")
    await set_visible(ann, False)
    ann.camera.refusal = ""
    await set_visible(ann, True)
    assert ann.camera.on_text
    await set_visible(ann, False)
    assert ann.camera.on_text is None


async def test_a_code_says_when_its_screen_may_dim(hand):
    ann = hand()
    await ann.tap("Try a sample character", "Show code")
    ann.not_see("may dim")
    ann.shell.status = replace(ann.shell.status, may_dim=True)
    ann.see("This screen may dim. Touch it to keep it lit.")
