"""Handing a file to the device, and saying no more than is known of what became of it."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.device.ports import NotSavedError, Outlet
from app.paperwork.export import Writer, csv_file, file_name, xlsx_file
from app.ui.app import App
from app.ui.handlers import Handler, done
from app.ui.shared.panels import Menu, Option

_OFFERS = {
    Outlet.SHARE_SHEET: ("Share", ft.Icons.IOS_SHARE, "To another app or device"),
    Outlet.FOLDER: ("Save to a folder", ft.Icons.FOLDER, "On this device"),
    Outlet.DOWNLOAD: ("Download", ft.Icons.DOWNLOAD, "To this device"),
}
_OUTCOMES = {
    Outlet.SHARE_SHEET: "Sent {} to the place you chose.",
    Outlet.FOLDER: "Saved {}.",
    Outlet.DOWNLOAD: "Downloading {}: check that it arrives.",
}


async def save_file(
    app: App,
    title: str,
    extension: str,
    content: bytes,
    advice: str = "",
    on_saved: Handler = lambda: None,
) -> None:
    """Returns before the file has gone. `on_saved` runs, and `advice` shows, only if it does."""
    name, files = file_name(title, extension), app.device.files

    async def send(outlet: Outlet) -> None:
        await files.save(name, content, outlet)
        await done(on_saved())
        app.say(f"{_OUTCOMES[outlet].format(name)} {advice}".strip())

    def option(outlet: Outlet) -> Option:
        label, icon, detail = _OFFERS[outlet]
        # A share sheet may stay open for ever, so it must not hold up taps.
        return Option(label, partial(app.spawn, partial(send, outlet)), icon, detail)

    match [option(outlet) for outlet in await files.outlets(name)]:
        case []:
            raise NotSavedError(name, "this device will not share a file of that type")
        case [only]:
            only.on_tap()
        case options:
            app.open(Menu(app, name, options))


def save_table(app: App, event: str, name: str, make: Callable[[Writer], bytes]) -> None:
    """After asking whether as xlsx or as CSV."""

    async def save(extension: str, write: Writer) -> None:
        await save_file(app, f"{event} {name}", extension, make(write))

    for_excel = "For Excel, which keeps text such as 0042 whole"
    options = [
        Option("xlsx", partial(save, "xlsx", xlsx_file), ft.Icons.TABLE_VIEW, for_excel),
        Option("CSV", partial(save, "csv", csv_file), ft.Icons.DESCRIPTION, "For other programs"),
    ]
    app.open(Menu(app, f"Export the {name} as", options))


async def save_page(app: App, title: str, page: str, advice: str = "") -> None:
    await save_file(app, title, "html", page.encode(), advice or "Open it in a browser to print.")
