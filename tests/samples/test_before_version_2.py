"""Frozen records of characters that were sent before the day. Never make them again."""

from pathlib import Path

from app.codes.text import read
from app.services.event import cards, pin, submission_records, submissions
from app.services.event.staff import staff_roles
from tests.app.services.event.world import PIN, body
from tests.fakes import MemoryDisk, new_repo

SAMPLES = Path(__file__).parent / "v2/before"
ASKED = "Armour 3 at most, please."


def device(name):
    disk = MemoryDisk()
    disk.files = {file.name: file.read_bytes() for file in (SAMPLES / name).iterdir()}
    return new_repo(90, disk)


def text(name):
    return (SAMPLES / f"{name}.txt").read_text().strip()


async def test_the_desks_records_open_and_have_every_fact():
    (staff,) = staff_roles(device("desk"))
    await pin.unlock(staff, PIN)
    lines = submissions.lines(staff)
    assert [(each.name, each.status, each.legal) for each in lines] == [
        ("Grim", "Approved", True),  # in armour 9, which was allowed
        ("Moth", "Sent back", False),
        ("Pip", "Waiting", True),
    ]
    assert submissions.review_of(staff, lines[1].id).changes == ASKED
    written = {type(fact) for action in staff.records_history.actions for fact in action.facts}
    page = (Path(__file__).parents[2] / "docs/event-format.md").read_text()
    for kind in submission_records.FACTS:
        assert kind in written and f"| `{kind.__struct_config__.tag}` |" in page


async def test_the_reply_opens_as_it_was_kept_and_as_a_code(hand):
    ann = hand(device("player"))
    await ann.tap("Moth", "Thornwood asks for changes")
    ann.see(ASKED)
    await ann.tap("Read a reply")
    await ann.sight(text("reply"))
    ann.see("From Desk 1", "Please change Moth", ASKED, "Accept")


def test_the_card_says_what_check_in_adds():
    card = cards.read(new_repo(90), body(read(text("card"))[1]))
    assert (card.sheet.name, card.sheet.points, card.checkpoint.due) == ("Grim", 0, 5)
