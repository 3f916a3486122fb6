"""A phone with a deleted character, whose two flags staff had settled. Never regenerate it."""

from pathlib import Path

from app.journal.vocabulary import Settled
from app.services import characters, deleted
from tests.fakes import MemoryDisk, new_repo

SAMPLE = Path(__file__).parent / "v2" / "undoing"


async def test_it_comes_back_and_its_flags_stay_settled():
    disk = MemoryDisk()
    disk.files = {file.name: file.read_bytes() for file in SAMPLE.iterdir()}
    repo = new_repo(1, disk)
    (grim,) = deleted.listed(repo)
    assert (grim.name, grim.kind, characters.listed(repo)) == ("Grim", "character", [])

    await deleted.bring_back(repo, grim.id)
    character = characters.get(repo, grim.id)
    assert characters.listed(repo)[0].owned
    # It undid an approved raise to 3, and so left the raise to 4 with nothing to rest on.
    assert (character.sheet.attributes, character.sheet.points) == ((3, 1, 1, 1), 2)
    assert sum(Settled in map(type, action.facts) for action in character.counted) == 2
    assert character.flags == []
