"""An event's page, announcements and handouts, where some devices run the last release."""

import re

from app.codes.text import to_text
from app.services import backup
from app.services.event.pocket import event_page
from app.services.event.pocket.announcements import announce
from app.services.event.staff import staff_roles
from app.services.pocket import notes
from tests.app.services.pocket import lore
from tests.releases.test_released import reads
from tests.releases.test_released_glances import UPDATE, joins
from tests.releases.test_released_staff import file_sync
from tests.ui.event.steps import own


async def test_older_devices_carry_on_without_them(staff, updated, old, hand):
    boss, _, desk = staff
    boss = await updated(boss, 1)
    (organiser,) = staff_roles(boss.repo)
    await event_page.save(organiser, lore.PAGE)
    await announce(organiser, lore.DINNER)

    bob = await joins(old(), boss, "Moth")
    await boss.tap("Referee")
    await bob.tap("Show code")
    await reads(boss, bob)
    boss.see("Their phone cannot show the event's page and 1 announcement. Tell them yourself.")
    await boss.tap("Award 2 CP", "Quest done")
    await bob.tap("Scan theirs")
    await reads(bob, boss, "Accept")
    bob.see("Character Points 5")
    bob.not_see("newer")
    await bob.tap("Scan")
    await bob.sight(to_text(event_page.code_for(organiser)))
    bob.see(UPDATE)

    await boss.tap("Done", "Back")
    ann = await joins(hand(), boss, "Vex")
    assert lore.news(ann.repo, own(ann)) == [lore.DINNER]
    await file_sync(boss, desk)
    await desk.tap("Accept", "Back", "Desk")
    await ann.tap("Show code", "Everything")
    await reads(desk, ann)
    desk.see("Legal build", "Points add up")

    await notes.save(ann.repo, notes.new(ann.repo, own(ann)), "The ferryman lies")
    await bob.sight(to_text(backup.make(ann.repo)))
    await bob.tap("Accept")
    bob.see(re.compile("^Vex"))
