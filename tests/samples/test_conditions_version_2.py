"""Frozen codes with conditions and deaths. Never make them again: every release must open them."""

from pathlib import Path

import pytest

from app.services import characters
from app.ui.character.action_words import describe

SAMPLES = Path(__file__).parent / "v2/conditions"


async def scan(phone, sample):
    await phone.tap("Scan")
    await phone.sight((SAMPLES / f"{sample}.txt").read_text().strip())


async def test_the_events_rule_opens(hand):
    await scan(ann := hand(), "invitation")
    ann.see("House rules: Minutes to bleed out: 5")


@pytest.mark.parametrize("sample", ["history", "glance"])
async def test_the_sheet_opens(hand, sample):
    await scan(ann := hand(), sample)
    ann.see("Bleeding out", "4:15 left, paused by first aid", "Dazed 2 rounds")


async def test_every_fact_is_read(hand):
    await scan(ann := hand(), "history")
    await ann.tap("Accept")
    grim = characters.get(ann.repo, characters.listed(ann.repo)[0].id)
    told = {line for action in grim.counted for line in describe(grim.history, action)}
    assert not grim.flags and told >= {
        "Poisoned (All tests −1) for 10 minutes",
        "Poisoned wore off",
        "Dazed for 3 rounds, from Spores",
        "A round passed",
        "The player ended Cursed",
        "Bleeding out, with 5 minutes to live",
        "Bleeding out was timed afresh",
        "First aid began, with 4:30 left",
        "First aid stopped",
        "Bled out and died",
        "Declared dead",
        "Death overruled",
    }
