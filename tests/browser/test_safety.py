"""Medical details under the browser's own libsodium, and a roll call that is printed."""

import pypdfium2
import pytest

from tests.app.services.event.safety import FORM
from tests.app.services.event.world import PIN
from tests.browser.staff import creates, opens, readable


@pytest.mark.journey
def test_first_aid_and_a_roll_call(phone):
    boss = phone()
    boss.wait_until_offline_ready()
    phone.server.stop()
    boss.tap("Run an event", "Create an event")
    boss.fill("Event name", "Thornwood")
    creates(boss)
    boss.pick("Import the roster", "form.csv", FORM.encode())
    boss.see("To tick: Paid, Under 18")
    boss.tap("Import", "Desk")
    boss.see("Walk-in")
    boss.page.keyboard.type("T-002\n")
    boss.tap("Paid: outstanding")
    boss.see("1 outstanding")
    boss.tap("Sign in as crew or a guest", "Guest")
    boss.see("Signed in Sam Lee. Outstanding: Under 18")

    boss.restart()
    assert readable(boss) == []
    opens(boss, *PIN, "First aid")
    boss.see("Scan their phone, card or ticket.")
    boss.page.keyboard.type("T-001\n")
    boss.see("Bee stings")
    boss.tap("Done", "Back", "Roll call", "Begin a roll call")
    boss.see("Missing 1")
    boss.page.keyboard.type("T-001\n")
    boss.see("Zoë Müller is here")

    paper = boss.page.context.new_page()
    paper.set_content(boss.download("Print").read_text(encoding="utf-8"))
    (sheet,) = pypdfium2.PdfDocument(paper.pdf(format="A4"))
    printed = sheet.get_textpage().get_text_range()
    assert printed.index("Sam Lee") < printed.index("Accounted for: 1") < printed.index("Müller")
