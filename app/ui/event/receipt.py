"""What the desk shows once it has checked someone in or out."""

import flet as ft

from app.services.event import visits
from app.services.event.desk import Passage
from app.ui import kit
from app.ui.event.caller import Caller
from app.ui.screen import Controls
from app.ui.sharing.player import CodePlayer
from app.ui.theme import Tone

_CHROME = 300  # header, captions and footer
_WIDEST = 520


class Receipt:
    """`way` is "in" or "out". It has a code only if a phone was scanned."""

    def __init__(self, caller: Caller, passage: Passage, way: str) -> None:
        self.app, self.passage, self.way = caller.app, passage, way
        self.name, self.done = caller.character.sheet.name, f"Checked {way}"
        if passage.points:
            self.done += f", with +{passage.points} CP"
        self.player: CodePlayer | None = None
        if caller.visit.theirs is not None:
            self.player = CodePlayer(self.app, visits.return_code(caller.staff, caller.visit))

    def view(self) -> Controls:
        app = self.app
        if self.player is None:
            later = f"{self.name}. If they have a phone, it hears of this at its next staff scan."
            return [kit.banner(later, title=self.done, tone=Tone.GOOD, icon=ft.Icons.CHECK_CIRCLE)]
        done = kit.heading(self.done, Tone.GOOD, centred=True)
        across = (app.width / 2 if app.wide else app.width) - 24
        return [
            kit.column(done, kit.small(self.name, centred=True, lines=1), spacing=0),
            *self.player.view(max(240, min(across, _WIDEST, app.height - _CHROME))),
            kit.text("On their phone, tap Scan theirs.", centred=True),
        ]
