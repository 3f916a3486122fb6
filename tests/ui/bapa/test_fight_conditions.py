"""A referee gives and cures conditions in a fight."""

from app.services.event.library_records import CatalogueEntry
from app.services.event.things import catalogue
from rules.core.effects import EVERY_TEST
from rules.core.things import Condition, Kind, Lasts, Thing
from tests.app.services.event import world
from tests.app.services.event.monsters import GHOUL, stocked
from tests.ui.event.steps import reads, scans

STUN = Condition("Stunned", ((EVERY_TEST, -2),), Lasts.ROUNDS, 2)


async def a_fight(hand):
    """Grim against a ghoul."""
    staff = await stocked(GHOUL)
    stun = Thing("stun", "Stunned", Kind.CONDITION, condition=STUN)
    await catalogue.save(staff, CatalogueEntry("stun", stun))
    repo, id = await world.player(staff, 3)
    await world.check_in(staff, repo, id)
    grim, referee = hand(repo), hand(staff.repo)
    await referee.tap("Thornwood", "Referee", "New fight")
    await grim.tap("Grim", "Show code")
    await reads(referee, grim, "Done", "Add fighter", "Bestiary", "Ghoul", "Add 1", "Begin")
    return grim, referee


async def test_a_stun_shows_in_the_working_and_ends_with_the_fights_rounds(hand):
    _, referee = await a_fight(hand)
    await referee.tap("Ghoul", "Add a condition", "Stunned")
    referee.see("Stunned 2 rounds")
    await referee.tap("STR 2")
    referee.see("Stunned", "−2")
    await referee.back()
    await referee.back()
    await referee.tap("Next turn", "Next turn")
    referee.see("Stunned 1 round")
    await referee.tap("Next turn", "Next turn")
    referee.not_see("Stunned")
    await referee.tap("Undo")
    referee.see("Stunned 1 round")


async def test_a_player_collects_a_condition_with_the_result_and_a_tap_cures_one(hand):
    grim, referee = await a_fight(hand)
    await referee.tap("Ghoul", "Add a condition", "Stunned", "Stunned 2 rounds")
    referee.not_see("Stunned 2 rounds")
    await referee.back()
    await referee.tap("Grim", "Add a condition", "Stunned")
    await referee.back()
    await referee.tap("Fight menu", "End the fight", "Show result")
    await grim.back()
    await scans(grim, referee, "Accept")
    grim.see("Conditions: Stunned 2 rounds", "Strength 2, Test Value 1")
