import csv
import io
import re

import pytest
from msgspec.structs import replace

from app.journal.vocabulary import Left
from app.services import backup, characters, payloads, preferences, sync
from app.services.errors import Refusal
from app.services.event import cards, desk, exports, field, joining, organising, people, visits
from app.services.event.register import Details, Presence
from rules.bapa import building, facts
from rules.bapa.house import House
from rules.bapa.sheet import Attribute, Trait, Weapon, standard_weapons
from tests.app.services.event.world import (
    PIN,
    PLAN,
    ROSTER,
    award,
    body,
    check_in,
    concerns,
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
)
from tests.fakes import new_core, show


def table(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


async def test_the_event_code_brings_rules_and_weapons_but_no_starting_points():
    pike = Weapon("Pike", 3)
    boss = await organiser(plan=replace(PLAN, own_weapons=(pike,)))
    core, id = await player(boss, 10)
    assert characters.house(core) == House(fatigue_stacks=True)
    assert preferences.weapons(core) == (pike,)
    assert sheet(core, id).points == 0
    assert characters.get(core, id).history.event.name == "Thornwood"

    await joining.leave(core, [id])
    assert (characters.house(core), preferences.weapons(core)) == (House(), standard_weapons())
    assert characters.get(core, id).history.event is None


async def test_an_old_poster_does_not_take_back_a_change_of_plan():
    boss, core = await organiser(), new_core(10)
    old = boss.event.invitation
    await organising.revise(boss, replace(PLAN, house=House(revive_to=2)))
    await read_poster(core, boss)
    await joining.join(core, old, [])
    assert characters.house(core).revive_to == 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": " "}, "Give the event a name"),
        ({"sessions": ("Day", "Day")}, "same name"),
        ({"sessions": tuple(map(str, range(13)))}, "at most 12 sessions"),
        (
            {
                "own_weapons": tuple(
                    Weapon(new_core(n).random.randbytes(30).hex(), 1) for n in range(30)
                )
            },
            "too much for the poster",
        ),
    ],
)
async def test_a_plan_is_refused_with_its_cause(change, cause):
    with pytest.raises(Exception, match=cause):
        await organiser(plan=replace(PLAN, **change))


@pytest.mark.parametrize(("name", "points"), [("Grim", 5), ("vex", 3), ("Stranger", 3)])
async def test_check_in_grants_the_rosters_points_or_else_the_events(name, points):
    boss = await organiser()
    core, id = await player(boss, 10, name)
    await check_in(boss, core, id)
    await check_in(boss, core, id)
    (line,) = characters.get(core, id).ledger
    assert (line.points.amount, line.post.name, line.unverified) == (points, "Organiser", False)
    assert boss.register.counts[Presence.IN] == 1
    assert len(boss.register.people) == 3 + (name == "Stranger")


async def test_two_desks_grant_the_starting_points_once_and_count_one_person():
    boss = await organiser()
    one, two = await enrolled(boss, 2, "Desk 1"), await enrolled(boss, 3, "Desk 2")
    core, id = await player(boss, 10, "Vex")
    code = payloads.opened(sync.code_for(core, [id]))
    for staff in (one, two):
        visit = await visits.scanned(staff, *code)
        who = desk.player_of(staff, characters.get(core, id)) if staff is one else None
        await desk.check_in(staff, id, who)
        await take_code(core, visits.return_code(staff, visit))
    await synced(one, two)
    assert [sheet(c, id).points for c in (core, one.core, two.core)] == [3, 3, 3]
    assert concerns(core, id) == []
    assert two.register.players[id].details.ticket == "T-002"
    assert two.register.counts == {Presence.IN: 1, Presence.EXPECTED: 2}


async def test_a_phone_that_missed_the_poster_gets_the_event_from_the_desk():
    boss = await organiser()
    core, id = await player(None, 10)
    await check_in(boss, core, id)
    assert judged(boss, id).clean
    character = characters.get(core, id)
    assert character.history.event.name == "Thornwood"
    assert [(line.points.amount, line.post.name) for line in character.ledger] == [(5, "Organiser")]
    assert characters.house(core).fatigue_stacks


async def test_a_check_in_can_be_undone_and_made_again():
    boss = await organiser()
    core, id = await player(boss, 10)
    for _ in range(2):
        await desk.undo(boss, await check_in(boss, core, id))
        assert (sheet(boss.core, id).points, boss.register.counts[Presence.IN]) == (0, 0)
    await check_in(boss, core, id)
    assert (sheet(core, id).points, boss.register.counts[Presence.IN]) == (5, 1)


@pytest.mark.parametrize(
    ("made", "part", "words"),
    [
        ([facts.Raised(Attribute.DEXTERITY, 2)], "sums", "costs 2 CP, and 0 were paid"),
        ([facts.Points(-2, "Bribe")], "sums", "2 CP more than it had"),
        ([facts.WeaponSet(Weapon("Doom", 9))], "build", "Doom is not on the weapon list"),
        (
            [facts.WeaponSet(replace(standard_weapons()[0], damage=9))],
            "build",
            "differs from the weapon list",
        ),
        ([facts.TraitSet(Trait(n, n, True)) for n in "abc"], "build", "3 Traits, and slots for 2"),
        ([facts.TraitSet(Trait(n, n)) for n in "ab"], "build", "Fewer than half"),
    ],
)
async def test_the_verdict_names_what_is_wrong(made, part, words):
    boss = await organiser()
    core, id = await player(boss, 10)
    await characters.act(core, id, lambda _: made)
    await scan(boss, core, id)
    (fault,) = getattr(judged(boss, id), part)
    assert words in fault


async def test_a_clone_of_a_raised_character_is_no_legal_novice():
    boss = await organiser()
    core, id = await player(boss, 10)
    await check_in(boss, core, id)
    await characters.act(core, id, lambda s: building.raise_attribute(s, Attribute.STRENGTH))
    clone = await characters.clone(core, id)
    for each in (id, clone):
        await scan(boss, core, each)
    assert judged(boss, id).clean
    assert judged(boss, clone).build == [
        "It began with attributes 3, 1, 1, 1, not one 2 and three 1s."
    ]


async def test_unverified_awards_are_struck_or_approved_and_then_not_raised_again():
    boss = await organiser()
    core, id = await player(boss, 10)
    await characters.act(core, id, lambda _: facts.Points(40, "Found"))
    await scan(boss, core, id)
    assert judged(boss, id).unverified_points == 40
    await desk.strike(boss, id, judged(boss, id).unverified)
    await characters.act(core, id, lambda _: facts.Points(2, "Last year"))
    await check_in(boss, core, id)
    assert judged(boss, id).clean
    assert sheet(core, id).points == 7
    assert not any(line.unverified for line in characters.get(core, id).ledger)


async def test_a_scan_says_what_is_new_and_what_the_phone_lacks():
    boss = await organiser()
    core, id = await player(boss, 10)
    await check_in(boss, core, id)
    await field.act(boss, id, lambda _: facts.Points(1, "Costume"))
    await characters.act(core, id, lambda _: facts.Renamed("Grimm"))
    visit = await scan(boss, core, id)
    assert visit.before.name == "Grim"
    assert [action.content for action in visit.new] == [[facts.Renamed("Grimm")]]
    assert [action.content for action in visit.lacking] == [[facts.Points(1, "Costume")]]
    assert not visit.rolled_back


async def test_importing_again_doubles_nobody_and_takes_corrections():
    boss = await organiser()
    again = people.read_import(boss, ROSTER.replace(b"Rogue,", b"Rogue,9") + b"Ida Berg\n")
    assert (len(again.new), len(again.changed), again.same) == (1, 1, 2)
    await people.import_roster(boss, again)
    assert len(boss.register.people) == 4
    assert people.with_ticket(boss.register, "t002")[0].details.points == 9


async def test_two_desks_that_import_one_file_agree():
    boss = await organiser(roster=None)
    other = await enrolled(boss, 2, "Desk 1")
    for staff in (boss, other):
        await people.import_roster(staff, people.read_import(staff, ROSTER))
    await synced(boss, other)
    assert len(other.register.people) == 3


async def test_search_forgives_and_keeps_namesakes_apart():
    register = (await organiser()).register
    assert [p.name for p in people.search(register, "zoe muler")] == ["Zoë Müller"]
    assert [p.details.ticket for p in people.search(register, "SAM")] == ["T-002", "T-003"]
    assert [p.details.ticket for p in people.search(register, "sam moth")] == ["T-003"]


async def test_a_card_runs_a_character_on_a_device_that_never_saw_it():
    boss = await organiser()
    referee = await enrolled(boss, 2, "Referee")
    id = (await desk.walk_in(boss, creation("Wren"), Details("Ida Berg"))).character_id
    assert not characters.owns(boss.core, characters.get(boss.core, id))
    wounds = [
        facts.Hit(2, 2),
        facts.Fatigued(None, True),
        facts.Fatigued(Attribute.WILLPOWER, True),
    ]
    await field.act(boss, id, lambda _: wounds)
    card = payloads.opened(cards.code_for(boss, characters.get(boss.core, id)))

    for _ in range(2):
        await visits.scanned(referee, *card)
    assert sheet(referee.core, id) == sheet(boss.core, id)
    assert judged(referee, id).clean
    await characters.act(referee.core, id, lambda _: facts.Points(2, "Quest done"))
    await field.act(referee, id, lambda _: facts.Hit(2, 2))

    await synced(referee, boss)
    for staff in (referee, boss):
        character = characters.get(staff.core, id)
        assert (character.sheet.points, character.sheet.hit_points) == (5, 1)
        assert [line.post.name for line in character.ledger] == ["Organiser", "Referee"]
        assert (character.history.stand_in, character.flags) == (None, [])
    assert "Ida Berg" in cards.page(referee, [id])


async def test_a_dead_phone_is_restored_and_merges_when_it_comes_back():
    boss = await organiser()
    old, id = await player(boss, 10)
    await check_in(boss, old, id)
    await characters.act(old, id, lambda _: facts.Points(-1, "Unseen spend"))
    new = new_core(11)
    await restore(boss, id, new)
    assert characters.owns(new, characters.get(new, id))
    assert characters.house(new).fatigue_stacks
    await characters.act(new, id, lambda _: facts.Hit(1, 1))
    scans = [await scan(boss, core, id) for core in (new, old, new)]
    assert not any(visit.rolled_back for visit in scans)
    await take_code(new, visits.return_code(boss, scans[-1]))
    assert (sheet(new, id).points, sheet(new, id).hit_points) == (4, 4)


async def test_check_out_awards_once_and_can_be_undone():
    boss = await organiser()
    other = await enrolled(boss, 2, "Desk 1")
    core, id = await player(boss, 10)
    await check_in(boss, core, id)
    await synced(boss, other)
    await desk.undo(boss, await desk.check_out(boss, id, 2, "Played the event"))
    assert (sheet(boss.core, id).points, boss.register.players[id].presence) == (5, Presence.IN)
    await synced(boss, other)
    for staff in (boss, other):
        await desk.check_out(staff, id, 2, "Played the event")
    await synced(boss, other)
    await show(other.core, core, id)
    assert (sheet(core, id).points, concerns(core, id)) == (7, [])
    assert characters.get(core, id).history.event is None
    with pytest.raises(Refusal, match="not checked in"):
        await desk.check_out(boss, id, 2, "Again")
    later = await characters.create(core, creation("Heir"))
    assert characters.get(core, later).history.event is None


async def test_a_desk_that_never_heard_of_the_check_in_can_check_out():
    boss = await organiser()
    other = await enrolled(boss, 2, "Desk 1")
    for number in range(5):  # so that the check-in sorts after the check-out
        await people.remark(boss, b"nobody", f"Note {number}")
    core, id = await player(boss, 10)
    await check_in(boss, core, id)
    await scan(other, core, id)
    assert desk.is_in(other, characters.get(other.core, id))
    await desk.check_out(other, id, 2, "Attendance")
    await synced(boss, other)
    assert boss.register.counts == {Presence.OUT: 1, Presence.EXPECTED: 2}

    await check_in(boss, core, id)
    assert boss.register.counts[Presence.IN] == 1
    await desk.check_out(boss, id, 2, "Attendance")
    assert sheet(boss.core, id).points == 9


async def test_points_carry_into_an_event_that_trusts_the_last_one():
    boss = await organiser()
    referee = await enrolled(boss, 2, "Referee")
    core, id = await player(boss, 10)
    await check_in(boss, core, id)
    await award(referee, core, id, 4)
    await characters.act(core, id, lambda _: Left(boss.event.organiser))
    await characters.act(core, id, lambda _: facts.Points(9, "At home"))

    sequel = await organising.create(boss.core, replace(PLAN, name="Sequel"), PIN, boss.event)
    third = await organising.create(boss.core, replace(PLAN, name="Third"), PIN, sequel.event)
    stranger = await organiser(5, replace(PLAN, name="Elsewhere"))
    for staff, unverified in ((sequel, 9), (third, 9), (stranger, 18)):
        await scan(staff, core, id)
        assert judged(staff, id).unverified_points == unverified

    parcel = payloads.decode(body(organising.record_code(boss.event)), sync.Parcel)
    record, earlier = organising.read_event(stranger.core, parcel)
    await organising.trust(stranger, earlier.invitation, record)
    assert judged(stranger, id).unverified_points == 9
    await organising.distrust(stranger, boss.event_id)
    assert judged(stranger, id).unverified_points == 18


async def test_a_device_on_the_staff_of_several_events_signs_for_the_latest():
    staff = await organiser()
    core, id = await player(staff, 10)
    for year in range(6):
        staff = await organising.create(
            staff.core, replace(PLAN, name=f"Year {year}"), PIN, staff.event
        )
        await read_poster(core, staff, [id])
        await check_in(staff, core, id)
        await characters.act(staff.core, id, lambda _: facts.Points(1, "From the sheet"))
        assert characters.get(staff.core, id).ledger[-1].post.event == staff.event_id


async def test_exports_are_safe_in_a_spreadsheet_and_the_roster_imports_again():
    boss = await organiser()
    core, id = await player(boss, 10)
    await check_in(boss, core, id)
    await characters.act(core, id, lambda _: [facts.Points(1, "=1+1"), facts.Points(-2, "@bid")])
    await scan(boss, core, id)
    assert [row[4:] for row in table(exports.ledger(boss))[1:]] == [
        ["5", "Starting points", "5", "Organiser"],
        ["1", "'=1+1", "6", "Unverified"],
        ["-2", "'@bid", "4", ""],
    ]
    rows = table(exports.roster(boss))
    assert rows[3] == ["Zoë Müller", "Grim", "T-001", "Warrior", "In play", "Novice", "5 of 5", "4"]
    again = people.read_import(boss, exports.roster(boss))
    assert (again.new, again.roster.problems) == ({}, ())


async def test_a_backup_holds_no_staff_key_and_no_names():
    boss = await organiser()
    content = body(backup.make(boss.core))
    assert boss.badge.seed not in content
    assert b"Sam Lee" not in content


async def test_removing_an_event_leaves_only_this_devices_own_characters():
    boss = await organiser()
    own = await characters.create(boss.core, creation("Mine"))
    await read_poster(boss.core, boss, [own])
    await check_in(boss, *await player(boss, 10))
    await organising.remove(boss)
    assert [each.id for each in characters.listed(boss.core)] == [own]
    assert b"Sam Lee" not in b"".join(boss.core.store._disk.files.values())


async def test_a_printed_card_shows_what_is_spent_and_how_a_weapon_hits():
    boss = await organiser()
    id = (await desk.walk_in(boss, creation("Wren"), Details("Ida Berg"))).character_id
    brave, quick = Trait("1", "Brave", True), Trait("2", "Quick", True)
    made = [facts.TraitSet(brave), facts.TraitSet(quick), facts.Sacrificed(brave)]
    made += [facts.Fatigued(None, True), facts.WeaponSet(Weapon("Pike", 3))]
    await field.act(boss, id, lambda _: made)
    page = cards.page(boss, [id])
    assert re.findall('"ticked">(.*?)<', page) == ["Brave", "Major Fatigue"]
    assert "Pike (3 + Strength)" in page
