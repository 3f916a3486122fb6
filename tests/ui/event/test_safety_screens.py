"""Ticks, medical details, crew and the roll call, through the screens."""

import re
from csv import DictReader

import pytest

from app.codes.text import to_text
from app.services import characters, glances, sync
from app.services.event import cards, exports
from app.services.event.staff import staff_roles
from tests.app.services.event import safety, world
from tests.app.services.event.safety import FORM
from tests.fakes import Clock, new_repo
from tests.ui.event.steps import SEARCH, TO_APPLY, reads
from tests.ui.hand import counting

MEDICAL = "Medical and emergency"


def staff_of(phone):
    return staff_roles(phone.repo)[0]


async def sync_up(one, other):
    await world.synced(staff_of(one), staff_of(other))


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def opened(hand):
    async def open_event(staff):
        phone = hand(staff.repo)
        await phone.tap("Thornwood")
        return phone

    return open_event


@pytest.fixture
async def empty(opened, clock):
    return await opened(await world.organiser(roster=None, clock=clock))


@pytest.fixture
async def boss(empty):
    await safety.imports(staff_of(empty))
    return empty


@pytest.fixture
def joins(boss, opened, clock):
    async def join(role):
        seed = len(staff_of(boss).event.members) + 1
        return await opened(await world.enrolled(staff_of(boss), seed, role, clock))

    return join


@pytest.fixture
def arrives(boss, clock):
    """Gives the character's id and the text of its code."""

    async def arrive(name, checked_in=True):
        repo, id = await world.player(staff_of(boss), 10 + ord(name[0]), name, clock)
        if checked_in:
            await world.check_in(staff_of(boss), repo, id)
        return id, to_text(sync.code_for(repo, [id]))

    return arrive


async def test_an_event_that_uses_none_of_it_shows_none_of_it(opened):
    boss = await opened(await world.organiser())
    await boss.pick("Import the roster", "players.csv", world.ROSTER)
    shown = boss.text()
    await boss.tap("Cancel")
    for taps in ([], ["People", "Zoë Müller"]):
        await boss.tap(*taps)
        shown += boss.text()
    assert not re.search("medical|first aid|outstanding|roll call|other col", shown, re.I)


async def test_choosing_columns_at_an_import(empty):
    await empty.pick("Import the roster", "form.csv", FORM.encode())
    empty.see("To tick: Paid, Under 18", "Not kept: Camp", re.compile(f"^{MEDICAL}: "))
    await empty.tap("Other columns", "Camp")
    empty.see("North · South")
    await empty.tap("Detail", "Done", "Allergies")
    empty.not_see("Bee")
    await empty.tap("Detail")
    empty.see("Show it to all staff?")
    await empty.tap("Cancel", "Done", "Done", "Character", "Leave it out", "Import")
    await empty.tap("People", "Zoë Müller")
    empty.see("Camp\nNorth", "Nothing outstanding")
    empty.not_see("Bee")


async def test_a_column_can_be_kept_later_and_another_shop_ticked_as_a_whole(boss):
    await boss.pick("Import the roster", "form.csv", FORM.encode())
    assert "Import" not in dict(boss.enabled())
    await boss.tap("Other columns", "Camp", "Detail", "Done", "Done", "Import")
    boss.see("Imported the other columns.")
    await boss.pick("Import the roster", "shop.csv", b"Player,Ticket\nBo Ek,E-9")
    boss.see("Not in this file: Paid")
    await boss.tap("Other columns", "Paid", "Done", "Import")
    assert safety.due(staff_of(boss), "Bo Ek") == []


async def test_the_verdict_shows_what_is_outstanding_and_staff_tick_it_there(boss, arrives):
    _, code = await arrives("Vex", checked_in=False)
    await boss.tap("Desk")
    await boss.sight(code)
    boss.see("2 outstanding", "Approve anyway, +3 CP")
    boss.not_see("Legal build")
    await boss.double_tap("Paid: outstanding", lands_on="Paid: done")
    await boss.tap("Under 18: outstanding")
    boss.see("Nothing outstanding", "Legal build", "Approve, +3 CP")
    await boss.tap("Paid: done", "Approve anyway, +3 CP", "Back", "More", "Details and ticks")
    await boss.tap("Paid", "Who has it outstanding")
    boss.see("Ida Berg", "Sam Lee")
    boss.not_see("Zoë")


async def test_a_tick_of_the_organisers_own_is_exported_but_not_taken_into_the_next_event(
    boss, opened
):
    await boss.tap("More", "Details and ticks", "Add", "Tick")
    await boss.submit("Its name", "Weapons checked")
    await boss.tap("Back", "Back", "People", "Zoë Müller", "Weapons checked: outstanding")
    await boss.tap("Edit other details", "Under 18", "Save")
    boss.see("Under 18: outstanding")
    file = exports.roster(staff_of(boss))
    *_, zoe = DictReader(file.decode("utf-8-sig").splitlines())
    assert [*zoe.items()][-3:] == [
        ("Ticked: Paid", "yes"),
        ("Ticked: Under 18", "no"),
        ("Ticked: Weapons checked", "yes"),
    ]
    later = await opened(await world.organiser(5, roster=None))
    await later.pick("Import the roster", "last.csv", file)
    later.not_see("To tick")


async def test_a_first_aider_is_at_most_two_taps_from_a_scan_or_a_search(boss, joins, arrives):
    aid, (id, code) = await joins("Medic"), await arrives("Grim")
    aid.not_see("First aid")
    await boss.tap("Who sees medical details", "Medic", "Done")
    await sync_up(boss, aid)
    card = to_text(cards.code_for(staff_of(boss), characters.get(boss.repo, id)))
    await aid.tap("Roll call", "Begin a roll call", "Back")
    for screen in ("First aid", "Desk", "Referee", "Roll call"):
        for scanned in (code, card, "T-001", None):
            await aid.tap(screen)
            with counting(aid) as effort:
                if scanned:
                    await aid.sight(scanned)
                else:
                    aid.fill(SEARCH, "zoe")
                    await aid.tap("Zoë Müller")
                if screen != "First aid":
                    await aid.tap(MEDICAL)
            aid.see("Bee stings", "Ute 07700 900123")
            assert effort.taps <= 2
            while "Desk" not in aid.buttons():
                await aid.back()


async def test_the_details_hide_behind_the_pin_and_go_when_withdrawn(boss, joins):
    aid = await joins("Medic")
    await boss.tap("Who sees medical details", "Medic")
    await sync_up(boss, aid)
    await aid.tap("First aid", "Everyone with a medical note")
    aid.not_see("Sam Lee")
    await aid.tap("Zoë Müller")
    aid.repo.vault.lock()
    aid.app.redraw()
    aid.not_see("Bee")
    await aid.tap(*world.PIN)
    aid.see("Bee stings")
    await boss.tap("Medic")
    await sync_up(boss, aid)
    aid.see("This device cannot read these")
    await aid.tap("Done")
    aid.not_see("Bee")


async def test_a_first_aider_can_be_permitted_while_being_enrolled(boss, hand):
    aid = hand(new_repo(7))
    await aid.tap(*TO_APPLY)
    await boss.tap("Staff", "Enrol a device")
    await reads(boss, aid, "It sees medical details", "Enrol as Referee 1")
    await reads(aid, boss, *world.PIN, *world.PIN)
    await boss.tap("Next: send the event")
    await reads(aid, boss, "Done")
    assert safety.notes(staff_of(aid), "Zoë")[0] == "Bee stings"


async def test_a_desk_adds_a_note_that_it_cannot_read(boss, joins):
    gate = await joins("Gate")
    await gate.tap("People", "Ida Berg", MEDICAL, "Add a note")
    gate.fill("Note", "Fainted in the queue")
    await gate.tap("Save")
    gate.not_see("Fainted")
    await sync_up(boss, gate)
    await boss.tap("People", "Ida Berg", MEDICAL)
    boss.see("Gate, just now\nFainted in the queue")
    await boss.tap("Remove the note: Fainted in the queue")
    boss.see("Nothing is recorded. Ask them.")
    await boss.tap("Undo")
    boss.see("Fainted in the queue")


async def test_a_character_that_has_not_checked_in_is_never_taken_for_its_player(boss, arrives):
    await boss.tap("First aid")
    await boss.sight((await arrives("Nameless", checked_in=False))[1])
    boss.see(re.compile("does not know who plays Nameless"))
    await boss.sight((await arrives("Grim", checked_in=False))[1])
    boss.see("Check their name")
    boss.not_see("Bee")
    await boss.tap("Zoë Müller")
    boss.see("Bee stings")
    assert not staff_of(boss).characters()


async def test_a_first_aider_never_asks_for_a_history(boss, joins, hand):
    aid = await joins("Medic")
    await boss.tap("Who sees medical details", "Medic", "Done")
    await sync_up(boss, aid)
    repo, id = await world.player(staff_of(boss), 20, "Grim")
    await world.check_in(staff_of(boss), repo, id)
    await (ann := hand(repo)).tap("Grim", "Take a hit", "Apply hit", "Show code", "For the desk")
    await aid.tap("First aid")
    await aid.film(ann)
    aid.see("That code does not say who they are. Choose Sheet under it, or search by name.")
    await ann.tap("Sheet")
    await reads(aid, ann, "Zoë Müller")
    aid.see("Bee stings")


async def test_crew_sign_in_by_ticket_or_by_name_and_out_again(boss):
    await boss.tap("Desk")
    await boss.sight("T-003")
    await boss.tap("Sign in as crew or a guest", "Crew")
    boss.see("Signed in Ida Berg. Outstanding: Paid", "On site 1")
    await boss.tap("Crew and guests", "Add someone", "Sign in")
    boss.see("Give the person a name.")
    await boss.submit("Their real name", "ida berg")
    boss.see(re.compile("is listed already"))
    boss.fill("Their real name", "Bo Ek")
    await boss.tap("Guest", "Sign in", "Sign out Bo Ek")
    boss.see("Guest · Signed out")
    await boss.tap("Back")
    await boss.sight("T-003")
    await boss.tap("Sign out")
    boss.see("On site 0", "Checked out 2")
    await boss.tap("Undo")
    boss.see("On site 1")


async def test_a_roll_call_on_two_devices(boss, joins, arrives, clock):
    codes = {name: (await arrives(name))[1] for name in ("Grim", "Vex", "Moth")}
    gate = await joins("Gate")
    for phone in (boss, gate):
        clock.now += 60
        await phone.tap("Roll call", "Begin a roll call")
    for _ in range(2):
        await boss.sight(codes["Grim"])
    boss.see("Missing 2")
    await gate.tap("Sam Lee", "Ida Berg", "Accounted for 2", "Ida Berg")
    gate.restart()
    await gate.tap("Thornwood", *world.PIN)
    gate.see("Under way: 2 missing")
    await gate.tap("Roll call", "About Ida Berg", "Add a note")
    await gate.submit("Staff note", "Went to the <lake>")
    await sync_up(boss, gate)
    boss.see("Missing 1", "Accounted for 2", "Went to the <lake>")
    boss.see(re.compile(r"^Last seen \w+ \d\d:\d\d by Organiser: checked in$"))
    await boss.tap("Print")
    page = boss.files.saved["Thornwood-roll-call.html"].decode()
    assert re.search("Missing: 1.*Ida Berg.*&lt;lake&gt;.*Accounted for: 2.*Sam Lee.*Gate", page)
    assert "Bee" not in page
    await boss.sight("T-003")
    boss.see("Everyone is accounted for")
    await boss.tap("End", "Done", "Roll call", "Begin a roll call")
    boss.see("Missing 3")


async def test_a_roll_call_left_idle_still_says_who_is_missing(boss, arrives, clock):
    await arrives("Grim")
    await boss.tap("Roll call", "Begin a roll call", "Back")
    for _ in range(3):
        clock.now += 240
        await boss.tap("People", "Back")
    boss.see("The last was not ended: 1 missing")


async def test_a_roll_call_that_began_much_later_is_offered_and_not_assumed(
    boss, joins, arrives, clock
):
    await arrives("Grim")
    gate = await joins("Gate")
    await boss.tap("Roll call", "Begin a roll call", "Zoë Müller")
    for _ in range(5):
        clock.now += 240
        await boss.tap("Missing 0")
        await gate.tap("People", "Back")
    await gate.tap("Roll call", "Begin a roll call")
    await sync_up(boss, gate)
    gate.see("Missing 1")
    boss.see("Another roll call is under way")
    await boss.tap("Count as one")
    await sync_up(boss, gate)
    gate.see("Missing 0")


async def test_a_player_whose_check_in_has_not_synced_is_never_said_to_have_no_details(boss, joins):
    desk = await joins("Desk 1")
    for name in ("Grim", "Stranger"):
        repo, id = await world.player(staff_of(boss), 10 + ord(name[0]), name)
        await world.check_in(staff_of(desk), repo, id)
        await boss.tap("Referee")
        await boss.sight(to_text(glances.code_for(repo, characters.get(repo, id))))
        await boss.tap(MEDICAL)
        boss.see(f"This device does not know who plays {name}")
        boss.not_see("Nothing is recorded")
        boss.not_see("Bee stings")
        if name == "Grim":
            await boss.tap("Zoë Müller")
            boss.see("Bee stings")
            await boss.tap("Done")
        await boss.tap("Done", "Back", "Back")


async def test_someone_erased_is_no_walk_in_and_keeps_a_whole_row(boss, arrives):
    await arrives("Grim")
    await boss.tap("People", "Zoë Müller", "Erase their details", "Erase for good")
    boss.see("details erased")
    boss.not_see("walk-in")
    rows = DictReader(exports.roster(staff_of(boss)).decode("utf-8-sig").splitlines())
    assert [row["Ticked: Paid"] for row in rows if not row["Player"]] == [""]
