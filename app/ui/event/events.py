"""The way in to the staff screens."""

from functools import partial

import flet as ft

from app.ui import destinations as to
from app.ui import kit
from app.ui.event.enrolment import show_application
from app.ui.event.plan import PlanScreen
from app.ui.screen import Controls, Screen
from app.ui.shared.event_list import event_items
from app.ui.shared.scanner import open_file


class Events(Screen):
    def title(self) -> str:
        return "Run an event"

    def body(self) -> Controls:
        intro = kit.card(
            kit.heading("A whole event, with no network"),
            kit.text(
                "Desks check players in with one scan. Referees give points that cannot be "
                "forged. Staff devices keep each other up to date by code."
            ),
            spacing=4,
        )
        apply = partial(show_application, self.app)
        restore = partial(self.app.spawn, partial(open_file, self))
        sample = partial(self.app.open, to.SampleEvent())
        ways = [
            kit.item(
                "Create an event", self.create, ft.Icons.ADD, "This device is the organiser's"
            ),
            kit.item("Join the staff", apply, ft.Icons.BADGE, "As a desk or a referee"),
            kit.item("Restore an organiser's key", restore, ft.Icons.KEY, "From its file"),
            kit.item("Try a sample event", sample, ft.Icons.CHECKLIST, "Alone, on this device"),
        ]
        return [*(event_items(self.app) or [intro]), kit.column(*ways, spacing=6)]

    def create(self) -> None:
        self.app.open(PlanScreen(self.app))
