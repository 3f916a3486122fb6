"""Frozen codes that name a game. Never make them again: every later release must open them."""

from pathlib import Path

import msgspec
import pytest

from app.services import characters, payloads
from app.services.event import cards, grants
from rules.bapa.facts import Points
from tests.app.services.event import world

SAMPLES = Path(__file__).parent / "samples"


async def scan(phone, sample):
    await phone.tap("Scan")
    await phone.sight((SAMPLES / f"{sample}.txt").read_text().strip())


@pytest.mark.usefixtures("conkers")
@pytest.mark.parametrize(
    ("sample", "shown"),
    [
        ("invitation", ["Playtime", "Lunch", "House rules: Price of a soaking: 1"]),
        ("character", ["Bruiser", "Hardness 4 of 4", "+3 sweets: Starting points"]),
        ("card", ["A printed card", "Bruiser", "Hardness 4 of 4", "3 sweets"]),
        ("glance", ["A sheet at a glance", "Bruiser", "Hardness 3 of 4", "3 sweets"]),
        ("grant", ["From Organiser", "+2 sweets: For all"]),
    ],
)
async def test_it_opens(hand, sample, shown):
    await scan(ann := hand(), sample)
    ann.see(*shown)


@pytest.mark.parametrize("sample", ["invitation", "card", "glance", "grant"])
async def test_a_release_without_the_game_says_to_update(hand, sample):
    await scan(ann := hand(), sample)
    assert "newer" in ann.app.notice.text
    assert ann.repo.store._disk.files == {}


async def test_a_release_without_the_game_keeps_its_character(hand):
    await scan(ann := hand(), "character")
    await ann.tap("Accept")
    ann.see("For a newer Tabard")
    assert ([row.kind for row in ann.repo.rows.values()], characters.listed(ann.repo)) == (
        ["character/conkers"],
        [],
    )


async def test_the_first_game_goes_unnamed():
    boss = await world.organiser(roster=None)
    repo, id = await world.player(boss, 2)
    await world.check_in(boss, repo, id)
    card = cards.code_for(boss, characters.get(boss.repo, id))
    grant = (await grants.announce(boss, Points(2, "For all"))).payload()
    fields = [len(msgspec.msgpack.decode(payloads.opened(each)[1])) for each in (card, grant)]
    assert (fields, repo.rows[id].kind) == ([4, 2], "character")
