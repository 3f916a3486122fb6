"""Giving things, where a phone or a desk still has the last release."""

import re

from app.services.event import catalogue, giving
from app.services.event.gift import Gift
from app.services.event.staff import staff_roles
from rules.core.things import Lot, currency
from tests.fakes import MemoryDisk, new_repo
from tests.releases.test_released import reads
from tests.releases.test_released_glances import UPDATE, joins
from tests.releases.test_released_safety import pass_on


async def test_an_older_phone_keeps_a_gift_and_an_older_desk_its_broadcasts(
    staff, updated, old, hand
):
    boss, referee = await updated(staff[0], 1), await updated(staff[1], 2)
    ann, desk, ours = await joins(old(), boss, "Vex"), staff[2], staff_roles(boss.repo)[0]
    await catalogue.add_currency(ours, "Gold")
    await giving.to_crowd(ours, Gift((Lot(currency("Gold"), 5),)))
    await pass_on(boss, desk)
    await desk.tap("Broadcast")
    desk.see("Points for all")
    await boss.tap("Broadcast", "5 Gold")
    await ann.tap("Scan")
    await reads(ann, boss)
    ann.see(UPDATE)

    await boss.tap("Done", "Back")
    await pass_on(boss, referee)
    await ann.tap("Back", "Show code")
    await referee.tap("Referee")
    await reads(referee, ann, "Give", "Gold", "7", "Done", "Give and show")
    referee.see(re.compile("too old to show things"))
    await referee.tap("Give it", "Back", "Award 2 CP", "Quest done")
    await ann.tap("Scan theirs")
    await reads(ann, referee, "Accept")
    ann.see("Character Points 5")
    await ann.tap("History")
    ann.see("Something that needs a newer Tabard")
    ann.not_see("Unverified")
    disk = MemoryDisk()
    disk.files = ann.disk()
    await (ann := hand(new_repo(9, disk))).tap("Vex")
    ann.see(re.compile("7 Gold"))
