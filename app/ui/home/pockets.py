"""The first screen's way to an event's page, for players, crew and staff alike."""

from functools import partial

import flet as ft

from app.services.pocket import contents
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.screen import Controls
from app.ui.theme import Tone

_MOST = 2


def pocket_items(app: App) -> Controls:
    items = []
    for pocket in contents.current(app.repo)[:_MOST]:
        show = partial(app.open, to.Pocket(pocket.event, tab=to.PocketTab.EVENT))
        if pocket.page and pocket.page.emergency:
            title, icon, tone = "Emergency and event page", ft.Icons.SOS, Tone.DANGER
        else:
            title, icon, tone = "Event page", ft.Icons.AUTO_STORIES, Tone.ACCENT
        items.append(kit.item(title, show, icon, pocket.name, tone=tone))
    return items
