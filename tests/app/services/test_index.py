"""The index is a cache: whatever it holds, the lists show what the streams say."""

import msgspec
import pytest

from app import release
from app.journal.history import History
from app.services import backup, character, character_kind, characters, index, payloads
from app.services.event import enrolment, inbox
from tests.app.services.event import world
from tests.app.services.play import create, earn
from tests.fakes import new_repo, restarted


@pytest.fixture
def update(monkeypatch):
    return lambda: monkeypatch.setattr(release, "fingerprint", lambda: b"next")


@pytest.fixture
def folds(monkeypatch):
    """The streams that have been read."""
    read, init = [], History.__init__

    def counted(self, stream, *rest):
        read.append(stream.id)
        init(self, stream, *rest)

    monkeypatch.setattr(History, "__init__", counted)
    return read


def points(repo):
    return {each.summary.name: each.summary.points for each in characters.listed(repo)}


async def with_row(make_row):
    """A device with Brannoc, who has 3 CP, and whatever row another release left for him."""
    repo = new_repo(1)
    id = await create(repo)
    await characters.act(repo, id, earn(3))
    await repo.put(index.part_for(id), id.hex(), make_row(repo.rows[id]))
    repo.now.now += 1000
    return restarted(repo), id


def wrong(row):
    return msgspec.msgpack.decode(row.summary) | {"points": 99}


@pytest.mark.parametrize(
    "make_row",
    [
        lambda row: [row.kind, row.touched, row.owners, wrong(row)],
        lambda row: [row.kind, row.touched, row.owners, wrong(row), b"earlier", 0],
        lambda row: [row.kind, row.touched, [], {"name": "Something newer"}, b"earlier", 0],
        lambda row: [row.kind, row.touched, "another", "shape", 7],
    ],
    ids=["released", "another fold", "unreadable before", "another shape"],
)
async def test_another_releases_row_is_rebuilt_and_keeps_its_time(make_row):
    repo, _ = await with_row(make_row)
    (listed,) = characters.listed(repo)
    assert (listed.summary.points, listed.owned, listed.touched) == (3, True, repo.now() - 1000)


async def test_only_the_first_start_after_an_update_folds(update, folds):
    repo = new_repo(1)
    ids = [await create(repo, name) for name in ("Ana", "Bo")]
    folds.clear()
    restarted(repo)
    assert folds == []
    update()
    await restarted(repo).mend_index()
    assert sorted(folds) == sorted(ids)
    folds.clear()
    assert (points(restarted(repo)), folds) == ({"Ana": 0, "Bo": 0}, [])


async def test_a_save_does_not_put_a_rebuilt_row_over_a_newer_one(update):
    repo = new_repo(1)
    ana, _ = await create(repo, "Ana"), await create(repo, "Bo")
    update()
    repo = restarted(repo)
    await characters.act(repo, ana, earn(2))
    assert points(restarted(repo)) == {"Ana": 2, "Bo": 0}


async def test_a_stream_that_crashes_its_fold_stops_no_start_and_is_still_backed_up(
    update, monkeypatch, caplog
):
    repo = new_repo(1)
    ana, _ = await create(repo, "Ana"), await create(repo, "Bo")
    update()
    fold = character.character_of
    with monkeypatch.context() as faulty:
        faulty.setattr(
            character_kind, "character_of", lambda h: fold(None if h.stream.id == ana else h)
        )
        repo = restarted(repo)
        await repo.mend_index()
        saved = backup.make(repo)
        assert points(repo) == {"Bo": 0}
    assert "Cannot fold" in caplog.text
    assert len(backup.read(new_repo(2), payloads.opened(saved)[1]).arrivals) == 2
    assert points(restarted(repo)) == {"Ana": 0, "Bo": 0}


async def test_a_revocation_is_counted_at_once_and_after_a_restart():
    boss = await world.organiser()
    referee = await world.enrolled(boss, 2, "Referee")
    desk = await world.enrolled(boss, 3, "Desk")
    phone, id = await world.player(boss, 4)
    await world.check_in(desk, phone, id)
    await world.tell(desk, boss)
    await world.award(referee, phone, id, 5)
    await world.scan(desk, phone, id)
    await enrolment.revoke(boss, referee.key)
    assert inbox.inbox(desk).characters == []
    await world.tell(boss, desk)
    assert inbox.inbox(desk).characters == [id]
    assert [each.summary.flags for each in characters.listed(restarted(desk.repo))] == [1]


def test_the_fingerprint_follows_folds_and_tables_but_not_screens():
    sources = release.sources()

    def changes_it(name):
        return (
            release.fingerprint_of(sources | {name: sources[name] + b"#"}) != release.fingerprint()
        )

    folded_with = ["app/journal/history.py", "rules/bapa/sheet.py", "data/warz/tables.toml"]
    assert all(map(changes_it, folded_with))
    assert not changes_it("app/ui/app.py")
