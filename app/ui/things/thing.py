"""One thing that a character holds, and what can be done with it."""

from typing import Any

from app.ui.character.session import CharacterScreen, CharacterSession
from app.ui.screen import Controls
from app.ui.shared.things import thing_card
from rules.core.sheet import AnySheet
from rules.core.things import Thing


class ThingPanel(CharacterScreen[AnySheet, Any]):
    panel = True

    def __init__(self, session: CharacterSession[AnySheet, Any], thing: Thing) -> None:
        super().__init__(session)
        self.thing = thing

    def title(self) -> str:
        return self.thing.name

    def body(self) -> Controls:
        return [thing_card(self.thing)]
