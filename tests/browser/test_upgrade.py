"""The last release's own build, in use, is replaced on the same address by this one."""

import shutil

from tests.app.services.event.world import PIN, ROSTER
from tests.browser.phone import phones
from tests.browser.staff import opens, readable, saves_key
from tests.releases import released


def test_an_update_keeps_a_character_a_fight_and_an_event(built, tmp_path):
    shutil.copytree(released.site(), folder := tmp_path / "site")
    with phones(folder) as phone:
        ann = phone(warm=True)
        ann.tap("Try a sample character", "Take a hit", "Damage 2", "Apply hit", "Back")
        ann.tap("SBURBVIVOR", "New fight", "Willful Murder", "Add fighter")
        ann.fill("Name", "Ana")
        ann.tap("Add", "Back", "Back", "Settings", "Run an event", "Create an event")
        ann.fill("Event name", "Thornwood")
        ann.tap("Create the event")
        ann.pick("Import the roster", "players.csv", ROSTER)
        ann.see("3 new")
        ann.tap("Import")
        ann.see("Expected 3")
        ann.wait_until_offline_ready()

        shutil.rmtree(folder)
        shutil.copytree(built, folder)
        ann.restart()
        ann.see("An update is ready")
        phone.server.stop()
        ann.tap("Update now")
        ann.gone("An update is ready")
        ann.wait_until_started()
        running = ann.page.evaluate("fetch('release.js').then((response) => response.text())")
        assert running == (built / "release.js").read_text()

        ann.see("4/5 HP")
        ann.tap("Fight 1")
        ann.see("Ana")
        ann.tap("Back", "Wren", "Take a hit", "Damage 2", "Apply hit")
        ann.see("Hit Points 3 of 5")
        ann.restart()
        ann.see("3/5 HP")
        assert "Sam Lee" in readable(ann)
        opens(ann, *PIN, *PIN)
        saves_key(ann)
        ann.see("Expected 3")
        assert readable(ann) == []
