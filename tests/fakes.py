"""A device without hardware, for tests of the real services and screens."""

from functools import partial
from random import Random

import flet as ft
from nacl.pwhash import argon2id

from app.device.disk import DiskError
from app.device.ports import (
    CameraBusyError,
    ChosenFile,
    DeviceError,
    FileTooLargeError,
    Lens,
    NotSavedError,
    Outlet,
    Status,
)
from app.device.sodium import Sodium
from app.device.touch import Touches
from app.services import payloads, sync
from app.services.repository import Repository


class QuickSodium(Sodium):
    """Argon2id at its least, since nearly every test of an event sets a PIN."""

    def stretch(self, passphrase, salt):
        least = {"opslimit": argon2id.OPSLIMIT_MIN, "memlimit": argon2id.MEMLIMIT_MIN}
        return argon2id.kdf(32, passphrase.encode(), salt, **least)


CRYPTO = QuickSodium()


class MemoryDisk:
    def __init__(self):
        self.files = {}
        self.full = False

    def names(self):
        return list(self.files)

    def read(self, name):
        return self.files.get(name)

    async def commit(self, changes):
        if self.full:
            raise DiskError("This device's storage is full.")
        self.files = self.files | dict(changes)
        for name, raw in changes.items():
            if raw is None:
                del self.files[name]


class Clock:
    def __init__(self, now=1_800_000_000):
        self.now = now

    def __call__(self):
        return self.now


def new_repo(seed, disk=None, clock=None, crypto=CRYPTO):
    """One device's services. Each device in a test needs its own seed."""
    return Repository(disk or MemoryDisk(), crypto, clock or Clock(), Random(seed))


def restarted(repo):
    return Repository(repo.store._disk, repo.crypto, repo.now, repo.random)


async def take(repo, payload):
    """Scan a code of streams and accept it."""
    arrivals = sync.read(repo, payloads.opened(payload)[1])
    await sync.accept(repo, arrivals)
    return arrivals


async def show(giver, taker, stream_id):
    return await take(taker, sync.code_for(giver, [stream_id]))


class FakeCamera:
    def __init__(self):
        self.on_text = None
        self.refusal = ""
        self.is_busy = False
        self.names = ["back"]
        self.in_picture = []

    def preview(self):
        return ft.Container()

    async def start(self, name, on_text, on_lost):
        if self.refusal or self.is_busy:
            raise CameraBusyError if self.is_busy else DeviceError(self.refusal)
        self.on_text, self.on_lost = on_text, on_lost
        self.name = name if name in self.names else self.names[0]
        return Lens(self.name, self.names, has_torch=True, can_zoom=True)

    async def adjust(self, torch, zoom):
        self.torch, self.zoom = torch, zoom

    async def stop(self):
        self.on_text = None

    async def read_picture(self, picture):
        return self.in_picture


class FakeFiles:
    def __init__(self):
        self.to_pick, self.several = None, []
        self.saved = {}
        self.offered, self.cancels = [Outlet.FOLDER], False
        self.clipboard = ""

    async def pick(self, max_size):
        return self.to_pick

    async def choose(self, max_size, several):
        async def read(file):
            if len(file.content) > max_size:
                raise FileTooLargeError(file.name, max_size)
            return file

        return [ChosenFile(file.name, partial(read, file)) for file in self.several]

    async def outlets(self, name):
        return self.offered

    async def save(self, name, content, outlet):
        assert outlet in self.offered
        if self.cancels:
            raise NotSavedError(name)
        self.saved[name] = content

    async def copy(self, text):
        self.clipboard = text

    async def paste(self):
        return self.clipboard


class FakeShell:
    address = "https://larp.example/tabard/"
    on_tap_down = None

    def __init__(self):
        self.touches = Touches()
        self.status = Status(offline_ready=True)
        self.awake = False
        self.alarms = 0
        self.updated = False

    def listen(self, on_status, on_back, on_visible):
        self.on_back, self.on_visible = on_back, on_visible

    def set_depth(self, depth):
        self.depth = depth

    def set_tap_colors(self, light, dark):
        pass

    def keep_awake(self, awake):
        self.awake = awake

    def vibrate(self, alarm=False):
        self.alarms += alarm

    def install(self):
        pass

    def apply_update(self):
        self.updated = True
