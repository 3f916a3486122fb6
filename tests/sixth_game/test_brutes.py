"""Conkers gets a bestiary from its three hooks."""

import pytest

from app.services.event.plan import Plan
from app.services.games import GAMES
from tests.app.services.event import world
from tests.ui.event.steps import scans

pytestmark = pytest.mark.usefixtures("conkers")


async def test_monsters_are_imported_edited_printed_fought_and_played(hand):
    plan = Plan("Playtime", house=GAMES["conkers"].house(), game="conkers")
    boss, crew = hand((await world.organiser(plan=plan, roster=None)).repo), hand()
    await boss.tap("Playtime", "Things and lore", "Bestiary", "Spreadsheet")
    await boss.pick("Import", "brutes.csv", b"Name,HP,Briefing\nFlint,30,Never yield.\n")
    await boss.tap("Import", "Flint", "Edit", "More Hardness", "Save", "More", "Print its card")
    assert b"Hit Points 31" in boss.files.saved["Flint-card.html"]
    await boss.tap("Show card")
    await scans(crew, boss, "Play it", "Respawn")
    crew.see("Monster · life 2 · Playtime", "Hardness 31 of 31")
    await boss.tap("Done", "Add to a fight", "New fight", "Add 2", "Flint 2", "Briefing")
    boss.see("Never yield.")
