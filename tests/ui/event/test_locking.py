import asyncio

import pytest

from app.device.ports import PickedFile
from app.ui import auto_lock
from tests.app.services.event.world import PIN
from tests.ui.event.steps import SEARCH, checks_in, reads, scans, shows

LOCKED = "Enter this device's PIN."


async def away(phone, seconds):
    phone.shell.on_visible(False)
    phone.repo.now.now += seconds
    phone.shell.on_visible(True)
    await phone.settle()


async def test_a_pocketed_device_locks_and_keeps_what_was_being_typed(boss):
    await boss.tap("People", "Zoë Müller", "Add a note")
    boss.fill("Staff note", "Has asth")
    await away(boss, auto_lock.AWAY - 1)
    boss.see("Staff note")
    await away(boss, auto_lock.AWAY)
    boss.see(LOCKED)
    boss.not_see("Zoë")
    await boss.tap(*"000000")
    boss.see("That is not the PIN.")
    await boss.tap(*PIN, "Save")
    boss.see("Zoë Müller", "Has asth")


@pytest.mark.parametrize("direction", [1, -1])
async def test_the_first_tap_on_an_idle_desk_only_shows_the_pad(boss, player, direction):
    ann = await player("Grim")
    await boss.tap("Desk")
    await shows(ann, boss)
    boss.repo.now.now += direction * auto_lock.IDLE
    await boss.tap("Approve, +5 CP")
    boss.see(LOCKED)
    assert boss.camera.on_text is None
    await boss.tap(*PIN, "Approve, +5 CP")
    boss.see("In play 1")
    assert boss.camera.on_text


async def test_taps_keep_it_open(boss):
    for name in ("People", "Back", "People"):
        boss.repo.now.now += auto_lock.IDLE - 1
        await boss.tap(name)
    boss.see("Zoë Müller")


async def test_an_idle_device_locks_with_nobody_touching_it(boss, monkeypatch):
    monkeypatch.setattr(auto_lock, "IDLE", 0.01)
    await boss.tap("Desk")
    boss.fill(SEARCH, "Zo")
    boss.repo.now.now += 1
    await asyncio.sleep(0.03)
    boss.see(LOCKED)


async def test_going_back_from_the_pad_shows_nothing_that_it_hid(boss):
    await boss.tap("People", "Zoë Müller")
    await away(boss, auto_lock.AWAY)
    await boss.back()
    boss.see("New character")
    await boss.tap("Thornwood")
    boss.see(LOCKED)


async def test_the_event_code_stays_on_show_and_what_is_under_it_is_locked(boss, hand):
    await boss.tap("Event code")
    await away(boss, auto_lock.IDLE)
    await scans(ann := hand(), boss)
    ann.see("Thornwood")
    await boss.tap("Done")
    boss.see(LOCKED)


async def test_a_file_that_took_long_to_pick_waits_for_the_pin(boss):
    async def slowly(_max_size):
        boss.shell.on_visible(False)
        boss.repo.now.now += auto_lock.AWAY
        boss.shell.on_visible(True)
        return PickedFile("more.csv", b"Player\nIda Berg\n")

    boss.files.pick = slowly
    await boss.tap("Import the roster")
    boss.not_see("Ida")
    await boss.tap(*PIN)
    boss.see("1 new", "Ida Berg")


async def test_a_sync_scanned_while_locked_opens_after_the_pin(boss, referee):
    referee.restart()
    await boss.tap("Sync with staff")
    await scans(referee, boss, *PIN)
    referee.see("Up to date with Organiser")


async def test_a_longer_pin_can_be_chosen_and_must_be_typed_twice_alike(boss):
    await boss.tap("More", "Change the PIN", *"111111", *"111112")
    boss.see("The two differ. Start again.")
    await boss.tap("9 digits", *"123456789" * 2, "Back", "Lock", *PIN)
    boss.see("6 of 9 digits")
    await boss.tap(*["Delete digit"] * 6, *"123456789")
    boss.see("Expected 3")


async def test_staff_who_forget_the_pin_enrol_again_and_lose_nothing(boss, referee, player):
    await checks_in(await player("Grim"), referee)
    await referee.tap("Lock", "Forgot", "Enrol again")
    await boss.tap("Staff", "Enrol a device")
    await reads(boss, referee, "Enrol as Referee 2")
    await referee.film(boss)
    referee.see("This device will be Referee 2.")
    await referee.tap(*"111111" * 2)
    referee.see(
        "This device was Referee 1, which stays on the staff list. Do not revoke that: the cards "
        "that it printed would stop working."
    )
    await boss.tap("Next: send the event")
    assert boss.frames.still  # it holds the event already
    await referee.tap("Back")
    referee.see("In play 1")


async def test_an_event_can_be_removed_without_its_pin(boss):
    boss.restart()
    await boss.tap("Thornwood", "Forgot", "Remove from this device", "Remove for good")
    boss.not_see("Thornwood")


async def test_only_the_organiser_is_offered_erasing_and_the_sync_says_what_it_is(boss, referee):
    await referee.tap("More")
    referee.not_see("Erase")
    await referee.tap("Back", "People", "Zoë Müller")
    referee.not_see("Erase")
    await referee.tap("Back", "Back", "Sync with staff")
    await boss.tap("More", "Erase everyone's details", "Erase for good", "Back")
    await boss.tap("Sync with staff")
    await boss.film(referee)
    await referee.film(boss)
    referee.see(
        "The organiser has erased the name, ticket and notes of 3 people: Zoë Müller, Sam "
        "Lee, Sam Lee."
    )
