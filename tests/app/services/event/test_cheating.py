"""Each row of docs/cheating.md, tried by a player who can write anything that their keys sign."""

import msgspec
import pytest
from msgspec.structs import replace

from app.codes.errors import CodeError, Problem
from app.journal.action import Concern
from app.journal.documents import Certificate, Grant, sign
from app.journal.stream import encoded
from app.journal.vocabulary import Certified, Granted, Undone
from app.services import backup, characters, corrections, payloads, sync
from app.services.character import Approved, Blast
from app.services.errors import Refusal
from app.services.event import (
    cards,
    enrolment,
    grants,
    inbox,
    key_backup,
    organising,
    people,
    refereeing,
    starting_points,
    sync_file,
    visits,
)
from app.services.payloads import CodeKind
from rules.bapa import facts
from rules.bapa.house import House
from tests.app.services.event.world import (
    PIN,
    PLAN,
    award,
    body,
    check_in,
    concerns,
    enrolled,
    judged,
    organiser,
    player,
    read_poster,
    reopened,
    scan,
    sheet,
    synced,
    take_code,
    take_grant,
    tell,
)
from tests.fakes import CRYPTO, MemoryDisk, new_repo

FORGER = b"f" * 32
FIFTY = facts.Points(50, "Quest done")


@pytest.fixture
async def table():
    boss = await organiser()
    referee = await enrolled(boss, 2, "Referee")
    repo, id = await player(boss, 10)
    await check_in(boss, repo, id)
    await synced(boss, referee)
    return boss, referee, repo, id


async def write(repo, id, *told, action=b""):
    async with repo.transaction() as transaction:
        return transaction.write(id, told, action=action)


def snapshot(repo, seed):
    disk = MemoryDisk()
    disk.files = dict(repo.store._disk.files)
    return new_repo(seed, disk)


async def test_an_award_or_an_approval_by_the_player_is_unverified(table):
    boss, _, repo, id = table
    await write(repo, id, FIFTY, Approved())
    await scan(boss, repo, id)
    assert judged(boss, id).unverified_points == 50


async def test_a_grant_under_a_self_made_certificate_gives_nothing(table):
    boss, _, repo, id = table
    certificate = sign(Certificate(CRYPTO.public_key(FORGER), "Referee"), FORGER, CRYPTO)
    grant = sign(Grant(boss.event_id, b"12345678", b"", encoded([FIFTY])), FORGER, CRYPTO)
    for carried in (certificate, None):
        with pytest.raises(CodeError):
            grants.read(repo, msgspec.msgpack.encode((grant, carried)))
    await write(repo, id, Certified(certificate), Granted(grant))
    await scan(boss, repo, id)
    assert (sheet(boss.repo, id).points, concerns(boss.repo, id)) == (5, [Concern.UNKNOWN_SIGNER])


async def test_a_look_alike_event_vouches_for_nothing_and_its_undoing_is_noticed(table):
    boss, referee, repo, id = table
    docked = await award(referee, repo, id, -3)
    fake = await organising.create(repo, PLAN, PIN)
    await read_poster(repo, fake, [id])
    await refereeing.act(fake, id, lambda _: [FIFTY, Approved()])
    await refereeing.act(fake, id, lambda _: Undone(docked))
    await scan(boss, repo, id)
    verdict = judged(boss, id)
    assert verdict.unverified_points == 50
    assert verdict.sums == ["“Organiser” of an event unknown here undid or settled something."]


async def test_an_edited_award_is_refused_as_tampered(table):
    boss, referee, repo, id = table
    await award(referee, repo, id, 1, "Costume")
    honest = body(sync.code_for(repo, [id]))
    edited = honest.replace(b"\x01\xa7Costume", b"\x63\xa7Costume")
    assert edited != honest
    with pytest.raises(CodeError) as refused:
        await visits.scanned(boss, CodeKind.STREAMS, edited)
    assert refused.value.problem is Problem.TAMPERED


async def test_an_award_hidden_by_an_undo_during_approval_is_unverified_when_redone(table):
    boss, _, repo, id = table
    undo = await corrections.undo(repo, id, await write(repo, id, FIFTY))
    await check_in(boss, repo, id)
    await corrections.undo(repo, id, undo)
    await scan(boss, repo, id)
    assert judged(boss, id).unverified_points == 50


async def test_claiming_the_id_of_the_starting_points_gains_nothing():
    boss = await organiser()
    repo, id = await player(boss, 10)
    starting_id = starting_points.next_id(characters.get(repo, id), boss.event_id)
    await write(repo, id, FIFTY, action=starting_id)
    await check_in(boss, repo, id)
    assert (sheet(repo, id).points, concerns(repo, id)) == (5, [Concern.TWO_RESULTS])


async def test_a_player_cannot_undo_what_staff_wrote(table):
    boss, referee, repo, id = table
    docked = await award(referee, repo, id, -3)
    with pytest.raises(Refusal, match="staff"):
        await corrections.undo(repo, id, docked)
    await write(repo, id, Undone(docked))
    await scan(boss, repo, id)
    assert (sheet(boss.repo, id).points, concerns(boss.repo, id)) == (2, [Concern.NEEDS_STAFF])


async def test_a_replayed_broadcast_or_return_code_counts_once(table):
    boss, referee, repo, id = table
    offer = await grants.announce(referee, facts.Points(2, "For all"))
    visit = await scan(referee, repo, id)
    await refereeing.act(referee, id, lambda _: facts.Points(1, "Costume"))
    for _ in range(3):
        await take_grant(repo, offer)
        await take_code(repo, visits.return_code(referee, visit))
    await write(repo, id, Granted(offer.code.grant))
    await scan(boss, repo, id)
    assert sheet(boss.repo, id).points == 8
    assert judged(boss, id).clean


async def test_an_addressed_award_does_nothing_for_another(table):
    boss, referee, repo, id = table
    thief, other = await player(boss, 11, "Vex")
    offer = await grants.announce(referee, FIFTY, id)
    for phone in (repo, thief):
        await take_grant(phone, offer)
    assert (sheet(repo, id).points, sheet(thief, other).points) == (55, 0)
    await write(thief, other, Certified(offer.code.certificate), Granted(offer.code.grant))
    assert (sheet(thief, other).points, concerns(thief, other)) == (0, [Concern.UNKNOWN_SIGNER])


async def test_broadcasts_follow_the_rules_for_each_character():
    boss = await organiser(plan=replace(PLAN, house=House(points_cap=6)))
    referee = await enrolled(boss, 2, "Referee")
    repo, id = await player(boss, 10)
    outsider, stranger = await player(None, 11)
    await check_in(boss, repo, id)
    await write(repo, id, facts.ArmourSet(1))
    for effect in (Blast(3, "Fireball"), facts.Points(2, "For all")):
        offer = await grants.announce(referee, effect)
        for phone in (repo, outsider):
            await take_grant(phone, offer)
    for staff in (boss, referee):
        await take_grant(repo, await grants.announce(staff, facts.SessionBegan("Saturday")))
    character = characters.get(repo, id)
    assert (character.sheet.hit_points, character.sheet.fatigue.major) == (3, 1)
    assert character.sheet.points == 6
    assert sum(facts.SessionBegan("Saturday") in a.facts for a in character.history.actions) == 1
    assert (sheet(outsider, stranger).hit_points, sheet(outsider, stranger).points) == (5, 0)


async def test_a_rolled_back_phone_is_flagged_and_gets_its_spend_back(table):
    boss, referee, repo, id = table
    saved = backup.make(repo)
    await write(repo, id, facts.Points(-4, "Bid"))
    await scan(referee, repo, id)
    await synced(referee, boss)
    fresh = new_repo(11)
    await backup.restore(fresh, backup.read(fresh, body(saved)))
    await write(fresh, id, facts.Points(-4, "Another bid"))
    for staff in (referee, boss, boss):
        visit = await scan(staff, fresh, id)
        assert visit.rolled_back
    await synced(referee, boss)
    await take_code(fresh, visits.return_code(boss, visit))
    assert (sheet(fresh, id).points, concerns(fresh, id)) == (-3, [Concern.OVERSPENT])
    waiting = inbox.inbox(boss)
    assert (waiting.characters, len(waiting.rollbacks), waiting.count) == ([id], 1, 2)

    await inbox.clear(boss, waiting.rollbacks[0][0])
    await corrections.settle(boss.repo, id, characters.get(boss.repo, id).flags[0])
    await synced(referee, boss)
    assert inbox.inbox(referee).count == 0


async def test_a_rewritten_history_is_flagged_when_two_staff_compare(table):
    boss, referee, repo, id = table
    twin = snapshot(repo, 11)
    await write(repo, id, facts.Points(-1, "Bid"))
    await write(twin, id, facts.Noted("Nothing happened"))
    await write(twin, id, facts.Noted("Nothing at all"))
    await scan(referee, repo, id)
    await scan(boss, twin, id)
    await synced(referee, boss)
    for staff in (boss, referee):
        assert (sheet(staff.repo, id).points, concerns(staff.repo, id)) == (4, [Concern.REWRITTEN])


async def test_a_spend_that_no_other_device_saw_is_not_detected(table):
    boss, _, repo, id = table
    twin = snapshot(repo, 11)
    await write(repo, id, facts.Points(-4, "Bid"))
    visit = await scan(boss, twin, id)
    assert not visit.rolled_back
    assert judged(boss, id).clean


async def test_what_a_stolen_device_signs_is_flagged_and_what_it_signed_before_stands(table):
    boss, referee, repo, id = table
    await award(referee, repo, id, 1)
    honest = await grants.announce(referee, facts.Points(2, "For all"))
    await synced(referee, boss)
    await enrolment.revoke(boss, referee.key)

    await take_grant(repo, honest)
    await award(referee, repo, id, 50)
    other, vex = await player(boss, 11, "Vex")
    reused = Grant(boss.event_id, honest.grant.id, b"", encoded([FIFTY]))
    stolen = sign(reused, referee.staff_key.seed, CRYPTO)
    await write(other, vex, Certified(honest.code.certificate), Granted(stolen))
    for phone, character in ((repo, id), (other, vex)):
        await scan(boss, phone, character)
        assert judged(boss, character).unverified_points == 50
        assert concerns(boss.repo, character) == [Concern.UNKNOWN_SIGNER]

    await corrections.settle(boss.repo, id, characters.get(boss.repo, id).flags[0])
    assert judged(boss, id).clean


async def test_a_revocation_flags_what_other_staff_already_hold(table):
    boss, referee, repo, id = table
    other = await enrolled(boss, 3, "Desk 1")
    await award(referee, repo, id, 50)
    await people.remark(referee, id, "Let them in")
    await synced(referee, other)
    await enrolment.revoke(boss, referee.key)
    await tell(boss, other)
    waiting = inbox.inbox(await reopened(other))
    assert (waiting.characters, len(waiting.records)) == ([id], 1)
    assert other.records.remarks[id] == []


async def test_a_revoked_device_cannot_read_a_sync_or_print_a_card(table):
    boss, referee, _, id = table
    await enrolment.revoke(boss, referee.key)
    with pytest.raises(Refusal, match="has heard that it is revoked"):
        sync_file.read(referee.repo, body(await sync_file.whole_event(boss)))
    await refereeing.act(referee, id, lambda _: FIFTY)
    card = cards.code_for(referee, characters.get(referee.repo, id))
    with pytest.raises(Refusal, match="revoked"):
        await visits.scanned(boss, *payloads.opened(card))


async def test_a_card_from_other_hands_is_refused(table):
    boss, _, repo, id = table
    fake = await organising.create(repo, PLAN, PIN)
    await write(repo, id, FIFTY)
    with pytest.raises(Refusal, match="not printed by the staff"):
        await visits.scanned(boss, *payloads.opened(cards.code_for(fake, characters.get(repo, id))))


async def test_photos_of_an_enrolment_and_a_sync_give_nothing(table):
    boss, referee, repo, _ = table
    application = await enrolment.apply(new_repo(3))
    answer = await enrolment.enrol(boss, application, "Desk 1")
    await enrolment.apply(repo)
    with pytest.raises(Refusal, match="enrols another device"):
        enrolment.read_offer(repo, body(answer))
    everything = body(await sync_file.whole_event(referee))
    assert b"Sam Lee" not in everything
    with pytest.raises(Refusal, match="not one of them"):
        sync_file.read(repo, everything)
    with pytest.raises(Refusal, match="Only the organiser"):
        await enrolment.enrol(referee, application, "Desk 2")


async def test_the_organisers_key_comes_back_only_with_its_passphrase(table):
    boss, referee, _, id = table
    with pytest.raises(Refusal, match="at least 12"):
        key_backup.export_key(boss, "short")
    file = body(key_backup.export_key(boss, "four unrelated caf\u00e9 words"))
    assert boss.staff_key.seed not in file
    repo = new_repo(3)
    with pytest.raises(Refusal, match="not the passphrase"):
        key_backup.open_key(repo, key_backup.read_key(repo, file), "four other words")
    locked = key_backup.read_key(repo, file)
    seed = key_backup.open_key(repo, locked, "four unrelated cafe\u0301 words ")
    again = await key_backup.restore_key(repo, locked, seed, PIN)
    await synced(referee, again)
    assert (sheet(repo, id).points, len(again.records.people)) == (5, 3)
    await enrolled(again, 4, "Desk 1")
