import pytest

from app.device.disk import DiskError
from app.store.store import Store
from tests.fakes import MemoryDisk


@pytest.fixture
async def disk():
    disk = MemoryDisk()
    await Store(disk).commit({"one": {"a": b"1", "b": b"2"}, "two": {"c": b"3"}})
    return disk


async def test_values_and_whole_databases_are_set_and_removed(disk):
    await Store(disk).commit({"one": {"a": None, "b": b"4", "d": b"5"}, "two": None})
    assert Store(disk).database("one").all() == {"b": b"4", "d": b"5"}
    assert disk.names() == ["one"]


async def test_a_failed_save_changes_nothing_that_is_read(disk):
    store = Store(disk)
    disk.full = True
    with pytest.raises(DiskError):
        await store.commit({"one": {"a": b"9"}, "two": None})
    assert (store.database("one").get("a"), store.database("two").get("c")) == (b"1", b"3")


async def test_every_cut_and_flipped_byte_is_noticed(disk):
    good = disk.files["one"]
    cuts = [good[:length] for length in range(len(good))]
    flips = [good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :] for at in range(len(good))]
    for disk.files["one"] in cuts + flips:
        store = Store(disk)
        assert store.database("one").all() == {}
        assert store.corrupt == {"one"}


async def test_a_damaged_database_is_set_aside_and_never_overwritten(disk):
    disk.files["one"] = b"scratched"
    await Store(disk).commit({"one": {"a": b"fresh"}})
    store = Store(disk)
    assert store.database("one").all() == {"a": b"fresh"}
    assert store.corrupt == {"one"}
    assert list(store.set_aside().values()) == [b"scratched"]
    await store.discard_corrupt()
    assert sorted(disk.names()) == ["one", "two"]
