"""A tiny app with a button for each thing a device does, built in place of app/main.py."""

import gc
import json
import os
import random
import secrets

import flet as ft
import msgspec

from app.device.browser.launch import launch
from app.device.disk import DiskError
from app.device.ports import DeviceError, Outlet


class Probe:
    def __init__(self, device):
        self.device = device
        self.said = "Ready"
        self.typed = ""
        self.depth = self.backs = self.redraws = 0
        self.scanning = False
        self.redraw = lambda: None

    def say(self, text):
        self.said = text
        self.redraw()

    async def write(self):
        """Types as {name: text or null}; a number stands for that many random bytes."""

        def content(value):
            return os.urandom(value) if isinstance(value, int) else value and value.encode()

        await self.device.disk.commit({k: content(v) for k, v in json.loads(self.typed).items()})
        return "Saved"

    async def read(self):
        disk = self.device.disk
        return "Disk: " + ", ".join(f"{name}={disk.read(name).decode()}" for name in disk.names())

    async def crypto(self):
        """Answers a picked list of [operation, arguments...], with bytes as hex, in a file."""
        results = []
        for name, *arguments in json.loads((await self.device.files.pick(10**6)).content):
            values = [bytes.fromhex(argument) for argument in arguments]
            if name == "stretch":
                values[0] = values[0].decode()
            try:
                result = getattr(self.device.crypto, name)(*values)
            except ValueError:
                result = "ValueError"
            results.append(result.hex() if isinstance(result, bytes) else result)
        await self.device.files.save("results.json", json.dumps(results).encode(), Outlet.DOWNLOAD)
        return "Computed"

    async def scan(self):
        self.scanning = True
        self.say("Opening")
        await self.device.camera.start("", lambda text: self.say(f"Read {text}"), lambda: None)

    async def stop(self):
        await self.device.camera.stop()
        self.scanning = False
        return "Stopped"

    async def picture(self):
        file = await self.device.files.pick(50_000)
        return f"Pictured {await self.device.camera.read_picture(file.content)}"

    async def copy(self):
        await self.device.files.copy(self.typed)
        return "Copied"

    async def deeper(self):
        return self.go(self.depth + 1)

    async def home(self):
        return self.go(0)

    async def awake(self):
        self.device.shell.keep_awake(self.typed == "on")
        self.device.shell.vibrate()
        return f"Awake {self.typed}"

    async def update(self):
        self.device.shell.apply_update()

    async def dice(self):
        origin = "snapshot" if gc.get_freeze_count() > 10_000 else "boot"
        packed = msgspec.msgpack.encode([random.getrandbits(64), secrets.randbits(64)])
        return f"From a {origin}: {msgspec.msgpack.decode(packed, type=list[int])}"

    def go(self, depth):
        self.depth = depth
        self.device.shell.set_depth(depth)
        return f"Depth {depth} after {self.backs} backs"

    def back(self):
        self.backs += 1
        self.say(self.go(self.depth - 1))

    def button(self, name):
        async def tapped():
            try:
                self.say(await getattr(self, name)() or self.said)
            except (DeviceError, DiskError) as error:
                self.say(str(error))

        return ft.TextButton(name.title(), on_click=tapped)


ACTIONS = "write read crypto scan stop picture copy deeper home awake update dice"


@ft.component
def screen(probe):
    _, set_count = ft.use_state(0)
    probe.redraw = lambda: set_count(lambda count: count + 1)
    status = [name for name, value in vars(probe.device.shell.status).items() if value is True]
    field = ft.TextField(
        probe.typed, label="Input", on_change=lambda e: setattr(probe, "typed", e.data)
    )
    preview = [ft.Container(probe.device.camera.preview(), height=120)] if probe.scanning else []
    return ft.Column(
        [
            ft.Text(probe.said),
            ft.Text(f"Release 1: {' '.join(status)}"),
            field,
            ft.Row([probe.button(name) for name in ACTIONS.split()], wrap=True, spacing=0),
            *preview,
            *(ft.Text(probe.typed, font_family=family) for family in ("Body", "Display")),
            ft.ListView([ft.Text(f"Row {row}", height=40) for row in range(40)], expand=True),
        ],
        expand=True,
    )


async def start(page, device):
    probe = Probe(device)
    device.shell.listen(lambda: probe.redraw(), probe.back, lambda _: None)
    page.render(screen, probe)


launch(start)
