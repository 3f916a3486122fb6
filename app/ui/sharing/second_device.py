"""Making one's second device an owner of a character."""

from functools import partial

import flet as ft

from app.services import characters, payloads, second_device
from app.services.second_device import DeviceCode
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared.people_list import PeopleList


class GiveToDevice(Screen):
    def __init__(self, app: App, body: bytes, offered: bytes = b"") -> None:
        super().__init__(app)
        self.code = payloads.decode(body, DeviceCode)
        mine = {each.id: each.summary.name for each in characters.listed(app.repo) if each.owned}
        wanted = offered or self.code.character
        self.names = {wanted: mine[wanted]} if wanted in mine else mine
        self.list = PeopleList()
        self.chosen = set(self.names) if len(self.names) == 1 else set()

    def title(self) -> str:
        return "Your other device?"

    def body(self) -> Controls:
        if not self.names:
            return [kit.banner("This device owns no character to give.")]
        warning = (
            f"Go on only if that device is yours and says {self.code.check}. "
            "It becomes a full owner, for good. This device stays one too."
        )
        switches = self.list.draw(list(self.names), self.names.__getitem__, self._switch)
        return [kit.banner(warning, icon=ft.Icons.KEY), *switches]

    def _switch(self, id: bytes) -> ft.Control:
        return kit.switch(self.names[id], Field(id in self.chosen, partial(self.choose, id)))

    def footer(self) -> Controls:
        return [kit.primary("Make it an owner", self.give if self.chosen else None)]

    def choose(self, character_id: bytes, chosen: bool) -> None:
        self.chosen ^= {character_id}

    async def give(self) -> None:
        ids = [id for id in self.names if id in self.chosen]
        await second_device.add_owner(self.repo, ids, self.code.key)
        caption = "Now scan this with your other device."
        self.app.replace(self, to.StreamsCode(ids, "For your other device", caption))
