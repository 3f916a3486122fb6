"""One still picture each way, and what staff can and cannot tell from it."""

from contextlib import suppress
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from app.codes.errors import CodeError, Problem
from app.codes.frames import Frames
from app.journal.action import Concern
from app.journal.documents import Signed, sign
from app.services import (
    backup,
    characters,
    confirmed,
    corrections,
    glance_sheets,
    glances,
    new_characters,
    payloads,
    sync,
)
from app.services.errors import Refusal
from app.services.event import answers, cards, desk, exports, grants, inbox, refereeing, visits
from app.services.payloads import CodeKind
from rules.bapa import facts
from rules.bapa.facts import Points
from rules.bapa.sheet import Weapon
from tests.app.services.event import field, world
from tests.app.services.event.field import at_the_desk, glance, glance_of, rule, still
from tests.app.services.event.world import body, concerns, sheet
from tests.app.services.play import earn, spend
from tests.app.services.test_backup import mutated
from tests.fakes import CRYPTO, new_repo, restarted

QUEST = Points(2, "Quest done")


@pytest.fixture
async def boss():
    return await world.organiser()


@pytest.fixture
async def referee(boss):
    """Enrolled before anyone checks in, so it has seen no character."""
    return await world.enrolled(boss, 2, "Referee 1")


@pytest.fixture
async def grim(boss, referee):
    """With 5 CP and 5 Hit Points."""
    phone, id = await world.player(boss, 10)
    await world.check_in(boss, phone, id)
    assert characters.find(referee.repo, id) is None
    return phone, id


async def veteran(boss, **sheet):
    await world.read_poster(phone := new_repo(11), boss)
    id = await new_characters.create(phone, "bapa", field.full_sheet(Random(1), **sheet))
    await world.check_in(boss, phone, id)
    await field.lengthen(phone, id)
    return phone, id


async def restored(saved, seed=12):
    phone = new_repo(seed)
    await backup.restore(phone, backup.read(phone, body(saved)))
    return phone


def resigned(phone, id, seed=None, **changes):
    """What an altered app could show."""
    shown = glances.read(phone, body(glance_of(phone, id)))
    seed = seed or phone.keys.seed_for([shown.signed.key])
    return msgspec.msgpack.encode(sign(replace(shown.glance, **changes), seed, CRYPTO))


@pytest.mark.parametrize("name", [field.LONG_NAME, "森の守り手" * 12, "🐺🦉" * 30])
async def test_a_veteran_and_the_answer_are_each_one_picture(boss, referee, name):
    phone, id = await veteran(boss, name=name)
    stream = phone.stream(id)
    assert len(stream.entries) > 2000
    assert len(stream.feeds) > 40
    assert still(glance_of(phone, id))
    ruling = await rule(referee, phone, id, Points(2, field.LONG_NAME))
    assert still(ruling.payload)
    theirs, ours = sheet(phone, id), sheet(referee.repo, id)
    rules = characters.get(phone, id).rules
    assert rules.abridged(ours, 0) == rules.abridged(theirs, 0)
    assert theirs.points == 240 + 3 + 2
    pairs = zip((*ours.traits, *ours.weapons), (*theirs.traits, *theirs.weapons), strict=True)
    assert all(whole.name.startswith(cut.name.rstrip("…")) for cut, whole in pairs)


async def test_so_they_are_on_a_replacement_phone_before_a_referee_who_has_it_all(boss, referee):
    old, id = await veteran(boss)
    await world.scan(boss, old, id)
    await world.restore(boss, id, phone := new_repo(12))
    await field.lengthen(phone, id, entries=40)
    await world.scan(referee, phone, id)
    assert still(glance_of(phone, id))
    assert still((await rule(referee, phone, id, QUEST, facts.Hit(2, 2))).payload)
    assert sheet(phone, id) == sheet(referee.repo, id)


async def test_feeds_that_a_glance_has_no_room_to_list_count_once(boss, grim):
    phone, id = grim
    await field.lengthen(phone, id, entries=40, points=1)
    await world.scan(boss, phone, id)
    await characters.act(phone, id, spend(3))
    visit = await glance(boss, phone, id)
    assert len(characters.get(boss.repo, id).glance.reach.listed) < 40
    assert (visit.lacking, visit.rolled_back, sheet(boss.repo, id).points) == ([], False, 42)
    assert still((await rule(boss, phone, id, QUEST)).payload)
    await at_the_desk(boss, phone, id)
    assert (sheet(boss.repo, id).points, concerns(boss.repo, id)) == (44, [])


async def test_cut_names_are_whole_for_staff_who_hold_the_older_history(boss):
    phone, id = await veteran(boss)
    await glance(boss, phone, id)
    character = characters.get(boss.repo, id)
    assert character.glance.glance.abridged
    assert character.sheet == sheet(phone, id)


async def test_a_usual_sheet_keeps_its_names_and_leaves_room(boss, referee):
    await world.read_poster(phone := new_repo(11), boss)
    id = await new_characters.create(phone, "bapa", boss.event.plan.rules.sample())
    await world.check_in(boss, phone, id)
    await rule(referee, phone, id, QUEST, facts.Hit(2, 1))
    code = glance_of(phone, id)
    assert glances.read(phone, body(code)).sheet == sheet(phone, id)
    assert still(code + bytes(100))


async def test_an_armoury_takes_a_few_frames(boss):
    weapons = tuple(Weapon(f"Blade number {n}", n) for n in range(100))
    phone, id = await veteran(boss, weapons=weapons)
    code = glance_of(phone, id)
    assert Frames(code).needed in (2, 3, 4)
    assert len({each.name for each in glances.read(phone, body(code)).sheet.weapons}) == 100


async def test_a_shortened_name_is_never_written_into_the_history(boss, referee):
    phone, id = await veteran(boss)
    await glance(referee, phone, id)
    axe = sheet(referee.repo, id).weapons[0]
    with pytest.raises(Refusal, match="cut short"):
        await refereeing.act(referee, id, lambda _: facts.WeaponSet(replace(axe, damage=1)))
    await rule(referee, phone, id, facts.Restored(sheet(referee.repo, id).traits[3]))
    assert len(sheet(phone, id).sacrificed) == 2
    assert [trait.name for trait in sheet(phone, id).traits] == list(field.TRAITS)


async def test_a_stranger_rules_and_it_merges_without_a_flag(boss, referee, grim):
    phone, id = grim
    await characters.act(phone, id, lambda _: facts.Hit(2, 2))
    told = QUEST, Points(-6, "Paid in game"), facts.Hit(2, 2), facts.Healed(1)
    assert still((await rule(referee, phone, id, *told)).payload)
    await world.synced(referee, boss)
    for repo in (phone, referee.repo, boss.repo):
        assert (sheet(repo, id).hit_points, sheet(repo, id).points) == (2, 1)
        assert concerns(repo, id) == []
    await at_the_desk(boss, phone, id)
    await world.synced(referee, boss)
    character = characters.get(referee.repo, id)
    assert (character.glance, character.sheet, character.flags) == (None, sheet(phone, id), [])
    assert not any(feed.aside for feed in phone.stream(id).feeds)


async def test_a_lost_answer_counts_and_comes_with_the_next(referee, grim):
    phone, id = grim
    await rule(referee, phone, id, QUEST, heard=False)
    visit = await glance(referee, phone, id)
    assert [action.content for action in visit.lacking] == [[QUEST]]
    assert sheet(referee.repo, id).points == 7
    await world.take_code(phone, visits.ruling_code(referee, visit).payload)
    assert not (await glance(referee, phone, id)).lacking
    assert sheet(referee.repo, id).points == sheet(phone, id).points == 7


async def test_a_backlog_does_not_crowd_out_a_ruling(referee, grim):
    phone, id = grim
    await rule(referee, phone, id, *(Points(1, f"Deed {n**9}") for n in range(20)), heard=False)
    ruling = await rule(referee, phone, id, QUEST)
    assert (still(ruling.payload), ruling.left) == (True, 20)
    assert characters.get(phone, id).ledger[-1].role.name == "Referee 1"
    assert (sheet(phone, id).points, sheet(referee.repo, id).points) == (7, 27)
    await world.take_code(phone, visits.return_code(referee, await glance(referee, phone, id)))
    assert sheet(phone, id).points == 27


async def test_undoing_an_award_that_the_phone_has_takes_its_points_back(referee, grim):
    phone, id = grim
    await rule(referee, phone, id, QUEST)
    await glance(referee, phone, id)
    (line,) = characters.get(referee.repo, id).ledger
    await corrections.undo(referee.repo, id, line.action.id)
    assert sheet(referee.repo, id).points == 5
    await rule(referee, phone, id)
    assert sheet(phone, id).points == 5


async def test_the_desk_asks_for_only_what_it_lacks_and_audits_it(boss, referee, grim):
    phone, id = grim
    await characters.act(phone, id, earn(9))
    await rule(referee, phone, id, QUEST)
    assert world.judged(referee, id).glance.unverified == 9
    reply = field.reply_to(phone, visits.history_wanted(boss, await glance(boss, phone, id)))
    (arrival,) = payloads.decode(body(reply), list[list])
    assert [len(segment[2]) for segment in arrival[2]] == [1, 1]
    await visits.scanned(boss, *payloads.opened(reply))
    judged = world.judged(boss, id)
    assert (judged.unverified_points, judged.glance) == (9, None)
    assert visits.history_wanted(boss, await glance(boss, phone, id)) is None


async def test_a_phone_remembers_what_the_desk_confirmed(boss, referee, grim):
    phone, id = grim
    held = set(boss.repo.stream(id).heads)
    await characters.act(phone, id, spend(1))
    await rule(referee, phone, id, QUEST)
    phone = restarted(phone)
    assert set(confirmed.heads(phone, characters.get(phone, id))) == held
    await world.read_poster(phone, await world.organiser(3), [id])
    assert confirmed.heads(phone, characters.get(phone, id)) == ()


@pytest.mark.parametrize("shows", [glance, world.scan])
@pytest.mark.parametrize("synced", [False, True])
async def test_a_rollback_after_a_glance_is_caught(boss, referee, grim, shows, synced):
    phone, id = grim
    saved = backup.make(phone)
    await characters.act(phone, id, spend(4))
    await glance(referee, phone, id)
    staff = referee
    if synced:
        await world.synced(referee, staff := boss)
    cheat = await restored(saved)
    await characters.act(cheat, id, lambda _: facts.Noted("Nothing to see"))
    assert (await shows(staff, cheat, id)).rolled_back
    assert inbox.inbox(staff).count == 1
    assert sheet(staff.repo, id).points == 5


async def test_a_glance_that_lacks_history_which_staff_hold_is_a_rollback(boss, grim):
    phone, id = grim
    saved = backup.make(phone)
    await characters.act(phone, id, spend(4))
    await world.scan(boss, phone, id)
    assert (await glance(boss, await restored(saved), id)).rolled_back
    assert sheet(boss.repo, id).points == 1


@pytest.mark.parametrize("then", ["spends again", "checks out", "meets another referee"])
async def test_it_is_caught_when_the_two_halves_meet_only_by_sync(boss, referee, grim, then):
    phone, id = grim
    saved = backup.make(phone)
    await characters.act(phone, id, spend(4))
    await glance(referee, phone, id)
    cheat = await restored(saved)
    if then != "checks out":
        await characters.act(cheat, id, spend(5))
    shows = glance if then == "meets another referee" else world.scan
    assert not (await shows(boss, cheat, id)).rolled_back
    if then == "checks out":
        await desk.check_out(boss, id, 0, "")
    await world.synced(referee, boss)
    assert set(concerns(boss.repo, id)) == {Concern.HIDDEN}


async def test_a_false_sheet_is_flagged_when_its_history_arrives(boss, referee, grim):
    phone, id = grim
    await characters.act(phone, id, lambda _: facts.Hit(4, 4))
    unhurt = glance_sheets.packed("bapa", replace(sheet(phone, id), damage=0))
    await visits.scanned(referee, CodeKind.GLANCE, resigned(phone, id, sheet=unhurt))
    assert (sheet(referee.repo, id).hit_points, concerns(referee.repo, id)) == (5, [])
    await at_the_desk(boss, phone, id)
    await world.synced(referee, boss)
    assert sheet(boss.repo, id).hit_points == 1
    assert concerns(boss.repo, id) == [Concern.MISREPORTED]


async def test_an_approval_covers_nothing_that_was_only_glanced_at(boss, referee, grim):
    phone, id = grim
    await characters.act(phone, id, earn(50))
    await rule(referee, phone, id, QUEST)
    await world.synced(referee, boss)
    await desk.check_in(boss, id, None)
    await at_the_desk(boss, phone, id)
    assert world.judged(boss, id).unverified_points == 50


async def test_nor_does_a_card_an_export_or_a_new_phone(boss, referee, grim):
    phone, id = grim
    await characters.act(phone, id, earn(50))
    await glance(referee, phone, id)
    with pytest.raises(Refusal, match="only at a glance"):
        cards.code_for(referee, characters.get(referee.repo, id))
    await world.synced(referee, boss)
    assert sheet(boss.repo, id).points == 55
    card = cards.code_for(boss, characters.get(boss.repo, id))
    assert cards.read(boss.repo, body(card)).sheet.points == 5
    assert b"5 of 5,5\r\n" in exports.roster(boss)
    await world.restore(boss, id, new := new_repo(12))
    assert sheet(new, id).points == sheet(boss.repo, id).points == 5
    assert not (await glance(boss, new, id)).rolled_back


async def test_a_glance_hides_no_flag_or_fault_that_staff_had_found(boss, grim):
    phone, id = grim
    await characters.act(phone, id, earn(9))
    await characters.act(phone, id, lambda _: Points(-20, "Too much"))
    await world.scan(boss, phone, id)
    found = inbox.inbox(boss).count
    await characters.act(phone, id, lambda _: facts.Noted("Moving on"))
    await glance(boss, phone, id)
    assert inbox.inbox(boss).count == found == 2


async def test_only_an_owner_speaks_for_a_history_that_staff_hold(boss, grim):
    phone, id = grim
    forged = resigned(phone, id, seed=bytes(32), founder=phone.stream(id).founder)
    with pytest.raises(sync.BaseMissing):
        await visits.scanned(boss, CodeKind.GLANCE, forged)
    assert characters.get(boss.repo, id).history.glances == []


async def test_an_edited_glance_or_answer_is_refused(referee, grim):
    phone, id = grim
    signed = payloads.decode(body(glance_of(phone, id)), Signed)
    edited = replace(signed, document=signed.document[:-1] + b"\x01")
    with pytest.raises(CodeError) as refused:
        await visits.scanned(referee, CodeKind.GLANCE, msgspec.msgpack.encode(edited))
    assert refused.value.problem is Problem.TAMPERED
    answer = body((await rule(referee, phone, id, QUEST, heard=False)).payload)
    for at in range(len(answer)):
        changed = answer[:at] + bytes([answer[at] ^ 4]) + answer[at + 1 :]
        try:
            taken = answers.read(phone, changed).arrival.new
        except (CodeError, Refusal, sync.BaseMissing):
            continue
        assert [action.content for action in taken] in ([[QUEST]], [])


async def test_one_code_awards_a_party_once_each_and_nobody_else(boss, referee):
    players = [await world.player(boss, 20 + n, f"Hero {n}") for n in range(11)]
    for phone, id in players:
        await world.check_in(boss, phone, id)
        await glance(referee, phone, id)
    *party, (bystander, _) = players
    ids = [id for _, id in party]
    offer = await grants.award_party(referee, Points(2, field.LONG_NAME), ids)
    assert still(offer.payload())
    for phone, id in party[1:] * 2:
        await grants.take(phone, grants.read_squeezed(phone, body(offer.payload())), [(id, 0)])
    assert (
        grants.candidates(bystander, grants.read_squeezed(bystander, body(offer.payload()))) == []
    )
    for phone, id in party:
        visit = await glance(referee, phone, id)
        assert (sheet(referee.repo, id).points, bool(visit.lacking)) == (5, id == ids[0])
    await world.synced(referee, boss)
    for phone, id in party:
        await world.take_code(phone, visits.return_code(boss, await at_the_desk(boss, phone, id)))
        assert (sheet(phone, id).points, world.judged(boss, id).clean) == (5, True)


async def test_whatever_an_altered_app_signs_is_kept_or_cleanly_refused(referee, grim):
    phone, id = grim
    signed = payloads.decode(body(glance_of(phone, id)), Signed)
    seed, random, kept = phone.keys.seed_for([signed.key]), Random(5), 0
    for _ in range(150):
        fields = msgspec.msgpack.decode(signed.document)
        if random.random() < 0.4:
            numbers = mutated(msgspec.msgpack.decode(fields[8][0]), random)
            fields[8][0] = msgspec.msgpack.encode(numbers)
        else:
            fields = mutated(fields, random)
        with suppress(CodeError, Refusal, sync.BaseMissing):
            code = msgspec.msgpack.encode(sign(fields, seed, CRYPTO))
            visit = await visits.scanned(referee, CodeKind.GLANCE, code)
            await refereeing.act(referee, visit.character_id, lambda _: QUEST)
            visits.ruling_code(referee, visit)
            kept += 1
    assert 5 < kept < 140
    await world.scan(referee, phone, id)
    assert characters.get(referee.repo, id).glance is None
