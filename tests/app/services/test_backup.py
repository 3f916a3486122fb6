from random import Random

import msgspec
import pytest

from app.codes import envelope
from app.codes.errors import CodeError
from app.services import backup, characters, corrupt_records, payloads, preferences, sync
from app.services.bapa import sheets
from app.services.characters import act, get
from rules.bapa.house import House
from tests.app.services.play import create, earn, hit
from tests.fakes import new_repo, restarted, show


async def restore(repo, payload):
    restoration = backup.read(repo, payloads.opened(payload)[1])
    await backup.restore(repo, restoration)
    return restoration


@pytest.fixture
async def used():
    repo = new_repo(1)
    id = await create(repo, starting_points=3)
    await preferences.set_house_rules(repo, "bapa", House(fatigue_cost=2))
    return repo, id


async def test_a_restored_device_owns_the_character_and_forks_nothing(used):
    old, id = used
    new = new_repo(2)
    await restore(new, backup.make(old))
    assert sheets.house(new).fatigue_cost == 2
    await act(new, id, hit(1))
    await act(old, id, earn(2))
    await show(new, old, id)
    character = get(old, id)
    assert (character.sheet.hit_points, character.sheet.points, character.flags) == (4, 5, [])
    assert not any(action.pending for action in character.counted)


async def test_a_backup_merges_into_a_used_device_and_a_second_time_changes_nothing(used):
    old, _ = used
    other = new_repo(2)
    await create(other, "Isolde")
    await preferences.set_house_rules(other, "bapa", House(fatigue_cost=0))
    await restore(other, backup.make(old))
    assert sorted(c.summary.name for c in characters.listed(other)) == ["Brannoc", "Isolde"]
    assert sheets.house(other).fatigue_cost == 0
    assert (await restore(other, backup.make(old))).changes_nothing


async def test_a_damaged_character_is_named_the_rest_opens_and_a_backup_mends_it(used):
    repo, id = used
    other = await create(repo, "Isolde")
    saved = backup.make(repo)
    repo.store._disk.files[f"stream-{id.hex()}"] = b"scratched"
    repo = restarted(repo)
    assert characters.find(repo, id) is None
    await act(repo, other, hit(1))
    repo = restarted(repo)
    assert corrupt_records.names(repo) == ["Brannoc"]
    assert [c.summary.name for c in characters.listed(repo)] == ["Isolde"]
    await restore(repo, saved)
    await corrupt_records.discard(repo)
    assert (get(repo, id).sheet.points, corrupt_records.names(repo)) == (3, [])


async def test_a_damaged_index_is_rebuilt(used):
    repo, id = used
    repo.store._disk.files[f"index-{id.hex()[0]}"] = b"scratched"
    repo = restarted(repo)
    await repo.mend_index()
    assert [c.summary.name for c in characters.listed(restarted(repo))] == ["Brannoc"]
    assert corrupt_records.names(repo) == []


def mutated(value, random):
    """The same structure, with one part swapped for something odd."""
    if isinstance(value, list | dict) and value and random.random() < 0.85:
        at = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy = value.copy()
        copy[at] = mutated(value[at], random)
        return copy
    return random.choice([None, -1, 2**63, "", "x" * 99, b"", b"x" * 32, [], [value] * 2, {}, 0.5])


@pytest.mark.parametrize("is_backup", [True, False])
async def test_fuzzed_bodies_are_read_or_cleanly_refused(used, is_backup):
    repo, id = used
    await act(repo, id, hit(2))
    body = envelope.unpack(backup.make(repo) if is_backup else sync.code_for(repo, [id]))[1]
    read, random, reader = backup.read if is_backup else sync.read, Random(5), new_repo(2)
    refused = 0
    for _ in range(700):
        at = random.randrange(len(body))
        flipped = body[:at] + random.randbytes(1) + body[at + 1 :]
        reshaped = msgspec.msgpack.encode(mutated(msgspec.msgpack.decode(body), random))
        for fuzzed in (flipped, body[:at], reshaped):
            try:
                read(reader, fuzzed)
            except (CodeError, sync.BaseMissing):
                refused += 1
    assert refused > 1800
    assert reader.store._disk.files == {}
