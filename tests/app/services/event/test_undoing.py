"""Undos at an event that need its staff: an honest app refuses, and staff see any other's."""

import pytest

from app.journal.action import Concern
from app.journal.papers import Certificate, sign
from app.journal.vocabulary import Certified, Settled, Undone, Witnessed
from app.services import characters, streams
from app.services.character import Approved
from app.services.errors import Refusal
from app.services.event import desk, field, inbox, joining, organising
from rules.bapa import facts
from tests.app.services.event.world import (
    PIN,
    PLAN,
    check_in,
    concerns,
    creation,
    enrolled,
    judged,
    organiser,
    player,
    read_poster,
    scan,
    sheet,
    synced,
)
from tests.app.services.play import hit, spend
from tests.fakes import CRYPTO, show

BID = facts.Points(-2, "Test against Vex")


@pytest.fixture
async def table():
    """Grim is checked in, with 5 CP."""
    boss = await organiser()
    core, id = await player(boss, 10)
    await check_in(boss, core, id)
    return boss, core, id


async def write(core, id, *told):
    async with core.change() as change:
        return change.write(id, told)


def flags(core, id):
    return characters.get(core, id).flags


@pytest.mark.parametrize("comes_back", ["by the poster", "to a referee"])
async def test_a_two_phone_spend_undone_while_away_is_flagged_on_return(table, comes_back):
    boss, core, id = table
    await joining.leave(core, [id])
    await streams.undo(core, id, await write(core, id, BID, Witnessed()))
    assert not concerns(core, id)
    if comes_back == "by the poster":
        await read_poster(core, boss, [id])
    await scan(boss, core, id)
    if comes_back == "to a referee":
        await field.act(boss, id, hit(1))
    (flag,) = flags(boss.core, id)
    assert flag.concern is Concern.OVERRULED
    assert inbox.inbox(boss).characters == [id]

    await streams.undo(boss.core, id, flag.actions[0].id)
    assert (sheet(boss.core, id).points, concerns(boss.core, id)) == (3, [])


async def test_leaving_does_not_let_a_player_undo_a_spend_or_settle_the_attempt(table):
    boss, core, id = table
    bid = await write(core, id, BID, Witnessed())
    await joining.leave(core, [id])
    with pytest.raises(Refusal, match="Ask staff"):
        await streams.undo(core, id, bid)
    await write(core, id, Undone(bid))
    await write(core, id, Settled(flags(core, id)[0].id))
    await scan(boss, core, id)
    assert (sheet(boss.core, id).points, concerns(boss.core, id)) == (3, [Concern.NEEDS_STAFF])


async def test_a_test_made_while_away_needs_staff_once_the_player_is_back(table):
    boss, core, id = table
    await joining.leave(core, [id])
    bid = await write(core, id, BID, Witnessed())
    await read_poster(core, boss, [id])
    with pytest.raises(Refusal, match="Ask staff"):
        await streams.undo(core, id, bid)


async def test_play_between_a_check_out_and_a_return_or_another_event_is_casual(table):
    boss, core, id = table
    await desk.check_out(boss, id, 0, "")
    await show(boss.core, core, id)
    for staff in (boss, await organiser(2)):
        await streams.undo(core, id, await write(core, id, BID, Witnessed()))
        await read_poster(core, staff, [id])
        await check_in(staff, core, id)
        assert not concerns(staff.core, id)
        await joining.leave(core, [id])


async def wounded(boss, core, id):
    wound = await field.act(boss, id, hit(3))
    await show(boss.core, core, id)
    return wound


async def test_an_event_on_ones_own_phone_does_not_undo_a_referees_wound(table):
    boss, core, id = table
    wound = await wounded(boss, core, id)
    await read_poster(core, await organising.create(core, PLAN, PIN), [id])
    with pytest.raises(Refusal, match="Ask staff"):
        await streams.undo(core, id, wound)


async def test_one_on_another_phone_is_flagged_and_cannot_settle_that(table):
    boss, core, id = table
    wound, fake = await wounded(boss, core, id), await organiser(2)
    await read_poster(core, fake, [id])
    await scan(fake, core, id)
    await streams.undo(fake.core, id, wound)
    await scan(boss, fake.core, id)
    (flag,) = flags(boss.core, id)
    await field.act(fake, id, lambda _: [Settled(flag.id), Approved()])
    await scan(boss, fake.core, id)
    assert concerns(boss.core, id) == [Concern.OVERRULED]

    await streams.undo(boss.core, id, flag.actions[0].id)
    assert (sheet(boss.core, id).hit_points, concerns(boss.core, id)) == (2, [])


@pytest.mark.parametrize("seed", range(2, 6))
async def test_nor_can_it_claim_the_referee_as_its_own(table, seed):
    boss, core, id = table
    referee, fake = await enrolled(boss, 20, "Referee"), await organiser(seed)
    await synced(boss, referee)
    wound = await wounded(referee, core, id)
    await read_poster(core, fake, [id])
    await write(
        core, id, Certified(sign(Certificate(referee.key, "Mine"), fake.badge.seed, CRYPTO))
    )
    await scan(fake, core, id)
    await streams.undo(fake.core, id, wound)
    await scan(boss, fake.core, id)
    assert concerns(boss.core, id) == [Concern.OVERRULED]


async def test_nor_is_it_a_place_to_undo_a_test_and_come_back_from(table):
    boss, core, id = table
    await read_poster(core, await organising.create(core, PLAN, PIN), [id])
    await streams.undo(core, id, await write(core, id, BID, Witnessed()))
    await read_poster(core, boss, [id])
    await scan(boss, core, id)
    assert concerns(boss.core, id) == [Concern.OVERRULED]


async def test_an_organiser_who_plays_undoes_their_own_approved_spend_as_staff():
    boss = await organiser()
    await read_poster(boss.core, boss)
    id = await characters.create(boss.core, creation("Grim"))
    await desk.check_in(boss, id, None)
    spent = await characters.act(boss.core, id, spend(2))
    await desk.check_in(boss, id, None)
    await streams.undo(boss.core, id, spent)
    assert (sheet(boss.core, id).points, judged(boss, id).clean) == (3, True)


async def test_the_next_event_rules_on_the_last_ones_entries_without_a_flag(table):
    boss, core, id = table
    wound, later = await wounded(boss, core, id), await organiser(2)
    await organising.trust(later, boss.event.invitation)
    await read_poster(core, later, [id])
    await scan(later, core, id)
    await streams.undo(later.core, id, wound)
    await show(later.core, core, id)
    assert concerns(later.core, id) == concerns(core, id) == []


@pytest.mark.parametrize("checked_out", [False, True])
async def test_a_spend_that_staff_approved_stays_spent(table, checked_out):
    boss, core, id = table
    spent = await characters.act(core, id, spend(2))
    await check_in(boss, core, id)
    if checked_out:
        await desk.check_out(boss, id, 0, "")
        await show(boss.core, core, id)
    with pytest.raises(Refusal, match="staff approved"):
        await streams.undo(core, id, spent)
    await write(core, id, Undone(spent))
    await scan(boss, core, id)
    assert concerns(boss.core, id) == [Concern.OVERRULED]
    assert not judged(boss, id).clean
    assert not streams.can_settle(core, core.history(id), flags(core, id)[0])


async def test_staff_undo_an_approved_spend_and_a_player_undoes_a_newer_one(table):
    boss, core, id = table
    spent = await characters.act(core, id, spend(2))
    await check_in(boss, core, id)
    await streams.undo(core, id, await characters.act(core, id, spend(1)))
    await scan(boss, core, id)
    await streams.undo(boss.core, id, spent)
    assert (sheet(boss.core, id).points, judged(boss, id).clean) == (5, True)


async def test_what_matters_is_whether_the_spend_counted_when_it_was_approved(table):
    boss, core, id = table
    await streams.undo(core, id, await characters.act(core, id, spend(1)))
    undo = await streams.undo(core, id, await characters.act(core, id, spend(2)))
    redo = await streams.undo(core, id, undo)
    await check_in(boss, core, id)
    assert judged(boss, id).clean
    await write(core, id, Undone(redo))
    await scan(boss, core, id)
    assert concerns(boss.core, id) == [Concern.OVERRULED]


async def test_an_undo_that_would_take_staffs_work_along_is_refused(table):
    boss, core, id = table
    fall = await characters.act(core, id, hit(5))
    await scan(boss, core, id)
    await field.act(boss, id, lambda _: facts.Revived(1))
    await show(boss.core, core, id)
    with pytest.raises(Refusal, match="“Revived to 1 HP” rests on that, and only staff"):
        await streams.undo(core, id, fall)
