"""An event's page and a sealed handout through real cameras, a note through a kill, and print."""

from dataclasses import replace

import pytest

from app.paperwork.pages import MAX_PAGE_BYTES, PageSheet, event_page_alone, poster_page
from app.paperwork.schedule import Day, Slot
from tests.app.services.pocket.lore import DINNER, LETTER, SCHEDULE, TITLE
from tests.browser.staff import creates
from tests.browser.test_printing import ADDRESS, MARKUP, code, page, printed_codes  # noqa: F401

NOTE = "The ferryman owes me three gold, and knows it."


@pytest.mark.journey
def test_a_page_a_sealed_handout_and_a_note(phone):
    boss, ann = phone(), phone()
    boss.tap("Run an event", "Create an event")
    boss.fill("Event name", "Thornwood")
    creates(boss)
    boss.tap("Things and lore", "Event page", "Add the usual calls")
    boss.fill("In an emergency", "First aid: the green tent")
    boss.fill("Schedule", SCHEDULE)
    boss.tap("Check it", "Save", "Done", "Announcements")
    boss.fill("Tell everyone", DINNER)
    boss.tap("Announce", "Done", "Back", "Back", "Desk")

    ann.tap("Try a sample character", "Show code")
    boss.film(ann, until="Approve")
    boss.tap("Approve")
    ann.tap("Scan theirs")
    ann.film(boss, until="It also brings the event's page and 1 announcement.")
    ann.tap("Accept", "Event page, 1 unread")
    ann.see(DINNER)
    ann.tap("In an emergency")
    ann.see("First aid: the green tent")

    boss.tap("Back", "Things and lore", "Handouts", "New handout", "For one character", "Wren")
    boss.fill("Title", TITLE)
    boss.fill("Text", LETTER)
    boss.tap("Save", "Show code")
    ann.tap("Back", "Scan")
    ann.film(boss, until="Kept in your journal.")

    ann.tap("Done", "Event page", "Journal", "New note")
    ann.fill("Note", NOTE[0])  # it has the keyboard already, and a tap must leave it so
    ann.page.keyboard.type(NOTE[1:], delay=30)  # each letter is saved, and none may be dropped
    ann.pause(1.5)
    ann.kill()
    ann.start()
    ann.tap("Emergency and event page", "Journal")
    ann.see(NOTE)
    ann.tap(TITLE)
    ann.see("You are my heir.")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_page_prints_after_the_poster_with_its_densest_code(page, paper):  # noqa: F811
    pair = [(MARKUP, MARKUP)]
    sheet = PageSheet(
        event=MARKUP,
        emergency=MARKUP,
        calls=pair,
        days=[Day(740_000, (Slot(600, MARKUP),), MARKUP)],
        rules=MARKUP,
        settings=pair,
        code=code(MAX_PAGE_BYTES),
    )
    html = poster_page("Thornwood", [], ADDRESS, code(200), sheet)
    assert printed_codes(page, html, paper) == [{ADDRESS, code(200)}, {sheet.code}]
    assert page.locator(".lore").text_content().count(MARKUP) == 9
    assert printed_codes(page, event_page_alone(replace(sheet, code="")), paper) == [set()]
