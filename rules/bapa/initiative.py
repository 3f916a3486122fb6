"""Who goes first: Dexterity, then the other attributes, then a Trait, then a throw."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.msgpack import encode
from msgspec.structs import replace

from rules.bapa.sheet import Attribute
from rules.bapa.state import Fight, Fighter, sheet_of

TIE_BREAKS = (Attribute.DEXTERITY, Attribute.STRENGTH, Attribute.WILLPOWER, Attribute.INTELLIGENCE)
_REASONS = ("surprise", *(attribute.label for attribute in TIE_BREAKS), "a Trait")


def precedence(fight: Fight, fighter: Fighter) -> tuple[int, ...]:
    """Lower goes first. Raw attributes count: class, wounds and fatigue bear only on tests."""
    attributes = sheet_of(fight, fighter).attributes
    scores = (-attributes[attribute] for attribute in TIE_BREAKS)
    return (fighter.team != fight.table.surprise, *scores, fighter.id not in fight.table.tie_traits)


def ahead_on(fight: Fight, first: Fighter, second: Fighter) -> str:
    """What puts one before the other."""
    steps = zip(_REASONS, precedence(fight, first), precedence(fight, second), strict=True)
    thrown = len(_bunches(fight, (first, second))) > 1
    return next((reason for reason, a, b in steps if a != b), "a throw" if thrown else "arrival")


def representative(fight: Fight, members: Sequence[Fighter]) -> Fighter:
    """The one that this side elected, or else its quickest."""
    elected = fight.table.representatives.get(members[0].team)
    return min(members, key=lambda member: (member.id != elected, precedence(fight, member)))


def teams(fighters: Sequence[Fighter]) -> dict[str, list[Fighter]]:
    sides: dict[str, list[Fighter]] = {}
    for fighter in fighters:
        sides.setdefault(fighter.team, []).append(fighter)
    return sides


def _build(fight: Fight, fighter: Fighter) -> bytes | str:
    """The same for NPCs that differ only in name. A player's character is like nobody else."""
    stats = fighter.stats
    return stats.character or stats.guest or encode(replace(sheet_of(fight, fighter), name=""))


def identical(fight: Fight, fighters: Sequence[Fighter]) -> bool:
    return len({_build(fight, fighter) for fighter in fighters}) == 1


def _bunches(fight: Fight, level: Iterable[Fighter]) -> list[list[Fighter]]:
    """A side's identical NPCs throw as one, and then act in the order in which they joined."""
    bunches: dict[tuple[str, bytes | str], list[Fighter]] = {}
    for fighter in level:
        bunches.setdefault((fighter.team, _build(fight, fighter)), []).append(fighter)
    return list(bunches.values())


class Ranking(Struct, frozen=True):
    ranked: list[Fighter]  # everyone who contests initiative; provisional while `tied`
    tied: list[Fighter]  # those who must throw next, each perhaps for several who are identical


def rank(fight: Fight, fighters: Sequence[Fighter], winners: Sequence[int]) -> Ranking:
    """`winners` settles the ties in order: each is a place in `tied`, counted from 1."""
    if fight.table.representatives:
        fighters = [representative(fight, members) for members in teams(fighters).values()]

    def key(fighter: Fighter) -> tuple[int, ...]:
        return precedence(fight, fighter)

    ranked: list[Fighter] = []
    tied: list[Fighter] = []
    throws = list(winners)
    for _, equals in groupby(sorted(fighters, key=key), key):
        level = _bunches(fight, equals)
        while len(level) > 1 and throws:
            ranked += level.pop(throws.pop(0) - 1)
        if len(level) > 1 and not tied:
            tied = [first for first, *_ in level]
        ranked += (fighter for bunch in level for fighter in bunch)
    return Ranking(ranked, tied)


def turn_order(fight: Fight, ranked: Sequence[Fighter]) -> tuple[str, ...]:
    """Behind each Representative comes their whole side. Those who are down wait at the end."""
    if fight.table.representatives:
        sides = teams(sorted(fight.participants, key=lambda fighter: precedence(fight, fighter)))
        ranked = [member for leader in ranked for member in sides[leader.team]]
    return tuple(dict.fromkeys(fighter.id for fighter in (*ranked, *fight.participants)))


def place_of(fight: Fight, joiner: Fighter) -> int:
    """A latecomer follows their own side's block, or else everyone they cannot beat."""
    listed = [(at, fight.fighters[id]) for at, id in enumerate(fight.order) if id in fight.fighters]
    if fight.table.representatives:
        own = [at for at, fighter in listed if fighter.team == joiner.team]
        return own[-1] + 1 if own else len(fight.order)
    mine = precedence(fight, joiner)
    slower = (at for at, fighter in listed if mine < precedence(fight, fighter))
    return next(slower, len(fight.order))
