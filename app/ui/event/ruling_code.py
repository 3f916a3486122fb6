"""A referee's answer, for the player to scan."""

from collections.abc import Sequence

import flet as ft

from app.services import characters, corrections
from app.services.event import visits
from app.services.event.staff import Staff
from app.services.event.visits import Visit
from app.ui import kit
from app.ui.app import App
from app.ui.character.action_words import describe
from app.ui.handlers import Handler
from app.ui.screen import Controls, Running, Screen
from app.ui.shared.code_view import CodeView
from app.ui.shared.post_words import summary
from app.ui.shared.words import counted, in_a_list


class RulingCode(Screen):
    """`award` is the id of one that led straight here, and that can be undone from here."""

    awake = public = True

    def __init__(
        self, app: App, staff: Staff, visit: Visit, on_done: Handler, award: bytes = b""
    ) -> None:
        super().__init__(app)
        self.staff, self.visit, self.on_done, self.award = staff, visit, on_done, award
        character = characters.get(app.repo, visit.character_id)
        history, self.name = character.history, character.sheet.name
        self.given = describe(history, history.by_id[award])[0] if award else ""
        self.ruling, self.whole = visits.ruling_code(staff, visit), False
        self.code = CodeView(app, self.ruling.payload, self.title())
        self._announced = False

    def running(self) -> Sequence[Running]:
        return [self.code]

    async def shown(self) -> None:
        if self.ruling.unsent and not self._announced:
            self._announced = True
            if await visits.write_announcements(self.staff, self.visit):
                self.ruling = visits.ruling_code(self.staff, self.visit)
                self.code.load(self.ruling.payload)
        await super().shown()

    def title(self) -> str:
        return f"For {self.name}"

    def subtitle(self) -> str:
        return self.given

    def actions(self) -> Controls:
        return [self.code.send_button()]

    def body(self) -> Controls:
        scanned = self.visit.theirs is not None
        controls = self.code.captioned(f"On their phone, tap Scan{' theirs' if scanned else ''}.")
        if self.whole:
            return controls
        earlier = [counted(self.ruling.left, "earlier change")] if self.ruling.left else []
        if rest := in_a_list([*earlier, *summary(self.ruling.unsent)]):
            controls.append(kit.button(f"Add {rest}", self.show_all))
        elif not scanned:
            controls.append(kit.link("Show everything", self.show_all))
        return [kit.column(*controls, spacing=6)]

    def footer(self) -> Controls:
        undo = [kit.button("Undo", self.undo, ft.Icons.UNDO)] if self.award else []
        return [kit.evenly(*undo, kit.primary("Done", self.on_done))]

    def show_all(self) -> None:
        self.code.load(visits.return_code(self.staff, self.visit))
        self.code.start()
        self.whole = True

    async def undo(self) -> None:
        await corrections.undo(self.repo, self.visit.character_id, self.award)
        self.close()
        self.app.say(f"Undone: {self.given}. If they scanned it, tap Show result.")
