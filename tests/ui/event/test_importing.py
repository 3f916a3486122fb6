"""Later exports, through the screens."""

import re

import pytest

from app.paperwork.roster import RosterFile
from tests.app.paperwork.test_roster import as_xlsx
from tests.ui.event.steps import SEARCH, shows

LATER = """Player,Character,Ticket,Secret,Status
Zoë Müller,Grim,T-001,zy7kq2,refunded
Ida Berg,Wren,T-004,ida4ida4,on hold
""".encode()


@pytest.fixture
async def later(boss):
    await boss.pick("Import the roster", "later.csv", LATER)
    return boss


@pytest.fixture
async def refunded(later):
    await later.tap("Coming (on hold)", "Still coming (players.csv)", "Import")
    return later


async def test_the_preview_asks_before_it_imports(later):
    later.see("1 new · 1 cancelled · 2 missing", "Answer 2 questions first.")
    assert "Import" not in dict(later.enabled())
    await later.tap("Cancelled")
    later.see("Zoë Müller", "refunded · T-001")
    await later.tap("Done", "Not coming (on hold)", "Choose one by one (players.csv)")
    await later.tap("Moth · T-003", "Done")
    later.see("2 cancelled · 2 missing", "1 of 2 cancelled (players.csv)")
    await later.tap("Import")
    later.see("Imported 0 players, and 3 cancelled.", "Expected 1")
    await later.pick("Import the roster", "again.csv", LATER)
    later.not_see("Answer")


async def test_the_new_and_the_missing_can_be_searched(boss):
    extras = [f"Extra {n},{n + 100}" for n in range(40)]
    await boss.pick("Import the roster", "a.csv", "\n".join(["Name,Ticket", *extras]).encode())
    await boss.tap("New")
    boss.fill("Search by name", "extra 39")
    boss.see("Extra 39")
    boss.not_see("Extra 0")
    await boss.tap("Done", "Import")
    await boss.pick("Import the roster", "a.csv", "\n".join(["Name,Ticket", *extras[:20]]).encode())
    await boss.tap("Choose one by one (a.csv)")
    boss.fill("Search by name", "extra 39")
    await boss.tap("Extra 39", "Done")
    boss.see("1 of 20 cancelled (a.csv)")


async def test_another_shops_file_needs_no_answer(boss):
    await boss.pick("Import the roster", "other.csv", b"Name,Barcode\nIda Berg,551")
    boss.see(re.compile("may be another shop's"))
    await boss.tap("Import")
    boss.see("Expected 4")


async def test_a_cancelled_ticket_says_so_at_the_door(refunded, player):
    boss, zoe = refunded, await player("Grim")
    await boss.tap("Desk")
    await boss.type_line("yz7kq2")
    boss.see("Ticket cancelled", "The roster says: refunded", "Zoë Müller")
    await boss.tap("Next")
    await shows(zoe, boss)
    boss.see("Ticket cancelled")
    await boss.tap("Approve anyway, +5 CP", "Next")
    boss.see("In play 1")


async def test_the_next_player_is_not_taken_for_someone_who_was_turned_away(refunded, player):
    boss, sam = refunded, await player("Vex")
    await boss.tap("Desk")
    await boss.type_line("T-001")
    await shows(sam, boss)
    boss.see("Sam Lee")
    boss.not_see("Ticket cancelled")


async def test_staff_can_restore_a_ticket(refunded):
    await refunded.tap("People", "Cancelled (1)", "Zoë Müller", "Restore their ticket")
    refunded.see("Expected", "Their ticket is good again.")


async def test_a_workbooks_sheet_can_be_chosen(boss):
    book = as_xlsx([["Player", "Class"], ["Ida"]], [["Name"], ["Bo"], ["Cy"]])
    await boss.pick("Import the roster", "all.xlsx", book)
    await boss.tap("Sheet, one of 2", "Sheet1")
    boss.see("2 players")
    await boss.tap("Import")
    boss.see("Expected 5")


async def test_two_people_are_merged_and_parted(boss):
    await boss.tap("People")
    boss.fill(SEARCH, "vex")
    await boss.tap("Sam Lee", "Merge with someone", "Sam Lee", "Moth · ticket T-003")
    boss.see("Merged as Sam Lee", "Sam Lee · Moth · Rogue · ticket T-003")
    await boss.tap("Undo the merge")
    boss.see("Sam Lee · Vex · Rogue · ticket T-002")


async def test_the_roster_exports_as_a_workbook(boss):
    await boss.tap("More", "Export the roster", "xlsx")
    roster = RosterFile(boss.files.saved["Thornwood-roster.xlsx"]).read(["Warrior", "Rogue"])
    assert [row.ticket for row in roster.rows] == ["T-002", "T-003", "T-001"]
