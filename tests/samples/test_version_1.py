"""What format version 1 wrote must open, whole, for good. Never regenerate these files."""

from hashlib import blake2b
from pathlib import Path

import msgpack
import pytest
from nacl.signing import VerifyKey

from app.codes.receiver import Receiver
from app.journal.vocabulary import JournalFact, Trusted, TrustFact
from app.services import backup, characters, payloads, preferences, sync
from app.services.bapa import sheets
from app.services.second_device import DeviceCode
from rules.bapa import facts
from rules.bapa.sheet import Attribute, CharacterClass, Fatigue, Sheet, Trait, Weapon
from tests.app.services.play import hit
from tests.fakes import MemoryDisk, new_repo

SAMPLES = Path(__file__).parent / "v1"
ID = bytes.fromhex("77bf426c15d1c94eac915b0810af845e")
SHEET = Sheet(
    "Brannoc Ægir",
    CharacterClass.ACOLYTE,
    (2, 1, 2, 1),
    (Trait("1", "Shield wall", True), Trait("3", "Cantor", True)),
    (Weapon("Bow", 3, True, 1, ("Sight",)),),
    armour=2,
    points=8,
    damage=3,
    fatigue=Fatigue(minor=(Attribute.DEXTERITY,)),
    sacrificed=("1",),
)


def body(name):
    return payloads.opened(Receiver().feed((SAMPLES / name).read_text()))[1]


async def from_code():
    repo = new_repo(1)
    await sync.accept(repo, sync.read(repo, body("character.txt")))
    return repo


async def from_backup():
    repo = new_repo(1)
    await backup.restore(repo, backup.read(repo, body("backup.txt")))
    return repo


async def from_disk():
    disk = MemoryDisk()
    disk.files = {file.name: file.read_bytes() for file in (SAMPLES / "disk").iterdir()}
    return new_repo(1, disk)


@pytest.mark.parametrize("source", [from_code, from_backup, from_disk])
async def test_the_character_opens_and_plays_on(source):
    repo = await source()
    character = characters.get(repo, ID)
    assert (character.sheet, character.flags, character.needs_newer_app) == (SHEET, [], False)
    vouched = [line.points.amount for line in character.ledger if line.role]
    assert (vouched, len(character.history.trust.owners)) == ([2, 3], 2)
    assert characters.listed(repo)[0].owned == (source is not from_code)
    await characters.act(repo, ID, hit(3))
    assert characters.get(repo, ID).sheet.hit_points == 2


async def test_settings_open():
    assert preferences.current(await from_disk()).theme == "night"
    assert sheets.house(await from_disk()).fatigue_cost == 2
    assert sheets.house(await from_backup()).fatigue_cost == 2


def test_the_small_codes_open():
    assert payloads.decode(body("device.txt"), DeviceCode).check == "FA-E6-50"
    (heads,) = payloads.decode(body("holding.txt"), sync.SyncRequest).streams.values()
    assert sorted(head.length for head in heads) == [1, 17]


async def test_every_kind_of_fact_has_a_sample():
    history = (await from_code()).history(ID)
    kinds = {*facts.FACTS, *JournalFact.__subclasses__(), *TrustFact.__subclasses__()}
    # Trusted is only in an event, whose own sample has it.
    assert kinds - {TrustFact, Trusted} == {
        type(fact) for action in history.actions for fact in action.facts
    }


def test_a_second_reader_written_from_the_docs_verifies_every_feed():
    def digest(label, data):
        return blake2b(data, digest_size=16, person=label).digest()

    ((kind, founder, segments, _, _),) = msgpack.unpackb(body("character.txt"))
    assert digest(b"tabard.stream", founder + kind.encode()) == ID
    tags = set()
    for key, installation, entries, signature, _ in segments:
        chain = digest(b"tabard.feed", ID + (key or founder) + installation)
        for entry in entries:
            chain = digest(b"tabard.entry", chain + entry)
            tags.update(fact[0] for fact in msgpack.unpackb(entry)[3])
        VerifyKey(key or founder).verify(b"tabard.feed" + chain, signature)
    spec = (Path(__file__).parents[2] / "docs/journal-format.md").read_text()
    assert [tag for tag in tags if f"| `{tag}` |" not in spec] == []
