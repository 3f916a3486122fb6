"""The event's page and the journal, in a game that they were not written for."""

import pytest

from app.services.event.pocket import event_page
from app.services.event.pocket.announcements import announce
from tests.app.services.event import world
from tests.app.services.pocket import lore
from tests.sixth_game.test_sixth_game import ann, boss, staff_of  # noqa: F401
from tests.ui.event.steps import own

pytestmark = pytest.mark.usefixtures("conkers")


async def test_the_page_an_announcement_and_a_sealed_handout_arrive(ann, boss):  # noqa: F811
    staff = staff_of(boss)
    await event_page.save(staff, lore.PAGE)
    await announce(staff, lore.DINNER)
    await world.check_in(staff, ann.repo, own(ann))
    await lore.writes(staff, own(ann))
    await lore.at_the_desk(staff, ann.repo, own(ann))
    await ann.tap("Event page, 2 unread")
    ann.see(lore.DINNER)
    await ann.tap("Event")
    ann.see("In an emergency", "3 starting sweets, from the desk, for a new character")
    await ann.tap("Journal, 1 unread", lore.TITLE)
    ann.see(lore.LETTER)
