"""A long staff stream is stored and folded a little at a time, with the same result."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from app.device.disk import DiskError
from app.journal.action import Concern
from app.journal.stream import Stream
from app.services import archive, corrupt_records
from app.services.errors import Refusal
from app.services.event import desk, erasure, organising, people
from app.services.event.staff_records import Details, Presence, StaffRecords
from tests.app.services.event.world import (
    check_in,
    creation,
    enrolled,
    organiser,
    player,
    reopened,
    stored_bodies,
    synced,
)


@pytest.fixture(autouse=True)
def short_recent_part(monkeypatch):
    monkeypatch.setattr(archive, "MAX_RECENT", 5)


def roster(size):
    rows = (f"Player {n},Hero {n},T{n}" for n in range(size))
    return "\n".join(["Player,Character,Ticket", *rows]).encode()


def files(staff):
    return staff.repo.store._disk.files


def archive_of(staff):
    return archive.archive_database(staff.records_id)


def told(records):
    def shown(person):
        moved = person.moved and person.moved.entry.id
        return person.details, [*person.characters.items()], person.presence, moved

    assert all(records.people[person.id] is person for person in records.players.values())
    return (
        [(id, shown(person)) for id, person in records.people.items()],
        {character: person.id for character, person in records.players.items()},
        {id: [text for _, text in notes] for id, notes in records.remarks.items() if notes},
        (records.counts, records.forgotten, records.traces, sorted(records.naming)),
    )


async def test_a_check_in_writes_little_of_a_long_roster():
    boss = await organiser(roster=roster(300))
    before = files(boss)
    await check_in(boss, *await player(boss, 10, "Hero 7"))
    written = sum(len(raw) for name, raw in files(boss).items() if before.get(name) != raw)
    assert written < len(before[archive_of(boss)]) / 10
    assert told((await reopened(boss)).records) == told(boss.records)


@pytest.mark.parametrize("seed", range(6))
async def test_two_desks_at_work_hold_what_a_restart_reads(seed):
    luck = Random(seed)
    boss = await organiser(roster=roster(8))
    desks = [boss, await enrolled(boss, 2, "Desk")]
    phones = [await player(boss, 10 + n, f"Hero {n}") for n in range(5, 10)]
    for step in range(40):
        staff, (phone, id) = luck.choice(desks), luck.choice(phones)
        earlier, as_it_was = staff.records, told(staff.records)
        person = luck.choice([*earlier.people.values()])
        renamed = replace(person.details, player=f"Renamed {step}")
        moved = desk.last_action(person)
        jobs = [
            (6, check_in, staff, phone, id),
            (2, desk.check_in, staff, id, person),
            (3, desk.check_out, staff, id, 1, "Played"),
            (1, desk.walk_in, staff, creation(f"Walker {step}"), Details(f"Guest {step}")),
            (2, people.remark, staff, luck.choice([id, person.id]), f"Note {step}"),
            (1, people.set_details, staff, person, renamed),
            (1 if moved else 0, desk.undo, staff, moved),
            (1, erasure.erase, boss, [person.id]),
            (0.2, erasure.erase_everyone, boss),
            (2, synced, *desks),
        ]
        ((_, job, *arguments),) = luck.choices(jobs, [weight for weight, *_ in jobs])
        try:
            await job(*arguments)
        except Refusal:
            continue
        assert told(earlier) == as_it_was
        held, again = staff.records_history.stream, (await reopened(staff)).records_history
        assert (held.heads, held.bodies) == (again.stream.heads, again.stream.bodies)
        afresh = Stream(held.kind, held.founder, held.feeds)
        assert (held.entries, held._seen) == (afresh.entries, afresh._seen)
        assert told(staff.records) == told(StaffRecords(again))


async def test_a_check_in_from_another_desk_continues_the_fold():
    boss = await organiser(roster=roster(8))
    gate = await enrolled(boss, 2, "Gate")
    for n in range(3):
        await check_in(boss, *await player(boss, 10 + n, f"Hero {n}"))
        before = gate.records_history
        await synced(boss, gate)
        assert gate.records_history.earlier() is before
    assert gate.records.counts[Presence.IN] == 3
    assert told(gate.records) == told(StaffRecords((await reopened(gate)).records_history))


@pytest.mark.parametrize("seed", range(4))
async def test_two_desks_that_sync_often_agree_with_a_fresh_fold(seed):
    luck = Random(seed)
    boss = await organiser(roster=roster(4))
    desks = [boss, await enrolled(boss, 2, "Desk")]
    phones = [await player(boss, 10 + n, f"Hero {n}") for n in range(4)]
    for step in range(15):
        staff, (phone, id) = luck.choice(desks), luck.choice(phones)
        person = luck.choice([*staff.records.people.values()])
        moved = desk.last_action(person)
        jobs = [
            (6, check_in, staff, phone, id),
            (3, desk.check_out, staff, id, 1, "Played"),
            (1, people.remark, staff, person.id, f"Note {step}"),
            (3 if moved else 0, desk.undo, staff, moved),
        ]
        ((_, job, *arguments),) = luck.choices(jobs, [weight for weight, *_ in jobs])
        with suppress(Refusal):
            await job(*arguments)
        if luck.random() < 0.8:
            await synced(*desks)
        for each in desks:
            afresh = each.repo.read(each.records_history.stream)
            assert told(each.records) == told(StaffRecords(afresh))


async def test_a_check_in_that_is_not_saved_changes_nobody():
    boss = await organiser(roster=roster(8))
    before = told(boss.records)
    boss.repo.store._disk.full = True
    with pytest.raises(DiskError):
        await desk.walk_in(boss, creation("Hero 1"), people.search(boss.records, "T1")[0])
    assert told(boss.records) == before


async def test_an_erasure_reaches_the_archive_of_every_staff_device():
    boss = await organiser(roster=roster(8))
    referee = await enrolled(boss, 2, "Referee")
    await erasure.erase(boss, [people.search(boss.records, "T3")[0].id])
    await synced(boss, referee)
    for staff in (boss, referee):
        archived = b"".join(staff.repo.parcel_in(archive_of(staff)).bodies)
        assert b"Player 4" in archived
        assert b"Player 3" not in archived + await stored_bodies(staff)


async def test_removing_the_event_removes_the_archive():
    boss = await organiser(roster=roster(8))
    name = archive_of(boss)
    assert name in files(boss)
    await organising.remove(boss)
    assert name not in files(boss)


@pytest.mark.parametrize("part", ["archive-", "stream-"])
async def test_with_either_part_damaged_a_sync_brings_all_back_and_forks_nothing(part):
    boss = await organiser(roster=roster(8))
    referee = await enrolled(boss, 2, "Referee")
    await desk.walk_in(referee, creation("Moth"), Details("Ida"))
    await synced(boss, referee)
    files(referee)[part + referee.records_id.hex()] = b"scratched"
    referee = await reopened(referee)
    assert referee.records.people == {}
    assert corrupt_records.names(referee.repo) == ["An event's staff records"]
    await desk.walk_in(referee, creation("Vex"), Details("Bo"))
    await synced(referee, boss)
    referee = await reopened(referee)
    assert len(referee.records.people) == 10
    assert Concern.REWRITTEN not in [each.concern for each in referee.records_history.open_flags()]
