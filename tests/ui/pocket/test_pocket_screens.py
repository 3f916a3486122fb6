import re
from datetime import datetime

import pytest

from app.codes.text import to_text
from app.services import characters, corrections
from app.services.event.pocket import announcements, event_page, handouts
from app.services.event.pocket.announcements import announce
from rules.bapa.facts import Hit
from tests.app.services.event import world
from tests.app.services.pocket import lore
from tests.app.services.pocket.lore import DINNER, EMERGENCY, LETTER, PAGE, SCHEDULE, TITLE
from tests.fakes import show
from tests.ui.event.steps import own, reads, scans
from tests.ui.hand import counting
from tests.ui.monkey import HOME, play_together, seeds
from tests.ui.test_monkey import FAVOUR

FIRST_AID = EMERGENCY.splitlines()[0]
MARKUP = "<b>**Run**</b> [here](https://example.org) \u05e9\u05dc\u05d5\u05dd 晩餐"


@pytest.fixture
async def staff():
    return await world.organiser(90, roster=None)


@pytest.fixture
async def boss(staff, hand):
    await (boss := hand(staff.repo)).tap("Organiser")
    return boss


@pytest.fixture
async def ann(staff, hand):
    """With her sheet open."""
    repo, id = await world.player(staff, 91)
    await world.check_in(staff, repo, id)
    await (ann := hand(repo)).tap("Grim")
    return ann


async def given(phone, payload):
    await phone.tap("Scan")
    await phone.sight(to_text(payload))


def typed(phone, label):
    return phone._field(label).value


async def test_nothing_shows_until_an_event_tells_its_players_something(ann, hand):
    ann.not_see("Event page")
    await ann.tap("Character menu", "Journal")
    ann.see("New note")
    await (casual := hand()).tap("Try a sample character", "Character menu")
    casual.not_see("Journal")


async def test_the_organiser_writes_the_page_and_it_comes_with_a_check_in(boss, staff, hand):
    await boss.tap("Things and lore", "Event page", "Add the usual calls")
    boss.fill("In an emergency", EMERGENCY)
    boss.fill("Schedule", f"{SCHEDULE}\nBring a torch")
    await boss.tap("Check it")
    boss.see(re.compile("^Line 8 of the schedule is “Bring a torch”"))
    boss.fill("Schedule", SCHEDULE)
    await boss.settle()
    boss.restart()
    await boss.tap("Thornwood", *world.PIN, "Things and lore")
    boss.see("Event page\nNot saved yet, so players lack your changes")
    await boss.tap("Event page", "Check it", "A week later")
    boss.see("It begins on\nFriday 22 January 2027")
    await boss.double_tap("Save")
    await boss.tap("Done")
    boss.not_see("Not saved yet")
    await boss.tap("Back", "Desk")

    ann = hand((await world.player(staff, 91))[0])
    await ann.tap("Grim", "Show code")
    await reads(boss, ann, "Approve, +3 CP")
    await ann.tap("Scan theirs")
    await reads(ann, boss)
    ann.see("It also brings the event's page.")
    ann.repo.now.now = datetime(2027, 1, 22, 19, 30).timestamp()
    await ann.tap("Accept", "Event page")
    assert ann.text().index(FIRST_AID) < ann.text().index("Feast") < ann.text().index("Cut")
    ann.see("Feast in the great hall\n19:00–21:00\nNow", "Time out\n01:00\nNext")
    ann.see("Fatigue stacks", "3 starting CP, from the desk, for a new character")
    await ann.tap("Schedule", "Sat 23")
    ann.see("Saturday 23 January · The siege", "14:00\nThe siege of the Hollow")


async def test_whom_to_find_is_one_tap_away_when_down_and_two_past_unread_news(staff, ann):
    await event_page.save(staff, PAGE)
    await announce(staff, DINNER)
    await lore.at_the_desk(staff, ann.repo, own(ann))
    await characters.act(ann.repo, own(ann), lambda sheet: Hit(9, sheet.hit_points))
    await ann.tap("Event page, 1 unread")
    ann.see(FIRST_AID)
    ann.restart()
    await ann.tap("Emergency and event page")
    ann.see(FIRST_AID)
    await ann.tap("News, 1 unread", "In an emergency")
    ann.see(FIRST_AID)


async def test_crew_with_no_character_keep_the_page_and_hear_announcements(staff, hand):
    await event_page.save(staff, PAGE)
    await given(crew := hand(), event_page.code_for(staff))
    await crew.tap("Accept", "Back")
    await given(crew, announcements.code_for(staff, await announce(staff, MARKUP)))
    crew.see(MARKUP)
    await crew.tap("Event", "Remove from this device")
    crew.not_see("Emergency")
    await crew.tap("Undo", "Emergency and event page", "News")
    crew.see(MARKUP)


async def test_staff_who_took_the_page_off_their_first_screen_can_still_read_it(boss, staff):
    await event_page.save(staff, PAGE)
    await boss.tap("Things and lore", "Event page", "Read", "Remove from this device", "Read")
    boss.see(FIRST_AID)


async def test_every_quick_tap_moves_the_schedule(boss):
    await boss.tap("Things and lore", "Event page")
    boss.fill("Schedule", SCHEDULE)
    await boss.tap("Check it")
    await boss.double_tap("A week later", taps=4)
    boss.see("It begins on\nFriday 12 February 2027")


async def test_an_announcement_is_broadcast_read_once_and_withdrawn(boss, ann):
    await boss.tap("Broadcast", "An announcement", "Announce")
    boss.see("Write the announcement first.")
    boss.fill("Tell everyone", DINNER)
    with counting(boss, ann) as effort:
        await boss.double_tap("Announce", lands_on="Done")
        await scans(ann, boss)
    ann.see(DINNER, "New")
    assert (effort.taps, effort.scans) == (3, 1)
    await ann.tap("Back")
    await scans(ann, boss)
    ann.see(DINNER, "Nothing new.")
    ann.not_see("New\n")
    await boss.tap("Done", f"Withdraw: {DINNER}", f"Show: {DINNER}")
    await ann.tap("Back")
    await scans(ann, boss)
    ann.see("No announcement stands.", "An announcement was withdrawn")


async def test_a_referees_answer_brings_what_fits_and_offers_the_rest(staff, ann, hand):
    await event_page.save(staff, PAGE)
    await announce(
        staff, "The bridge by the mill is out of bounds until the water goes down again."
    )
    await announce(staff, DINNER)
    referee = hand((await world.enrolled(staff, 92, "Referee 1")).repo)
    await referee.tap("Referee 1", "Referee")
    await ann.tap("Show code")
    await reads(referee, ann, "Award 2 CP", "Quest done")
    assert referee.frames.still
    await ann.tap("Scan theirs")
    await reads(ann, referee)
    ann.see(f"+2 CP: Quest done · Announcement: {DINNER}", "Event page, 1 unread")
    await referee.tap("Add the event's page and 1 announcement")
    await scans(ann, referee)
    await ann.tap("Event page, 2 unread")
    assert ann.text().index("Dinner") < ann.text().index("bridge")
    await ann.tap("Back", "Event page")
    ann.see(FIRST_AID)


async def test_a_handout_for_one_is_written_sealed_and_read(boss, staff, ann, hand):
    await boss.tap("Things and lore", "Handouts", "New handout", "For one character", "Grim")
    boss.fill("Title", TITLE)
    await boss.tap("Save", "Back", TITLE)
    boss.fill("Text", LETTER)
    await boss.tap("Save", "Print a tag", "Show code")
    boss.not_see("Duke")
    (tag,) = boss.files.saved.values()
    assert (b"For Grim" in tag, b"Duke" in tag) == (True, False)
    await scans(bob := hand((await world.player(staff, 92, "Vex"))[0]), boss)
    bob.see("That handout is for someone else.")
    await scans(ann, boss)
    ann.see(TITLE, LETTER, "For you alone · Thornwood", "Kept in your journal.")
    await ann.tap("Done", "History")
    ann.see("Got a sealed handout")
    await boss.tap("Done", "Edit")
    boss.fill("Text", "You are not my heir.")
    await boss.tap("Save", "Delete", "Undo")
    await lore.at_the_desk(staff, ann.repo, own(ann))
    await ann.tap("Back", "Event page, 1 unread", TITLE)
    ann.see("You are not my heir.")


async def test_one_device_that_is_staff_and_has_two_characters(boss, staff):
    repo = staff.repo
    ids = [await world.new_characters.create(repo, "bapa", world.creation(n)) for n in "AB"]
    await world.read_poster(repo, staff, ids)
    await boss.tap("Referee")
    await boss.sight(to_text(handouts.code_for(staff, await lore.writes(staff, ids[0]))))
    boss.see(LETTER)
    await boss.tap("Done")
    await boss.sight(to_text(announcements.code_for(staff, await announce(staff, DINNER))))
    boss.see(DINNER)
    assert [lore.letters(repo, id) for id in ids] == [[(TITLE, LETTER)], []]


async def test_notes_are_kept_as_typed_searched_and_deleted_with_an_undo(ann):
    await ann.tap("Character menu", "Journal", "New note", "Done", "New note")
    ann.fill("Note", "The ferryman\nowes Zoë three")
    await ann.back()
    await ann.tap("New note")
    ann.fill("Note", MARKUP)
    await ann.settle()
    ann.restart()
    await ann.tap("Grim", "Character menu", "Journal")
    ann.see(MARKUP)
    ann.fill("Search the journal", "zoe THREE")
    ann.not_see("Run")
    await ann.tap("The ferryman")
    ann.fill("Note", "Wiped by a thumb")
    await ann.tap("Done", "Undo", "The ferryman", "Delete the note")
    ann.not_see("ferryman")
    await ann.tap("Undo", "The ferryman")
    assert typed(ann, "Note") == "The ferryman\nowes Zoë three"


async def test_a_full_disk_says_so_and_keeps_the_typing_on_screen(ann):
    await ann.tap("Character menu", "Journal", "New note")
    ann.repo.store._disk.full = True
    ann.fill("Note", "Half a thought")
    await ann.tap("Done")
    ann.see("This device's storage is full.")
    assert typed(ann, "Note") == "Half a thought"


@pytest.mark.parametrize("seed", seeds(1))
async def test_the_monkey(boss, staff, ann, seed):
    await event_page.save(staff, PAGE)
    await announce(staff, DINNER)
    await lore.writes(staff, own(ann))
    await lore.at_the_desk(staff, ann.repo, own(ann))

    def job(phone, *taps):
        return lambda *_: [(phone, HOME, *taps)]

    library = (boss, "Thornwood\nOrganiser", "Things and lore")
    jobs = (
        job(*library, "Event page", "Edit", "Check it", "A day later"),
        job(*library, "Announcements", "Withdraw: ", "Show: "),
        job(*library, "Handouts", TITLE, "Edit"),
        job(*library, "Handouts", "New handout", "For one character"),
        job(ann, "Emergency and event page", "Schedule"),
        job(ann, "Emergency and event page", "Journal", "New note"),
    )
    avoid = ("Erase", "Remove", "Revoke", "Delete character")
    done = await play_together([(boss, ann)], seed, jobs, 30, FAVOUR, avoid)
    assert done["double taps"]


async def test_a_sealed_handout_that_staff_undid_says_so_when_scanned_again(ann, staff):
    code = handouts.code_for(staff, await lore.writes(staff, id := own(ann)))
    await lore.takes(ann.repo, code)
    await world.scan(staff, ann.repo, id)
    await corrections.undo(staff.repo, id, characters.get(ann.repo, id).counted[-1].id)
    await show(staff.repo, ann.repo, id)
    await given(ann, code)
    ann.see("Staff took that handout back.")
