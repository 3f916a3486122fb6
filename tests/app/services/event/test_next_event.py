"""A character's place at an event outlasts its phone, and carries into the next event."""

import pytest
from msgspec.structs import replace

from app.services import backup, characters, payloads, second_device
from app.services.errors import Refusal
from app.services.event import (
    cards,
    desk,
    enrolment,
    exports,
    grants,
    inbox,
    organising,
    refereeing,
    visits,
)
from app.services.event.staff_records import Details
from rules.bapa.facts import Points
from tests.app.services.event.world import (
    PIN,
    PLAN,
    award,
    body,
    check_in,
    creation,
    enrolled,
    judged,
    organiser,
    player,
    read_poster,
    restore,
    scan,
    sheet,
    synced,
    take_code,
    take_grant,
)
from tests.fakes import new_repo, restarted, show


async def sequel(staff, **changes):
    plan = replace(PLAN, name="Sequel", **changes)
    return await organising.create(staff.repo, plan, PIN, staff.event)


def owned(repo):
    return [each.id for each in characters.listed(repo) if each.owned]


def exported(staff):
    return exports.roster(staff), exports.ledger(staff)


async def read_card(staff, printer, id):
    code = cards.code_for(printer, characters.get(printer.repo, id))
    await visits.scanned(staff, *payloads.opened(code))


async def walk_in_who_left(staff):
    id = (await desk.walk_in(staff, creation("Wren"), Details("Ida Berg"))).character_id
    await desk.check_out(staff, id, 3, "Played")
    return id


async def test_a_phone_that_missed_the_poster_and_died_is_replaced():
    boss = await organiser()
    old, id = await player(None, 10)
    await check_in(boss, old, id)
    new = new_repo(11)
    await restore(boss, id, new)
    assert owned(new) == owned(restarted(new)) == [id]
    await take_grant(new, await grants.announce(boss, Points(2, "For all")))
    await scan(boss, new, id)
    assert (sheet(boss.repo, id).points, characters.get(boss.repo, id).pending) == (7, 0)
    assert judged(boss, id).clean

    restored, second = new_repo(12), new_repo(13)
    await backup.restore(restored, backup.read(restored, body(backup.make(new))))
    await second_device.add_owner(new, [id], (await second_device.device_code(second)).key)
    await show(new, second, id)
    assert owned(restarted(restored)) == owned(second) == [id]


async def test_another_organiser_can_make_the_replacement_an_owner_too():
    boss, elsewhere = await organiser(), await organiser(5)
    old, id = await player(None, 10)
    await check_in(boss, old, id)
    new = new_repo(11)
    await restore(boss, id, new)
    await check_in(elsewhere, new, id)
    bid = await characters.act(new, id, lambda _: Points(-1, "Bid"))
    await scan(elsewhere, new, id)
    assert elsewhere.repo.history(id).by_id[bid].pending
    await restore(elsewhere, id, new)
    assert not elsewhere.repo.history(id).by_id[bid].pending


async def test_an_event_of_ones_own_making_takes_nobodys_character():
    boss, thief = await organiser(), await organiser(5)
    repo, id = await player(boss, 10)
    await check_in(boss, repo, id)
    await scan(thief, repo, id)
    accomplice = new_repo(11)
    await restore(thief, id, accomplice)
    await scan(boss, accomplice, id)
    assert len(characters.get(boss.repo, id).history.trust.owners) == 1


@pytest.mark.parametrize("printed_by_organiser", [True, False])
async def test_a_walk_ins_card_carries_its_points_to_a_new_desk_at_the_next_event(
    printed_by_organiser,
):
    boss = await organiser()
    printer = boss if printed_by_organiser else await enrolled(boss, 2, "Desk 1")
    id = await walk_in_who_left(printer)
    if not printed_by_organiser:
        await synced(printer, boss)
    later = await sequel(boss)
    new_desk = await enrolled(later, 3, "New desk")
    await read_card(new_desk, printer, id)
    assert judged(new_desk, id).clean
    assert (await desk.check_in(new_desk, id, None)).points == 0
    await refereeing.act(new_desk, id, lambda _: Points(2, "Quest done"))
    early, late = new_repo(10), new_repo(11)
    await restore(new_desk, id, early)
    await synced(new_desk, later)
    await restore(later, id, late)
    await show(late, early, id)
    for repo in (new_desk.repo, later.repo, early, late):
        character = characters.get(repo, id)
        assert (character.sheet.points, character.pending, character.flags) == (8, 0, [])
        assert character.history.event.name == "Sequel"
    assert owned(early) == owned(late) == [id]
    assert judged(later, id).clean


async def test_a_card_from_the_last_events_revoked_device_is_refused():
    boss = await organiser()
    lost = await enrolled(boss, 2, "Desk 1")
    await enrolment.revoke(boss, lost.key)
    id = await walk_in_who_left(lost)
    with pytest.raises(Refusal, match="Desk 1, which is revoked"):
        await read_card(await enrolled(await sequel(boss), 3, "New desk"), lost, id)


@pytest.mark.parametrize("at_another_desk", [False, True])
@pytest.mark.parametrize("ending", ["checked out", "checked out in absence", "never checked out"])
async def test_a_finished_events_exports_do_not_change(ending, at_another_desk):
    boss = await organiser()
    referee = await enrolled(boss, 2, "Referee")
    repo, id = await player(boss, 10)
    await check_in(boss, repo, id)
    await characters.act(repo, id, lambda _: Points(-1, "Bid"))
    visit = await scan(boss, repo, id)
    if ending != "never checked out":
        await desk.check_out(boss, id, 2, "Played")
    if ending == "checked out":
        await take_code(repo, visits.return_code(boss, visit))
    wren = await walk_in_who_left(boss)
    await synced(boss, referee)
    before = exported(boss)
    assert b"Bid" in before[1]

    await characters.act(repo, id, lambda _: Points(9, "At home"))
    latecomer, moth = await player(boss, 11, "Moth")  # by the old poster
    later = await sequel(boss)
    staff = await enrolled(later, 3, "New desk") if at_another_desk else later
    await check_in(staff, repo, id)
    await award(staff, repo, id, 4)
    await check_in(staff, latecomer, moth)
    await read_card(staff, boss, wren)
    await desk.check_in(staff, wren, None)
    await desk.check_out(staff, wren, 1, "Played again")
    if at_another_desk:
        await synced(staff, later)
    await synced(boss, referee)
    assert exported(boss) == exported(referee) == before
    assert inbox.inbox(boss).count == 0
    assert b"Played again" in exports.ledger(later)


async def test_a_late_sync_from_the_events_own_referee_still_reaches_its_ledger():
    boss = await organiser()
    referee = await enrolled(boss, 2, "Referee")
    repo, id = await player(boss, 10)
    await check_in(boss, repo, id)
    await scan(referee, repo, id)
    await refereeing.act(referee, id, lambda _: Points(2, "Last scene"))
    await check_in(await sequel(boss), repo, id)
    await synced(referee, boss)
    assert b"Last scene,7,Referee" in exports.ledger(boss)


@pytest.mark.parametrize(("for_returning", "points"), [(False, 5), (True, 8)])
async def test_starting_points_go_to_new_characters_unless_the_plan_says(for_returning, points):
    boss = await organiser()
    repo, id = await player(boss, 10)
    await check_in(boss, repo, id)
    later = await sequel(boss, points_for_returning=for_returning)
    await check_in(later, repo, id)
    assert sheet(repo, id).points == points
    assert (await check_in(later, *await player(later, 11))).points == 3


async def test_a_character_from_elsewhere_is_new_once_its_points_are_struck():
    elsewhere, boss = await organiser(5), await organiser()
    repo, id = await player(elsewhere, 10, "Stranger")
    await check_in(elsewhere, repo, id)
    await scan(boss, repo, id)
    assert desk.points_to_grant(boss, characters.get(boss.repo, id), None) == 0
    await desk.strike(boss, id, judged(boss, id).unverified)
    assert (await desk.check_in(boss, id, None)).points == 3


async def test_last_years_broadcasts_are_good_only_for_those_who_were_there():
    boss = await organiser()
    offers = [await grants.announce(boss, Points(5, f"Broadcast {n}")) for n in range(3)]
    honest, gone = await player(boss, 10), await player(boss, 11, "Vex")
    for repo, id in (honest, gone):
        await take_grant(repo, offers[0])
        await check_in(boss, repo, id)
    await take_grant(honest[0], offers[1])  # and no staff saw it afterwards
    visit = await scan(boss, *gone)
    await desk.check_out(boss, gone[1], 0, "Played")
    await take_code(gone[0], visits.return_code(boss, visit))
    later = await sequel(boss)

    await read_poster(gone[0], boss, [gone[1]])
    newcomer = await player(boss, 12, "Moth")
    for offer in offers:
        for repo, _ in (gone, newcomer):
            await take_grant(repo, offer)
    for (repo, id), unverified in ((honest, 0), (gone, 10), (newcomer, 15)):
        await scan(later, repo, id)
        assert judged(later, id).unverified_points == unverified

    await check_in(later, *honest)
    await read_poster(honest[0], boss, [honest[1]])
    await take_grant(honest[0], offers[2])
    await scan(later, *honest)
    assert judged(later, honest[1]).unverified_points == 5


async def test_a_broadcast_taken_in_the_queue_passes_the_desk():
    boss = await organiser()
    repo, id = await player(boss, 10)
    await take_grant(repo, await grants.announce(boss, Points(2, "Early birds")))
    await scan(boss, repo, id)
    assert judged(boss, id).clean
