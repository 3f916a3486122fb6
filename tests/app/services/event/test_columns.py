import pytest

from app.paperwork.roster import RosterFile
from app.paperwork.roster.column_uses import Use
from app.services.errors import Refusal
from app.services.event import columns, desk, erasure
from app.services.event.column_import import KeptColumns
from app.services.event.columns import DONE, Whose
from tests.app.services.event import world
from tests.app.services.event.safety import (
    FORM,
    column,
    due,
    imports,
    notes,
    person,
    ticks,
    whose,
    within_reach,
)
from tests.app.services.event.world import enrolled, organiser, synced


@pytest.fixture
async def boss():
    staff = await organiser(roster=None)
    await imports(staff)
    return staff


def choices(staff, content):
    return KeptColumns(staff, RosterFile(content.encode()).read(()))


def uses(staff):
    return {each.name: each.use for each in columns.kept(staff)}


async def test_what_is_kept_unasked_and_what_is_outstanding(boss):
    assert uses(boss) == {
        "Paid": Use.TICK,
        "Under 18": Use.CHECK,
        "Allergies": Use.MEDICAL,
        "Emergency contact": Use.EMERGENCY,
    }
    assert [due(boss, name) for name in ("Zoë", "Sam", "Ida")] == [
        [],
        ["Paid", "Under 18"],
        ["Paid"],
    ]
    assert b"North" not in await within_reach(boss)


async def test_a_roster_with_nothing_to_keep_writes_nothing_more():
    boss = await organiser(roster=None)
    await imports(boss, "Player,Email\nSam Lee,sam@example.org")
    assert len(boss.records_history.actions) == 1


async def test_a_tick_survives_a_later_import_until_the_file_says_something_new(boss):
    gate = await enrolled(boss, 2, "Desk")
    await ticks(gate, "Sam", "Paid")
    await ticks(gate, "Sam", "Under 18")
    await imports(boss, FORM.replace("T-001,yes", "T-001,pending").replace("T-003,", "T-003,ja"))
    await synced(boss, gate)
    assert [due(boss, name) for name in ("Zoë", "Sam", "Ida")] == [["Paid"], [], []]


async def test_two_desks_that_import_one_file_agree_on_its_columns():
    boss = await organiser(roster=None)
    gate = await enrolled(boss, 2, "Desk")
    for each in (boss, gate):
        await imports(each)
    await synced(boss, gate)
    assert (len(columns.kept(boss)), len(notes(boss, "Zoë"))) == (4, 2)


async def test_another_shops_heading_goes_to_the_same_tick(boss):
    await columns.add(boss, "Waiver", Use.TICK)
    shop = "Player,Bezahlt,Regeln gelesen\nBo Ek,ja,Ich habe sie gelesen\nAl Ng,nein,"
    kept = choices(boss, shop)
    assert [each.name for each in kept.lacking] == ["Waiver"]
    kept.choose("Regeln gelesen", column(boss, "Waiver"))
    assert kept.outstanding("Regeln gelesen") == (2, 2)
    kept.set_lenient("Regeln gelesen", True)
    assert kept.outstanding("Regeln gelesen") == (1, 2)
    await imports(boss, shop)
    assert (due(boss, "Bo Ek"), due(boss, "Al Ng")) == (["Waiver"], ["Paid", "Waiver"])


async def test_choices_are_remembered_and_a_changed_one_leaves_no_stray_tick(boss):
    await imports(boss, choices={"Camp": Use.DETAIL, "Paid": Use.DETAIL, "Allergies": None})
    again = choices(boss, FORM).choices
    assert [again[name].use for name in ("Camp", "Paid", "Allergies")] == [*[Use.DETAIL] * 2, None]
    assert due(boss, "Ida") == []


async def test_only_the_organiser_can_keep_a_medical_column_in_the_open(boss):
    with pytest.raises(Refusal, match="only the organiser"):
        choices(await enrolled(boss, 2, "Desk"), FORM).choose("Allergies", Use.DETAIL)
    with pytest.raises(Refusal, match="All staff would see"):
        await columns.add(boss, "Medication", Use.DETAIL)
    await imports(boss, choices={"Allergies": Use.DETAIL})
    assert choices(boss, FORM).choices["Allergies"].use is Use.DETAIL


async def test_a_detail_whose_cells_turn_medical_is_sealed(boss):
    await imports(boss, choices={"Camp": Use.DETAIL})
    gate = await enrolled(boss, 2, "Desk")
    await imports(gate, FORM.replace("South", "Near the hut: diabetic"))
    assert b"diabetic" not in await within_reach(gate)
    await synced(gate, boss)
    assert "Near the hut: diabetic" in notes(boss, "Sam")


async def test_an_add_on_brings_its_answers_and_a_cancelled_ticket_none():
    boss = await organiser(roster=None)
    await imports(
        boss,
        "Order code,Position ID,Status,Attendee name,Add-on to position ID,Allergies\n"
        "A1,1,paid,Bo Ek,,\nA1,2,paid,,1,Peanuts\nB2,1,canceled,Al Ng,,Shellfish",
    )
    assert notes(boss, "Bo Ek") == ["Peanuts"]
    assert b"Shellfish" not in await within_reach(boss)


async def test_a_tick_before_anyone_knew_the_player_follows_the_character_and_is_erased(boss):
    repo, id = await world.player(boss, 10, "Nameless")
    await world.scan(boss, repo, id)
    await columns.set_values(boss, Whose.of(None, id), {column(boss, "Paid"): DONE})
    await desk.check_in(boss, id, person(boss, "Ida"))
    assert due(boss, "Ida") == []
    ida = whose(boss, "Ida")
    await erasure.erase(boss, [person(boss, "Ida").id])
    assert ida.fills(boss.records.safety) == []
