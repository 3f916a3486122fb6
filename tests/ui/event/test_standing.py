"""What staff screens say of faults, rollbacks, broadcasts and returning characters."""

import pytest

from app.codes.text import to_text
from app.services import characters, sync
from app.services.event import cards
from app.services.event.staff import staff_roles
from rules.bapa import facts
from tests.app.services.event.world import ROSTER
from tests.ui.event.steps import checks_in, creates, enrols, own, reads, scans, shows


async def puts_on_a_phone(staff, phone):
    await phone.tap("Settings", "This device's code")
    await staff.tap("Put on a phone")
    await reads(staff, phone, "Make it an owner")
    await phone.tap("Scan theirs")
    await reads(phone, staff, "Accept")
    await staff.tap("Done")
    phone.not_see("someone else's")


async def plans_the_sequel(boss):
    await boss.tap("More", "Create the next event")
    boss.fill("Event name", "Sequel")
    await creates(boss)


async def makes(phone, name):
    phone.fill("Character's name", name)
    await phone.tap("Next", "Next", "Create character")


async def test_a_skipped_self_award_waits_under_flags(boss, player):
    ann = await player("Grim")
    await characters.act(ann.repo, own(ann), lambda _: facts.Points(9, "Found"))
    await boss.tap("Desk")
    await shows(ann, boss)
    boss.not_see("Legal build")
    await boss.tap("Skip", "Back")
    boss.see("1 flag to settle")
    await boss.tap("Flags")
    boss.see("Grim", "9 CP unverified")
    for way in ("Strike off", "Noted"):
        await boss.tap(way)
        boss.see("Nothing to settle.")
        await boss.tap("Undo")
    await boss.tap("To the desk", "Approve anyway, +5 CP", "Back")
    boss.see("Nothing to settle.")


async def test_a_rollback_is_never_shown_with_green_ticks(boss, player):
    ann = await player("Grim")
    await checks_in(ann, boss)
    old = to_text(sync.code_for(ann.repo, [own(ann)]))
    await characters.act(ann.repo, own(ann), lambda _: facts.Points(-4, "Bid"))
    await boss.tap("Desk")
    await shows(ann, boss)
    boss.see("Legal build")
    await boss.type_line(old)
    boss.see("Rolled back, or not the owner's phone. It lacks", "Approve anyway")
    boss.not_see("Legal build")
    await shows(ann, boss)  # the phone has caught up
    boss.see("History was rolled back", "Approve anyway")
    await boss.tap("Check out instead")
    assert any(name.startswith("Check out anyway") for name in boss.buttons())
    await boss.tap("Back", "Flags", "Noted", "Back", "Desk")
    await shows(ann, boss)
    boss.see("Legal build")


async def test_staff_say_that_a_phone_lacks_a_broadcast_only_when_they_scanned_it(boss, player):
    ann, bob = await player("Grim"), await player("Vex")
    for phone in (ann, bob):
        await checks_in(phone, boss)
    await boss.tap("Broadcast", "A blast", "Show code")
    await scans(ann, boss, "Accept")
    await boss.tap("Done", "Back", "People", "Zoë Müller", "Referee", "More")
    assert "They may have taken it" in boss.text()
    await boss.tap("3 damage: Blast", "Back", "Back", "Back", "Referee")
    await shows(ann, boss)
    boss.see("2/5 HP")
    await boss.tap("Back")
    await shows(bob, boss)
    await boss.tap("More")
    assert "Not on their phone when scanned" in boss.text()
    await boss.back()
    await boss.tap("Back", "Back")
    boss.see("Nothing to settle")


async def test_the_desks_undo_says_when_another_check_in_stands(boss, player):
    ann = await player("Grim")
    await checks_in(ann, boss)
    await boss.tap("Desk")
    await shows(ann, boss)
    await boss.tap("Approve", "Undo")
    boss.see("That approval is undone. Another check-in of theirs stands.", "In play 1")
    await boss.tap("Approve", "Next", "In play 1", "Zoë Müller", "Undo the check-in")
    boss.see("Undone.", "Expected")


async def test_the_next_event_gives_a_returning_character_points_only_if_asked(boss, player):
    ann = await player("Grim")
    await checks_in(ann, boss)
    await plans_the_sequel(boss)
    await boss.tap("Desk")
    await shows(ann, boss)
    boss.see("A returning character", "The 3 starting CP are for new characters")
    await boss.tap(
        "Back", "More", "Change the event rules", "Returning characters too", "Save the event rules"
    )
    await boss.tap("Back", "Desk")
    await shows(ann, boss)
    await boss.tap("Approve, +3 CP")
    await scans(ann, boss, "Accept")
    ann.see("Character Points 8")


async def test_a_dead_phone_that_never_scanned_the_poster_is_replaced(boss, hand):
    old, new = hand(), hand()
    await old.tap("New character")
    await makes(old, "Grim")
    await checks_in(old, boss)
    await boss.tap("People", "Zoë Müller")
    await puts_on_a_phone(boss, new)
    await boss.tap("Back", "Back", "Broadcast", "Points for all", "Costume")
    await scans(new, boss, "Accept")
    new.see("Character Points 6")
    await boss.tap("Done", "Back", "Desk")
    await shows(new, boss)
    boss.see("No unverified awards")


async def test_a_walk_ins_card_passes_a_new_desk_at_the_next_event(boss, hand):
    await boss.tap("Desk", "Walk-in")
    await boss.submit("Player's name", "Ida Berg")
    await makes(boss, "Wren")
    await boss.tap("Check out", *["More Closing award"] * 3, "Check out, +3 CP", "Back", "More")
    (staff,) = staff_roles(boss.repo)
    card = to_text(cards.code_for(staff, characters.get(boss.repo, own(boss))))
    await boss.tap("Export the roster", "CSV", "Export the ledger", "CSV", "Back")
    exported = dict(boss.files.saved)
    await plans_the_sequel(boss)
    await boss.pick("Import the roster", "players.csv", ROSTER)
    await boss.tap("Import")
    new_desk, ida = await enrols(boss, hand()), hand()
    await new_desk.tap("Back", "Sequel", "Desk")
    await new_desk.sight(card)
    new_desk.see("No unverified awards", "A returning character")
    await new_desk.tap("Approve", "Back", "People", "Wren", "Referee", "Award", "Costume", "Back")
    await puts_on_a_phone(new_desk, ida)
    ida.see("Character Points 7")
    await ida.tap("History")
    ida.not_see("Pending")

    await boss.tap("Desk")
    await ida.tap("Back")
    await shows(ida, boss)
    boss.files.saved.clear()
    await boss.tap(
        "Back", "Back", "Thornwood", "More", "Export the roster", "CSV", "Export the ledger", "CSV"
    )
    assert boss.files.saved == exported


async def test_last_years_poster_and_broadcasts_give_a_new_character_nothing_verified(boss, player):
    ann = await player("Moth")
    await boss.tap("Broadcast", "Points for all", "Costume")
    await scans(ann, boss, "Accept")
    await boss.tap("Done", "Back")
    await plans_the_sequel(boss)
    await boss.tap("Desk")
    await shows(ann, boss)
    boss.see("1 CP unverified", "Approve anyway, +3 CP")


@pytest.mark.parametrize(("undone", "points"), [(None, 5), ("walk-in", 5), ("both", 0)])
async def test_two_desks_that_differed_on_starting_points(boss, referee, player, undone, points):
    ann = await player("Grim")
    await referee.tap("Back", "Thornwood", "Desk")
    await boss.tap("Desk")
    for scanner in (boss, referee):
        await shows(ann, scanner)
    await referee.tap("Not them")
    await referee.submit("Walk-in's name", "Zoe")
    await referee.tap("Approve, +3 CP")
    await boss.tap("Approve, +5 CP")
    for scanner in (referee, boss):
        await scans(ann, scanner, "Accept")
    if undone == "walk-in":
        await referee.tap("Undo")
    await referee.tap("Back", "Sync with staff", "Save the whole event as a file")
    await boss.tap("Back", "Sync with staff")
    await boss.pick("Picture or file", *referee.files.saved.popitem())
    await boss.tap("Accept")
    if undone == "both":
        await boss.tap("People", "Zoë Müller", "Undo the check-in", "Back", "Back")
    boss.see("Nothing to settle", f"In play {int(bool(points))}")
    await boss.tap("Referee")
    await shows(ann, boss)
    await boss.tap("Show result")
    await scans(ann, boss)
    ann.see(f"Character Points {points}")
