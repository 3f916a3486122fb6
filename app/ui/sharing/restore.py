"""What a backup holds, before it is merged into this device."""

import flet as ft

from app.release import EDITION
from app.services import backup
from app.services.stream_kinds import kind_named, noun_for
from app.ui import kit
from app.ui.app import App
from app.ui.screen import Controls, Screen
from app.ui.shared.other_releases import who_must_update
from app.ui.shared.words import ago, counted
from app.ui.theme import Tone

_LISTED = 20


class RestorePreview(Screen):
    def __init__(self, app: App, body: bytes) -> None:
        super().__init__(app)
        self.restoration = backup.read(app.repo, body)

    def title(self) -> str:
        return "A backup"

    def subtitle(self) -> str:
        return f"Made {ago(self.restoration.backup.made, self.repo.now())}"

    def body(self) -> Controls:
        arrivals = self.restoration.arrivals
        held = " and ".join(
            counted(sum(noun_for(arrival.stream.kind) == noun for arrival in arrivals), noun)
            for noun in ("character", "fight")
        )
        if self.restoration.changes_nothing:
            note = "This device already has all of it."
        else:
            note = "It merges with what is here, and its keys make this device an owner."
        rows = []
        for arrival in arrivals[:_LISTED]:
            name = kind_named(arrival.stream.kind).summarise(arrival.after).name
            if arrival.changes_nothing:
                state = kit.badge("Already here", Tone.PLAIN)
            else:
                state = kit.badge(counted(len(arrival.new), "change") if arrival.before else "New")
            rows.append(kit.row(kit.grow(kit.text(name)), state))
        if len(arrivals) > _LISTED:
            rows.append(kit.small(f"and {len(arrivals) - _LISTED} more"))
        banner = kit.banner(note, title=held, icon=ft.Icons.INVENTORY_2)
        update = who_must_update(EDITION, arrivals, whole=not self.restoration.needs_newer_app)
        return [*update, banner, *([kit.card(*rows)] if rows else [])]

    def footer(self) -> Controls:
        if self.restoration.changes_nothing:
            return [kit.primary("Done", self.accept)]
        return [kit.evenly(kit.button("Cancel", self.close), kit.primary("Accept", self.accept))]

    async def accept(self) -> None:
        await backup.restore(self.repo, self.restoration)
        self.app.go_home()
        self.app.say("Backup restored")
