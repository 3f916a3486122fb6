from random import Random

import pytest

from app.journal.vocabulary import Erased, Undone
from app.services.errors import Refusal
from app.services.event import desk, erasure, people
from app.services.event.staff_records import AllForgotten, Details, Forgotten
from tests.app.services.event import world
from tests.app.services.event.world import (
    ROSTER,
    check_in,
    creation,
    enrolled,
    organiser,
    player,
    preview,
    sheet,
    stored_bodies,
    synced,
    tell,
)

HEADINGS = "Player,Character,Ticket\n"


def named(staff, query):
    return people.search(staff.records, query)[0]


async def imports(staff, rows):
    return await world.imports(staff, HEADINGS + rows)


async def test_an_erasure_reaches_every_byte_of_every_staff_device():
    boss = await organiser()
    referee = await enrolled(boss, 2, "Referee")
    repo, id = await player(boss, 10)
    await check_in(boss, repo, id)
    await synced(boss, referee)
    await people.remark(referee, id, "Has asthma")  # unknown to the device that erases
    await erasure.erase(boss, [boss.records.players[id].id])
    await synced(boss, referee)
    for staff in (boss, referee):
        stored = await stored_bodies(staff)
        assert b"Sam Lee" in stored
        assert not any(word in stored for word in (b"ller", b"T-001", b"asthma"))
        assert staff.records.players[id].name == "Grim"
        assert people.search(staff.records, "Zoe") == []
        assert sheet(staff.repo, id).points == 5
    assert preview(boss, ROSTER).erased == 1


async def test_a_desk_cannot_erase_even_by_writing_the_entries_itself():
    boss = await organiser()
    referee, other = await enrolled(boss, 2, "Referee"), await enrolled(boss, 3, "Desk")
    for attempt in (erasure.erase_everyone(referee), erasure.erase(referee, [b"someone"])):
        with pytest.raises(Refusal, match="Only the organiser"):
            await attempt
    everyone = [*map(Forgotten, referee.records.people)]
    async with referee.repo.transaction() as transaction:
        referee.record(
            transaction,
            AllForgotten(),
            *everyone,
            Erased((*referee.records_history.stream.bodies,)),
        )
    for staff in (boss, other):
        await synced(referee, staff)
        assert not staff.records.forgotten
        assert (await stored_bodies(staff)).count(b"Sam Lee") == 2
    assert len(erasure.requested(boss.records).people) == 3


async def test_a_desk_cannot_undo_an_erasure():
    boss = await organiser()
    referee = await enrolled(boss, 2, "Referee")
    await erasure.erase_everyone(boss)
    await synced(boss, referee)
    async with referee.repo.transaction() as transaction:
        referee.record(
            transaction, *(Undone(action.id) for action in referee.records_history.actions)
        )
    await synced(boss, referee)
    assert preview(boss, ROSTER).erased == 3


@pytest.mark.parametrize("seed", range(6))
async def test_erasing_everyone_reaches_those_whom_only_an_unsynced_device_knew(seed):
    boss, luck = await organiser(), Random(seed)
    one, two = await enrolled(boss, 2, "Desk 1"), await enrolled(boss, 3, "Desk 2")
    await synced(boss, one)
    await erasure.erase_everyone(boss)
    await desk.walk_in(one, creation("Wren"), Details("Ida Berg"))
    await imports(two, "Bo Ek,Ash,T-9")
    await people.remark(two, (await player(boss, 10))[1], "Has asthma")  # never checked in
    devices = [boss, one, two]
    for _ in range(6):
        sender, receiver = luck.sample(devices, 2)
        await tell(sender, receiver)
        if receiver.records.forgotten:  # it has heard, so it holds nothing from before
            assert await stored_bodies(receiver) == b""
    for pair in ((one, two), (boss, one), (boss, two), (boss, one)):
        await synced(*pair)
    for staff in devices:
        assert await stored_bodies(staff) == b""
        assert preview(staff, f"{HEADINGS}Bo Ek,Ash,T-10".encode()).erased == 1
        assert staff.records.forgotten == staff.records.named_by_organiser

    await desk.walk_in(one, creation("Fen"), Details("Late Comer"))
    await synced(one, boss)
    assert named(boss, "Fen").name == "Late Comer"


@pytest.mark.parametrize(
    ("imported", "again"),
    [
        (["Ida Berg,Wren,T-1", "Ida Berg,Wren,T-2"], "Ida Berg,Wren,T-2"),
        (["Ida Berg,Wren,T-1", "Ida Berg,Wren,T-2"], "Ida Berg,Wren,T-1"),
        (["Ida Berg,Wren,T-1", "Ida Berg,Wren,T-2"], "Ida Berg,Fen,T-2"),
        (["Ida Berg,Wren,T-1"], "Berg Ida,Wren,T-3"),
        (["Ida Berg,Wren,T-1"], "Ida Burg,Wren,T-1"),
        (["Ida Berg,,"], "Ida Berg,Wren,T-1"),
    ],
)
async def test_an_erased_person_stays_erased_though_their_row_changes(imported, again):
    boss = await organiser(roster=None)
    for row in imported:
        await imports(boss, row)
    await erasure.erase(boss, [named(boss, "Ida").id])
    plan = await imports(boss, again)
    assert (plan.erased, plan.new) == (1, [])


async def test_an_erasure_spares_a_namesake_whether_listed_or_new():
    boss = await organiser()
    await erasure.erase(boss, [named(boss, "Vex").id])
    plan = await imports(boss, "Sam Lee,Vex,T-7\nSam Lee,Moth,T-8\nSam Lee,Ash,T-9")
    assert plan.erased == 1
    assert [row.character for row in (*plan.changed, *plan.new)] == [
        "Moth",
        "Ash",
    ]
