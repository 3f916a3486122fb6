import pytest
from msgspec.structs import replace

from app.services.bapa import sheets
from app.services.event import organising, staff_sync
from rules.bapa.house import House
from tests.app.services.event.world import (
    PLAN,
    award,
    body,
    check_in,
    enrolled,
    organiser,
    player,
    sheet,
    synced,
    tell,
)


async def crowd(boss, count):
    players = [await player(boss, 100 + n, f"Player {n}") for n in range(count)]
    for repo, id in players:
        await check_in(boss, repo, id)
    return players


async def test_a_sync_carries_only_what_is_new():
    boss = await organiser()
    players = await crowd(boss, 20)
    referee = await enrolled(boss, 2, "Referee")
    await award(referee, *players[7], 2)
    shown = await tell(referee, boss)
    assert shown.streams == 1
    assert len(shown.payload) < len(staff_sync.code_for(referee, None).payload) / 5
    assert sheet(boss.repo, players[7][1]).points == 5
    assert (await tell(boss, referee)).streams == 0


async def test_changes_and_a_new_plan_travel_through_a_chain():
    boss = await organiser()
    first, second = await enrolled(boss, 2, "Desk 1"), await enrolled(boss, 3, "Referee")
    ((_, id),) = await crowd(boss, 1)
    await organising.revise(boss, replace(PLAN, house=House(revive_to=3)))
    await synced(boss, first)
    await synced(first, second)
    assert (sheet(second.repo, id).points, sheets.house(second.repo).revive_to) == (3, 3)


async def test_a_newcomer_is_told_to_show_its_code_first():
    boss = await organiser()
    first, second = await enrolled(boss, 2, "Desk 1"), await enrolled(boss, 3, "Referee")
    with pytest.raises(staff_sync.Unacquainted):
        staff_sync.read(second.repo, body(staff_sync.code_for(first, None).payload))
    await synced(second, first)
    assert first.event.members[second.key].name == "Referee"


async def test_a_code_meant_for_another_device_changes_nothing_but_starts_a_sync():
    boss = await organiser()
    behind = await enrolled(boss, 2, "Desk 1")
    ((repo, id),) = await crowd(boss, 1)
    ahead = await enrolled(boss, 3, "Referee")
    await award(boss, repo, id, 2)
    incoming = staff_sync.read(behind.repo, body(staff_sync.code_for(boss, ahead.key).payload))
    assert (incoming.misaddressed, incoming.arrivals) == (True, [])
    await staff_sync.accept(incoming)
    await tell(behind, boss)
    await tell(boss, behind)
    assert sheet(behind.repo, id).points == 5


async def test_what_does_not_fit_one_code_follows_in_the_next():
    boss = await organiser()
    referee = await enrolled(boss, 2, "Referee")
    await crowd(boss, 12)
    left = []
    while (shown := staff_sync.code_for(boss, referee.key, room=2000)).streams:
        left.append(shown.left)
        await staff_sync.accept(staff_sync.read(referee.repo, body(shown.payload)))
        await tell(referee, boss)
    assert left[0] > left[1] > left[-1] == 0
    assert len(referee.characters()) == 12
