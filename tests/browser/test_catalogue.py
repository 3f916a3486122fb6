"""A thing is written, outlasts a restart half done, and reaches a phone through the camera."""

import pytest

from tests.app.services.event.world import PIN
from tests.browser.staff import creates, opens

SECRET = "It opens the crypt under the chapel, but only once, and only by night."


@pytest.mark.journey
def test_a_catalogue_is_imported_written_and_given_from(phone):
    boss, ann = phone(), phone()
    boss.tap("Run an event", "Create an event")
    boss.fill("Event name", "Thornwood")
    creates(boss)
    boss.tap("Things and lore", "Catalogue", "Spreadsheet", "Get a template")
    template = boss.download("xlsx").read_bytes()
    boss.tap("Spreadsheet")
    boss.pick("Import", "things.xlsx", template)
    boss.see("7 new")
    boss.tap("Import", "Add", "Picture", "Gem")
    boss.fill("Name", "Bloodstone")
    boss.fill("Holder's text", SECRET)
    boss.back()
    boss.see("Not saved yet")
    boss.restart()
    opens(boss, *PIN)
    boss.tap("Things and lore", "Catalogue", "Not saved yet", "Save", "Bloodstone")
    boss.see(SECRET)

    boss.tap("Back", "Back", "Back", "Event code")
    ann.tap("Try a sample character", "Scan")
    ann.film(boss, until="Join an event")
    ann.tap("Accept", "Show code")
    boss.tap("Done", "Referee")
    boss.film(ann, until="Show result")
    boss.look_away()
    boss.tap("Give", "Bloodstone", "Give and show")
    ann.tap("Scan theirs")
    ann.film(boss, until="Got Bloodstone")
