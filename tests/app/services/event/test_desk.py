import csv
import io
import re

import pytest
from msgspec.structs import replace

from app.journal.vocabulary import Left
from app.services import backup, characters, new_characters, payloads, sync
from app.services.bapa import sheets
from app.services.errors import Refusal
from app.services.event import cards, desk, exports, joining, organising, people, refereeing, visits
from app.services.event.staff_records import Details, Presence
from rules.bapa import building, facts
from rules.bapa.building import cloned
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
    imports,
    judged,
    organiser,
    player,
    preview,
    read_poster,
    restore,
    scan,
    sheet,
    synced,
    take_code,
)
from tests.fakes import new_repo, show


def table(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


async def test_the_event_code_brings_rules_and_weapons_but_no_starting_points():
    pike = Weapon("Pike", 3)
    boss = await organiser(plan=replace(PLAN, own_weapons=(pike,)))
    repo, id = await player(boss, 10)
    assert sheets.house(repo) == House(fatigue_stacks=True)
    assert sheets.weapons(repo) == (pike,)
    assert sheet(repo, id).points == 0
    assert characters.get(repo, id).history.event.name == "Thornwood"

    await joining.leave(repo, [id])
    assert (sheets.house(repo), sheets.weapons(repo)) == (House(), standard_weapons())
    assert characters.get(repo, id).history.event is None


async def test_an_old_poster_does_not_take_back_a_change_of_plan():
    boss, repo = await organiser(), new_repo(10)
    old = boss.event.invitation
    await organising.revise(boss, replace(PLAN, house=House(revive_to=2)))
    await read_poster(repo, boss)
    await joining.join(repo, old, [])
    assert sheets.house(repo).revive_to == 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": " "}, "Give the event a name"),
        ({"sessions": ("Day", "Day")}, "same name"),
        ({"sessions": tuple(map(str, range(13)))}, "at most 12 sessions"),
        (
            {
                "own_weapons": tuple(
                    Weapon(new_repo(n).random.randbytes(30).hex(), 1) for n in range(30)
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
    repo, id = await player(boss, 10, name)
    await check_in(boss, repo, id)
    await check_in(boss, repo, id)
    (line,) = characters.get(repo, id).ledger
    assert (line.points.amount, line.role.name, line.unverified) == (points, "Organiser", False)
    assert boss.records.counts[Presence.IN] == 1
    assert len(boss.records.people) == 3 + (name == "Stranger")


async def test_two_desks_grant_the_starting_points_once_and_count_one_person():
    boss = await organiser()
    one, two = await enrolled(boss, 2, "Desk 1"), await enrolled(boss, 3, "Desk 2")
    repo, id = await player(boss, 10, "Vex")
    code = payloads.opened(sync.code_for(repo, [id]))
    for staff in (one, two):
        visit = await visits.scanned(staff, *code)
        who = desk.player_of(staff, characters.get(repo, id)) if staff is one else None
        await desk.check_in(staff, id, who)
        await take_code(repo, visits.return_code(staff, visit))
    await synced(one, two)
    assert [sheet(c, id).points for c in (repo, one.repo, two.repo)] == [3, 3, 3]
    assert concerns(repo, id) == []
    assert two.records.players[id].details.ticket == "T-002"
    assert two.records.counts == {Presence.IN: 1, Presence.EXPECTED: 2}


async def test_a_phone_that_missed_the_poster_gets_the_event_from_the_desk():
    boss = await organiser()
    repo, id = await player(None, 10)
    await check_in(boss, repo, id)
    assert judged(boss, id).clean
    character = characters.get(repo, id)
    assert character.history.event.name == "Thornwood"
    assert [(line.points.amount, line.role.name) for line in character.ledger] == [(5, "Organiser")]
    assert sheets.house(repo).fatigue_stacks


async def test_a_check_in_can_be_undone_and_made_again():
    boss = await organiser()
    repo, id = await player(boss, 10)
    for _ in range(2):
        await desk.undo(boss, await check_in(boss, repo, id))
        assert (sheet(boss.repo, id).points, boss.records.counts[Presence.IN]) == (0, 0)
    await check_in(boss, repo, id)
    assert (sheet(repo, id).points, boss.records.counts[Presence.IN]) == (5, 1)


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
    repo, id = await player(boss, 10)
    await characters.act(repo, id, lambda _: made)
    await scan(boss, repo, id)
    (fault,) = getattr(judged(boss, id), part)
    assert words in fault


async def test_a_clone_of_a_raised_character_is_no_legal_novice():
    boss = await organiser()
    repo, id = await player(boss, 10)
    await check_in(boss, repo, id)
    await characters.act(repo, id, lambda s: building.raise_attribute(s, Attribute.STRENGTH))
    clone = await new_characters.create(repo, "bapa", [cloned(sheet(repo, id))])
    for each in (id, clone):
        await scan(boss, repo, each)
    assert judged(boss, id).clean
    assert judged(boss, clone).build == [
        "It began with attributes 3, 1, 1, 1, not one 2 and three 1s."
    ]


async def test_unverified_awards_are_struck_or_approved_and_then_not_raised_again():
    boss = await organiser()
    repo, id = await player(boss, 10)
    await characters.act(repo, id, lambda _: facts.Points(40, "Found"))
    await scan(boss, repo, id)
    assert judged(boss, id).unverified_points == 40
    await desk.strike(boss, id, judged(boss, id).unverified)
    await characters.act(repo, id, lambda _: facts.Points(2, "Last year"))
    await check_in(boss, repo, id)
    assert judged(boss, id).clean
    assert sheet(repo, id).points == 7
    assert not any(line.unverified for line in characters.get(repo, id).ledger)


async def test_a_scan_says_what_is_new_and_what_the_phone_lacks():
    boss = await organiser()
    repo, id = await player(boss, 10)
    await check_in(boss, repo, id)
    await refereeing.act(boss, id, lambda _: facts.Points(1, "Costume"))
    await characters.act(repo, id, lambda _: facts.Renamed("Grimm"))
    visit = await scan(boss, repo, id)
    assert visit.before.name == "Grim"
    assert [action.content for action in visit.new] == [[facts.Renamed("Grimm")]]
    assert [action.content for action in visit.lacking] == [[facts.Points(1, "Costume")]]
    assert not visit.rolled_back


async def test_importing_again_doubles_nobody_and_takes_corrections():
    boss = await organiser()
    again = await imports(boss, ROSTER.replace(b"Rogue,", b"Rogue,9") + b"Ida Berg\n")
    assert (len(again.new), len(again.changed), len(again.same)) == (1, 1, 2)
    assert len(boss.records.people) == 4
    assert people.with_ticket(boss.records, "t002")[0].details.points == 9


async def test_two_desks_that_import_one_file_agree():
    boss = await organiser(roster=None)
    other = await enrolled(boss, 2, "Desk 1")
    for staff in (boss, other):
        await imports(staff, ROSTER)
    await synced(boss, other)
    assert len(other.records.people) == 3


async def test_search_forgives_and_keeps_namesakes_apart():
    records = (await organiser()).records
    assert [p.name for p in people.search(records, "zoe muler")] == ["Zoë Müller"]
    assert [p.details.ticket for p in people.search(records, "SAM")] == ["T-002", "T-003"]
    assert [p.details.ticket for p in people.search(records, "sam moth")] == ["T-003"]


async def test_a_card_runs_a_character_on_a_device_that_never_saw_it():
    boss = await organiser()
    referee = await enrolled(boss, 2, "Referee")
    id = (await desk.walk_in(boss, creation("Wren"), Details("Ida Berg"))).character_id
    assert not characters.owns(boss.repo, characters.get(boss.repo, id))
    wounds = [
        facts.Hit(2, 2),
        facts.Fatigued(None, True),
        facts.Fatigued(Attribute.WILLPOWER, True),
    ]
    await refereeing.act(boss, id, lambda _: wounds)
    card = payloads.opened(cards.code_for(boss, characters.get(boss.repo, id)))

    for _ in range(2):
        await visits.scanned(referee, *card)
    assert sheet(referee.repo, id) == sheet(boss.repo, id)
    assert judged(referee, id).clean
    await characters.act(referee.repo, id, lambda _: facts.Points(2, "Quest done"))
    await refereeing.act(referee, id, lambda _: facts.Hit(2, 2))

    await synced(referee, boss)
    for staff in (referee, boss):
        character = characters.get(staff.repo, id)
        assert (character.sheet.points, character.sheet.hit_points) == (5, 1)
        assert [line.role.name for line in character.ledger] == ["Organiser", "Referee"]
        assert (character.history.stand_in, character.flags) == (None, [])
    assert "Ida Berg" in cards.page(referee, [id])


async def test_a_dead_phone_is_restored_and_merges_when_it_comes_back():
    boss = await organiser()
    old, id = await player(boss, 10)
    await check_in(boss, old, id)
    await characters.act(old, id, lambda _: facts.Points(-1, "Unseen spend"))
    new = new_repo(11)
    await restore(boss, id, new)
    assert characters.owns(new, characters.get(new, id))
    assert sheets.house(new).fatigue_stacks
    await characters.act(new, id, lambda _: facts.Hit(1, 1))
    scans = [await scan(boss, repo, id) for repo in (new, old, new)]
    assert not any(visit.rolled_back for visit in scans)
    await take_code(new, visits.return_code(boss, scans[-1]))
    assert (sheet(new, id).points, sheet(new, id).hit_points) == (4, 4)


async def test_check_out_awards_once_and_can_be_undone():
    boss = await organiser()
    other = await enrolled(boss, 2, "Desk 1")
    repo, id = await player(boss, 10)
    await check_in(boss, repo, id)
    await synced(boss, other)
    await desk.undo(boss, await desk.check_out(boss, id, 2, "Played the event"))
    assert (sheet(boss.repo, id).points, boss.records.players[id].presence) == (5, Presence.IN)
    await synced(boss, other)
    for staff in (boss, other):
        await desk.check_out(staff, id, 2, "Played the event")
    await synced(boss, other)
    await show(other.repo, repo, id)
    assert (sheet(repo, id).points, concerns(repo, id)) == (7, [])
    assert characters.get(repo, id).history.event is None
    with pytest.raises(Refusal, match="not checked in"):
        await desk.check_out(boss, id, 2, "Again")
    later = await new_characters.create(repo, "bapa", creation("Heir"))
    assert characters.get(repo, later).history.event is None


async def test_a_desk_that_never_heard_of_the_check_in_can_check_out():
    boss = await organiser()
    other = await enrolled(boss, 2, "Desk 1")
    for number in range(5):  # so that the check-in sorts after the check-out
        await people.remark(boss, b"nobody", f"Note {number}")
    repo, id = await player(boss, 10)
    await check_in(boss, repo, id)
    await scan(other, repo, id)
    assert desk.is_in(other, characters.get(other.repo, id))
    await desk.check_out(other, id, 2, "Attendance")
    await synced(boss, other)
    assert boss.records.counts == {Presence.OUT: 1, Presence.EXPECTED: 2}

    await check_in(boss, repo, id)
    assert boss.records.counts[Presence.IN] == 1
    await desk.check_out(boss, id, 2, "Attendance")
    assert sheet(boss.repo, id).points == 9


async def test_points_carry_into_an_event_that_trusts_the_last_one():
    boss = await organiser()
    referee = await enrolled(boss, 2, "Referee")
    repo, id = await player(boss, 10)
    await check_in(boss, repo, id)
    await award(referee, repo, id, 4)
    await characters.act(repo, id, lambda _: Left(boss.event.organiser))
    await characters.act(repo, id, lambda _: facts.Points(9, "At home"))

    sequel = await organising.create(boss.repo, replace(PLAN, name="Sequel"), PIN, boss.event)
    third = await organising.create(boss.repo, replace(PLAN, name="Third"), PIN, sequel.event)
    stranger = await organiser(5, replace(PLAN, name="Elsewhere"))
    for staff, unverified in ((sequel, 9), (third, 9), (stranger, 18)):
        await scan(staff, repo, id)
        assert judged(staff, id).unverified_points == unverified

    parcel = payloads.decode(body(organising.record_code(boss.event)), sync.Parcel)
    record, earlier = organising.read_event(stranger.repo, parcel)
    await organising.trust(stranger, earlier.invitation, record)
    assert judged(stranger, id).unverified_points == 9
    await organising.distrust(stranger, boss.event_id)
    assert judged(stranger, id).unverified_points == 18


async def test_a_device_on_the_staff_of_several_events_signs_for_the_latest():
    staff = await organiser()
    repo, id = await player(staff, 10)
    for year in range(6):
        staff = await organising.create(
            staff.repo, replace(PLAN, name=f"Year {year}"), PIN, staff.event
        )
        await read_poster(repo, staff, [id])
        await check_in(staff, repo, id)
        await characters.act(staff.repo, id, lambda _: facts.Points(1, "From the sheet"))
        assert characters.get(staff.repo, id).ledger[-1].role.event == staff.event_id


async def test_exports_are_safe_in_a_spreadsheet_and_the_roster_imports_again():
    boss = await organiser()
    repo, id = await player(boss, 10)
    await check_in(boss, repo, id)
    await characters.act(repo, id, lambda _: [facts.Points(1, "=1+1"), facts.Points(-2, "@bid")])
    await scan(boss, repo, id)
    assert [row[4:] for row in table(exports.ledger(boss))[1:]] == [
        ["5", "Starting points", "5", "Organiser"],
        ["1", "'=1+1", "6", "Unverified"],
        ["-2", "'@bid", "4", ""],
    ]
    rows = table(exports.roster(boss))
    assert rows[3] == ["Zoë Müller", "Grim", "T-001", "Warrior", "In play", "Novice", "5 of 5", "4"]
    again = preview(boss, exports.roster(boss))
    assert (again.new, again.cancelled, len(again.rows)) == ([], [], 3)


async def test_a_backup_holds_no_staff_key_and_no_names():
    boss = await organiser()
    content = body(backup.make(boss.repo))
    assert boss.staff_key.seed not in content
    assert b"Sam Lee" not in content


async def test_removing_an_event_leaves_only_this_devices_own_characters():
    boss = await organiser()
    own = await new_characters.create(boss.repo, "bapa", creation("Mine"))
    await read_poster(boss.repo, boss, [own])
    await check_in(boss, *await player(boss, 10))
    await organising.remove(boss)
    assert [each.id for each in characters.listed(boss.repo)] == [own]
    assert b"Sam Lee" not in b"".join(boss.repo.store._disk.files.values())


async def test_a_printed_card_shows_what_is_spent_and_how_a_weapon_hits():
    boss = await organiser()
    id = (await desk.walk_in(boss, creation("Wren"), Details("Ida Berg"))).character_id
    brave, quick = Trait("1", "Brave", True), Trait("2", "Quick", True)
    made = [facts.TraitSet(brave), facts.TraitSet(quick), facts.Sacrificed(brave)]
    made += [facts.Fatigued(None, True), facts.WeaponSet(Weapon("Pike", 3))]
    await refereeing.act(boss, id, lambda _: made)
    page = cards.page(boss, [id])
    assert re.findall('"ticked">(.*?)<', page) == ["Brave", "Major Fatigue"]
    assert "Pike (3 + Strength)" in page
