"""Two staff devices with kept columns, medical details, crew and a roll call. Never regenerate."""

from pathlib import Path

import msgpack
import pytest
from nacl.public import SealedBox
from nacl.secret import SecretBox
from nacl.signing import SigningKey

from app.device.sodium import Sodium
from app.services.event import columns, medical, pin, roll_call
from app.services.event.safety_records import FACTS
from app.services.event.staff import staff_roles
from tests.app.services.event.safety import due, notes, person, whose
from tests.fakes import MemoryDisk, new_repo

SAMPLES = Path(__file__).parent / "v2/safety"


async def unlocked(name):
    disk = MemoryDisk()
    disk.files = {file.name: file.read_bytes() for file in (SAMPLES / name).iterdir()}
    (staff,) = staff_roles(new_repo(9, disk, crypto=Sodium()))
    await pin.unlock(staff, "407193")
    return staff


@pytest.mark.parametrize("name", ["first-aid", "gate"])
async def test_a_device_opens_whole(name):
    staff = await unlocked(name)
    assert all(action.readable for action in staff.records_history.actions)
    assert [due(staff, each) for each in ("Zoë", "Sam", "Ida")] == [[], ["Under 18"], ["Paid"]]
    assert "North" in [value.text for value in columns.values(staff, whose(staff, "Zoë"))]
    assert [person(staff, each).capacity for each in ("Bo Ek", "Ida")] == ["guest", "crew"]
    (call,) = roll_call.calls(staff)
    assert call.ended
    assert [each.name for each in roll_call.tally(staff, call).missing] == ["Ida Berg"]
    assert [each.name for each in medical.readers(staff)] == ["Organiser", "First aid"]


async def test_every_fact_has_a_sample_and_a_line_in_the_docs():
    actions = (await unlocked("first-aid")).records_history.actions
    assert set(FACTS) <= {type(fact) for action in actions for fact in action.facts}
    spec = (Path(__file__).parents[2] / "docs/safety-format.md").read_text()
    assert [kind for kind in FACTS if f"| `{kind.__struct_config__.tag}` |" not in spec] == []


async def test_the_first_aider_reads_an_import_and_a_note():
    staff = await unlocked("first-aid")
    assert notes(staff, "Zoë") == ["Bee stings", "Ute 07700 900123"]
    assert notes(staff, "Ida") == ["Fainted in the queue"]


async def test_the_format_page_is_enough_to_open_the_boxes():
    staff = await unlocked("first-aid")
    bodies = map(msgpack.unpackb, staff.records_history.stream.bodies.values())
    facts = [fact for _, each in bodies for fact in each]
    key = SealedBox(SigningKey(staff.staff_key.seed).to_curve25519_private_key())
    own = staff.records.safety.permits.keys() - staff.records.safety.withdrawn
    shared = (boxes.secrets for id in own for _, boxes in staff.records.safety.shares[id])
    secrets = {id: key.decrypt(box) for boxes in shared for id, box in boxes.items()}
    opened = [
        SecretBox(secrets[fact[2]].removeprefix(b"tabard.medical")).decrypt(fact[3])
        for fact in facts
        if fact[0] == "cells" and fact[3]
    ]
    assert [len(each) for each in opened] == [128] * 4
    assert {b"medical": "Fainted in the queue"} in [msgpack.unpackb(each)[0] for each in opened]
