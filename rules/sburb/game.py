"""A SBURBVIVOR fight on the shared tracker: its numbers, its order and who is out."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.core import fight as core
from rules.core.dice import Dice
from rules.core.errors import RuleError
from rules.core.fact import Name, Note
from rules.sburb.duel import MAX_HIT_POINTS, first_mover_wins
from rules.sburb.health import MAX_MODIFIER, MIN_MODIFIER, Mode, hit_points
from rules.sburb.house import STANDARD, House
from rules.sburb.log import LINES, Picked
from rules.sburb.rolls import roll_order


class Mark(Struct, frozen=True):
    kind: Name  # such as "Serious wound"
    cause: Note
    words: Note = ""  # what the players say it is


class Stats(Struct, frozen=True):
    caste: Name = "Human"
    modifier: Annotated[int, Meta(ge=MIN_MODIFIER, le=MAX_MODIFIER)] = 3
    damage: int = 0
    bonus: bool = False  # +1 on their next attack
    took_critical: bool = False
    felled_by: Name = ""
    fate: Literal["", "Killed", "Spared"] = ""
    refusal: Literal["", "Cornered", "Fighting"] = ""  # an unwilling target who failed to escape
    marks: dict[str, Mark] = {}


class Table(Struct, frozen=True):
    mode: Mode = Mode.NON_LETHAL
    house: House = STANDARD


Fighter = core.Fighter[Stats]
Fight = core.Fight[Stats, Table]
Move = core.Move[Stats, Table]


def full_hit_points(fight: Fight, fighter: Fighter) -> int:
    return hit_points(fight.table.mode, fighter.stats.caste, fighter.stats.modifier).value


def hit_points_left(fight: Fight, fighter: Fighter) -> int:
    return full_hit_points(fight, fighter) - fighter.stats.damage


def how_taken_out(fight: Fight, fighter: Fighter) -> str:
    """How they were taken out, or empty if they were not."""
    if not GAME.is_out(fight, fighter):
        return ""
    if fight.table.mode is Mode.NON_LETHAL:
        return "Knocked out"
    return fighter.stats.fate or "At mercy"


def at_mercy(fight: Fight) -> list[Fighter]:
    """Those who wait to be killed or spared."""
    if fight.table.mode is Mode.NON_LETHAL:
        return []
    return [
        f for f in fight.participants if not f.gone and GAME.is_out(fight, f) and not f.stats.fate
    ]


def need_fates_decided(fight: Fight) -> None:
    if waiting := at_mercy(fight):
        raise RuleError(f"First choose whether {waiting[0].name} is killed or spared.")


def cornered(fight: Fight) -> list[Fighter]:
    """Unwilling targets who must choose between fighting and death before the order is rolled."""
    return [f for f in GAME.standing(fight) if f.stats.refusal == "Cornered" and not fight.round]


def duel_odds(fight: Fight) -> dict[str, Fraction]:
    """Each fighter's chance of winning, by id, while exactly two opponents are left."""
    standing = GAME.standing(fight)
    if len(standing) != 2 or standing[0].team == standing[1].team or fight.result:
        return {}

    def moving_first(first: Fighter, second: Fighter) -> Fraction:
        return first_mover_wins(
            *(min(hit_points_left(fight, f), MAX_HIT_POINTS) for f in (first, second)),
            bonus_first=first.stats.bonus,
            bonus_second=second.stats.bonus,
            house=fight.table.house,
        )

    one, other = standing if fight.turn != standing[1].id else reversed(standing)
    odds = moving_first(one, other)
    if not fight.round:  # the order is still a coin toss
        odds = (odds + 1 - moving_first(other, one)) / 2
    return {one.id: odds, other.id: 1 - odds}


class Sburb(core.Game[Stats, Table]):
    id = "sburb"
    stats = Stats
    table = Table
    lines = LINES
    tallies = frozenset({"damage"})

    def is_out(self, fight: Fight, fighter: Fighter) -> bool:
        return fighter.stats.took_critical or hit_points_left(fight, fighter) <= 0

    def begin(self, fight: Fight, dice: Dice) -> Move:
        if trapped := cornered(fight):
            raise RuleError(f"{trapped[0].name} is cornered, and must choose to fight or die.")
        super().begin(fight, dice)  # refuses a fight of one side before any die is asked for
        standing = self.standing(fight)
        picks = roll_order([fighter.name for fighter in standing], dice)
        ordered = replace(fight, order=tuple(standing[pick.index].id for pick in picks))
        rolls = tuple(Picked(standing[p.index].name, p.sides, p.face) for p in picks[:-1])
        begun = super().begin(ordered, dice)
        return begun.then(Move(begun.fight, rolls))

    def end(self, fight: Fight, result: str = "") -> Move:
        need_fates_decided(fight)
        return super().end(fight, result)

    def verdict(self, fight: Fight) -> str:
        return "" if at_mercy(fight) else super().verdict(fight)


GAME = Sburb()
