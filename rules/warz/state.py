"""What a fight keeps besides its fighters, and the questions that every move asks of it."""

from typing import TypeAlias, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from rules.core import fight as core
from rules.core.total import Part
from rules.warz.arena import Arena, Square
from rules.warz.exchanges import Blow
from rules.warz.house import House
from rules.warz.stats import Stats
from rules.warz.techniques import Stat, Technique

TURNS_EACH = 5

_V = TypeVar("_V")


class Walk(Struct, frozen=True, tag="walk"):
    to: Square


class Attack(Struct, frozen=True, tag="attack"):
    target: str
    technique: Technique
    casting: int
    limb: str = ""
    damage: int | None = None  # typed over what the stats give


class Boost(Struct, frozen=True, tag="boost"):
    name: str


class OtherAction(Struct, frozen=True, tag="feat"):
    """Anything that the rules leave to the table, with its typed cost."""

    text: str
    speed: int = 0
    stamina: int = 0
    label: str = "Action"  # in the post's sums


class Leave(Struct, frozen=True, tag="leave"):
    retreat: bool = False  # or else surrender


Step: TypeAlias = Walk | Attack | Boost | OtherAction | Leave


class Strike(Struct, frozen=True):
    """A technique that has been cast, and has not landed yet."""

    attacker: str
    target: str
    technique: Technique
    casting: int
    damage: int
    force: int  # the damage before broken limbs
    lift: int  # what boosters gave when it was cast; a struggle follows the change
    limb: str = ""

    @property
    def blow(self) -> Blow:
        return Blow(self.casting, self.damage, self.technique.stamina, self.technique.dodge)


class Struggle(Struct, frozen=True):
    attack: Strike
    answer: Strike


class Ledger(Struct, frozen=True):
    """A turn so far."""

    speed: tuple[Part, ...] = ()
    stamina: tuple[Part, ...] = ()
    lines: tuple[str, ...] = ()
    details: tuple[str, ...] = ()  # of each technique and booster used
    targets: tuple[str, ...] = ()
    pressed: bool = False  # began a struggle, or boosted

    @property
    def speed_used(self) -> int:
        return sum(part.amount for part in self.speed)


class Table(Struct, frozen=True):
    arena: Arena = field(default_factory=Arena)
    squares: dict[str, Square] = {}
    first: str = ""  # who opens the fight, if that is not left to chance
    plan: tuple[Step, ...] = ()  # the turn that is being written
    ledgers: dict[str, Ledger] = {}
    strikes: dict[str, Strike] = {}
    struggles: dict[str, Struggle] = {}
    blast: tuple[str, ...] = ()  # whose struggle has blown up, until the GM gives the damage
    owed: dict[str, int] = {}  # overspent stamina, until the GM gives the toll
    posts: dict[str, str] = {}  # each fighter's latest
    last_post: str = ""  # whose
    house: House = House()


Fight = core.Fight[Stats, Table]
Fighter = core.Fighter[Stats]
Move = core.Move[Stats, Table]


def is_up(fighter: Fighter) -> bool:
    return not fighter.gone and fighter.stats.genki > 0


def is_brawl(fight: Fight) -> bool:
    return len(fight.participants) > 2


def turns_left(fight: Fight, id: str) -> int:
    """In this round, counting the one under way."""
    return max(0, TURNS_EACH - fight.acted.count(id))


def closes_round(fight: Fight) -> bool:
    """Whether the turn under way is the round's last."""
    standing = [fighter for fighter in fight.participants if is_up(fighter)]
    left = (turns_left(fight, f.id) - (f.id == fight.turn) for f in standing)
    return len({fighter.team for fighter in standing}) > 1 and all(n <= 0 for n in left)


def turn_name(fight: Fight, id: str) -> str:
    if id != fight.turn:
        return "out of turn"
    if is_brawl(fight):
        return f"turn {fight.acted.count(id) + 1} of {TURNS_EACH}"
    return f"turn {(fight.round - 1) * 2 * TURNS_EACH + len(fight.acted) + 1}"


def positions(fight: Fight) -> dict[str, Square]:
    """Where everyone is. Whoever has no open square of their own takes the next free start."""
    arena, placed = fight.table.arena, fight.table.squares
    found = {id: square for id, square in placed.items() if arena.is_open(square)}
    for id in fight.fighters:
        if id not in found:
            free = (square for square in arena.starts() if square not in found.values())
            found[id] = next(free, Square(1, 1))
    return found


def moved(fight: Fight, id: str, square: Square) -> Fight:
    return fight.with_table(squares={**positions(fight), id: square})


def with_stats(fight: Fight, id: str, stats: Stats) -> Fight:
    return fight.with_fighters(replace(fight.fighters[id], stats=stats))


def add_wear(fight: Fight, id: str, **more: object) -> Fight:
    return with_stats(fight, id, fight.fighters[id].stats.add_wear(**more))


def ledger_of(fight: Fight, id: str) -> Ledger:
    return fight.table.ledgers.get(id, Ledger())


def add_to_ledger(
    fight: Fight, id: str, *, pressed: bool = False, **more: tuple[object, ...]
) -> Fight:
    """Append to the named lists of a fighter's ledger."""
    old = ledger_of(fight, id)
    longer = {name: getattr(old, name) + items for name, items in more.items()}
    ledger = replace(old, pressed=old.pressed or pressed, **longer)
    return fight.with_table(ledgers={**fight.table.ledgers, id: ledger})


def speed_left(fight: Fight, id: str) -> int:
    speed = fight.fighters[id].stats.level(Stat.SPEED).value
    return max(0, speed - ledger_of(fight, id).speed_used)


def without(items: dict[str, _V], key: str) -> dict[str, _V]:
    return {other: value for other, value in items.items() if other != key}
