"""What a player and staff see of an undo that was for staff to make."""

from app.journal.vocabulary import Witnessed
from app.services import characters
from app.services.event import joining
from rules.bapa import facts
from tests.ui.event.steps import checks_in, own, shows


async def test_a_test_undone_while_away_waits_under_flags(boss, player):
    ann = await player("Grim")
    await checks_in(ann, boss)
    id, invitation = own(ann), joining.attending(ann.repo)
    await joining.leave(ann.repo, [id])
    await characters.act(ann.repo, id, lambda _: [facts.Points(-2, "Bid"), Witnessed()])
    await ann.tap("History", "Undo: −2 CP: Bid")
    ann.not_see("Undone without staff")
    await joining.join(ann.repo, invitation, [id])
    ann.see("Undone without staff", "At an event, staff settle this. Show them your code.")

    await ann.tap("Back")
    await boss.tap("Desk")
    await shows(ann, boss)
    boss.see("Undone without staff", "Approve anyway")
    await boss.tap("Back", "Flags", "Leave it undone")
    boss.see("Nothing to settle.")
    await boss.tap("Undo", "Reverse it")
    boss.see("Nothing to settle.")
    assert characters.get(boss.repo, id).sheet.points == 3


async def test_a_raise_that_the_desk_approved_is_not_the_players_to_undo(boss, player):
    ann = await player("Grim")
    await checks_in(ann, boss)
    await ann.tap("Strength 2, Test Value 3", "Raise to 3 for 2 CP")
    await checks_in(ann, boss)
    await ann.tap("History", "Undo: Strength raised to 3")
    ann.see("That is a spend which staff approved. Ask staff to undo it.")
