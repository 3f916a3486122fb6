"""What a BAPA fight stores, and each fighter's present sheet."""

from collections.abc import Mapping, Sequence
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from rules.bapa import facts
from rules.bapa.house import House
from rules.bapa.lineup import Entrant
from rules.bapa.mirror import Mirror
from rules.bapa.opposed import ActionId, Who
from rules.bapa.sheet import Sheet
from rules.core import fight as core
from rules.core.conditions import Afflicted, Cured, RoundPassed, as_of
from rules.core.effects import Clock, Effect, Expiry
from rules.core.sheet import SheetFact, after

LOCK = "lock"  # a kind of effect, named by the id of a Trait

# All that a fight can do to a sheet, and so all that a player can be asked to collect.
Charge = (
    facts.Noted
    | facts.Points
    | facts.Sacrificed
    | facts.Hit
    | facts.Fatigued
    | facts.Healed
    | facts.Revived
    | facts.Eased
    | facts.Rested
    | Afflicted
    | Cured
    | RoundPassed
)


class Stats(Struct, frozen=True):
    sheet: Sheet  # as they joined
    character: Who = ""  # the stored character that they stand for; an NPC has none
    counted: tuple[str, ...] = ()  # with no mirror: the actions that `sheet` already shows
    aggressive: bool = False  # their stance when last attacked in melee
    mirror: Mirror | None = None  # of the stored character
    # In a duel, the character on the other phone. To this device they are like an NPC, so nothing
    # here writes on their sheet: only their own phone does, from the result.
    guest: Who = ""


class Table(Struct, frozen=True):
    # By action id, then by fighter. Sheets are folded from this, so an undo of any age is exact,
    # and a player can collect each action under the id that it has everywhere else.
    ledger: dict[ActionId, dict[str, tuple[Charge, ...]]] = {}
    targets: dict[str, str] = {}  # who fights whom
    surprise: str = ""  # the side that caught the others unaware
    representatives: dict[str, str] = {}  # by side, if initiative goes by Representatives
    tie_traits: dict[str, str] = {}  # by fighter: the Trait put up to break an initiative tie
    house: House = House()
    time: int = 0  # by the clock of the device that reads the fight. It is never stored


Fight = core.Fight[Stats, Table]
Fighter = core.Fighter[Stats]
Move = core.Move[Stats, Table]


def charges_of(fight: Fight, fighter_id: str) -> dict[str, tuple[Charge, ...]]:
    """By action id, oldest first."""
    ledger = fight.table.ledger.items()
    return {action: charged[fighter_id] for action, charged in ledger if fighter_id in charged}


def charges_to(fight: Fight, character: str) -> dict[str, tuple[Charge, ...]]:
    """The same for a stored character, who may have joined more than once."""
    ids = {id for id, fighter in fight.fighters.items() if fighter.stats.character == character}
    return {
        action: tuple(fact for id, facts in charged.items() if id in ids for fact in facts)
        for action, charged in fight.table.ledger.items()
        if not ids.isdisjoint(charged)
    }


def sheet_of(fight: Fight, fighter: Fighter) -> Sheet:
    stats = fighter.stats
    if stats.mirror:
        sheet = stats.mirror.sheet(charges_to(fight, stats.character))
    else:
        charged = charges_of(fight, fighter.id).items()
        sheet = after(stats.sheet, (f for id, fs in charged if id not in stats.counted for f in fs))
    if fight.table.time:
        sheet = as_of(sheet, fight.table.time)
    return sheet if sheet.name == fighter.name else replace(sheet, name=fighter.name)


def charge(fight: Fight, action: str, charged: Mapping[str, Sequence[SheetFact]]) -> Fight:
    entry = {who: cast(tuple[Charge, ...], tuple(facts)) for who, facts in charged.items()}
    return fight.with_table(ledger={**fight.table.ledger, action: entry})


def guest_of(fight: Fight) -> Fighter | None:
    """A fight that has one is a duel."""
    return next((fighter for fighter in fight.fighters.values() if fighter.stats.guest), None)


def lock(fight: Fight, fighter_id: str, trait_ids: Sequence[str], until: int) -> Fight:
    """`until` is the last round in which these Traits cannot be used."""
    fighter = fight.fighters[fighter_id]
    for trait_id in trait_ids:
        fighter = fighter.with_effect(
            Effect(trait_id, LOCK, expiry=Expiry(Clock.ROUNDS, until + 1))
        )
    return fight.with_fighters(fighter)


def locked(fight: Fight, fighter: Fighter) -> tuple[str, ...]:
    """The ids of their Traits that cannot be used this round."""
    now = {Clock.ROUNDS: max(1, fight.round)}
    resting = {effect.name for effect in fighter.effects_of(LOCK) if effect.lasts(now)}
    return tuple(trait.id for trait in sheet_of(fight, fighter).traits if trait.id in resting)


def entrant(fight: Fight, fighter: Fighter) -> Entrant:
    return replace(Entrant.of(sheet_of(fight, fighter), fighter.id), locked=locked(fight, fighter))


def team_name(fighter: Fighter) -> str:
    return fighter.side or fighter.name
