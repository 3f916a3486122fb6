"""Staff devices as first stored under a PIN, and the codes that gained a field with them.

Never regenerate these files. They were made with the full cost of Argon2id.
"""

from pathlib import Path

import msgpack
import pytest
from nacl.pwhash import argon2id
from nacl.secret import SecretBox

from app.codes.receiver import Receiver
from app.device.sodium import Sodium
from app.services import backup, characters, payloads, preferences
from app.services.event import enrolment, joining, key_backup, people, pin, sync_file, sync_peers
from app.services.event.staff import staff_roles
from tests.app.services.event.world import preview
from tests.fakes import MemoryDisk, new_repo

SAMPLES = Path(__file__).parent / "v2/staff"
PINS = {"organiser": "407193", "desk": "407193558", "updated": "4071", "archived": "407193"}
NEW_PIN = "111111"


def body(name):
    return payloads.opened(Receiver().feed((SAMPLES / f"{name}.txt").read_text()))[1]


def device(name):
    disk = MemoryDisk()
    disk.files = {file.name: file.read_bytes() for file in (SAMPLES / name).iterdir()}
    return new_repo(9, disk, crypto=Sodium())


async def unlocked(name):
    (staff,) = staff_roles(device(name))
    assert (staff.locked, pin.length(staff)) == (True, len(PINS[name]))
    await pin.unlock(staff, PINS[name])
    return staff


async def restored_on(repo):
    locked = key_backup.read_key(repo, body("organiser-key"))
    seed = key_backup.open_key(repo, locked, "moss lantern ninth oar")
    return await key_backup.restore_key(repo, locked, seed, NEW_PIN)


def players(staff):
    return sorted(p.details.player for p in staff.records.people.values() if not p.forgotten)


@pytest.mark.parametrize(("name", "walk_in"), [("organiser", "Bo Ek"), ("desk", "Ida Berg")])
async def test_a_device_opens_whole_with_its_pin(name, walk_in):
    staff = await unlocked(name)
    assert players(staff) == [walk_in, "Åsa Öberg"]
    (asa,) = people.search(staff.records, "T-101")
    assert [text for _, text in staff.records.remarks[asa.id]] == ["Has asthma"]
    assert preview(staff, b"Player,Character,Ticket\nSam Lee,Vex,T-9").erased == 1
    assert key_backup.key_is_kept(staff)


async def test_a_device_that_was_updated_keeps_its_earlier_erasure():
    staff = await unlocked("updated")
    assert players(staff) == ["Ida Berg", "Sam Lee", "Zoë Müller"]
    assert len(staff.records.forgotten) == 1
    assert staff.repo.get("staff-erasures", staff.event_id.hex(), list[bytes])


async def test_a_long_roster_opens_whole_from_its_archive_and_its_recent_part():
    staff = await unlocked("archived")
    assert players(staff) == sorted(["Ida Berg", *(f"Player {n}" for n in range(210))])
    (early,) = people.with_ticket(staff.records, "T7")
    assert [*early.characters.values()] == ["Hero 7"]
    assert [text for _, text in staff.records.remarks[early.id]] == ["Has asthma"]
    recent = staff.repo.parcel_in(f"stream-{staff.records_id.hex()}")
    assert [(each.base.length, len(each.entries)) for each in recent.segments] == [(210, 3)]


async def test_the_key_reopens_the_organisers_records_without_the_pin():
    assert players(await restored_on(device("organiser"))) == ["Bo Ek", "Åsa Öberg"]


async def test_the_key_and_a_sync_make_a_second_organisers_device():
    staff = await restored_on(new_repo(9, crypto=Sodium()))
    assert sync_peers.has_twin(staff)
    await sync_file.accept(sync_file.read(staff.repo, body("staff-sync")))
    assert (players(staff), len(staff.records.forgotten)) == (["Åsa Öberg"], 3)


@pytest.mark.parametrize("answered_today", [False, True])
async def test_enrolling_again_reopens_a_desks_records_without_the_pin(answered_today):
    repo, answer = device("desk"), body("enrolment")
    if answered_today:
        application = payloads.decode(body("application"), enrolment.Application)
        payload = await enrolment.enrol(await unlocked("organiser"), application, "Desk 2")
        answer = payloads.opened(payload)[1]
    staff = await enrolment.accept(repo, enrolment.read_offer(repo, answer), NEW_PIN)
    assert (staff.member.name, players(staff)) == ("Desk 2", ["Ida Berg", "Åsa Öberg"])


def test_the_format_page_is_enough_to_open_the_records():
    def values(file):
        tables = msgpack.unpackb(msgpack.unpackb(file.read_bytes())[2])
        return {name: msgpack.unpackb(row["value"]) for name, row in tables["values"].items()}

    (staff_key,) = values(SAMPLES / "desk/staff").values()
    _, _, salt, box = staff_key["box"]
    limits = {"opslimit": argon2id.OPSLIMIT_INTERACTIVE, "memlimit": argon2id.MEMLIMIT_INTERACTIVE}
    stretched = argon2id.kdf(32, PINS["desk"].encode(), salt, **limits)
    _, secret = msgpack.unpackb(SecretBox(stretched).decrypt(box))
    streams = map(values, (SAMPLES / "desk").glob("stream-*"))
    (sealed,) = (each["sealed"] for each in streams if "parcel" not in each)
    assert "Åsa Öberg".encode() in SecretBox(secret).decrypt(sealed[2])


async def test_a_move_from_safari_brings_the_character_its_event_and_the_settings():
    repo = new_repo(9)
    await backup.restore(repo, backup.read(repo, body("move")))
    assert [(each.summary.name, each.owned) for each in characters.listed(repo)] == [("Grim", True)]
    assert joining.attending(repo).plan.name == "Thornwood"
    chosen = preferences.current(repo)
    assert (chosen.theme, bool(chosen.backup_mark)) == ("night", True)
