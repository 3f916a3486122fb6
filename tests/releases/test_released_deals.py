"""Deals at an event where some devices run the last release."""

from app.services import characters
from rules.core.things import Lot
from tests.app.services.things.props import GOLD, gains, has
from tests.releases.test_released import reads
from tests.releases.test_released_glances import UPDATE, joins
from tests.releases.test_released_staff import file_sync
from tests.ui.event.steps import own, scans


async def test_an_older_desk_says_to_update_and_passes_a_deal_on(staff, updated, hand):
    boss, _, desk = staff
    boss = await updated(boss, 1)
    ann, bob = await joins(hand(), boss, "Vex"), await joins(hand(), boss, "Moth")
    await gains(ann.repo, own(ann), Lot(GOLD, 5))
    await ann.tap("Give, trade or loot", "Give 5 more Gold", "Give")
    await scans(bob, ann, "Accept")
    await file_sync(boss, desk)
    await desk.tap("Accept", "Back", "Referee")
    await reads(desk, bob)
    desk.see(UPDATE)

    await bob.tap("Not yet", "Show code", "Everything")
    await reads(desk, bob, "Back", "Back")
    await file_sync(desk, boss)
    await boss.tap("Accept")
    given = characters.get(boss.repo, own(ann)).history.actions[-1]
    assert (given.role.name, given.content[0].describe()) == ("Organiser", "Gave 5 Gold to Moth")
    assert has(boss.repo, own(bob), GOLD) == 5
