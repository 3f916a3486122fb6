import re
from random import Random

import pytest


@pytest.mark.journey
def test_a_character_crosses_between_two_phones_with_no_network(phone):
    ann, bob = phone(), phone()
    for each in (ann, bob):
        each.see("Ready to work offline")
    phone.server.stop()

    ann.restart()
    ann.tap("New character")
    ann.fill("Character's name", "Brannoc")
    ann.tap("Next", "Brawler", "Alert", "Next", "Knife", "Create character")
    ann.tap("Character Points 0", "Earn", "More Points", "More Points", "Earn 3 CP")
    ann.tap("Raise Strength", "Raise to 3 for 2 CP", "Back", "Take a hit", "Apply hit")
    ann.see("Hit Points 5 of 6")
    ann.tap("Show code")

    bob.tap("Scan")
    bob.film(ann, until="Accept")
    bob.tap("Accept", "Take a hit", "Damage 2", "Apply hit")
    bob.see("Hit Points 3 of 6")
    bob.tap("Show code")

    ann.tap("Scan theirs")
    ann.film(bob, until="Accept")
    ann.tap("Accept")
    ann.see("Hit Points 3 of 6")

    for each, way in ((ann, []), (bob, ["Other people's characters"])):
        each.kill()
        each.start()
        each.tap(*way, "Brannoc")
        for text in ("Hit Points 3 of 6", "Character Points 1", "Strength 3, Test Value 2"):
            each.see(text)


def test_pictures_text_and_backups_work_where_the_camera_is_refused(phone):
    ann, bob = phone(), phone(camera=False)
    ann.tap("Try a sample character", "Show code", "Other ways to send")
    picture = ann.download("Save as a picture")
    bob.tap("Scan")
    bob.see("No camera")
    bob.pick("Picture or file", picture)
    bob.tap("Accept")
    bob.see(re.compile("someone else's"))

    ann.back()
    ann.tap(
        "Take a hit", "Damage 2", "Apply hit", "Show code", "Other ways to send", "Copy as text"
    )
    ann.see("Copied")
    bob.tap("Scan", "Paste text")
    bob.fill("Code", ann.clipboard())
    bob.tap("Read", "Accept")
    bob.see("Hit Points 4 of 5")

    ann.tap("Done", "Back", "Settings")
    backup = ann.download("Back up to a file")
    bob.tap("Back", "Settings")
    bob.pick("Restore a backup", backup)
    bob.tap("Accept")
    bob.see("Backup restored")
    bob.see("Your character")


@pytest.mark.journey
def test_a_long_history_moves_to_a_second_device_as_a_moving_code(phone):
    old, new = phone(), phone()
    old.tap("Try a sample character", "Character Points 5")
    for seed in range(5):
        old.tap("Earn")
        old.fill("Another reason", Random(seed).randbytes(50).hex())  # which will not compress
        old.tap("Earn 1 CP")
    old.tap("Back", "Character menu", "Put on my other device")
    new.tap("Settings", "This device's code")
    old.film(new, until="Make it an owner")
    old.tap("Make it an owner")
    old.see("Moving code")

    new.tap("Scan theirs")
    new.film(old, until="Accept")
    new.tap("Accept")
    new.see("Character Points 10")
    assert not new.has("someone else's")
