import pytest

from tests.app.services.event.world import PASSPHRASE, PIN, ROSTER
from tests.ui.event.steps import scans, syncs, types_passphrase

STEP = "Last step: back up the key"


@pytest.fixture
async def boss(hand):
    boss = hand()
    await boss.tap("Run an event", "Create an event", "Create the event")
    boss.not_see("Choose a PIN")  # it has no name yet
    boss.fill("Event name", "Thornwood")
    await boss.tap("Create the event", *PIN, *PIN)
    return boss


async def test_an_event_opens_only_once_its_key_has_really_been_saved(boss, hand):
    boss.see(STEP)
    boss.restart()
    applicant = hand()
    await applicant.tap("Run an event", "Join the staff")
    await scans(boss, applicant, *PIN)
    boss.see("Open Thornwood and back up its key first.")
    await boss.tap("One step left: back up its key")
    types_passphrase(boss)
    boss.files.cancels = True
    await boss.tap("Save the file")
    boss.see(STEP, "Thornwood-key.txt was not saved: no place was chosen for it.")
    boss.files.cancels = False
    await boss.tap("Save the file")
    boss.restart()
    await boss.tap("Thornwood", *PIN)
    boss.see("Import the roster")


async def test_the_keys_file_replaces_a_forgotten_pin(boss):
    types_passphrase(boss)
    await boss.tap("Save the file")
    await boss.pick("Import the roster", "players.csv", ROSTER)
    await boss.tap("Import", "Lock", "Forgot")
    await boss.pick("Restore the key's file", *boss.files.saved.popitem())
    await boss.submit("Passphrase", PASSPHRASE)
    await boss.tap(*"111111" * 2, "Lock", *"111111")
    boss.see("Expected 3")


async def test_a_second_device_does_instead_once_it_has_answered_and_the_two_sync(boss, hand):
    types_passphrase(boss)
    await boss.tap("Second device", "Done")
    boss.see(STEP)
    await boss.tap("Second device")
    await scans(twin := hand(), boss)
    await twin.submit("Passphrase", PASSPHRASE)
    await twin.tap(*PIN, *PIN)
    await boss.tap("Scan theirs")
    await boss.film(twin)
    boss.see("Up to date with Organiser")
    await boss.tap("Done")
    await twin.tap("Back")

    await boss.pick("Import the roster", "players.csv", ROSTER)
    await boss.tap("Import")
    assert len(await syncs(twin, boss)) == 2
    twin.see("Expected 3", "Staff", "Synced just now")
