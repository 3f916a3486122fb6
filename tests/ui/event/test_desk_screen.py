import re

import pytest

from app.codes.text import to_text
from app.services import characters, preferences, sync
from app.services.event.staff import staff_roles
from app.ui.form import replace
from rules.bapa import facts
from tests.app.services.event.world import ROSTER
from tests.ui.event.steps import SEARCH, checks_in, own, scans, shows


async def test_check_in_is_one_scan_and_one_tap(boss, player):
    ann = await player("Grim")
    await boss.tap("Desk")
    await shows(ann, boss)
    boss.see("Zoë Müller", "Legal build", "Points add up", "No unverified awards")
    await boss.tap("Approve, +5 CP")
    boss.see("Checked in, with +5 CP", "In play 1", "Expected 2")
    await scans(ann, boss, "Accept")
    ann.see("Character Points 5", "Novice Warrior · at Thornwood")
    assert boss.camera.on_text

    await characters.act(ann.repo, own(ann), lambda _: facts.Points(9, "Found"))
    await shows(ann, boss)
    boss.see("Already checked in", "9 CP unverified", "Since last seen", "Approve anyway")
    await boss.tap("Strike off", "Approve")
    await scans(ann, boss, "Accept")
    ann.see("Character Points 5")


async def test_the_desk_takes_a_keyboard_scanner_a_ticket_and_an_undo(boss, player):
    ann = await player("Somebody")
    await boss.tap("Desk")
    await boss.type_line("t-003")
    boss.see("Sam Lee", "Now scan their character, or build one for them.")
    await boss.type_line(to_text(sync.code_for(ann.repo, [own(ann)])))
    await boss.tap("Approve, +3 CP", "Undo")
    boss.see("In play 0", "Moth · ticket T-003")
    boss.fill(SEARCH, "zoe muler")
    await boss.tap("Zoë Müller", "Approve, +5 CP")
    assert staff_roles(boss.repo)[0].records.players[own(ann)].name == "Zoë Müller"
    await boss.type_line("hello")
    boss.see("Nobody on the roster has that ticket, and it is not a Tabard code. Search by name.")


async def test_a_scanners_enter_does_not_press_the_button_that_has_the_focus(boss, player):
    ann, bob = await player("Grim"), await player("Vex")
    await boss.tap("Desk")
    await shows(ann, boss)
    for key in [*to_text(sync.code_for(bob.repo, [own(bob)])), "Enter"]:
        boss.app.top.on_key(key)
    await boss.tap("Approve, +5 CP")
    boss.see("In play 0", "Vex · Rogue · ticket T-002")


async def test_namesake_characters_must_be_told_apart(boss, player):
    await boss.pick("Import the roster", "more.csv", ROSTER + b"Ida Berg,Grim,T-004\n")
    boss.see("1 new · 3 already here")
    await boss.tap("Import")
    ann = await player("Grim")
    await boss.tap("Desk")
    await shows(ann, boss)
    with pytest.raises(AssertionError, match="disabled"):
        await boss.tap("Approve")
    await boss.tap("Ida Berg", "Approve, +3 CP")
    boss.see("In play 1", "Expected 3")


async def test_a_walk_in_may_share_a_characters_name_with_the_roster(boss, player):
    ann, bob = await player("Grim"), await player("Grim")
    await boss.tap("Desk")
    await shows(ann, boss)
    await boss.tap("Not them")
    await boss.submit("Walk-in's name", "Ida Berg")
    await boss.tap("Approve, +3 CP")
    assert staff_roles(boss.repo)[0].records.players[own(ann)].name == "Ida Berg"
    await shows(bob, boss)
    await boss.tap("Approve, +5 CP")
    boss.see("In play 2", "Expected 2")


async def test_the_desk_points_out_a_second_helping_of_starting_points(boss, player):
    await checks_in(await player("Grim"), boss)
    again = await player("Grim")
    await boss.tap("Desk")
    await shows(again, boss)
    boss.see("Zoë Müller has already brought a character of this name")
    await boss.type_line("T-001")
    boss.see("A second character")


async def test_the_previous_player_can_be_called_back(boss, player):
    ann = await player("Grim")
    await boss.tap("Desk")
    await shows(ann, boss)
    await boss.tap("Skip", "Previous", "Approve, +5 CP", "Next", "Previous")
    await scans(ann, boss, "Accept")
    ann.see("Character Points 5")
    await boss.tap("Next", "In play 1", "Zoë Müller", "Undo the check-in", "Back", "Back")
    await boss.tap("Previous")
    boss.see("Approve, +5 CP")


async def test_a_name_typed_by_hand_does_not_spoil_the_next_ticket(boss, monkeypatch):
    await boss.tap("Desk")
    for key in "ZOE":
        boss.app.top.on_key(key)
    boss.fill(SEARCH, "zoe")
    await boss.tap("Zoë Müller", "Cancel")
    later = boss.repo.now() + 5
    monkeypatch.setattr(boss.repo, "now", lambda: later)
    await boss.type_line("T-002")
    boss.see("Vex · Rogue · ticket T-002", "Now scan their character, or build one for them.")


async def test_a_note_is_shown_at_the_desk_until_it_is_removed(boss, player):
    ann = await player("Grim")
    await boss.tap("People", "Zoë Müller", "Add a note")
    await boss.submit("Staff note", "Owes a fiver")
    await boss.tap("Back", "Back", "Desk")
    await shows(ann, boss)
    await boss.tap("Remove the note: Owes a fiver")
    boss.not_see("Owes")
    await boss.tap("Undo")
    boss.see("Owes a fiver")


async def test_a_moving_code_that_stays_in_view_is_read_once(boss, player):
    ann = await player("Grim")
    await preferences.save(ann.repo, replace(ann.app.preferences, coarse_codes=True))
    await ann.tap("Show code")
    frames = ann.frames
    assert not frames.still
    await boss.tap("Desk")
    await boss.film(ann)
    await boss.tap("Approve, +5 CP")
    await boss.film(ann)
    await boss.sight(frames.text(0))
    boss.see("Checked in, with +5 CP")
    boss.not_see("keep it in view")


async def test_a_code_typed_into_the_search_box_does_not_stay_there(boss, player):
    ann = await player("Grim")
    code = to_text(sync.code_for(ann.repo, [own(ann)]))
    await boss.tap("Desk")
    for typed, outcome in (
        (code[:-9], "This code is cut short. Copy or send the whole of it again."),
        (code, "Legal build"),
        (code, "Legal build"),
    ):
        boss.fill(SEARCH, typed[:60])
        await boss.type_line(typed)
        boss.see(outcome)
        boss.not_see("Nobody by that name")


async def test_a_double_tap_on_approve_leaves_the_players_answer_in_view(boss, player):
    ann = await player("Grim")
    await boss.tap("Desk")
    await shows(ann, boss)
    await boss.double_tap("Approve, +5 CP", lands_on="Next")
    await scans(ann, boss, "Accept")
    ann.see("Character Points 5")


@pytest.mark.parametrize("ticket_first", [True, False])
async def test_someone_elses_ticket_does_not_take_a_character_unremarked(
    boss, player, ticket_first
):
    ann = await player("Grim")
    if not ticket_first:
        await checks_in(ann, boss)
    await boss.tap("Desk")
    for step in sorted(("ticket", "character"), reverse=ticket_first):
        await (boss.type_line("T-003") if step == "ticket" else shows(ann, boss))
    boss.see("Sam Lee", "Grim is Zoë Müller's character", re.compile("^Approve anyway"))
    await boss.tap("It is Zoë Müller", re.compile(r"^Approve(, \+5 CP)?$"))
    assert staff_roles(boss.repo)[0].records.players[own(ann)].name == "Zoë Müller"


async def test_a_long_list_of_flags_is_searched_by_player_or_character(boss, player):
    phones = [await player(name) for name in (*(f"Extra {n}" for n in range(6)), "Grim")]
    await checks_in(phones[-1], boss)
    await boss.tap("Desk")
    for phone in phones:
        await characters.act(phone.repo, own(phone), lambda _: facts.Points(9, "Found"))
        await shows(phone, boss)
    await boss.tap("Back", "Flags")
    boss.see("1 more flag after these.")
    boss.fill("Player or character", "zoe")
    boss.see("Grim")
    boss.not_see("Extra")
    await boss.tap("Noted")
    boss.see("Nobody by that name.")
