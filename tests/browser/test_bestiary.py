"""A monster, from a spreadsheet to a fight and to a crew member's phone."""

import pytest

from tests.browser.staff import creates

MONSTERS = b"Name,HP,Weapons,Briefing\nGhoul,7,Claws 2,Shamble and groan. Flee from fire.\n"


@pytest.mark.journey
def test_a_monster_is_imported_played_and_fought(phone):
    boss, crew = phone(), phone()
    boss.tap("Run an event", "Create an event")
    boss.fill("Event name", "Thornwood")
    creates(boss)
    boss.tap("Things and lore", "Bestiary", "Spreadsheet")
    boss.pick("Import", "monsters.csv", MONSTERS)
    boss.see("1 new")
    boss.tap("Import", "Ghoul", "Show card")

    crew.tap("Scan")
    crew.film(boss, until="Shamble and groan. Flee from fire.")
    crew.tap("Play it", "Take a hit", "Damage 9", "Apply hit", "Respawn")
    crew.see("Hit Points 7 of 7")
    crew.see("Monster · life 2 · Thornwood")

    boss.tap("Done", "Add to a fight", "New fight", "Add 6")
    boss.see("6 fighters")
    crew.tap("Show code")
    boss.tap("Add fighter", "Scan players")
    boss.film(crew, until="1 monster in: Ghoul")
