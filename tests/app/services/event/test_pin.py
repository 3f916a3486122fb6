import pytest

from app.device.disk import DiskError
from app.services import characters, payloads, sync
from app.services.errors import Locked, Refusal
from app.services.event import desk, enrolment, key_backup, people, pin, staff_sync
from app.services.event.staff import Staff
from app.services.event.staff_records import Details
from rules.bapa.facts import Points
from tests.app.services.event.world import (
    PASSPHRASE,
    PIN,
    body,
    check_in,
    creation,
    enrolled,
    organiser,
    player,
    synced,
)
from tests.fakes import restarted
from tests.samples.test_event_version_1 import from_disk

NEW_PIN = "555000111"


def disk(staff):
    return b"".join(staff.repo.store._disk.files.values())


def after_restart(staff):
    return Staff(restarted(staff.repo), staff.event_id)


@pytest.fixture
async def pair():
    """The referee holds a walk-in whom the organiser has not heard of."""
    boss = await organiser()
    referee = await enrolled(boss, 2, "Referee")
    await desk.walk_in(referee, creation("Wren"), Details("Ida Berg"))
    return boss, referee


async def test_storage_holds_no_name_ticket_note_or_staff_key(pair):
    boss, referee = pair
    await people.remark(referee, next(iter(referee.records.people)), "Has asthma")
    await synced(boss, referee)
    for staff in pair:
        assert len(staff.records.people) == 4
        words = ("Müller", "Sam Lee", "Ida Berg", "T-001", "asthma", "Moth", PIN)
        keys = (staff.staff_key.seed, staff.staff_key.secrets.records, *staff.records.people)
        assert [each for each in (*map(str.encode, words), *keys) if each in disk(staff)] == []


async def test_a_released_device_is_encrypted_by_its_first_unlocking():
    staff = await from_disk()
    assert [
        each for each in (b"Sam Lee", b"asthma", staff.staff_key.seed) if each in disk(staff)
    ] == []


async def test_a_locked_device_reads_no_records_or_sync_and_signs_nothing(pair):
    boss, referee = pair
    repo, id = await player(boss, 10)
    await check_in(referee, repo, id)
    shown = body((await staff_sync.opening(boss)).payload)
    referee.repo.vault.lock()
    for staff in (referee, after_restart(referee)):
        with pytest.raises(Locked):
            _ = staff.records
        with pytest.raises(Locked):
            staff_sync.read(staff.repo, shown)
        with pytest.raises(Locked):
            await characters.act(staff.repo, id, lambda _: Points(50, "Found"))
    await pin.unlock(staff, PIN)
    await characters.act(staff.repo, id, lambda _: Points(1, "Quest"))
    assert characters.get(staff.repo, id).ledger[-1].role.name == "Referee"


async def test_guessing_is_slowed(pair):
    staff = after_restart(pair[1])
    for guess in range(5):
        with pytest.raises(Refusal, match="not the PIN"):
            await pin.unlock(staff, f"00000{guess}")
    with pytest.raises(Refusal, match="60 seconds"):
        await pin.unlock(after_restart(staff), PIN)
    staff.repo.now.now += 60
    await pin.unlock(staff, PIN)
    assert not staff.locked


async def test_a_pin_changes_only_when_unlocked_and_only_if_it_is_saved(pair):
    _, referee = pair
    with pytest.raises(Locked):
        await pin.set_pin(after_restart(referee), NEW_PIN)
    referee.repo.store._disk.full = True
    with pytest.raises(DiskError):
        await pin.set_pin(referee, NEW_PIN)
    referee.repo.store._disk.full = False
    await pin.unlock(after_restart(referee), PIN)
    await pin.set_pin(referee, NEW_PIN)
    staff = after_restart(referee)
    with pytest.raises(Refusal, match="not the PIN"):
        await pin.unlock(staff, PIN)
    await pin.unlock(staff, NEW_PIN)
    assert len(staff.records.people) == 4


@pytest.mark.parametrize("lost", ["", "staff", "index"])
async def test_enrolling_again_reopens_what_was_never_synced(pair, lost):
    boss, referee = pair
    files = referee.repo.store._disk.files
    for name in [name for name in files if name.partition("-")[0] == lost]:
        del files[name]
    repo = restarted(referee.repo)
    answer = await enrolment.enrol(boss, await enrolment.apply(repo), "Referee 2")
    again = await enrolment.accept(repo, enrolment.read_offer(repo, body(answer)), NEW_PIN)
    await synced(again, boss)
    assert people.search(boss.records, "Ida")[0].character_name == "Wren"
    with pytest.raises(Refusal, match="no copy"):
        sync.code_for(repo, [again.records_id])


async def test_an_enrolment_that_cannot_reopen_the_records_is_refused(pair):
    boss, referee = pair
    repo = restarted(referee.repo)
    only_key = enrolment.Application((await enrolment.apply(repo)).key)  # as an older app reads it
    with pytest.raises(Refusal, match="must update Tabard"):
        enrolment.read_offer(repo, body(await enrolment.enrol(boss, only_key, "Referee 2")))


async def test_the_organiser_opens_no_other_box_for_an_applicant(pair):
    boss, referee = pair
    sync_box = boss.repo.crypto.seal(boss.key, bytes(32))
    application = enrolment.Application(referee.key, (sync_box,))
    answer = payloads.decode(body(await enrolment.enrol(boss, application, "Referee")), list)
    assert answer[5] == b""


async def test_the_keys_file_reopens_the_organisers_records(pair):
    boss, _ = pair
    file = body(key_backup.export_key(boss, PASSPHRASE))
    await desk.walk_in(boss, creation("Fen"), Details("Bo Ek"))
    repo = restarted(boss.repo)
    locked = key_backup.read_key(repo, file)
    seed = key_backup.open_key(repo, locked, PASSPHRASE)
    again = after_restart(await key_backup.restore_key(repo, locked, seed, NEW_PIN))
    await pin.unlock(again, NEW_PIN)
    assert len(again.records.people) == 4
