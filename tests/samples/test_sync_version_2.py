"""Staff sync by clocks, and links: a desk's storage, and codes from a referee that it has not met.

Never regenerate these files. The desk has checked in Grim and Moth, and the referee Vex.
"""

import zlib
from pathlib import Path
from random import Random

import msgpack
import msgspec
import pytest
from nacl.public import SealedBox
from nacl.signing import SigningKey, VerifyKey

from app.codes.errors import CodeError
from app.codes.receiver import Receiver
from app.device.sodium import Sodium
from app.services import payloads
from app.services.errors import Refusal
from app.services.event import enrolment, link, pin, staff_sync, sync_file, sync_log
from app.services.event.staff import staff_roles
from tests.fakes import MemoryDisk, new_repo
from tests.samples.test_event_version_1 import mutated

SAMPLES = Path(__file__).parent / "v2/sync"


def body(name):
    return payloads.opened(Receiver().feed((SAMPLES / f"{name}.txt").read_text()))[1]


@pytest.fixture
async def desk():
    disk = MemoryDisk()
    disk.files = {file.name: file.read_bytes() for file in (SAMPLES / "desk").iterdir()}
    (staff,) = staff_roles(new_repo(9, disk, crypto=Sodium()))
    await pin.unlock(staff, "407193")
    return staff


def names(staff):
    return sorted(each.summary.name for each in staff.characters())


async def test_the_log_opens_and_an_opening_code_is_answered_with_only_the_news(desk):
    assert sorted(sync_log.current(desk).clock.values()) == [2, 3]
    incoming = staff_sync.read(desk.repo, body("opening"))
    await staff_sync.accept(incoming)
    assert (incoming.sender.name, (await staff_sync.answer(incoming)).streams) == ("Referee 1", 3)


async def test_news_is_taken_in_with_its_stamps(desk):
    incoming = staff_sync.read(desk.repo, body("news"))
    await staff_sync.accept(incoming)
    assert names(desk) == ["Grim", "Moth", "Vex"]
    assert (await staff_sync.answer(incoming)).streams == 3


async def test_so_is_a_file(desk):
    await sync_file.accept(sync_file.read(desk.repo, body("file")))
    assert names(desk) == ["Grim", "Moth", "Vex"]
    assert (await staff_sync.answer(staff_sync.read(desk.repo, body("opening")))).streams == 3


async def test_a_links_offer(desk):
    _, code = link.read_code(desk.repo, body("link"))
    assert (code.endpoint.username, code.answers) == ("Xk3/", "")
    assert code.endpoint.addresses[:2] == (("192.168.43.17", 50412), ("fd00::17", 50413))


def test_an_application_and_its_answer_name_their_edition():
    assert payloads.decode(body("application"), enrolment.Application).edition == 2
    assert msgpack.unpackb(body("enrolment"))[6] == 2


async def test_the_format_page_is_enough_to_read_news(desk):
    _, _, content, signature = msgpack.unpackb(body("news"))
    _, (_, _, devices, revisions), box, _ = msgpack.unpackb(content)
    assert len(devices) == 3 * len(revisions)
    await staff_sync.accept(incoming := staff_sync.read(desk.repo, body("news")))
    VerifyKey(incoming.sender.key).verify(b"tabard.sync" + desk.event_id + content, signature)
    opened = SealedBox(SigningKey(desk.staff_key.seed).to_curve25519_private_key()).decrypt(box)
    words = ("staff", "character", "approve", "certify", "Starting points", "new", "join")
    certificate = msgspec.msgpack.encode(incoming.sender.certificate)
    dictionary = b"".join(map(msgpack.packb, words)) + desk.event.organiser + certificate
    news = msgpack.unpackb(zlib.decompressobj(-15, dictionary).decompress(opened))
    assert (news[1], [parcel[0] for parcel in news[2]]) == (True, ["staff", "character"])


@pytest.mark.parametrize(
    ("name", "read"),
    [("opening", staff_sync.read), ("news", staff_sync.read), ("link", link.read_code)],
)
async def test_a_fuzzed_code_is_read_or_cleanly_refused(desk, name, read):
    whole, random, refused = body(name), Random(3), 0
    for _ in range(100):
        at = random.randrange(len(whole))
        flipped = whole[:at] + random.randbytes(1) + whole[at + 1 :]
        reshaped = msgspec.msgpack.encode(mutated(msgspec.msgpack.decode(whole), random))
        for fuzzed in (flipped, whole[:at], reshaped):
            try:
                read(desk.repo, fuzzed)
            except (CodeError, Refusal):
                refused += 1
    assert refused > 150
