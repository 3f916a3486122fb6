"""What the screens of one character have in common."""

from collections.abc import Awaitable, Callable
from functools import partial

from app.services import characters
from app.services.bapa import sheets
from app.services.character import Character
from app.services.characters import SheetRule
from app.ui.app import App
from app.ui.character.action_words import describe
from app.ui.screen import Screen
from rules.bapa.house import House
from rules.bapa.sheet import Sheet

Writer = Callable[[SheetRule[Sheet]], Awaitable[bytes]]


class CharacterScreen(Screen):
    game = "bapa"

    def __init__(self, app: App, character_id: bytes) -> None:
        super().__init__(app)
        self.character_id = character_id
        # A referee's screens swap this for one that signs as staff.
        self.write: Writer = partial(characters.act, app.repo, character_id)

    @property
    def character(self) -> Character:
        return characters.get(self.repo, self.character_id)

    @property
    def sheet(self) -> Sheet:
        return self.character.sheet_as(Sheet)

    @property
    def house(self) -> House:
        return sheets.house(self.repo)

    def refuse_mid_test(self) -> None:
        from app.services.bapa import drafts

        drafts.refuse_mid_test(self.repo, self.character_id)

    async def act(self, rule: SheetRule[Sheet], *, close: bool = False) -> None:
        """Save what the rule makes of the sheet, then confirm it with an Undo."""
        before = self.sheet
        action_id = await self.write(rule)
        history, after = self.character.history, self.sheet
        words = describe(history, history.by_id[action_id])[0]
        if after.rank > before.rank:
            words += f". Now {after.level}, with two new Trait slots"
        if close:
            self.close()
        self.app.did(words, self.character_id, action_id)
        self.app.buzz()


class CharacterPanel(CharacterScreen):
    panel = True
