"""The libraries that read and write rosters work under Pyodide, with the server stopped."""

import pytest

from app.paperwork.roster import RosterFile
from tests.browser.staff import creates

FIRST = "Spieler;Bestellnummer;Geheimnis;Status\r\nJörg Weiß;0042;zy7k-4wq;bezahlt\r\n"
LATER = FIRST.replace("bezahlt", "storniert").replace(";", "\t") + "Żaneta Śliwa\t0043\tm2\toffen"


@pytest.mark.journey
def test_excels_files_come_in_and_a_workbook_goes_out(phone):
    desk = phone(tablet=True)
    desk.wait_until_offline_ready()
    phone.server.stop()
    desk.tap("Run an event", "Create an event")
    desk.fill("Event name", "Thornwood")
    creates(desk)
    desk.pick("Import the roster", "first.csv", FIRST.encode("cp1252"))
    desk.see("Jörg Weiß · 0042")
    desk.tap("Import")
    desk.pick("Import the roster", "later.txt", LATER.encode("utf-16"))
    desk.see("1 new · 1 cancelled")
    desk.tap("Import", "Desk")
    desk.see("Next, please")
    desk.page.keyboard.type("yz7k-4wq\n")
    desk.see("Ticket cancelled")

    desk.tap("Back", "More", "Export the roster")
    rows = RosterFile(desk.download("xlsx").read_bytes()).read([]).rows
    assert [(row.player, row.ticket, row.cancelled) for row in rows] == [
        ("Jörg Weiß", "0042", True),
        ("Żaneta Śliwa", "0043", False),
    ]
