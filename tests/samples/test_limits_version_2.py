"""Frozen codes of an event with limits. Never make them again: every release must open them."""

from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent / "v2/limits"


async def scan(phone, sample):
    await phone.tap("Scan")
    await phone.sight((SAMPLES / f"{sample}.txt").read_text().strip())


@pytest.mark.parametrize("sample", ["uncapped", "capped", "welcome"])
async def test_it_opens(hand, sample):
    await scan(ann := hand(), sample)
    ann.see("Thornwood", "Armour: Leather 1, Mail 2")
    assert ("Armour is capped at 2" in ann.text()) is (sample != "uncapped")
