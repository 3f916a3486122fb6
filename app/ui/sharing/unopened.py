"""What a newer Tabard made, which this one keeps and passes on."""

from functools import partial

import flet as ft

from app.services import newer_data, streams
from app.services.stream_kinds import FIGHT
from app.ui import destinations as to
from app.ui import kit
from app.ui.screen import Controls, Screen
from app.ui.shared.deleting import delete_option
from app.ui.shared.other_releases import KEPT
from app.ui.shared.panels import Menu, Option
from app.ui.shared.words import ago


class Unopened(Screen):
    def title(self) -> str:
        return "For a newer Tabard"

    def body(self) -> Controls:
        items = [self._item(stream_id) for stream_id in newer_data.unopened(self.repo)]
        if not items:
            return [kit.text("Nothing here needs a newer Tabard.")]
        note = f"This version cannot open what is listed here. {KEPT}"
        banner = kit.banner(note, title="Update this device", icon=ft.Icons.UPDATE)
        return [banner, kit.column(*items, spacing=6)]

    def _item(self, stream_id: bytes) -> ft.Control:
        name = "A fight" if streams.kind_of(self.repo, stream_id) == FIGHT else "Something new"
        show = partial(self.app.open, to.StreamsCode([stream_id], name))
        options = [
            Option("Show code", show, ft.Icons.QR_CODE_2),
            delete_option(self.app, stream_id, name, lambda: None),
        ]
        menu = partial(self.app.open, Menu(self.app, name, options))
        received = ago(streams.last_changed(self.repo, stream_id), self.repo.now())
        return kit.item(name, menu, detail=f"Received {received}")
