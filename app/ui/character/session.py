"""One character, as screens read it and change it."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Generic, TypeVar, cast

from app.services import characters
from app.services.character import Character
from app.services.characters import SheetRule
from app.services.event import limits
from app.services.event.plan import Invitation
from app.ui.app import App
from app.ui.character.action_words import describe
from app.ui.screen import Screen
from rules.core.conditions import as_of
from rules.core.sheet import S, SheetHouse

H = TypeVar("H", bound=SheetHouse)


class CharacterSession(Generic[S, H]):
    """`write` saves a rule's facts and gives the action's id. A referee's signs them as staff."""

    def __init__(
        self,
        app: App,
        character_id: bytes,
        write: Callable[[SheetRule[S]], Awaitable[bytes]] | None = None,
    ) -> None:
        self.app, self.id = app, character_id
        self.game = self.character.game
        self._write = write or partial(characters.act, app.repo, character_id)

    @property
    def character(self) -> Character:
        return characters.get(self.app.repo, self.id)

    @property
    def sheet(self) -> S:
        sheet = cast(S, self.character.sheet)
        return as_of(sheet, self.app.repo.now()) if sheet.effects else sheet

    @property
    def house(self) -> H:
        return cast(H, characters.house_of(self.app.repo, self.character))

    @property
    def invitation(self) -> Invitation | None:
        """That of the event which the character is at, if this device has it."""
        return limits.invitation_for(self.app.repo, self.character)

    async def act(
        self, rule: SheetRule[S], then: Callable[[], None] | None = None, also: str = ""
    ) -> None:
        """Save what the rule makes of the sheet, then confirm it with an Undo, and say `also`."""
        action_id = await self._write(rule)
        history = self.character.history
        words = describe(history, history.by_id[action_id])[0]
        if then:
            then()
        self.app.did(f"{words}. {also}" if also else words, self.id, action_id)
        self.app.buzz()


class CharacterScreen(Screen, Generic[S, H]):
    """A screen that is handed a character to work on."""

    def __init__(self, session: CharacterSession[S, H]) -> None:
        super().__init__(session.app)
        self.session, self.game = session, session.game

    @property
    def sheet(self) -> S:
        return self.session.sheet
