"""Deleted characters and fights come back."""

import pytest

from app.services import characters, deleted, fights
from app.services.deleted import DAY
from app.services.games import GAMES
from app.ui import destinations as to
from tests.app.services.play import create, earn
from tests.fakes import Clock, new_repo, show


@pytest.fixture
async def ann(hand):
    ann = hand()
    await create(ann.repo)
    ann.not_see("Recently deleted")
    await ann.tap("Brannoc", "Take a hit", "Damage 3", "Apply hit")
    await ann.tap("Character menu", "Delete from this device")
    return ann


async def test_a_character_comes_back_whole_after_a_restart(ann):
    ann.restart()
    ann.not_see("Brannoc")
    await ann.tap("Recently deleted (1)", "Bring back Brannoc", "Back")
    ann.not_see("Recently deleted")
    ann.see("Your character\nBrannoc")
    await ann.tap("Brannoc")
    ann.see("Hit Points 2 of 5")


async def test_deleting_for_good_asks_and_leaves_nothing(ann):
    await ann.tap("Recently deleted (1)", "Delete Brannoc for good", "Cancel")
    await ann.tap("Delete Brannoc for good", "Delete for good", "Back")
    ann.not_see("Recently deleted")
    assert not any(b"Brannoc" in raw for raw in ann.repo.store._disk.files.values())


async def test_after_a_month_unopened_it_is_still_under_settings(ann):
    ann.repo.now.now += 40 * DAY
    await deleted.expire(ann.repo)
    ann.not_see("Recently deleted")
    await ann.tap("Settings", "Recently deleted (1)", "Bring back Brannoc")
    ann.see("Brannoc is back")


async def test_a_fight_comes_back(hand):
    ann, game = hand(), GAMES["sburb"].tracker
    ann.app.open(to.Fight(await fights.open_fight(ann.repo, game, "Imps", game.table())))
    await ann.tap("Fight menu", "Delete from this device")
    assert not fights.listed(ann.repo)
    await ann.tap("Recently deleted (1)", "Bring back Imps")
    assert [each.summary.name for each in fights.listed(ann.repo)] == ["Imps"]


@pytest.mark.parametrize("wrong_by", [0, 3650 * DAY, -3650 * DAY])
async def test_it_is_kept_for_thirty_days_whatever_the_clock_said_at_the_time(wrong_by):
    right = Clock().now
    repo = new_repo(1, clock=Clock(right + wrong_by))
    await deleted.delete(repo, await create(repo))
    for day in range(30):
        for start in range(2):
            repo.now.now = right + day * DAY + start
            await deleted.expire(repo)
    assert len(deleted.listed(repo)) == 1


async def test_it_goes_after_thirty_days_of_use_but_not_when_the_clock_jumps():
    repo = new_repo(1)
    await deleted.delete(repo, await create(repo))
    for jump in (3650, -3650, *[1] * 29):
        repo.now.now += jump * DAY
        await deleted.expire(repo)
        assert deleted.listed(repo)
    repo.now.now += DAY
    await deleted.expire(repo)
    assert not repo.store.names("deleted-")


async def test_an_older_copy_that_is_scanned_and_deleted_costs_nothing_of_the_newer():
    repo, friend = new_repo(1), new_repo(2)
    id = await create(repo)
    await show(repo, friend, id)
    await characters.act(repo, id, earn(4))
    await deleted.delete(repo, id)
    await show(friend, repo, id)
    assert deleted.listed(repo)
    await deleted.delete(repo, id)
    await deleted.bring_back(repo, id)
    assert characters.get(repo, id).sheet.points == 4

    await show(repo, friend, id)
    await deleted.delete(repo, id)
    await show(friend, repo, id)
    assert not deleted.listed(repo)
