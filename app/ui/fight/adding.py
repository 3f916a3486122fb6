"""Adding stored characters to a fight, a tap or a scan for each."""

from typing import Generic

from app.services import characters
from app.services.errors import Refusal
from app.services.games import GAMES
from app.ui.fight.fighter_form import SIDES
from app.ui.fight.session import FightSession
from app.ui.fight.view import StoredFighters
from app.ui.form import Field
from rules.core.fight import Fighter, S, T


class Adding(Generic[S, T]):
    """They join `side`, which starts as that of the characters who are in already."""

    def __init__(self, session: FightSession[S, T], stored: StoredFighters[S, T]) -> None:
        self.session, self._stored = session, stored
        self.side = Field(next((each.side for each in self.present().values()), SIDES[0]))

    def present(self) -> dict[str, Fighter[S]]:
        """By character id, in hex."""
        fighters = self.session.fight.participants
        return {id: each for each in fighters if (id := self._stored.character(each.stats))}

    async def add(self, character_id: bytes) -> None:
        session, app = self.session, self.session.app
        character = characters.get(app.repo, character_id)
        name, side = character.sheet.name, self.side.value
        if character.game != session.tracker.id:
            raise Refusal(f"{name} is a character of {GAMES[character.game].title}.")
        if character_id.hex() in self.present():
            raise Refusal(f"{name} is in this fight already.")

        def joined() -> None:
            if move := session.now.last_move:
                app.did(f"{name} joins {side}".strip(), session.fight_id, move.id)

        stats = self._stored.stats(session, character)
        await session.join(name, stats, side, then=joined)
