"""Puts the app on a Flet page: one drawing, made afresh whenever the app says so."""

import asyncio

import flet as ft

from app.ui import theme
from app.ui.app import App
from app.ui.display import Display
from app.ui.frame import Framer


def show(page: ft.Page, app: App) -> None:
    framer = Framer(app)
    is_due = False
    worn: object = None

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
