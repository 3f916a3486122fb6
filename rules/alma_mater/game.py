"""An Alma Mater fight on the shared tracker. Everyone acts at once, so nobody holds the turn."""

from enum import Enum, auto

from msgspec.structs import replace

from rules.alma_mater.health import Health
from rules.alma_mater.layout import LAYOUT
from rules.alma_mater.log import LINES, Did, Verb
from rules.alma_mater.options import Option
from rules.alma_mater.state import (
    OPTIONS_A_TURN,
    TURN_SECONDS,
    Fight,
    Fighter,
    Move,
    Stats,
    Table,
    stunned_for,
)
from rules.core import fight as core
from rules.core.dice import Dice
from rules.core.errors import RuleError


class Step(Enum):
    """What the fight is waiting for."""

    NOTHING = auto()
    COURAGE = auto()
    FIRST_STRIKE = auto()
    DECLARATIONS = auto()
    RESOLUTION = auto()
    LOCATION = auto()


def step(fight: Fight) -> Step:
    if not fight.round or fight.result:
        return Step.NOTHING
    if any(hit.location is None for hit in fight.table.hits):
        return Step.LOCATION
    if fight.table.option == 0:
        striking = any(fighter.id == fight.table.striker for fighter in GAME.standing(fight))
        return Step.FIRST_STRIKE if striking else Step.COURAGE
    return Step.DECLARATIONS if undeclared(fight) else Step.RESOLUTION


def require(fight: Fight, wanted: Step) -> None:
    if step(fight) is not wanted:
        raise RuleError(_WAITING[step(fight)])


_WAITING = {
    Step.NOTHING: "The fight has not begun, or is over.",
    Step.COURAGE: "Compare Courage for the first strike before that.",
    Step.FIRST_STRIKE: "Make or pass the first strike before that.",
    Step.DECLARATIONS: "Everyone must declare their options first.",
    Step.RESOLUTION: "The options are declared. Resolve them first.",
    Step.LOCATION: "Pick where the hit landed first.",
}


def plan_of(fight: Fight, fighter: Fighter) -> tuple[Option, ...]:
    plan = fight.table.plans.get(fighter.id)
    return plan.options if plan and plan.turn == fight.round else ()


def undeclared(fight: Fight) -> list[Fighter]:
    """Who has yet to choose. Someone stunned for the whole turn has nothing to choose."""
    if fight.table.option != 1:
        return []
    able = (f for f in GAME.standing(fight) if stunned_for(fight, f) < OPTIONS_A_TURN)
    return [fighter for fighter in able if not plan_of(fight, fighter)]


def targets(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Whom they can act on: the unconscious too, but standing opponents come first."""
    others = (
        f for f in fight.participants if f.id != fighter.id and not (f.gone or f.stats.health.dead)
    )
    return sorted(others, key=lambda f: (not f.stats.health.conscious, f.team == fighter.team))


def pair(one_id: str, other_id: str) -> str:
    return " ".join(sorted((one_id, other_id)))


def are_apart(fight: Fight, one_id: str, other_id: str) -> bool:
    return pair(one_id, other_id) in fight.table.apart


def holder(fight: Fight, fighter: Fighter) -> Fighter | None:
    return next((f for f in GAME.standing(fight) if f.id == fighter.stats.held_by), None)


def with_health(fight: Fight, fighter: Fighter, health: Health) -> Move:
    """Change someone's health, and log it if they drop, bleed, die or wake."""
    changed = fight.with_fighters(fighter.with_stats(health=health))
    if health.state == fighter.stats.health.state:
        return Move(changed)
    return Move(changed, (Did(Verb.BECOMES, fighter.name, health.state.lower() or "awake"),))


class AlmaMater(core.Game[Stats, Table]):
    id = "alma_mater"
    stats = Stats
    table = Table
    lines = LINES
    layout = LAYOUT
    tallies = frozenset({"damage_a", "damage_b"})

    def is_out(self, fight: Fight, fighter: Fighter) -> bool:
        return not fighter.stats.health.conscious

    def begin(self, fight: Fight, dice: Dice) -> Move:
        return Move(replace(super().begin(fight, dice).fight, turn=None), (Did(Verb.BEGINS),))

    def next_turn(self, fight: Fight, dice: Dice) -> Move:
        """Five seconds pass: standing defences lapse, and the bleeding clock runs."""
        move = Move(replace(fight, round=fight.round + 1).with_table(option=1, plans={}, hits=()))
        for fighter in fight.participants:
            health = fighter.stats.health.after(TURN_SECONDS, resting=False)
            move = move.then(with_health(move.fight, fighter.with_stats(guards=()), health))
        return move


GAME = AlmaMater()
