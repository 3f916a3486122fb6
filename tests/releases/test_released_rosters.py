"""People whom the last release imported, and its desks beside a later export."""

import pytest

from app.services.event import people
from app.services.event.staff import staff_roles
from tests.app.services.event.world import imports, preview
from tests.releases.test_released_staff import file_sync

MISREAD = {
    "a type for a ticket": "Participant,Ticket,Characters\nAnn Roe,Full,Wren\nBo Dee,Full,Ash",
    "a character for a player": '"Real name, please",Name (in game)\nAnn Roe,Wren\nBo Dee,Ash',
    "a surname for a player": "Name;Vorname\nRoe;Ann\nRoe;Bo",
    "vowel signs dropped": "Player\nकमला देवी\nकोमल देवी",
    "no ticket": "ID,Full Name\n9c1e7b44,Ann Roe\n5e0219ac,Ann Roe",
}


async def imported_before(old, text):
    boss = old()
    await boss.tap("Settings", "Run an event", "Create an event")
    boss.fill("Event name", "Thornwood")
    await boss.tap("Create the event")
    await boss.pick("Import the roster", "players.csv", text.encode())
    await boss.tap("Import")
    return boss


@pytest.mark.parametrize("fault", MISREAD)
async def test_those_whom_it_misread_keep_their_identity(old, updated, fault):
    (boss,) = staff_roles((await updated(await imported_before(old, MISREAD[fault]), 1)).repo)
    before = [*boss.records.people]
    changes = await imports(boss, MISREAD[fault])
    assert (changes.new, changes.missing, [*boss.records.people]) == ([], [], before)
    listed = [person.details for person in boss.records.people.values()]
    assert [(d.player, d.ticket) for d in listed] == [(row.player, "") for row in changes.rows]


@pytest.mark.parametrize("fault", MISREAD)
async def test_someone_whom_it_misread_and_erased_stays_erased(old, updated, fault):
    before = await imported_before(old, MISREAD[fault])
    await before.tap("More", "Erase everyone's details", "Erase for good")
    (boss,) = staff_roles((await updated(before, 1)).repo)
    assert preview(boss, MISREAD[fault]).erased == 2


async def test_its_second_player_for_an_add_on_is_merged_with_the_notes_on_them(old, updated):
    text = "Order code,Attendee name,Add-on to,Character\nA1,Ann Roe,,Wren\nA1,Ann Roe,1,"
    boss = await updated(await imported_before(old, text), 1)
    (staff,) = staff_roles(boss.repo)
    ann, double = staff.records.people
    await people.remark(staff, double, "Has asthma")
    await boss.pick("Import the roster", "players.csv", text.encode())
    boss.see("1 listed twice · 1 already here")
    await boss.tap("Import")
    assert ([*staff.records.people], len(staff.records.remarks[ann])) == ([ann], 1)
    again = preview(staff, text)
    assert (again.missing, again.doubles, again.to_keep()) == ([], {}, [])


async def test_its_desk_expects_neither_the_cancelled_nor_a_double_and_loses_no_code(
    staff, updated
):
    boss, _, desk = staff
    boss = await updated(boss, 1)
    (mine,) = staff_roles(boss.repo)
    later = "Player,Ticket,Secret,Status\nZoë Müller,T-001,z1z1,paid\nIda Berg,T-004,i4i4,void"
    await imports(mine, later)
    await people.merge(mine, *people.search(mine.records, "Sam Lee"))
    await file_sync(boss, desk)
    await desk.tap("Accept", "Back")
    desk.see("Expected 2")
    await desk.tap("People", "Zoë Müller", "Edit details")
    desk.fill("Player", "Zoë Meier")
    await desk.tap("Save", "Back", "Back")
    await file_sync(desk, boss)
    await boss.tap("Accept")
    assert [each.name for each in people.with_ticket(mine.records, "z1z1")] == ["Zoë Meier"]
