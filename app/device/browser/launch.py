"""Starts the app in a browser."""

import traceback

import flet as ft

from app.device.browser.bridge import tell
from app.device.browser.camera import BrowserCamera
from app.device.browser.crypto import BrowserSodium
from app.device.browser.disk import BrowserDisk
from app.device.browser.fonts import BrowserFonts
from app.device.browser.network import BrowserNetwork
from app.device.browser.window import BrowserFiles, BrowserShell
from app.device.ports import Device, Start


def launch(start: Start) -> None:
    async def main(page: ft.Page) -> None:
        device = Device(
            BrowserDisk(),
            BrowserSodium(),
            BrowserCamera(page),
            BrowserFiles(),
            BrowserShell(),
            BrowserFonts(),
            BrowserNetwork(),
        )
        try:
            await start(page, device)
        except Exception:
            tell("fail", traceback.format_exc())
        else:
            page.update()
            tell("ready")

    ft.run(main)
