"""What staff screens say of faults, rollbacks, broadcasts and returning characters."""

from app.codes.text import to_text
from app.services import characters, sync
from rules.bapa import facts
from tests.ui.event.steps import checks_in, creates, own, scans, shows


async def test_a_skipped_self_award_waits_under_flags(boss, player):
    ann = await player("Grim")
    await characters.act(ann.core, own(ann), lambda _: facts.Points(9, "Found"))
    await boss.tap("Desk")
    await shows(ann, boss)
    boss.not_see("Legal build")
    await boss.tap("Skip", "Back")
    boss.see("1 flag to settle")
    await boss.tap("Flags")
    boss.see("Grim", "9 CP unverified")
    for way in ("Strike", "Noted"):
        await boss.tap(way)
        boss.see("Nothing to settle.")
        await boss.tap("Undo")
    await boss.tap("To the desk", "Approve anyway, +5 CP", "Back")
    boss.see("Nothing to settle.")


async def test_a_rollback_is_never_shown_with_green_ticks(boss, player):
    ann = await player("Grim")
    await checks_in(ann, boss)
    old = to_text(sync.code_for(ann.core, [own(ann)]))
    await characters.act(ann.core, own(ann), lambda _: facts.Points(-4, "Bid"))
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
    await boss.tap("Broadcast", "A blast", "Show the code")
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
    await boss.tap("More", "Plan the next event")
    boss.fill("Event name", "Sequel")
    await creates(boss)
    await boss.tap("Desk")
    await shows(ann, boss)
    boss.see("A returning character", "The 3 starting CP are for new characters")
    await boss.tap("Back", "More", "Change the plan", "Returning characters too", "Save the plan")
    await boss.tap("Back", "Desk")
    await shows(ann, boss)
    await boss.tap("Approve, +3 CP")
    await scans(ann, boss, "Accept")
    ann.see("Character Points 8")
