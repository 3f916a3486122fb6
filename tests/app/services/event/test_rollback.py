"""Telling a phone that was rolled back from one that is only behind."""

import pytest

from app.services import backup, characters, second_device
from app.services.event import organising, refereeing
from tests.app.services.event.world import (
    PIN,
    PLAN,
    body,
    check_in,
    organiser,
    player,
    read_poster,
    restore,
    scan,
)
from tests.app.services.play import rename, spend
from tests.fakes import new_repo, show


@pytest.fixture
async def table():
    boss = await organiser()
    phone, id = await player(boss, 10)
    await check_in(boss, phone, id)
    return boss, phone, id


async def tablet_of(phone, id):
    tablet = new_repo(11)
    await second_device.add_owner(phone, [id], (await second_device.device_code(tablet)).key)
    await show(phone, tablet, id)
    return tablet


async def spend_and_roll_back(boss, phone, id, saved=None):
    saved = saved or backup.make(phone)
    await characters.act(phone, id, spend(2))
    await scan(boss, phone, id)
    fresh = new_repo(12)
    await backup.restore(fresh, backup.read(fresh, body(saved)))
    return await scan(boss, fresh, id)


@pytest.mark.parametrize("on_the_second", [False, True])
async def test_a_second_owner_device_does_not_hide_a_rollback(table, on_the_second):
    boss, phone, id = table
    tablet = await tablet_of(phone, id)
    visit = await spend_and_roll_back(boss, tablet if on_the_second else phone, id)
    assert visit.rolled_back


@pytest.mark.parametrize("backed_up_first", [False, True])
async def test_nor_does_a_phone_that_staff_added(table, backed_up_first):
    boss, phone, id = table
    saved = backup.make(phone) if backed_up_first else None
    await restore(boss, id, new_repo(11))
    await show(boss.repo, phone, id)
    assert (await spend_and_roll_back(boss, phone, id, saved)).rolled_back


async def test_nor_does_a_handover_by_an_event_of_ones_own(table):
    boss, phone, id = table
    fake = await organising.create(new_repo(13), PLAN, PIN)
    await read_poster(phone, fake, [id])
    await scan(fake, phone, id)
    await characters.act(phone, id, spend(2))
    await scan(boss, phone, id)
    await refereeing.give(fake, id, (await second_device.device_code(new_repo(11))).key)
    assert (await scan(boss, fake.repo, id)).rolled_back


async def test_a_second_device_that_missed_nothing_costly_is_only_behind(table):
    boss, phone, id = table
    tablet = await tablet_of(phone, id)
    await characters.act(phone, id, rename("Grimm"))
    await scan(boss, phone, id)
    visit = await scan(boss, tablet, id)
    assert visit.lacking
    assert not visit.rolled_back


async def test_a_replaced_phone_and_its_replacement_are_each_only_behind(table):
    boss, old, id = table
    new = new_repo(11)
    await restore(boss, id, new)
    for phone in (old, new):
        await characters.act(phone, id, spend(1))
    for phone in (new, old, new):
        assert not (await scan(boss, phone, id)).rolled_back
