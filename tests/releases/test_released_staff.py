"""What the last release's staff devices stored and erased, after an update."""

import re

import pytest

from app.codes.text import to_text
from app.services import characters, sync
from app.services.event.staff import staff_roles
from rules.bapa.facts import Points
from tests.app.services.event.world import ROSTER, player, stored_bodies
from tests.releases.released import OldHand
from tests.releases.test_released import OLDER, reads
from tests.ui.event.steps import syncs


async def file_sync(giver, taker):
    """Leaves the taker on the preview."""
    await giver.tap("Sync with staff", "Save the whole event as a file", "Back")
    saved = giver.files.saved if hasattr(giver, "files") else giver.saved()
    await taker.tap("Sync with staff", *(["Scan"] if isinstance(taker, OldHand) else []))
    await taker.pick("Picture or file", "sync.txt", saved["Thornwood-sync.txt"])


async def knows_zoe(phone):
    return b"ller" in await stored_bodies(staff_roles(phone.repo)[0])


async def test_an_erasure_that_had_reached_the_organiser_goes_on_spreading(staff, updated):
    boss, eraser, other = staff
    await file_sync(eraser, boss)
    await boss.tap("Accept")
    boss, other = await updated(boss, 1), await updated(other, 2)
    assert await knows_zoe(other)
    await file_sync(boss, other)
    await other.tap("Accept")
    assert not await knows_zoe(other)
    await boss.pick("Import the roster", "players.csv", ROSTER)
    boss.see("2 already here · 1 erased, and left out")


async def test_an_erasure_stays_made_on_the_desk_that_made_it(staff, updated):
    boss, eraser, _ = staff
    eraser = await updated(eraser, 1)
    await file_sync(boss, eraser)
    await eraser.tap("Accept")
    assert not await knows_zoe(eraser)


@pytest.mark.parametrize("answer", [["Keep them"], ["Erase everywhere", "Erase for good"]])
async def test_an_erasure_by_a_desk_that_is_not_updated_waits_for_the_organiser(
    staff, updated, answer
):
    boss, eraser, other = staff
    boss, kept = await updated(boss, 1), answer == ["Keep them"]
    await file_sync(eraser, boss)
    boss.see(
        "On an older Tabard, Desk 1 erased the details of 1 person. Nothing is erased here "
        "unless the organiser agrees."
    )
    await boss.tap("Accept", "Done")
    boss.see("Only you can erase")
    boss.see("On an older Tabard, Desk 1 erased the details of 1 person: Zoë Müller.")
    await boss.tap(*answer)
    boss.not_see("Only you can erase")
    assert await knows_zoe(boss) is kept
    for desk in (eraser, other):
        await file_sync(boss, desk)
        await desk.tap("Accept")
        assert (b"ller" in b"".join(desk.disk().values())) is kept


async def test_erasing_everyone_works_on_a_desk_that_is_not_updated(staff, updated):
    boss, _, desk = staff
    boss = await updated(boss, 1)
    await boss.tap("More", "Erase everyone's details", "Erase for good", "Back")
    await file_sync(boss, desk)
    await desk.tap("Accept")
    assert b"Sam Lee" not in b"".join(desk.disk().values())


async def test_a_desk_that_is_not_updated_reads_a_longer_plan_and_passes_a_doubt_on(staff, updated):
    boss, other, desk = staff
    boss, other = await updated(boss, 1), await updated(other, 2)
    repo, id = await player(None, 10)
    await characters.act(repo, id, lambda _: Points(9, "Found"))
    await boss.tap(
        "More", "Change the event rules", "Returning characters too", "Save the event rules"
    )
    await boss.tap("Back", "Desk")
    await boss.type_line(to_text(sync.code_for(repo, [id])))
    await boss.tap("Back")
    await file_sync(boss, desk)
    await desk.tap("Accept", "Done", "Back")
    await file_sync(desk, other)
    await other.tap("Accept")
    assert staff_roles(other.repo)[0].event.plan.points_for_returning
    assert staff_roles(other.repo)[0].records.doubts


async def test_a_desk_that_is_not_updated_is_told_so_and_can_still_sync_by_code(staff, updated):
    boss, eraser, _ = staff
    boss = await updated(boss, 1)
    await boss.tap("Sync with staff")
    await eraser.tap("Sync with staff", "Scan")
    await reads(eraser, boss)
    eraser.see(re.compile("newer version of Tabard. Update the app"))
    boss.see(re.compile("have it pick Organiser under Sync with staff, and scan its code"))
    await eraser.tap("Back", "Organiser")
    await reads(boss, eraser)
    boss.see(OLDER)
    await boss.tap("Accept")
    await eraser.tap("Scan their answer")
    await reads(eraser, boss, "Accept")
    eraser.see("In step with Organiser.")


async def test_two_that_agreed_before_their_update_need_one_still_code_each(staff, updated):
    boss, _, desk = staff
    assert await syncs(await updated(boss, 1), await updated(desk, 2), each_way=True) == [1, 1]
