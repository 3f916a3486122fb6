import asyncio
import errno
import os
import sys
from itertools import count

import pytest

from app.device.disk import DiskError
from app.device.native.disk import FolderDisk

BEFORE = {"a": b"old a", "b": b"old b", "c.1": b"old c"}
CHANGES = {"a": b"new a" * 5000, "b": None, "d": b"", "never-there": None}
AFTER = {"a": CHANGES["a"], "c.1": b"old c", "d": b""}
STEPS = {"open", "write", "flush", "fsync", "mkdir", "rename", "replace", "unlink", "rmdir"}


def content(disk):
    return {name: disk.read(name) for name in disk.names()}


async def filled(folder):
    disk = FolderDisk(folder)
    await disk.commit(BEFORE)
    return disk


def dies(step, work):
    """Whether a child doing `work` got as far as its `step`-th file operation, and died there."""
    if (child := os.fork()) == 0:
        steps = count()

        def watch(_frame, event, function):
            if event == "c_call" and function.__name__ in STEPS and next(steps) == step:
                os._exit(1)

        try:
            sys.setprofile(watch)
            work()
            os._exit(0)
        finally:
            os._exit(2)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, 1)
    return status == 1


async def test_changes_are_read_back_now_and_after_a_restart(tmp_path):
    disk = await filled(tmp_path)
    await disk.commit(CHANGES)
    assert content(disk) == content(FolderDisk(tmp_path)) == AFTER
    assert disk.read("b") is None


async def test_commits_made_at_once_land_in_order(tmp_path):
    disk = FolderDisk(tmp_path)
    await asyncio.gather(*(disk.commit({"n": b"%d" % n, "..": b"dots"}) for n in range(10)))
    assert content(FolderDisk(tmp_path)) == {"n": b"9", "..": b"dots"}


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
async def test_a_write_cut_at_any_step_is_whole_or_absent(tmp_path):
    outcomes = []
    for step in count():
        folder = tmp_path / str(step)
        disk = await filled(folder)
        was_cut = dies(step, lambda disk=disk: disk._write(CHANGES))
        for again in count():  # the recovery is cut too, one step later each time
            if not dies(again, lambda folder=folder: FolderDisk(folder)):
                break
        outcomes.append([BEFORE, AFTER].index(content(FolderDisk(folder))))
        if not was_cut:
            break
    assert outcomes == sorted(outcomes)
    assert outcomes.count(0) > 10 and outcomes.count(1) > 10


async def test_a_disk_that_fills_at_any_step_says_so_or_has_saved(tmp_path, monkeypatch):
    sync, refused = os.fsync, 0
    for step in range(7):
        disk = await filled(folder := tmp_path / str(step))

        def fail(descriptor, step=step, calls=count()):  # noqa: B008
            if next(calls) == step:
                raise OSError(errno.ENOSPC, "No space left on device")
            sync(descriptor)

        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fail)
            try:
                await disk.commit(CHANGES)
                expected = AFTER
            except DiskError as error:
                assert "storage is full" in str(error)
                expected, refused = BEFORE, refused + 1
        assert content(disk) == expected
        await disk.commit({"e": b"later"})
        assert content(FolderDisk(folder)) == expected | {"e": b"later"}
    assert refused == 6


def test_unavailable_storage_is_reported(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(DiskError, match="cannot open its storage"):
        FolderDisk(tmp_path / "file" / "tabard")
