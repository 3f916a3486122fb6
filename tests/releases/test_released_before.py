"""The last release, at an event that takes characters before the day."""

import re

from app.codes.text import to_text
from app.services import sync
from app.services.event import intake, submissions
from app.services.event.staff import staff_roles
from tests.app.services.event import world
from tests.app.services.event.test_limits_at_events import CAPPED
from tests.releases.test_released import reads
from tests.releases.test_released_staff import file_sync
from tests.samples.test_before_version_2 import text
from tests.ui.event.test_before_the_day import UNCHANGED, pastes


async def test_its_character_is_approved_and_gets_its_points_at_an_event_with_a_cap(old, hand):
    boss, ann = hand((await world.organiser(plan=CAPPED)).repo), old()
    await ann.tap("Try a sample character", "Show code", "Other ways to send", "Save as a file")
    await boss.tap("Thornwood", "Before the day")
    await pastes(boss, ann.saved().popitem()[1].decode())
    await boss.tap("Wren of the Hollow", "Approve anyway", "Done", "Back", "Desk")
    await reads(boss, ann)
    boss.see(UNCHANGED, "Their Tabard is too old for the event's rules")
    await boss.tap("Approve, +3 CP")
    await ann.tap("Scan theirs")
    await reads(ann, boss, "Accept")
    ann.see("Character Points 8")


async def test_a_reply_makes_it_ask_for_an_update(old):
    await (ann := old()).tap("Scan")
    await ann.sight(text("reply"))
    ann.see(re.compile("newer version of Tabard. Update"))


async def test_its_desk_passes_reviews_on_and_counts_nobody_as_arrived(staff, updated):
    boss, other, desk = staff
    boss, other = await updated(boss, 1), await updated(other, 2)
    organiser = boss.app.top.staff
    repo, id = await world.player(organiser, 10, "Vex")
    await intake.take(organiser, intake.pieces_of("", to_text(sync.code_for(repo, [id]))))
    await submissions.approve(organiser, [id])
    await file_sync(boss, desk)
    await desk.tap("Accept")
    await desk.tap(*["Done"] * ("Done" in desk.text().splitlines()), "Back")
    desk.see("In play 0")
    await file_sync(desk, other)
    await other.tap("Accept")
    assert [line.status for line in submissions.lines(staff_roles(other.repo)[0])] == ["Approved"]
