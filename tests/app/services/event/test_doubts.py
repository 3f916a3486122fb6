"""What a scan found stays before staff, and an honest player is not flagged."""

import pytest

from app.services import characters, corrections
from app.services.character import Blast
from app.services.event import desk, grants, inbox, joining, refereeing
from rules.bapa import facts
from rules.bapa.sheet import Trait, Weapon
from tests.app.services.event.world import (
    check_in,
    concerns,
    enrolled,
    organiser,
    player,
    scan,
    sheet,
    synced,
)

FOUND = facts.Points(9, "Found")


async def skipped(joined=True, fault=FOUND):
    boss = await organiser()
    other = await enrolled(boss, 2, "Desk 1")
    repo, id = await player(boss if joined else None, 10)
    action = await characters.act(repo, id, lambda _: fault)
    await scan(other, repo, id)
    await synced(other, boss)
    return boss, other, repo, id, action


@pytest.mark.parametrize("joined", [True, False])
@pytest.mark.parametrize("fault", [FOUND, facts.WeaponSet(Weapon("Doom", 9))])
async def test_a_fault_that_a_desk_skipped_waits_on_every_staff_device(joined, fault):
    boss, other, repo, id, _ = await skipped(joined, fault)
    await characters.act(repo, id, lambda _: facts.Noted("Later"))
    await scan(boss, repo, id)
    await synced(other, boss)
    for staff in (boss, other):
        waiting = inbox.inbox(staff)
        assert (waiting.count, [each.character_id for each in waiting.doubts]) == (1, [id])


async def test_leaving_the_event_does_not_hide_it():
    boss = await organiser()
    repo, id = await player(boss, 10)
    await check_in(boss, repo, id)
    await joining.leave(repo, [id])
    await characters.act(repo, id, lambda _: FOUND)
    await scan(boss, repo, id)
    assert inbox.inbox(boss).doubts[0].verdict.unverified_points == 9


async def test_a_strike_or_an_approval_settles_it_until_that_is_undone():
    boss, _, repo, id, _ = await skipped()
    struck = await desk.strike(boss, id, inbox.inbox(boss).doubts[0].verdict.unverified)
    assert (inbox.inbox(boss).count, sheet(boss.repo, id).points) == (0, 0)
    await corrections.undo(boss.repo, id, struck)
    assert inbox.inbox(boss).count == 1
    desk_action = await check_in(boss, repo, id)
    assert inbox.inbox(boss).count == 0
    await desk.undo(boss, desk_action)
    assert inbox.inbox(boss).count == 1


async def test_it_goes_when_the_player_takes_it_back():
    boss, _, repo, id, action = await skipped()
    await corrections.undo(repo, id, action)
    await scan(boss, repo, id)
    assert inbox.inbox(boss).count == 0


async def test_once_noted_only_a_new_fault_brings_it_back():
    boss, _, repo, id, _ = await skipped()
    await inbox.clear(boss, *inbox.inbox(boss).doubts[0].actions)
    await scan(boss, repo, id)
    assert inbox.inbox(boss).count == 0
    await characters.act(repo, id, lambda _: facts.Points(1, "Found again"))
    await scan(boss, repo, id)
    assert inbox.inbox(boss).doubts[0].verdict.unverified_points == 10


@pytest.mark.parametrize("seed", range(10, 14))  # whose entry sorts first
async def test_applying_a_blast_that_the_player_had_taken_keeps_their_own_result(seed):
    boss = await organiser()
    repo, id = await player(boss, seed)
    await check_in(boss, repo, id)
    await scan(boss, repo, id)
    offer = await grants.announce(boss, Blast(3, "Fireball"))
    await grants.take(repo, offer, [(id, 1)])
    await grants.take(boss.repo, offer, [(id, 0)], boss)
    assert sheet(boss.repo, id) != sheet(repo, id)
    await scan(boss, repo, id)
    assert (sheet(boss.repo, id), concerns(boss.repo, id)) == (sheet(repo, id), [])
    assert inbox.inbox(boss).count == 0


async def test_applying_a_session_that_the_player_had_taken_gives_no_trait_back():
    boss, brave = await organiser(), Trait("1", "Brave", True)
    repo, id = await player(boss, 10)
    await check_in(boss, repo, id)
    offer = await grants.announce(boss, facts.SessionBegan())
    await grants.take(repo, offer, [(id, 0)])
    await characters.act(repo, id, lambda _: [facts.TraitSet(brave), facts.Sacrificed(brave)])
    for _ in range(3):  # so that staff's copy of the session sorts after the sacrifice
        await refereeing.act(boss, id, lambda _: facts.Points(1, "Quest done"))
    await grants.take(boss.repo, offer, [(id, 0)], boss)
    await scan(boss, repo, id)
    assert (sheet(boss.repo, id).sacrificed, inbox.inbox(boss).count) == (("1",), 0)
