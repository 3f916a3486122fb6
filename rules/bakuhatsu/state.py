"""What a fight keeps besides its fighters' own numbers."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from rules.bakuhatsu.afflictions import Stance
from rules.bakuhatsu.healing import Care
from rules.bakuhatsu.house import House
from rules.bakuhatsu.stats import Stats
from rules.bakuhatsu.terms import Affliction, Bond, Focus, Kind
from rules.core import fight as core
from rules.core.effects import CONDITION, Clock, Effect, Expiry, Readings

TURNS_A_MINUTE = 6
WAKING = "waking"  # a kind of effect


class Rank(Struct, frozen=True):
    """A place in the turn order."""

    surprise: bool
    speed: int
    marks: int | None = None  # of the Gym Test, which only those who share a speed roll

    @property
    def quickness(self) -> tuple[int, int]:
        return self.speed, self.marks or 0


class Defence(Struct, frozen=True):
    subject: str
    blocking: bool = False  # it hinders attacks by the subject, not attacks on them


class Table(Struct, frozen=True):
    """Each dict is keyed by a fighter's id, and flat so that any one move can be undone alone."""

    house: House = House()
    surprise: str = ""  # the team that caught the others unaware
    ranks: dict[str, Rank] = {}
    moment: tuple[str, ...] = ()  # those who tied for the turn now being played
    # These last until the fighter's next turn.
    majors: dict[str, str] = {}  # what the action was spent on
    minors: dict[str, str] = {}
    focus: dict[str, Focus] = {}
    steady: dict[str, bool] = {}  # how this turn's Test against Confusion went
    guards: dict[str, str] = {}
    defences: dict[str, Defence] = {}
    shadows: dict[str, str] = {}
    # These last until something ends them.
    grabs: dict[str, str] = {}  # who holds them
    assists: dict[str, int] = {}
    estimates: dict[str, int] = {}  # a mob's casualties, for the GM to confirm
    treated: dict[str, tuple[Care, ...]] = {}  # since their last injury
    bonds: dict[str, Bond] = {}  # by the `pair` of a fighter and another


Fight = core.Fight[Stats, Table]
Fighter = core.Fighter[Stats]
Move = core.Move[Stats, Table]

UNTIL_NEXT_TURN = ("majors", "minors", "focus", "steady", "guards", "defences", "shadows")


def pair(fighter_id: str, other: str) -> str:
    return f"{fighter_id}/{other}"


def with_entries(fight: Fight, key: str, **entries: Any) -> Fight:
    """Set `key` in these dicts of the table. None takes it out."""

    def changed(old: Mapping[str, Any], value: Any) -> dict[str, Any]:
        return {k: v for k, v in {**old, key: value}.items() if v is not None}

    table = fight.table
    return fight.with_table(**{n: changed(getattr(table, n), v) for n, v in entries.items()})


def clocks(fight: Fight, fighter: Fighter) -> Readings:
    return {Clock.ROUNDS: fight.round, Clock.TURNS: fighter.stats.turns}


def after_turns(fighter: Fighter, turns: int) -> Expiry:
    """Once this many more of their own turns have ended."""
    return Expiry(Clock.TURNS, fighter.stats.turns + turns)


def turns_left(fight: Fight, fighter: Fighter, affliction: Affliction) -> int | None:
    """None unless they have it, and it ends by itself."""
    effect = fighter.effect(CONDITION, affliction)
    return effect.left(clocks(fight, fighter)) if effect else None


def waking(round: int) -> Effect:
    """Someone who is knocked out comes to in this round."""
    return Effect("Knocked out", WAKING, expiry=Expiry(Clock.ROUNDS, round))


def rounds_to_wake(fight: Fight, fighter: Fighter) -> int | None:
    """None unless that has been rolled."""
    return next((e.left(clocks(fight, fighter)) for e in fighter.effects_of(WAKING)), None)


def is_up(fight: Fight, fighter: Fighter) -> bool:
    """Here and unbeaten. Damage between those who tied lands only once all of them have acted."""
    owed_a_turn = fighter.id in fight.table.moment and fighter.id not in fight.acted
    return not fighter.gone and (owed_a_turn or not fighter.stats.is_down(fight.table.house))


def is_able(fight: Fight, fighter_id: str) -> bool:
    """Whether they can keep up a hold, a Defend or a Shadow."""
    fighter = fight.fighters.get(fighter_id)
    if fighter is None or fighter.stats.kind is Kind.OBJECT:
        return False
    return is_up(fight, fighter) and Affliction.IMMOBILE not in fighter.conditions


def holder(fight: Fight, fighter_id: str) -> str:
    """Who has hold of them, if anyone."""
    held_by = fight.table.grabs.get(fighter_id, "")
    return held_by if is_able(fight, held_by) else ""


def stance(fight: Fight, fighter_id: str, facing: str = "", acting: bool = False) -> Stance:
    """An Assist helps only a Test that they make on purpose, which is `acting`."""
    table = fight.table
    return Stance(
        fight.fighters[fighter_id],
        table.focus.get(fighter_id),
        holder(fight, fighter_id) not in ("", facing),
        table.steady.get(fighter_id, False),
        table.assists.get(fighter_id, 0) if acting else 0,
    )
