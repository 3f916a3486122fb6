"""Adding stored characters and monsters to a fight."""

from functools import partial
from typing import Generic

from app.services import characters
from app.services.errors import Refusal
from app.services.games import GAMES
from app.ui.fight.fighter_form import SIDES
from app.ui.fight.session import FightSession
from app.ui.fight.view import StoredFighters
from app.ui.form import Field
from rules.core.effects import Effect
from rules.core.fact import MAX_NAME
from rules.core.fight import Fighter, S, T
from rules.core.monsters import Monster

MONSTER = "monster"  # a kind of effect, named by the fighter's id in the bestiary
_MONSTERS_SIDE = "Monsters"


def monster_of(fighter: Fighter[S]) -> str:
    return next((effect.name for effect in fighter.effects_of(MONSTER)), "")


class Adding(Generic[S, T]):
    """They join `side`, which starts as that of the characters who are in already."""

    def __init__(self, session: FightSession[S, T], stored: StoredFighters[S, T]) -> None:
        self.session, self._stored = session, stored
        players = (each for each in self.present().values() if not monster_of(each))
        self.side = Field(next((each.side for each in players), SIDES[0]))

    def monsters_side(self) -> str:
        monsters = filter(monster_of, reversed(self.session.fight.participants))
        return next((each.side for each in monsters), _MONSTERS_SIDE)

    def present(self) -> dict[str, Fighter[S]]:
        """By character id, in hex."""
        fighters = self.session.fight.participants
        return {id: each for each in fighters if (id := self._stored.character(each.stats))}

    async def add(self, character_id: bytes) -> None:
        session, app = self.session, self.session.app
        character = characters.get(app.repo, character_id)
        name, monster = character.sheet.name, character.monster
        side = self.monsters_side() if monster else self.side.value
        self.check_game(name, character.game)
        if character_id.hex() in self.present():
            raise Refusal(f"{name} is in this fight already.")
        stats, marks = self._stored.stats(session, character), [Effect(monster, MONSTER)]
        joined = partial(self._joined, f"{name} joins {side}")
        await session.join(name, stats, side, 1, joined, marks if monster else ())

    def check_game(self, name: str, game: str) -> None:
        if game != self.session.tracker.id:
            raise Refusal(f"{name} is a character of {GAMES[game].title}.")

    async def add_monsters(self, monster: Monster, side: str, copies: int) -> None:
        """Several are numbered. Then it goes back to the fight."""
        session, name = self.session, monster.name
        said = f"{name} joins {side}" if copies == 1 else f"{name} ×{copies} join {side}"
        if all(each.name != name for each in session.fight.participants):
            others = any(monster_of(each) == monster.id for each in session.fight.participants)
            name = f"{name[: MAX_NAME - 3]} 1" if others or copies > 1 else name

        def joined() -> None:
            session.show()
            self._joined(said)

        stats = self._stored.monster(monster.sheet().without_possessions())
        await session.join(name, stats, side, copies, joined, [Effect(monster.id, MONSTER)])

    def _joined(self, said: str) -> None:
        if move := self.session.now.last_move:
            self.session.app.did(said.strip(), self.session.fight_id, move.id)
