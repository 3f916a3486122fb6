"""Undos at an event that need its staff: an honest app refuses, and staff see any other's."""

import pytest

from app.journal.action import Concern
from app.journal.documents import Certificate, sign
from app.journal.vocabulary import Certified, Settled, Undone, Witnessed
from app.services import characters, corrections, new_characters
from app.services.character import Approved
from app.services.errors import Refusal
from app.services.event import desk, inbox, joining, organising, refereeing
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
    repo, id = await player(boss, 10)
    await check_in(boss, repo, id)
    return boss, repo, id


async def write(repo, id, *told):
    async with repo.transaction() as transaction:
        return transaction.write(id, told)


def flags(repo, id):
    return characters.get(repo, id).flags


@pytest.mark.parametrize("comes_back", ["by the poster", "to a referee"])
async def test_a_two_phone_spend_undone_while_away_is_flagged_on_return(table, comes_back):
    boss, repo, id = table
    await joining.leave(repo, [id])
    await corrections.undo(repo, id, await write(repo, id, BID, Witnessed()))
    assert not concerns(repo, id)
    if comes_back == "by the poster":
        await read_poster(repo, boss, [id])
    await scan(boss, repo, id)
    if comes_back == "to a referee":
        await refereeing.act(boss, id, hit(1))
    (flag,) = flags(boss.repo, id)
    assert flag.concern is Concern.OVERRULED
    assert inbox.inbox(boss).characters == [id]

    await corrections.undo(boss.repo, id, flag.actions[0].id)
    assert (sheet(boss.repo, id).points, concerns(boss.repo, id)) == (3, [])


async def test_leaving_does_not_let_a_player_undo_a_spend_or_settle_the_attempt(table):
    boss, repo, id = table
    bid = await write(repo, id, BID, Witnessed())
    await joining.leave(repo, [id])
    with pytest.raises(Refusal, match="Ask staff"):
        await corrections.undo(repo, id, bid)
    await write(repo, id, Undone(bid))
    await write(repo, id, Settled(flags(repo, id)[0].id))
    await scan(boss, repo, id)
    assert (sheet(boss.repo, id).points, concerns(boss.repo, id)) == (3, [Concern.NEEDS_STAFF])


async def test_a_test_made_while_away_needs_staff_once_the_player_is_back(table):
    boss, repo, id = table
    await joining.leave(repo, [id])
    bid = await write(repo, id, BID, Witnessed())
    await read_poster(repo, boss, [id])
    with pytest.raises(Refusal, match="Ask staff"):
        await corrections.undo(repo, id, bid)


async def test_play_between_a_check_out_and_a_return_or_another_event_is_casual(table):
    boss, repo, id = table
    await desk.check_out(boss, id, 0, "")
    await show(boss.repo, repo, id)
    for staff in (boss, await organiser(2)):
        await corrections.undo(repo, id, await write(repo, id, BID, Witnessed()))
        await read_poster(repo, staff, [id])
        await check_in(staff, repo, id)
        assert not concerns(staff.repo, id)
        await joining.leave(repo, [id])


async def wounded(boss, repo, id):
    wound = await refereeing.act(boss, id, hit(3))
    await show(boss.repo, repo, id)
    return wound


async def test_an_event_on_ones_own_phone_does_not_undo_a_referees_wound(table):
    boss, repo, id = table
    wound = await wounded(boss, repo, id)
    await read_poster(repo, await organising.create(repo, PLAN, PIN), [id])
    with pytest.raises(Refusal, match="Ask staff"):
        await corrections.undo(repo, id, wound)


async def test_one_on_another_phone_is_flagged_and_cannot_settle_that(table):
    boss, repo, id = table
    wound, fake = await wounded(boss, repo, id), await organiser(2)
    await read_poster(repo, fake, [id])
    await scan(fake, repo, id)
    await corrections.undo(fake.repo, id, wound)
    await scan(boss, fake.repo, id)
    (flag,) = flags(boss.repo, id)
    await refereeing.act(fake, id, lambda _: [Settled(flag.id), Approved()])
    await scan(boss, fake.repo, id)
    assert concerns(boss.repo, id) == [Concern.OVERRULED]

    await corrections.undo(boss.repo, id, flag.actions[0].id)
    assert (sheet(boss.repo, id).hit_points, concerns(boss.repo, id)) == (2, [])


@pytest.mark.parametrize("seed", range(2, 6))
async def test_nor_can_it_claim_the_referee_as_its_own(table, seed):
    boss, repo, id = table
    referee, fake = await enrolled(boss, 20, "Referee"), await organiser(seed)
    await synced(boss, referee)
    wound = await wounded(referee, repo, id)
    await read_poster(repo, fake, [id])
    await write(
        repo, id, Certified(sign(Certificate(referee.key, "Mine"), fake.staff_key.seed, CRYPTO))
    )
    await scan(fake, repo, id)
    await corrections.undo(fake.repo, id, wound)
    await scan(boss, fake.repo, id)
    assert concerns(boss.repo, id) == [Concern.OVERRULED]


async def test_nor_is_it_a_place_to_undo_a_test_and_come_back_from(table):
    boss, repo, id = table
    await read_poster(repo, await organising.create(repo, PLAN, PIN), [id])
    await corrections.undo(repo, id, await write(repo, id, BID, Witnessed()))
    await read_poster(repo, boss, [id])
    await scan(boss, repo, id)
    assert concerns(boss.repo, id) == [Concern.OVERRULED]


async def test_an_organiser_who_plays_undoes_their_own_approved_spend_as_staff():
    boss = await organiser()
    await read_poster(boss.repo, boss)
    id = await new_characters.create(boss.repo, "bapa", creation("Grim"))
    await desk.check_in(boss, id, None)
    spent = await characters.act(boss.repo, id, spend(2))
    await desk.check_in(boss, id, None)
    await corrections.undo(boss.repo, id, spent)
    assert (sheet(boss.repo, id).points, judged(boss, id).clean) == (3, True)


async def test_the_next_event_rules_on_the_last_ones_entries_without_a_flag(table):
    boss, repo, id = table
    wound, later = await wounded(boss, repo, id), await organiser(2)
    await organising.trust(later, boss.event.invitation)
    await read_poster(repo, later, [id])
    await scan(later, repo, id)
    await corrections.undo(later.repo, id, wound)
    await show(later.repo, repo, id)
    assert concerns(later.repo, id) == concerns(repo, id) == []


@pytest.mark.parametrize("checked_out", [False, True])
async def test_a_spend_that_staff_approved_stays_spent(table, checked_out):
    boss, repo, id = table
    spent = await characters.act(repo, id, spend(2))
    await check_in(boss, repo, id)
    if checked_out:
        await desk.check_out(boss, id, 0, "")
        await show(boss.repo, repo, id)
    with pytest.raises(Refusal, match="staff approved"):
        await corrections.undo(repo, id, spent)
    await write(repo, id, Undone(spent))
    await scan(boss, repo, id)
    assert concerns(boss.repo, id) == [Concern.OVERRULED]
    assert not judged(boss, id).clean
    assert not corrections.can_settle(repo, repo.history(id), flags(repo, id)[0])


async def test_staff_undo_an_approved_spend_and_a_player_undoes_a_newer_one(table):
    boss, repo, id = table
    spent = await characters.act(repo, id, spend(2))
    await check_in(boss, repo, id)
    await corrections.undo(repo, id, await characters.act(repo, id, spend(1)))
    await scan(boss, repo, id)
    await corrections.undo(boss.repo, id, spent)
    assert (sheet(boss.repo, id).points, judged(boss, id).clean) == (5, True)


async def test_what_matters_is_whether_the_spend_counted_when_it_was_approved(table):
    boss, repo, id = table
    await corrections.undo(repo, id, await characters.act(repo, id, spend(1)))
    undo = await corrections.undo(repo, id, await characters.act(repo, id, spend(2)))
    redo = await corrections.undo(repo, id, undo)
    await check_in(boss, repo, id)
    assert judged(boss, id).clean
    await write(repo, id, Undone(redo))
    await scan(boss, repo, id)
    assert concerns(boss.repo, id) == [Concern.OVERRULED]


async def test_an_undo_that_would_take_staffs_work_along_is_refused(table):
    boss, repo, id = table
    fall = await characters.act(repo, id, hit(5))
    await scan(boss, repo, id)
    await refereeing.act(boss, id, lambda _: facts.Revived(1))
    await show(boss.repo, repo, id)
    with pytest.raises(Refusal, match="“Revived to 1 HP” depends on that, and only staff"):
        await corrections.undo(repo, id, fall)
