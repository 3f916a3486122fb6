"""A character with many long texts is stored in two parts, with the same result."""

import pytest

from app.services import archive, backup, characters, corrupt_records, streams
from rules.core.things import Thing
from tests.app.services.play import create, earn
from tests.app.services.things.props import gains
from tests.fakes import new_repo, restarted, show


@pytest.fixture
async def laden():
    repo = new_repo(1)
    id = await create(repo)
    await gains(repo, id, *(Thing(str(n), "Tome", text="x" * 500) for n in range(100)))
    return repo, id


def files(repo):
    return repo.store._disk.files


async def test_a_save_writes_little_and_a_restart_reads_it_all(laden):
    repo, id = laden
    await show(repo, friend := new_repo(2), id)
    rewrites = 0
    for number in range(20):
        before = files(repo)
        await gains(repo, id, Thing(f"n{number}", "Note", text="y" * 500))
        await characters.act(friend, id, earn(1))
        await show(friend, repo, id)
        rewrites += sum(len(raw) for n, raw in files(repo).items() if raw != before.get(n)) > 10_000
        assert restarted(repo).stream(id).heads == repo.stream(id).heads
    assert rewrites == 1
    again = restarted(repo)
    assert characters.get(again, id).sheet == characters.get(repo, id).sheet
    assert backup.make(again) == backup.make(repo)


async def test_a_damaged_archive_is_named_and_a_scan_mends_it(laden):
    repo, id = laden
    await show(repo, friend := new_repo(2), id)
    files(repo)[archive.archive_database(id)] = b"damaged"
    repo = restarted(repo)
    assert (characters.find(repo, id), corrupt_records.names(repo)) == (None, ["Brannoc"])
    await show(friend, repo, id)
    assert len(characters.get(restarted(repo), id).sheet.possessions) == 100
    assert streams.is_held(repo, id)
