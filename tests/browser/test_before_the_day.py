"""Characters sent as files and pictures, picked together in the built app."""

import pytest

from tests.browser.staff import creates


@pytest.mark.journey
def test_many_files_are_picked_at_once_and_a_reply_goes_back(phone, tmp_path):
    boss, ann = phone(tablet=True), phone()
    ann.tap("Try a sample character", "Show code", "Other ways to send")
    files = [ann.download("Save as a picture")]
    for name, content in (("notes.txt", b"See you there"), ("broken.png", b"no picture")):
        files.append(tmp_path / name)
        files[-1].write_bytes(content)

    boss.tap("Run an event", "Create an event")
    boss.fill("Event name", "Thornwood")
    creates(boss)
    boss.tap("Before the day")
    boss.pick("Pick files", files)
    boss.see("Read: 1 new")
    boss.see("2 could not be used")
    boss.tap("Wren of the Hollow", "Ask for changes", "Save and send")
    reply = boss.download("Save as a file")

    ann.tap("Scan theirs")
    ann.pick("Picture or file", reply)
    ann.see("Please change Wren of the Hollow")
    ann.tap("Accept")
    ann.see("Thornwood asks for changes")
