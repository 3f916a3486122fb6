"""Undoing at the desk, and desks that have not synced."""

from random import Random

import pytest
from msgspec.structs import replace

from app.services import characters, corrections, payloads, sync
from app.services.errors import Refusal
from app.services.event import cards, desk, people, visits
from app.services.event.staff_records import Details, Presence
from tests.app.services.event.world import (
    ROSTER,
    check_in,
    concerns,
    creation,
    enrolled,
    organiser,
    player,
    scan,
    sheet,
    synced,
    take_code,
)


def state(staff, id):
    character = characters.get(staff.repo, id)
    return character.sheet.points, desk.is_in(staff, character), concerns(staff.repo, id)


async def checked_in_at_both():
    one = await organiser()
    two = await enrolled(one, 2, "Desk 1")
    repo, id = await player(one, 10, "Vex")
    code = payloads.opened(sync.code_for(repo, [id]))
    passages = []
    for staff in (one, two):
        await visits.scanned(staff, *code)
        who = desk.player_of(staff, characters.get(repo, id))
        passages.append(await desk.check_in(staff, id, who))
    return one, two, id, passages


async def test_a_check_in_made_again_for_the_right_player_grants_their_points():
    boss = await organiser()
    repo, id = await player(boss, 10, "Somebody")
    await scan(boss, repo, id)
    for ticket, points in (("T-002", 3), ("T-001", 5)):
        desk_action = await desk.check_in(boss, id, *people.with_ticket(boss.records, ticket))
        assert (desk_action.points, sheet(boss.repo, id).points) == (points, points)
        await desk.undo(boss, desk_action)
    assert (sheet(boss.repo, id).points, concerns(boss.repo, id)) == (0, [])


async def test_points_that_were_taken_back_return_once_from_two_desks():
    one = await organiser()
    two = await enrolled(one, 2, "Desk 1")
    repo, id = await player(one, 10, "Vex")
    await desk.undo(one, await check_in(one, repo, id))
    await synced(one, two)
    for staff in (one, two):
        await desk.check_in(staff, id, None)
    await synced(one, two)
    assert (sheet(two.repo, id).points, concerns(two.repo, id)) == (3, [])


async def test_undoing_the_check_in_takes_back_what_both_desks_approved():
    one, two, id, _ = await checked_in_at_both()
    await synced(one, two)
    await desk.undo(one, desk.last_action(one.records.players[id]))
    await synced(one, two)
    for staff in (one, two):
        assert state(staff, id) == (0, False, [])
        assert staff.records.counts == {Presence.EXPECTED: 3}


async def test_the_undo_reaches_a_check_in_that_only_the_phone_has_told_of():
    one = await organiser()
    two = await enrolled(one, 2, "Desk 1")
    repo, id = await player(one, 10, "Vex")
    for staff in (two, one):
        await check_in(staff, repo, id)
    desk_action = desk.last_action(one.records.players[id])
    await desk.undo(one, desk_action)
    with pytest.raises(Refusal, match="already undone"):
        await desk.undo(one, desk_action)
    await synced(one, two)
    assert (state(two, id), two.records.counts) == ((0, False, []), {Presence.EXPECTED: 3})


async def test_undoing_a_return_from_check_out_leaves_them_checked_out_with_their_points():
    boss = await organiser()
    repo, id = await player(boss, 10, "Vex")
    await check_in(boss, repo, id)
    await desk.check_out(boss, id, 2, "Played")
    await check_in(boss, repo, id)
    await desk.undo(boss, desk.last_action(boss.records.players[id]))
    assert state(boss, id) == (5, False, [])
    assert boss.records.players[id].presence is Presence.OUT


@pytest.mark.parametrize("undone_first", [False, True])
async def test_a_desk_that_takes_back_its_own_approval_leaves_the_other_desks_points(undone_first):
    one, two, id, passages = await checked_in_at_both()
    if not undone_first:
        await synced(one, two)
    await desk.undo(one, passages[0])
    await synced(one, two)
    for staff in (one, two):
        assert state(staff, id) == (3, True, [])
        assert staff.records.players[id].presence is Presence.IN


async def walk_in_and_roster(seed, points=5):
    """The first desk takes Grim for a walk-in, at 3 CP. The second finds the roster's row."""
    one = await organiser(roster=ROSTER.replace(b"Warrior,5", b"Warrior,%d" % points))
    two = await enrolled(one, 2, "Desk 1")
    repo, id = await player(one, seed)
    passages, answers = [], []
    for staff, who in ((one, None), (two, *people.with_ticket(two.records, "T-001"))):
        visit = await scan(staff, repo, id)
        passages.append(await desk.check_in(staff, id, who))
        answers.append(visits.return_code(staff, visit))
    for answer in answers:
        await take_code(repo, answer)
    return one, two, repo, id, passages


@pytest.mark.parametrize("seed", range(10, 14))  # which desk's entry sorts first
@pytest.mark.parametrize("points", [5, 1, 0])
async def test_the_rosters_points_beat_a_walk_ins(seed, points):
    one, two, repo, id, _ = await walk_in_and_roster(seed, points)
    await synced(one, two)
    await take_code(repo, visits.return_code(one, await scan(one, repo, id)))
    assert (sheet(repo, id).points, concerns(repo, id)) == (points, [])
    # Neither another sync nor an edit to the roster reprices them.
    person = two.records.players[id]
    await people.set_details(two, person, replace(person.details, points=9))
    await synced(one, two)
    assert state(one, id) == state(two, id) == (points, True, [])


@pytest.mark.parametrize("undone_first", [False, True])
@pytest.mark.parametrize(("undone", "left"), [(0, 5), (1, 3)])
async def test_undoing_one_desks_points_leaves_the_others(undone, left, undone_first):
    one, two, _, id, passages = await walk_in_and_roster(10)
    if not undone_first:
        await synced(one, two)
    await desk.undo((one, two)[undone], passages[undone])
    await synced(one, two)
    assert state(one, id) == state(two, id) == (left, True, [])


async def test_starting_points_that_staff_struck_on_purpose_stay_struck():
    one, two, id, passages = await checked_in_at_both()
    await synced(one, two)
    await corrections.undo(one.repo, id, passages[0].written[0])
    await synced(one, two)
    assert state(two, id) == (0, True, [])


@pytest.mark.parametrize("seed", range(12))
async def test_three_desks_agree_whatever_they_approve_undo_and_sync(seed):
    random, boss = Random(seed), await organiser()
    desks = [boss, await enrolled(boss, 2, "Desk 1"), await enrolled(boss, 3, "Desk 2")]
    await synced(desks[1], boss)
    repo, id = await player(boss, 10)
    for _ in range(8):
        staff, other = random.sample(desks, 2)
        person, roll = staff.records.players.get(id), random.random()
        if roll < 0.3:
            await synced(other, staff)
        elif roll < 0.5 and person:
            await desk.undo(staff, desk.last_action(person))
            assert state(staff, id)[:2] == (0, False)
        else:
            await scan(staff, repo, id)
            who = random.choice([None, *people.with_ticket(staff.records, "T-001")])
            await desk.check_in(staff, id, who)
    for other in 3 * desks[1:]:
        await synced(other, boss)
    points, is_in, _ = state(boss, id)
    assert [state(staff, id) for staff in desks] == 3 * [(points, is_in, [])]
    assert points in ((3, 5) if is_in else (0,))
    assert boss.records.counts[Presence.IN] == is_in


async def test_one_undo_takes_back_a_check_out_that_two_desks_made():
    one, two, id, _ = await checked_in_at_both()
    await synced(one, two)
    for staff in (one, two):
        await desk.check_out(staff, id, 2, "Played")
    await synced(one, two)
    await desk.undo(one, desk.last_action(one.records.players[id]))
    assert (sheet(one.repo, id).points, one.records.players[id].presence) == (3, Presence.IN)
    assert desk.is_in(one, characters.get(one.repo, id))


async def test_a_card_from_another_desk_already_holds_its_starting_points():
    one = await organiser()
    two = await enrolled(one, 2, "Desk 1")
    id = (await desk.walk_in(one, creation("Wren"), Details("Ida Berg"))).character_id
    await visits.scanned(two, *payloads.opened(cards.code_for(one, characters.get(one.repo, id))))
    assert (await desk.check_in(two, id, None)).points == 0
    assert sheet(two.repo, id).points == 3
    await synced(one, two)
    assert (sheet(two.repo, id).points, two.records.players[id].name) == (3, "Ida Berg")
