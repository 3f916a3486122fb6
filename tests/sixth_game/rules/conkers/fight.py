"""A bout."""

from msgspec import Struct

from rules.core.dice import roll_one
from rules.core.fight import Game, Move
from rules.core.log import Line


class Stats(Struct, frozen=True):
    hardness: int = 3
    cracks: int = 0
    character: str = ""  # the id, in hex, of the stored conker that this is


class Table(Struct, frozen=True):
    pass


class Swung(Line, frozen=True, tag="swing"):
    who: str
    face: int

    def __str__(self):
        return f"{self.who} swings a {self.face}"


class Conkers(Game[Stats, Table]):
    id = "conkers"
    stats, table = Stats, Table
    lines = (Swung,)
    tallies = frozenset({"cracks"})

    def is_out(self, fight, fighter):
        return fighter.stats.cracks >= fighter.stats.hardness


GAME = Conkers()


def swing(fight, target_id, dice):
    face, target = roll_one(dice, 6, "Swing"), fight.fighters[target_id]
    struck = fight.with_fighters(target.with_stats(cracks=target.stats.cracks + (face >= 4)))
    return Move(struck, (Swung(fight.current.name, face),)).then(GAME.next_turn(struck, dice))
