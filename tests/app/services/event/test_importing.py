"""Later exports and merges, across staff devices."""

import pytest

from app.paperwork.export import xlsx_file
from app.services import corrections
from app.services.errors import Refusal
from app.services.event import desk, erasure, exports, importing, people
from app.services.event.staff_records import Details, Listed, Presence
from tests.app.services.event.world import (
    check_in,
    creation,
    enrolled,
    imports,
    organiser,
    player,
    preview,
    stored_bodies,
    synced,
)

SHOP = "Name,Character,Order code,Secret,Status\n"
FIRST = SHOP + "Ann Roe,Grim,A1X,annsecret,paid\nBo Dee,Ash,B2X,bosecret,paid\nCy Fox,,C3X,cy1,paid"


def holder(staff, code):
    (person,) = people.with_ticket(staff.records, code)
    return person


async def test_a_refund_reaches_every_desk_and_takes_back_no_check_in():
    boss = await organiser(roster=FIRST)
    one = await enrolled(boss, 2, "Desk 1")
    await check_in(one, *await player(boss, 10))
    await imports(boss, FIRST.replace("secret,paid", "secret,refunded"))
    await synced(boss, one)
    for staff in (boss, one):
        assert staff.records.counts == {Presence.IN: 1, Presence.CANCELLED: 1, Presence.EXPECTED: 1}
        assert holder(staff, "annsecret").cancelled
    await imports(one, FIRST)
    assert one.records.counts == {Presence.IN: 1, Presence.EXPECTED: 2}


async def test_the_missing_are_grouped_by_the_file_that_they_came_from():
    boss = await organiser(roster=FIRST)
    await imports(boss, "Name,Barcode\nDi Ek,551\nEd Vos,552", "other.csv")
    changes = preview(boss, FIRST.rpartition("\n")[0], "later.csv")
    groups = importing.absent(changes)
    assert [(g.source, len(g.rows), g.unrelated) for g in groups] == [
        ("players.csv", 1, False),
        ("other.csv", 2, True),
    ]
    await importing.apply(boss, changes, groups[0].rows)
    assert [p.name for p in boss.records.people.values() if p.cancelled] == ["Cy Fox"]


async def test_the_export_keeps_tickets_and_cancellations_but_no_codes():
    boss = await organiser(roster=FIRST.replace("A1X", "0042").replace("cy1,paid", "cy1,void"))
    rows = preview(await organiser(2, roster=None), exports.roster(boss, xlsx_file)).rows
    assert [(row.ticket, row.codes, row.cancelled) for row in rows] == [
        ("0042", (), False),
        ("B2X", (), False),
        ("C3X", (), True),
    ]


async def test_merged_people_share_all_and_can_be_parted():
    boss = await organiser(roster=FIRST)
    one = await enrolled(boss, 2, "Desk 1")
    id = (await desk.walk_in(boss, creation("Fen"), Details("Cyrus F"))).character_id
    await people.remark(one, holder(one, "cy1").id, "Has asthma")
    merge = await people.merge(boss, boss.records.players[id], holder(boss, "cy1"))
    await synced(boss, one)
    cy = holder(one, "cy1")
    assert (cy.name, cy.presence, cy.character_name) == ("Cy Fox", Presence.IN, "Fen")
    assert (people.search(one.records, "cyrus"), len(one.records.remarks[cy.id])) == ([cy], 1)
    assert (len(one.records.people), preview(one, FIRST).to_keep()) == (3, [])
    await corrections.undo(boss.repo, boss.records_id, merge)
    assert (len(boss.records.people), holder(boss, "cy1").presence) == (4, Presence.EXPECTED)


async def test_a_merge_outlasts_imports_and_ends_only_with_the_last_ticket():
    boss = await organiser(roster=FIRST)
    other = "Name,Barcode,Status\nAnnie R,551,paid"
    await imports(boss, other, "other.csv")
    await people.merge(boss, holder(boss, "A1X"), holder(boss, "551"))
    assert [row.player for row in (await imports(boss, other)).missing] == ["Bo Dee", "Cy Fox"]
    await imports(boss, FIRST.replace("annsecret,paid", "annsecret,void"))
    assert (len(boss.records.people), holder(boss, "551").cancelled) == (3, False)
    await imports(boss, other.replace("paid", "void"))
    assert holder(boss, "A1X").presence is Presence.CANCELLED


async def test_erasing_takes_codes_and_both_halves_of_a_merge_for_good():
    boss = await organiser(roster=FIRST)
    one = await enrolled(boss, 2, "Desk 1")
    await people.merge(boss, holder(boss, "A1X"), holder(boss, "B2X"))
    await erasure.erase(boss, [holder(boss, "B2X").id])
    await synced(boss, one)
    for staff in (boss, one):
        stored = await stored_bodies(staff)
        assert [word for word in (b"Ann", b"Bo Dee", b"secret", b"cy1") if word in stored] == [
            b"cy1"
        ]
        assert (people.with_ticket(staff.records, "bosecret"), preview(staff, FIRST).erased) == (
            [],
            2,
        )


async def test_only_the_organiser_merges():
    boss = await organiser(roster=FIRST)
    one = await enrolled(boss, 2, "Desk 1")
    ann, bo = holder(one, "A1X"), holder(one, "B2X")
    with pytest.raises(Refusal, match="Only the organiser"):
        await people.merge(one, ann, bo)
    async with one.repo.transaction() as transaction:
        one.record(transaction, Listed(bo.id, ann.id))
    await synced(boss, one)
    assert len(boss.records.people) == 3
