"""Puts the app on a Flet page: one drawing, made afresh whenever the app says so."""

import asyncio
from contextlib import suppress
from typing import cast

import flet as ft

from app.ui import theme
from app.ui.app import REFUSALS, App
from app.ui.display import Display
from app.ui.frame import Framer
from app.ui.screen import Screen

_IDLE = 0.3  # seconds after a drawing, so that Flutter has shown it before a spare arrives


def show(page: ft.Page, app: App) -> None:
    framer = Framer(app)
    is_due = False
    worn: object = None
    idle: asyncio.TimerHandle | None = None

    def dress() -> bool:
        nonlocal worn
        chosen = app.preferences
        light, dark = theme.palettes(chosen, app.game)
        fonts = app.fonts.in_use
        if worn == (worn := (light, dark, chosen.large_text, fonts)):
            return False
        if fonts:
            page.fonts = {name: f"fonts/{name}" for name in fonts}
        page.theme = theme.themed(light, chosen.large_text, fonts)
        page.dark_theme = theme.themed(dark, chosen.large_text, fonts)
        app.device.shell.set_tap_colors(light.edge, dark.edge)
        return True

    def pressed(event: ft.KeyboardEvent) -> None:
        if app.top.on_key:
            app.top.on_key(event.key)

    def listen() -> bool:
        wanted = pressed if app.top.on_key else None
        changed, page.on_keyboard_event = page.on_keyboard_event is not wanted, wanted
        return changed

    def measure() -> None:
        app.width, app.height = page.width or app.width, page.height or app.height

    def resized() -> None:
        measure()
        app.redraw()

    def draw() -> None:
        nonlocal is_due
        is_due = False
        if dress() | listen():
            page.update()
        display.show(framer.draw())
        app.fonts.survey_soon()
        if page.web:  # only the web app's client can hide a spare
            prepare_soon(cast(Screen, app.top))

    def prepare_soon(owner: Screen, done: int = 0) -> None:
        """One at a time, so that a tap never waits for more than one."""
        nonlocal idle

        def prepare() -> None:
            with suppress(*REFUSALS):  # whoever opens that screen will be told
                if owner is app.top and (left := owner.likely()[done:]):
                    display.show(framer.draw_spare(owner, left[0]()))
                    prepare_soon(owner, done + 1)

        if idle:
            idle.cancel()
        idle = asyncio.get_running_loop().call_later(_IDLE, prepare)

    def draw_soon() -> None:
        nonlocal is_due
        if not is_due:
            is_due = True
            asyncio.get_running_loop().call_soon(draw)

    page.title = "Tabard"
    page.padding = 0
    page.on_resize = resized
    measure()
    dress()
    display = Display(page)
    app.on_redraw = draw_soon
    draw()
