"""The one fight tracker: fighters, sides, turns, rounds, effects and the log.

A game's move is a pure function from a `Fight` to a `Move`. `rules.core.record` turns the
difference into facts for the journal, so games write no storage, undo or sync code.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.core.dice import Dice
from rules.core.effects import CONDITION, Effect, Expiry, effect_key
from rules.core.errors import RuleError
from rules.core.house import HouseRules
from rules.core.log import Left, Line, Order, Tracked, TrackerVerb

# Both are frozen Structs of plain values: dict keys are strings, and there are no sets or bytes.
# Their field names are a released format; a new field needs a default.
S = TypeVar("S", bound=Struct)  # a game's numbers for one fighter
T = TypeVar("T", bound=Struct)  # what a game keeps for the whole fight: a map, a pending attack

MAX_FIGHTERS = 60
REMOVED = "Removed"


class Fighter(Struct, Generic[S], frozen=True):
    id: str
    name: str
    stats: S
    side: str = ""  # none: they fight for themselves
    effects: dict[str, Effect] = {}  # by key. One that is over can stay, so ask if it `lasts`
    gone: str = ""  # how they left the fight, such as "Fled"

    @property
    def team(self) -> str:
        return self.side or self.id

    def with_stats(self, **changes: Any) -> Self:
        return replace(self, stats=replace(self.stats, **changes))

    def effect(self, kind: str, name: str) -> Effect | None:
        return self.effects.get(effect_key(kind, name))

    def effects_of(self, kind: str) -> list[Effect]:
        return [effect for effect in self.effects.values() if effect.kind == kind]

    def with_effect(self, effect: Effect) -> Self:
        return replace(self, effects={**self.effects, effect.key: effect})

    def without_effects(self, kind: str, name: str | None = None) -> Self:
        """All of this kind, or the one that is named."""
        kept = (e for e in self.effects.values() if e.kind != kind or name not in (None, e.name))
        return replace(self, effects={effect.key: effect for effect in kept})

    @property
    def conditions(self) -> dict[str, str]:
        """The name of each, and the note on it."""
        return {effect.name: effect.note for effect in self.effects_of(CONDITION)}

    def with_condition(self, name: str, note: str = "", expiry: Expiry | None = None) -> Self:
        return self.with_effect(Effect(name, CONDITION, note, expiry))

    def without_condition(self, name: str) -> Self:
        return self.without_effects(CONDITION, name)


class Fight(Struct, Generic[S, T], frozen=True):
    name: str
    table: T
    fighters: dict[str, Fighter[S]] = {}  # nobody is ever taken out, so ids stay good
    order: tuple[str, ...] = ()
    round: int = 0  # 0 until the fight begins
    turn: str | None = None
    acted: tuple[str, ...] = ()  # who has had their turn this round
    result: str = ""  # set when the fight is over

    @property
    def participants(self) -> list[Fighter[S]]:
        """Everyone in turn order, then those who have no place in it yet."""
        ids = dict.fromkeys((*self.order, *self.fighters))
        listed = (self.fighters[id] for id in ids if id in self.fighters)
        return [fighter for fighter in listed if fighter.gone != REMOVED]

    @property
    def current(self) -> Fighter[S] | None:
        return self.fighters.get(self.turn or "")

    def with_fighters(self, *fighters: Fighter[S]) -> Self:
        return replace(self, fighters={**self.fighters, **{f.id: f for f in fighters}})

    def with_table(self, **changes: Any) -> Self:
        return replace(self, table=replace(self.table, **changes))


class Move(Struct, Generic[S, T], frozen=True):
    """The fight after one action, and what the log says of it: a headline, then the working."""

    fight: Fight[S, T]
    log: tuple[Line, ...] = ()

    @property
    def lines(self) -> tuple[str, ...]:
        """The log in words."""
        return tuple(map(str, self.log))

    def then(self, following: "Move[S, T]") -> "Move[S, T]":
        return Move(following.fight, self.log + following.log)


class Layout(Struct, frozen=True):
    """For a game whose effects are stored in fields of its own. See `rules.core.stored`."""

    stats: type[Struct]
    table: type[Struct]
    pack: Callable[[Any], Fight[Any, Any]]
    unpack: Callable[[Any], Fight[Any, Any]]


class Game(ABC, Generic[S, T]):
    """What the tracker needs from a game. The defaults go round a fixed order."""

    id: str
    stats: type[S]
    table: type[T]
    lines: tuple[type[Line], ...] = ()  # those that its moves log, besides the tracker's own
    layout: Layout | None = None
    # Fields, or dicts of them, that count up and down. They are recorded as differences, so that
    # undoing an old hit gives its points back, and two devices' hits add up.
    tallies: frozenset[str] = frozenset()
    # Fields that list fighters whether or not they have done anything.
    seating: frozenset[str] = frozenset({"order", "acted", "turn", "round"})
    # Maps in the table of what one move begins and a later one ends, such as a cast technique.
    awaited: frozenset[str] = frozenset()

    @abstractmethod
    def is_out(self, fight: Fight[S, T], fighter: Fighter[S]) -> bool:
        """Whether their numbers keep them from fighting on."""

    def characters(self, fight: Fight[S, T]) -> tuple[str, ...]:
        """The ids, in hex, of the stored characters that its fighters stand for."""
        return ()

    def as_of(self, fight: Fight[S, T], time: int) -> Fight[S, T]:
        """The fight at this Unix time, for a game in which something lasts for minutes."""
        return fight

    def standing(self, fight: Fight[S, T]) -> list[Fighter[S]]:
        return [f for f in fight.participants if not f.gone and not self.is_out(fight, f)]

    def begin(self, fight: Fight[S, T], dice: Dice) -> Move[S, T]:
        """Start round 1. A game that rolls for order sets `order`, then calls this."""
        standing = self.standing(fight)
        if len({fighter.team for fighter in standing}) < 2:
            raise RuleError("A fight needs two sides. Add an opponent first.")
        order = tuple(fighter.id for fighter in fight.participants)
        begun = replace(fight, order=order, round=1, turn=standing[0].id, acted=())
        return Move(begun, (Order(tuple((fighter.name,) for fighter in standing)),))

    def place(self, fight: Fight[S, T], joiner: Fighter[S], dice: Dice) -> Move[S, T]:
        """Give someone who joins a running fight their place in `order`."""
        return Move(replace(fight, order=(*fight.order, joiner.id)))

    def next_turn(self, fight: Fight[S, T], dice: Dice) -> Move[S, T]:
        """Pass to the first who has not acted, so arrivals and exits skip and repeat nobody."""
        acted = (*fight.acted, fight.turn) if fight.turn else fight.acted
        standing = self.standing(fight)
        for fighter in standing:
            if fighter.id not in acted:
                return Move(replace(fight, turn=fighter.id, acted=acted))
        if not standing:
            return Move(fight)  # the turn waits here, and passes on when someone joins or gets up
        renewed = replace(fight, round=fight.round + 1, turn=standing[0].id, acted=())
        return Move(renewed, (Tracked(TrackerVerb.ROUND, amount=renewed.round),))

    def join(self, fight: Fight[S, T], joiners: Iterable[Fighter[S]], dice: Dice) -> Move[S, T]:
        move = Move(fight)
        for joiner in joiners:
            if len(move.fight.participants) >= MAX_FIGHTERS:
                raise RuleError(f"A fight holds at most {MAX_FIGHTERS}. Open a second fight.")
            joins = Tracked(TrackerVerb.JOINS, joiner.name)
            move = move.then(Move(move.fight.with_fighters(joiner), (joins,)))
            if fight.round:
                move = move.then(self.place(move.fight, joiner, dice))
        return move

    def leave(self, fight: Fight[S, T], fighter_id: str, how: str = "Left") -> Move[S, T]:
        fighter = replace(fight.fighters[fighter_id], gone=how)
        return Move(fight.with_fighters(fighter), (Left(fighter.name, how),))

    def come_back(self, fight: Fight[S, T], fighter_id: str) -> Move[S, T]:
        fighter = replace(fight.fighters[fighter_id], gone="")
        return Move(fight.with_fighters(fighter), (Tracked(TrackerVerb.RETURNS, fighter.name),))

    def edit(self, fight: Fight[S, T], edited: Fighter[S]) -> Move[S, T]:
        line = Tracked(TrackerVerb.EDITED, fight.fighters[edited.id].name)
        return Move(fight.with_fighters(edited), (line,))

    def toggle_condition(self, fight: Fight[S, T], fighter_id: str, name: str) -> Move[S, T]:
        """For a condition that has no rules of its own."""
        fighter = fight.fighters[fighter_id]
        if name in fighter.conditions:
            fighter, verb = fighter.without_condition(name), TrackerVerb.CONDITION_ENDS
        else:
            fighter, verb = fighter.with_condition(name), TrackerVerb.CONDITION_BEGINS
        return Move(fight.with_fighters(fighter), (Tracked(verb, fighter.name, name),))

    def rename(self, fight: Fight[S, T], name: str) -> Move[S, T]:
        return Move(replace(fight, name=name), (Tracked(TrackerVerb.RENAMED, what=name),))

    def pass_over(self, fight: Fight[S, T]) -> Move[S, T]:
        """For when an undo has put out the holder of the turn. `settle` then passes it on."""
        return Move(fight, (Tracked(TrackerVerb.TURN_PASSES),))

    def change_house(self, fight: Fight[S, T], house: HouseRules) -> Move[S, T]:
        return Move(fight.with_table(house=house), (Tracked(TrackerVerb.HOUSE_CHANGED),))

    def settle(self, move: Move[S, T], dice: Dice) -> Move[S, T]:
        """Runs after every move: the turn passes on if its holder has fallen or left."""
        fight = move.fight
        if fight.result or fight.current is None or fight.current in self.standing(fight):
            return move
        return move.then(self.next_turn(fight, dice))

    def verdict(self, fight: Fight[S, T]) -> str:
        """Who has won, once a single side or nobody is left. Empty until then."""
        standing = self.standing(fight)
        if not fight.round or len({fighter.team for fighter in standing}) > 1:
            return ""
        if not standing:
            return "Nobody is left standing"
        return f"Victory for {standing[0].side or standing[0].name}"

    def end(self, fight: Fight[S, T], result: str = "") -> Move[S, T]:
        result = result or self.verdict(fight) or "Ended with no winner"
        return Move(replace(fight, result=result), (Tracked(TrackerVerb.ENDS, what=result),))
