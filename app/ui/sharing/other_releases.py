"""Meeting another release: who must update, and what is kept meanwhile."""

from collections.abc import Iterable
from functools import partial

import flet as ft

from app.release import EDITION
from app.services import newer_data
from app.services.stream_kinds import FIGHT
from app.services.sync import Arrival
from app.ui import kit
from app.ui.home.deleted import delete_option
from app.ui.screen import Controls, Screen
from app.ui.shared.panels import Menu, Option
from app.ui.shared.words import ago
from app.ui.sharing.show import ShowStreams

_KEPT = "It is kept and passed on, and shows once this device is updated."


def who_must_update(edition: int, arrivals: Iterable[Arrival] = (), whole: bool = True) -> Controls:
    """`edition` is the other device's. Usually there is nothing to say."""
    if not whole or not all(newer_data.is_whole(arrival.after) for arrival in arrivals):
        note = f"Some of this needs a newer Tabard. {_KEPT}"
        return [kit.banner(note, title="Update this device", icon=ft.Icons.UPDATE)]
    if edition == EDITION:
        return []
    which = "The other device" if edition < EDITION else "This device"
    return [kit.small(f"{which} has an older Tabard. Update it when there is signal.")]


class Unopened(Screen):
    def title(self) -> str:
        return "For a newer Tabard"

    def body(self) -> Controls:
        items = [self._item(stream_id) for stream_id in newer_data.unopened(self.repo)]
        if not items:
            return [kit.text("Nothing here needs a newer Tabard.")]
        note = f"This version cannot open what is listed here. {_KEPT}"
        banner = kit.banner(note, title="Update this device", icon=ft.Icons.UPDATE)
        return [banner, kit.column(*items, spacing=6)]

    def _item(self, stream_id: bytes) -> ft.Control:
        row = self.repo.rows[stream_id]
        name = "A fight" if row.kind == FIGHT else "Something new"
        options = [
            Option("Show code", partial(self.show, stream_id, name), ft.Icons.QR_CODE_2),
            delete_option(self.app, stream_id, name, lambda: None),
        ]
        menu = partial(self.app.open, Menu(self.app, name, options))
        return kit.item(name, menu, detail=f"Received {ago(row.touched, self.repo.now())}")

    def show(self, stream_id: bytes, name: str) -> None:
        self.app.open(ShowStreams(self.app, [stream_id], name))
