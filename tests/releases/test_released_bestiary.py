"""The last release, shown monsters."""

import re

from tests.samples.test_bestiary_version_2 import SAMPLES


async def scans(phone, sample):
    await phone.tap("Scan")
    await phone.sight((SAMPLES / f"{sample}.txt").read_text())


async def test_a_card_makes_it_ask_for_an_update(old):
    await scans(crew := old(), "card")
    crew.see(re.compile("newer version of Tabard. Update"))
    assert crew.disk() == {}


async def test_it_takes_over_a_fight_with_monsters_in_it(old):
    await scans(referee := old(), "fight")
    await referee.tap("Accept")
    referee.see("Ghoul 1", "Ghoul 2", re.compile("13 of 13 HP"))
