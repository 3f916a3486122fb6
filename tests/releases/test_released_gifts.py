"""Giving things, where a phone or a desk still has the last release."""

import re

import pytest

from app.services.event import refereeing
from app.services.event.library_records import CatalogueEntry
from app.services.event.staff import staff_roles
from app.services.event.things import catalogue, giving
from app.services.thing_facts.gift import Gift
from rules.bapa.facts import Points
from rules.core.things import Lot, Thing, currency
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


@pytest.mark.parametrize("as_party", [False, True])
async def test_an_older_phone_that_was_not_scanned_still_trusts_the_giver(
    staff, updated, old, as_party
):
    boss, referee = await updated(staff[0], 1), await updated(staff[1], 2)
    ann, key = await joins(old(), boss, "Vex"), Thing("k", "Key", has_secret=True)
    await catalogue.save(staff_roles(boss.repo)[0], CatalogueEntry(key.id, key, "It sticks."))
    await pass_on(boss, referee)
    ours = staff_roles(referee.repo)[0]
    id = next(each.id for each in ours.characters() if each.summary.name == "Vex")
    if as_party:
        await giving.to_party(ours, [id], giving.gift_of(ours, [Lot(key)]))
    else:
        await giving.to_one(ours, id, [Lot(key)])
    await refereeing.act(ours, id, lambda _: Points(2, "Quest done"))
    await ann.tap("Show code")
    await referee.tap("Referee")
    await reads(referee, ann, "Show result")
    await ann.tap("Scan theirs")
    await reads(ann, referee, "Accept")
    ann.see("Character Points 5")
    await ann.tap("History")
    ann.see("Something that needs a newer Tabard")
    ann.not_see("Unverified")
