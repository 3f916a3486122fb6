"""Puts the app together, and opens its first screen."""

import time
from functools import partial
from random import SystemRandom

import flet as ft

from app.device.ports import Device
from app.services import after_update, collector, deleted
from app.services.repository import Repository
from app.ui.app import App
from app.ui.home.home import Home
from app.ui.router import route
from app.ui.window import show


def new_app(repo: Repository, device: Device) -> App:
    app = App(repo, device, route)
    app.open(Home(app))
    app.timekeeper.watch()
    return app


async def start(page: ft.Page, device: Device) -> None:
    collector.collect_seldom()
    app = new_app(Repository(device.disk, device.crypto, time.time, SystemRandom()), device)
    show(page, app)
    app.spawn(partial(after_update.catch_up, app.repo))
    app.spawn(partial(deleted.expire, app.repo))
