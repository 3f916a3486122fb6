"""An event as format version 1 wrote it. Never regenerate these files."""

from pathlib import Path
from random import Random

import msgspec
import pytest

from app.codes.errors import CodeError
from app.codes.receiver import Receiver
from app.device.ports import Device
from app.device.sodium import Sodium
from app.journal.documents import Signed
from app.journal.parcel import Parcel
from app.journal.vocabulary import Trusted
from app.services import characters, payloads, sync
from app.services.errors import Refusal
from app.services.event import (
    desk,
    enrolment,
    event,
    exports,
    grants,
    inbox,
    joining,
    key_backup,
    organising,
    pin,
    staff_records,
    sync_file,
    visits,
)
from app.services.event.plan import Invitation, Plan, sign_plan, verified_plan
from app.services.event.staff import staff_roles
from app.services.event.staff_records import Presence
from app.services.payloads import CodeKind
from app.ui import destinations as to
from app.ui.start import new_app
from rules.bapa.house import House
from rules.bapa.sheet import CharacterClass, Fatigue, Sheet, Trait, Weapon
from rules.core.fact import Fact
from tests.app.services.event.world import PIN, judged, sheet
from tests.app.services.test_backup import mutated
from tests.fakes import CRYPTO, FakeCamera, FakeFiles, FakeShell, MemoryDisk, new_repo, restarted

SAMPLES = Path(__file__).parent / "v1/event"
GRIM = bytes.fromhex("a7627168b360ad5380e1d973a7e6c6a2")
WREN = bytes.fromhex("4d17d62adc38e9ce5352deed11f9792c")
APPLICANT = bytes.fromhex("d7a56d3cfcf9a44dc716691acdaba1b8a912646543c6977a5a43ac2753cf1017")
PLAN = Plan(
    "Thornwood",
    ("Friday", "Saturday"),
    House(starting_points=3, fatigue_stacks=True),
    (Weapon("Pike", 3),),
)
ON_CARD = Sheet(
    "Wren",
    CharacterClass.WARRIOR,
    (2, 1, 1, 1),
    (Trait("1", "Brave", True),),
    points=4,
    damage=1,
    fatigue=Fatigue(1),
    sacrificed=("1",),
)
KINDS = [kind for kind in CodeKind if 20 <= kind <= CodeKind.EVENT_RECORD]


def body(kind):
    name = "staff-sync" if kind is CodeKind.SYNC_FILE else kind.name.lower().replace("_", "-")
    text = (SAMPLES / f"{name}.txt").read_text()
    found, content = payloads.opened(Receiver().feed(text))
    assert found is kind
    return content


async def applicant():
    repo = new_repo(1)
    await repo.put("device", "applying", APPLICANT)
    return repo


async def enrolled():
    repo = await applicant()
    return await enrolment.accept(repo, enrolment.read_offer(repo, body(CodeKind.ENROLMENT)), PIN)


async def from_enrolment():
    staff = await enrolled()
    await sync_file.accept(sync_file.read(staff.repo, body(CodeKind.SYNC_FILE)))
    return staff


async def from_key():
    repo = new_repo(1)
    locked = key_backup.read_key(repo, body(CodeKind.ORGANISER_KEY))
    seed = key_backup.open_key(new_repo(1, crypto=Sodium()), locked, "moss lantern ninth oar")
    staff = await key_backup.restore_key(repo, locked, seed, PIN)
    await sync_file.accept(sync_file.read(repo, body(CodeKind.SYNC_FILE)))
    return staff


async def from_disk():
    disk = MemoryDisk()
    disk.files = {file.name: file.read_bytes() for file in (SAMPLES / "disk").iterdir()}
    (staff,) = staff_roles(new_repo(1, disk))
    assert staff.locked
    await pin.unlock(staff, "4071")
    return staff


async def from_disk_after_a_restart():
    (staff,) = staff_roles(restarted((await from_disk()).repo))
    await pin.unlock(staff, "4071")
    return staff


@pytest.mark.parametrize("source", [from_enrolment, from_key, from_disk, from_disk_after_a_restart])
async def test_the_event_opens_whole(source):
    staff = await source()
    assert staff.event.plan == PLAN
    assert [name for name, _ in staff.event.trusted.values()] == ["Last year"]
    assert [m.name for m in staff.event.members.values() if m.revoked] == ["Referee 2"]
    assert [(p.name, p.presence) for p in staff.records.people.values()] == [
        ("Zoë Müller", Presence.IN),
        ("Sam Lee", Presence.EXPECTED),
        ("Ida Berg", Presence.OUT),
    ]
    assert [text for _, text in staff.records.remarks[GRIM]] == ["Has asthma"]
    assert (sheet(staff.repo, GRIM).points, sheet(staff.repo, GRIM).hit_points) == (6, 3)
    assert sheet(staff.repo, WREN) == ON_CARD
    assert judged(staff, GRIM).clean
    assert (len(grants.announced(staff)), inbox.inbox(staff).count) == (2, 0)


async def test_the_card_runs_on_its_own():
    staff = await enrolled()
    await visits.scanned(staff, CodeKind.CARD, body(CodeKind.CARD))
    assert sheet(staff.repo, WREN) == ON_CARD


async def test_a_players_codes_open():
    repo = new_repo(1)
    assert (
        Invitation.checked(payloads.decode(body(CodeKind.INVITATION), Signed), CRYPTO).plan == PLAN
    )
    await joining.accept_welcome(repo, *joining.read_welcome(repo, body(CodeKind.WELCOME)))
    offer = grants.read(repo, body(CodeKind.GRANT))
    assert (sheet(repo, GRIM).points, offer.role, offer.effect.amount) == (5, "Referee 1", 2)
    assert payloads.decode(body(CodeKind.APPLICATION), enrolment.Application).check == "52-08-A9"
    record = payloads.decode(body(CodeKind.EVENT_RECORD), Parcel)
    assert organising.read_event(repo, record)[1].revocations == 1


def test_a_plan_with_points_for_returning_characters_opens():
    stored = bytes.fromhex("97a4706c616ea653657175656c90809000c3")
    plan = Plan("Sequel", house=House(), points_for_returning=True)
    signed = sign_plan(plan, bytes(32), CRYPTO)
    assert (signed.document, verified_plan(signed, CRYPTO)) == (stored, plan)


GRIM_AS_LAST_SEEN = (
    "9393c4087a212af996b56a2003c410a7ba418c256a78254c7ceadb4c387f2593c408a050f42455ec50e503c410bd03"
    "37edf8688ad2a41999da3e4ae21993c408fd8cbc07191d903701c4108ec96d1540c7a7f1e76e98097732009d"
)


async def test_the_next_event_notes_where_a_character_stood_and_changes_no_export():
    staff = await from_disk()
    before = exports.roster(staff), exports.ledger(staff)
    later = await organising.create(staff.repo, PLAN, PIN, staff.event)
    await visits.scanned(later, *payloads.opened(sync.code_for(staff.repo, [GRIM])))
    assert (await desk.check_in(later, GRIM, None)).points == 0
    await desk.check_out(later, GRIM, 4, "Played again")
    noted = staff.repo.get(f"stream-{GRIM.hex()}", f"seen-{staff.event_id.hex()}", msgspec.Raw)
    assert bytes(noted).hex() == GRIM_AS_LAST_SEEN
    assert (exports.roster(staff), exports.ledger(staff)) == before


# Facts of the staff stream that are newer than the sample files.
LATER_FACTS = [
    "93a5646f756274c401019193c4010201c40103",
    "91aa666f726765742d616c6c",
    "92a5747261636591c40101",
]


async def test_every_fact_has_a_sample_and_a_line_in_the_docs():
    staff = await from_key()
    histories = (
        staff.event.history,
        staff.records_history,
        characters.get(staff.repo, GRIM).history,
    )
    written = {type(fact) for each in histories for action in each.actions for fact in action.facts}
    written |= set(map(type, staff_records.KIND.vocabulary.read(map(bytes.fromhex, LATER_FACTS))))
    homes = (event.__name__, staff_records.__name__, "app.services.character")
    kinds = {Trusted, *(kind for kind in Fact.__subclasses__() if kind.__module__ in homes)}
    assert kinds <= written
    spec = (Path(__file__).parents[2] / "docs/event-format.md").read_text()
    assert [k for k in kinds if f"| `{k.__struct_config__.tag}` |" not in spec] == []


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
async def test_a_fuzzed_code_gives_a_preview_or_a_clean_refusal(kind):
    repo = await applicant() if kind is CodeKind.ENROLMENT else (await from_key()).repo
    app = new_app(repo, Device(repo.store._disk, CRYPTO, FakeCamera(), FakeFiles(), FakeShell()))
    whole, random, stored, refused = body(kind), Random(3), dict(repo.store._disk.files), 0
    for _ in range(100):
        at = random.randrange(len(whole))
        flipped = whole[:at] + random.randbytes(1) + whole[at + 1 :]
        reshaped = msgspec.msgpack.encode(mutated(msgspec.msgpack.decode(whole), random))
        for fuzzed in (flipped, whole[:at], reshaped):
            try:
                app.screen_at(to.Preview(kind, fuzzed))
            except (CodeError, Refusal):
                refused += 1
    assert refused > 150
    assert repo.store._disk.files == stored
