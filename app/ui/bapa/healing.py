"""What a healer's code would do, on the phone of the player who is hurt."""

import flet as ft

from app.services import characters
from app.services.bapa import healings, sheets
from app.services.errors import NotOurs, Refusal
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.bapa import widgets
from app.ui.bapa.character import parts
from app.ui.character.whose import character_choice, own_characters
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from rules.bapa.facts import SheetFact
from rules.core.errors import RuleError


class HealingPreview(Screen):
    game, topic = "bapa", "healing"

    def __init__(self, app: App, body: bytes) -> None:
        super().__init__(app)
        self.healing, self.own = healings.read(body), own_characters(app, "bapa")
        if not self.own:
            raise NotOurs("That is a healer's code, and you have no character on this device.")
        # Never the next who could use it, or a second scan would heal a second character.
        self.patient = Field(self.own[0])

    def title(self) -> str:
        return "Healing"

    def subtitle(self) -> str:
        return f"{self.healing.healer} offers to {self.healing.does}"

    def _effect(self) -> SheetFact | str:
        """Or why there is none."""
        character = characters.get(self.repo, self.patient.value)
        try:
            return healings.effect(self.repo, self.healing, character)
        except (Refusal, RuleError) as refusal:
            return str(refusal)

    def body(self) -> Controls:
        sheet, effect = sheets.get(self.repo, self.patient.value), self._effect()
        controls = character_choice(self.app, "For", self.own, self.patient)
        if isinstance(effect, str):
            return [*controls, kit.banner(effect), parts.summary_card(sheet)]
        controls += widgets.changes(sheet, [effect])
        if sheet.fatigue:
            said = f"{sheet.fatigue} stays. Buy it down with your own points."
            controls.append(kit.small(said, centred=True))
        return controls

    def footer(self) -> Controls:
        if isinstance(self._effect(), str):
            return [kit.primary("Done", self.close)]
        accept = kit.primary("Accept", self.accept, ft.Icons.FAVORITE)
        return [kit.evenly(kit.button("Cancel", self.close), accept)]

    async def accept(self) -> None:
        id = self.patient.value
        fact = await healings.take(self.repo, self.healing, id)
        self.close()
        self.app.open(to.Sheet(id))
        self.app.did(fact.describe(), id, self.healing.id)
