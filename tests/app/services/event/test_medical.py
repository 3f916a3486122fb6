from random import Random

import pytest

from app.journal.stream import Draft
from app.journal.vocabulary import Undone
from app.paperwork.roster.column_uses import Use
from app.services.errors import Refusal
from app.services.event import (
    cards,
    columns,
    enrolment,
    erasure,
    exports,
    key_backup,
    medical,
    medical_notes,
    people,
    visits,
)
from app.services.event.safety_records import Cells, Permitted, safety_of
from tests.app.services.event import world
from tests.app.services.event.safety import (
    FORM,
    column,
    imports,
    notes,
    person,
    whose,
    within_reach,
)
from tests.app.services.event.world import enrolled, organiser, synced
from tests.fakes import new_repo

ZOE = ["Bee stings", "Ute 07700 900123"]
LATER = FORM.replace("Bee stings", "Wasp stings")


@pytest.fixture
async def staff():
    """The organiser, a first-aider who may not read yet, and a desk."""
    boss = await organiser(roster=None)
    aid, desk = await enrolled(boss, 2, "First aid"), await enrolled(boss, 3, "Desk")
    await synced(aid, boss)
    return boss, aid, desk


@pytest.fixture
async def permitted(staff):
    boss, aid, desk = staff
    await imports(boss)
    await medical.permit(boss, aid.key, True)
    await synced(boss, desk)
    await synced(desk, aid)
    return staff


async def test_only_the_organiser_reads_them_until_a_device_is_permitted(staff):
    boss, aid, desk = staff
    assert not medical.in_use(boss)
    await imports(boss)
    await synced(boss, aid)
    assert notes(boss, "Zoë") == ZOE
    assert b"Bee" in await within_reach(boss)
    assert b"Bee" not in await within_reach(aid, boss)
    with pytest.raises(Refusal, match="may not read"):
        notes(aid, "Zoë")
    with pytest.raises(Refusal, match="Only the organiser"):
        await medical.permit(desk, desk.key, True)


async def test_a_later_permit_opens_earlier_details_by_way_of_a_device_that_cannot(permitted):
    boss, aid, desk = permitted
    assert notes(await world.reopened(aid), "Zoë") == ZOE
    reach = await within_reach(desk, boss, aid)
    assert (b"Bee" in reach, b"07700" in reach, b"Sam Lee" in reach) == (False, False, True)


async def test_having_an_allergy_does_not_show_in_what_a_desk_holds(permitted):
    fills = permitted[2].records.safety.fills.values()
    assert len(fills) == 3
    assert len({len(cells.box) for each in fills for _, _, cells in each}) == 1


async def test_a_withdrawn_device_loses_its_key_and_gets_none_to_later_details(permitted):
    boss, aid, _ = permitted
    await medical.permit(boss, aid.key, False)
    await imports(boss, LATER)
    assert b"Wasp" not in await within_reach(aid, boss)
    await synced(boss, aid)
    assert b"stings" not in await within_reach(aid, boss)
    await medical.permit(boss, aid.key, True)
    await synced(boss, aid)
    assert notes(aid, "Zoë")[0] == "Wasp stings"


async def test_a_key_that_a_desk_shared_before_it_heard_of_the_withdrawal_is_dropped(permitted):
    boss, aid, desk = permitted
    await medical.permit(boss, aid.key, False)
    await synced(boss, aid)
    await imports(desk, LATER)
    await synced(desk, aid)
    assert b"stings" not in await within_reach(aid, desk)


async def test_revoking_a_device_withdraws_it(permitted):
    boss, aid, desk = permitted
    await enrolment.revoke(boss, aid.key)
    await synced(boss, desk)
    await imports(desk, LATER)
    assert [member.name for member in medical.readers(desk)] == ["Organiser"]
    assert b"Wasp" not in await within_reach(aid, boss, desk)


async def test_staff_cannot_permit_themselves_or_take_a_withdrawal_back(permitted):
    boss, aid, _ = permitted
    await medical.permit(boss, aid.key, False)
    withdrawal = boss.records_history.actions[-2]
    async with aid.repo.transaction() as transaction:
        forged = [Draft([Permitted(aid.key)], action=withdrawal.id), Draft([Undone(withdrawal.id)])]
        aid.record_many(transaction, forged)
    await synced(aid, boss)
    assert boss.records.safety.withdrawn
    assert [member.name for member in medical.readers(boss)] == ["Organiser"]
    assert b"Bee" not in await within_reach(aid, boss)


async def test_an_import_on_a_desk_is_for_the_readers_and_not_for_the_desk(permitted):
    boss, aid, desk = permitted
    await imports(desk, LATER)
    assert b"Wasp" not in await within_reach(desk)
    await synced(desk, aid)
    await synced(desk, boss)
    assert notes(aid, "Zoë") == notes(boss, "Zoë") == ["Wasp stings", ZOE[1]]


async def test_a_reader_whom_the_desk_did_not_know_of_is_told_and_then_gets_the_key(staff):
    boss, aid, desk = staff
    await imports(desk)
    await medical.permit(boss, aid.key, True)
    await synced(boss, aid)
    await synced(desk, aid)
    assert medical_notes.read(aid, whose(aid, "Zoë")).incomplete
    await synced(aid, boss)
    assert notes(aid, "Zoë") == ZOE


async def test_a_restored_key_reads_everything_and_can_permit(permitted):
    boss, _, desk = permitted
    repo = new_repo(7)
    locked = key_backup.read_key(repo, world.body(key_backup.export_key(boss, world.PASSPHRASE)))
    seed = key_backup.open_key(repo, locked, world.PASSPHRASE)
    restored = await key_backup.restore_key(repo, locked, seed, world.PIN)
    await synced(desk, restored)
    assert notes(restored, "Zoë") == ZOE
    await medical.permit(restored, desk.key, True)
    await synced(restored, desk)
    assert notes(desk, "Zoë") == ZOE


async def test_importing_again_writes_nothing_and_loses_neither_a_note_nor_an_allergy(permitted):
    boss, aid, desk = permitted
    await medical_notes.add(desk, whose(desk, "Zoë"), Use.MEDICAL, "On warfarin")
    assert b"warfarin" not in await within_reach(desk)
    saves = boss.repo.saves
    await imports(boss)
    assert boss.repo.saves == saves
    await imports(boss, FORM.replace("Bee stings", ""))
    await synced(desk, boss)
    await synced(boss, aid)
    lines = medical_notes.read(aid, whose(aid, "Zoë")).lines
    assert [(line.text, line.emptied) for line in lines[:2]] == [
        ("On warfarin", False),
        ("Bee stings", True),
    ]


async def test_two_who_are_merged_keep_the_details_of_both(staff):
    boss, *_ = staff
    await imports(boss)
    await people.merge(boss, person(boss, "Sam"), person(boss, "Zoë"))
    assert {"Bee stings", "Kim 07700 900456"} < set(notes(boss, "Sam"))


async def test_they_are_in_no_code_card_or_export(permitted):
    boss, *_ = permitted
    repo, id = await world.player(boss, 10)
    await world.check_in(boss, repo, id)
    assert notes(boss, "Grim") == ZOE
    given = [visits.return_code(boss, visits.Visit(id)), *repo.store._disk.files.values()]
    written = [cards.page(boss, [id]), list(exports.roster(boss)), list(exports.ledger(boss))]
    assert "Zoë" in str(written)
    assert not any(secret in str([given, written]) for secret in ("Bee", "07700", "Allergies"))


@pytest.mark.parametrize("everyone", [False, True])
async def test_erasing_removes_them_with_a_note_that_syncs_later(permitted, everyone):
    boss, aid, desk = permitted
    await medical_notes.add(aid, whose(aid, "Zoë"), Use.MEDICAL, "On warfarin")
    zoe = person(boss, "Zoë").id
    await (erasure.erase_everyone(boss) if everyone else erasure.erase(boss, [zoe]))
    await synced(boss, desk)
    await synced(desk, aid)
    reach = await within_reach(aid, desk, boss)
    assert (b"Bee" in reach, b"warfarin" in reach, b"Kim" in reach) == (False, False, not everyone)
    await imports(boss)
    assert b"Bee" not in await within_reach(boss)


async def test_a_detail_that_is_made_medical_leaves_the_other_devices(permitted):
    boss, aid, desk = permitted
    await imports(boss, choices={"Camp": Use.DETAIL})
    await synced(boss, desk)
    await columns.set_values(desk, whose(desk, "Ida"), {column(desk, "Camp"): "Yonder"})
    await columns.seal(boss, column(boss, "Camp"))
    await synced(boss, desk)
    await synced(desk, aid)
    reach = await within_reach(desk, boss)
    assert (b"North" in reach, b"Yonder" in reach) == (False, False)
    assert (set(notes(aid, "Zoë")), notes(aid, "Ida")) == ({"North", *ZOE}, ["Yonder"])
    assert len(columns.outstanding(aid, whose(aid, "Sam"))) == 2


@pytest.mark.parametrize("seed", range(3))
async def test_whatever_the_order_exactly_the_permitted_can_read_once_all_have_synced(staff, seed):
    luck, (boss, *others), written = Random(seed), staff, []
    await imports(boss)
    for other in others:
        await synced(boss, other)
    for number in range(14):
        one, other = luck.sample(staff, 2)
        match luck.randrange(3):
            case 0:
                await medical.permit(boss, luck.choice(others).key, luck.random() < 0.6)
            case 1:
                written.append(f"Note number {number}.")
                await medical_notes.add(one, whose(one, "Ida"), Use.MEDICAL, written[-1])
            case 2:
                await synced(one, other)
        afresh = safety_of.__wrapped__(one.repo.read(one.records_history.stream))
        assert [*map(len, vars(afresh).values())] == [*map(len, vars(one.records.safety).values())]
    for other in (*others, *others):
        await synced(boss, other)
    for each in staff:
        if medical.may_read(each):
            assert sorted(notes(each, "Ida")) == sorted(written)
        else:
            assert b"Note number" not in await within_reach(each, *staff)


async def test_a_box_that_is_no_medical_secret_is_not_passed_on(permitted):
    boss, aid, desk = permitted
    async with desk.repo.transaction() as transaction:
        spare = desk.repo.vault.spare(boss.key, bytes(32))
        desk.record(transaction, medical.Shared(b""), private=[medical.Boxes({b"x": spare})])
        fill = medical.Filled(person(desk, "Ida").id)
        desk.record(transaction, fill, private=[Cells({}, b"x", b"damaged")])
    await synced(desk, boss)
    await synced(boss, aid)
    assert b"x" not in medical.Keys.of(aid).boxes
    assert medical_notes.read(boss, whose(boss, "Ida")).incomplete
