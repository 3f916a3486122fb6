from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from app.codes.errors import CodeError, Problem
from app.codes.frames import Frames
from app.services import payloads
from app.services.bapa import sheets
from app.services.errors import Refusal
from app.services.event import (
    enrolment,
    organising,
    staff_sync,
    sync_file,
    sync_log,
    synced_streams,
)
from rules.bapa.house import House
from tests.app.services.event.world import (
    PLAN,
    answered,
    award,
    body,
    check_in,
    enrolled,
    enrolled_only,
    organiser,
    player,
    reopened,
    scan,
    sheet,
    synced,
    tell,
)


async def crowd(desk, count, first=100):
    players = [await player(desk, first + n, f"Player {first + n}") for n in range(count)]
    for repo, id in players:
        await check_in(desk, repo, id)
    return players


def held(staff):
    return {stream.id: stream.heads for stream in synced_streams.held(staff)}


def streams(codes):
    return [code.streams for code in codes]


@pytest.fixture
async def staff():
    """An organiser and two desks that have met only the organiser."""
    boss = await organiser()
    first, second = await enrolled(boss, 2, "Desk 1"), await enrolled(boss, 3, "Desk 2")
    await synced(boss, first)
    return boss, first, second


async def test_a_sync_carries_only_what_is_new(staff):
    boss, desk, _ = staff
    players = await crowd(boss, 20)
    assert streams(await synced(desk, boss)) == [0, 21]
    await award(desk, *players[7], 2)
    assert streams(await synced(boss, desk)) == [0, 1]
    assert sheet(boss.repo, players[7][1]).points == 5
    assert streams(await synced(boss, desk)) == [0]


async def test_news_on_both_sides_takes_three_scans_however_much_there_is(staff):
    _, first, second = staff
    await crowd(first, 30)
    await crowd(second, 25, first=200)
    assert streams(await synced(first, second)) == [0, 26, 31]
    assert held(first) == held(second)


async def test_a_device_knows_whether_it_has_news_to_pass_on(staff):
    boss, desk, _ = staff
    await crowd(desk, 1)
    assert [(await staff_sync.opening(each)).has_news for each in (boss, desk)] == [False, True]
    await synced(boss, desk)
    assert [(await staff_sync.opening(each)).has_news for each in (boss, desk)] == [False, False]


async def test_changes_and_new_rules_travel_through_a_chain_and_no_further(staff):
    boss, first, second = staff
    ((_, id),) = await crowd(boss, 1)
    await organising.revise(boss, replace(PLAN, house=House(revive_to=3)))
    await synced(boss, first)
    await synced(first, second)
    assert (sheet(second.repo, id).points, sheets.house(second.repo).revive_to) == (3, 3)
    await crowd(second, 1, first=200)
    assert streams(await synced(boss, second)) == [0, 2]


async def test_two_that_never_heard_of_each_other_sync_whichever_starts():
    for newcomer_starts in (False, True):
        boss = await organiser()
        first, second = await enrolled(boss, 2, "Desk 1"), await enrolled(boss, 3, "Referee")
        await crowd(first, 1)
        await crowd(second, 1, first=200)
        assert len(await synced(*((second, first) if newcomer_starts else (first, second)))) == 3
        assert first.event.members[second.key].name == "Referee"
        assert held(first) == held(second)


async def test_with_sixty_devices_and_nothing_new_a_code_is_still():
    boss = await organiser()
    desks = [await enrolled(boss, 2 + n, f"Desk {n}") for n in range(enrolment.MAX_STAFF - 1)]
    for desk in desks:
        await tell(desk, boss)
    await synced(boss, desks[0])
    await tell(boss, desks[0])
    assert len(sync_log.current(desks[0]).clock) == enrolment.MAX_STAFF
    (opening,) = await synced(desks[0], boss)
    assert Frames(opening.payload).still
    assert Frames((await answered(boss, opening)).payload).still


async def test_a_code_meant_for_another_device_changes_nothing_but_starts_a_sync(staff):
    boss, behind, ahead = staff
    ((repo, id),) = await crowd(boss, 1)
    await synced(boss, ahead)
    await award(boss, repo, id, 2)
    for_ahead = await answered(boss, await staff_sync.opening(ahead))
    assert staff_sync.read(behind.repo, body(for_ahead.payload)).arrivals == []
    assert (
        await answered(behind, await answered(boss, await answered(behind, for_ahead)))
    ).up_to_date
    assert sheet(behind.repo, id).points == 5


async def test_what_does_not_fit_one_code_follows_in_the_next(staff):
    boss, desk, _ = staff
    await crowd(boss, 12)
    sent = streams(await synced(desk, boss, room=2000))
    assert sum(sent) == 13
    assert max(sent) < 6
    assert held(desk) == held(boss)
    await crowd(boss, 1, first=200)
    assert streams(await synced(desk, boss)) == [0, 2]


@pytest.mark.parametrize("changed_since", [False, True])
async def test_a_device_that_lost_a_character_gets_it_back(staff, changed_since):
    boss, desk, _ = staff
    (repo, id), *_ = await crowd(boss, 5)
    await synced(desk, boss)
    async with desk.repo.transaction() as transaction:
        transaction.remove(id)
    if changed_since:
        await award(boss, repo, id, 2)
    assert max(streams(await synced(desk, boss))) == 1
    assert held(desk) == held(boss)


async def test_two_that_lost_their_logs_compare_marks_before_they_send_much(staff, monkeypatch):
    """So it is after an update from the first release."""
    monkeypatch.setattr(staff_sync, "DOUBTFUL", 20)
    boss, desk, _ = staff
    await crowd(boss, 10)
    await synced(desk, boss)
    for each in (boss, desk):
        await each.repo.put(sync_log.database(each.event_id), "log", None)
    await crowd(desk, 1, first=200)
    assert streams(await synced(desk, boss)) == [0, 0, 2]
    await crowd(boss, 1, first=300)
    assert streams(await synced(desk, boss)) == [0, 2]


async def test_a_file_leaves_only_later_news_to_send(staff):
    boss, desk, _ = staff
    await crowd(boss, 10)
    await sync_file.accept(sync_file.read(desk.repo, body(await sync_file.whole_event(boss))))
    await crowd(boss, 1, first=200)
    assert streams(await synced(boss, desk)) == [0, 0, 2]


async def test_a_full_device_can_still_save_the_file(staff):
    boss, desk, _ = staff
    await crowd(desk, 2)
    desk.repo.store._disk.full = True
    await sync_file.accept(sync_file.read(boss.repo, body(await sync_file.whole_event(desk))))
    assert held(boss) == held(desk)


async def test_a_new_device_is_sent_the_event_without_asking():
    boss = await organiser()
    await crowd(boss, 3)
    desk = await enrolled_only(boss, 2, "Desk 1")
    assert (await answered(desk, await staff_sync.first_sync(boss, desk.key))).up_to_date


async def test_a_code_shows_nobodys_details_and_cannot_be_altered(staff):
    boss, desk, _ = staff
    await crowd(boss, 1)
    news = body((await tell(boss, desk)).payload)
    assert b"Player 100" not in news
    event, sender, content, signature = msgspec.msgpack.decode(news)
    altered = content[:-9] + bytes([content[-9] ^ 1]) + content[-8:]
    with pytest.raises(CodeError) as refusal:
        staff_sync.read(desk.repo, msgspec.msgpack.encode([event, sender, altered, signature]))
    assert refusal.value.problem is Problem.TAMPERED


async def test_a_certificate_from_another_organiser_introduces_nobody(staff):
    boss, *_ = staff
    outsider = await enrolled_only(await organiser(8), 9, "Desk 1")
    _, sender, content, _ = payloads.decode(
        body((await staff_sync.opening(outsider)).payload), list
    )
    signed = b"tabard.sync" + boss.event_id + content
    signature = boss.repo.crypto.sign(outsider.signing_key().seed, signed)
    with pytest.raises(Refusal, match="has not heard of that one"):
        staff_sync.read(
            boss.repo, msgspec.msgpack.encode([boss.event_id[:4], sender, content, signature])
        )


async def test_a_revoked_device_is_sent_nothing_whatever_certificate_it_shows(staff):
    boss, desk, _ = staff
    await enrolment.revoke(boss, desk.key)
    with pytest.raises(Refusal, match="Desk 1 is revoked"):
        await answered(boss, await staff_sync.opening(desk))


async def test_a_devices_own_code_is_refused(staff):
    boss, *_ = staff
    with pytest.raises(Refusal, match="own code"):
        await answered(boss, await staff_sync.opening(boss))


@pytest.mark.parametrize("seed", range(4))
async def test_lost_repeated_and_stale_codes_and_restarts_never_mislead_the_clocks(staff, seed):
    luck, devices, players, shown = Random(seed), list(staff), [], []
    for step in range(60):
        one, other = luck.sample(range(3), 2)
        match luck.randrange(6):
            case 0:
                players += await crowd(devices[one], 1, first=100 + step)
            case 1 if players:
                await award(devices[one], *luck.choice(players), 1)
            case 2 if players:
                await scan(devices[one], *luck.choice(players))
            case 3:
                devices[one] = await reopened(devices[one])
            case 4 if old := [code for sender, code in shown if sender != one]:
                shown.append((one, await answered(devices[one], luck.choice(old))))
            case _:
                code = await staff_sync.opening(devices[one])
                for _ in range(luck.randrange(4)):  # it is often broken off
                    one, other = other, one
                    shown.append((one, code := await answered(devices[one], code, room=3000)))
    for one, other in ((0, 1), (1, 2), (2, 0)):
        codes = await synced(devices[one], devices[other])
        assert len(codes) <= 3
        assert all(code.complete for code in codes)
    assert held(devices[0]) == held(devices[1]) == held(devices[2])
