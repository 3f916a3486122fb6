"""The real catalogue of fonts, on a connection that a test can take away."""

import asyncio
from functools import cache

import msgspec

from app.device.fonts import Catalogue
from app.device.ports import DeviceError
from tabard_build import fonts


@cache
def catalogue():
    return msgspec.json.decode(fonts.catalogue(), type=Catalogue)


class FakeFonts:
    def __init__(self, *languages):
        self.tags = languages or ("en-GB",)
        self.online = True
        self.asked, self.stored = [], []

    async def catalogue(self):
        return catalogue()

    async def languages(self):
        return self.tags

    async def kept(self):
        return self.stored

    async def fetch(self, name, on_progress):
        self.asked.append(name)
        await asyncio.sleep(0)
        if not self.online:
            raise DeviceError("There is no connection.")
        self.stored.append(name)

    def listen(self, on_connection):
        self._on_connection = on_connection

    def connect(self):
        self.online = True
        self._on_connection()


async def settled(library):
    while library.tasks:
        await asyncio.gather(*library.tasks)
        await asyncio.sleep(0)
    return library
