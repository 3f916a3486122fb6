"""Fights of any game, on the one tracker."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pkgutil import resolve_name
from typing import Any, Generic, Protocol

import msgspec

from app.journal.action import Action, Concern, Flag
from app.journal.history import History
from app.journal.vocabulary import Linked, Vocabulary
from app.services import preferences
from app.services.errors import Refusal
from app.services.fight_dependencies import FightDependencies, upheld_arrivals
from app.services.games import GAMES
from app.services.repository import Listed, Repository
from app.services.stream_kinds import FIGHT, Kind, Summary
from app.services.transaction import Transaction
from rules.core import record
from rules.core.dice import Dice
from rules.core.fact import MAX_NAME, Fact
from rules.core.fight import Fight, Game, Move, S, T
from rules.core.house import HouseRules, house_of
from rules.core.log import Line


@dataclass(frozen=True)
class Outcome(Generic[S, T]):
    """A move that also lands on character sheets, all as one action."""

    move: Move[S, T]
    sheets: Mapping[bytes, Sequence[Fact]] = field(default_factory=dict)
    action: bytes = b""  # a test's own id, so that it counts once wherever it is recorded


FightRule = Callable[[Fight[S, T], Dice], Move[S, T] | Outcome[S, T]]
Held = Callable[[bytes], History | None]  # `Repository.history`, or `Transaction.held`


@dataclass(frozen=True)
class OpenFight(Generic[S, T]):
    history: History
    game: Game[S, T]
    fight: Fight[S, T]
    moves: list[Action]  # undone ones too
    misfits: list[Action]  # left with nothing to stand on by an undo or a merge
    upheld: list[Action]  # undone arrivals that stand, as their fighter's blows do
    carries_house: bool

    def log(self, move: Action) -> tuple[Line, ...]:
        return record.logged(self.game, move.facts)

    def words(self, move: Action) -> list[str]:
        """A headline, then the working."""
        return [str(line) for line in self.log(move)]

    @property
    def last_move(self) -> Action | None:
        return next((move for move in reversed(self.moves) if move.counts), None)

    @property
    def news(self) -> Action | None:
        """The newest move, unless the list of fighters or the result already says all of it."""
        last = self.last_move
        if last is None or self.words(last) == [self.fight.result]:
            return None
        arrives = any(map(record.arrival, record.edits(last.facts)))
        return None if arrives and not self.fight.round else last

    @property
    def flags(self) -> list[Flag]:
        clashes = self.history.clashes(move for move in self.moves if move.counts)
        return self.history.open_flags(Flag(Concern.AT_ONCE, pair) for pair in clashes)

    def log_text(self) -> str:
        entries = ("\n    ".join(self.words(move)) for move in self.moves if move.counts)
        return "\n".join(
            [f"{self.fight.name} ({GAMES[self.game.id].title})", *filter(None, entries)]
        )


class Sheets(Protocol):
    """For a game whose tracker names `characters`: `SHEETS` in `app.services.<id>.fight_sync`."""

    def catch_up(self, transaction: Transaction, fight_id: bytes) -> None:
        """Give the fight, and its characters on this device, the actions that the other has."""

    def mirrored(self, held: Held, now: OpenFight[Any, Any]) -> Fight[Any, Any]:
        """The fight to store, once it has taken in what happened on those characters' sheets."""

    def live(self, held: Held, now: OpenFight[Any, Any]) -> Fight[Any, Any]:
        """The fight to show and to play on, with everything that this device knows."""


def _sheets(now: OpenFight[Any, Any]) -> Sheets | None:
    if not now.game.characters(now.fight):
        return None
    sheets: Sheets = resolve_name(f"app.services.{now.game.id}.fight_sync:SHEETS")
    return sheets


@lru_cache(maxsize=4)
def fight_of(history: History) -> OpenFight[Any, Any] | None:
    """None for a fight that this version cannot read."""
    founding = (a for a in history.actions if a.entry.key == history.stream.founder)
    opened = next((f for a in founding for f in a.facts if isinstance(f, record.Opened)), None)
    if opened is None or opened.game not in GAMES:
        return None
    game = GAMES[opened.game].tracker
    actions = [a for a in history.actions if a.content and opened not in a.facts]
    moves = [action for action in actions if record.Synced() not in action.facts]
    upheld = upheld_arrivals(game, history, moves)
    standing = set(upheld)
    replayed = [(a.facts, a.counts or a in standing) for a in actions]
    try:
        fight, misfits = record.replay(game, opened, replayed)
    except msgspec.ValidationError:
        return None
    counted = (fact for facts, counts in replayed if counts for fact in facts)
    carries_house = record.carries_house(opened, counted)
    left_out = [actions[at] for at in misfits]
    return OpenFight(history, game, fight, moves, left_out, upheld, carries_house)


def _readable(history: History | None) -> OpenFight[Any, Any]:
    if history is None:
        raise Refusal("That fight is not on this device. Scan its code to bring it here.")
    if (fight := fight_of(history)) is None:
        raise Refusal("This fight needs a newer Tabard. Update the app to open it.")
    return fight


def read(held: Held, fight_id: bytes) -> OpenFight[Any, Any]:
    return _readable(held(fight_id))


def get(repo: Repository, fight_id: bytes) -> OpenFight[Any, Any]:
    now = read(repo.history, fight_id)
    house = _lent_house(repo, now)
    return replace(now, fight=now.fight.with_table(house=house)) if house else now


def device_house(repo: Repository, game: Game[S, T], table: T) -> HouseRules | None:
    """This device's house rules for a fight with this table, if its game has any."""
    own = house_of(table)
    return own and preferences.house_rules(repo, game.id, type(own))


def _lent_house(repo: Repository, now: OpenFight[S, T]) -> HouseRules | None:
    """A fight stored with no house rules has this device's. Its next move keeps them."""
    return None if now.carries_house else device_house(repo, now.game, now.fight.table)


def live(held: Held, now: OpenFight[S, T], time: float) -> Fight[S, T]:
    sheets = _sheets(now)
    return now.game.as_of(sheets.live(held, now) if sheets else now.fight, int(time))


def catch_up(repo: Repository, transaction: Transaction, stream_ids: Iterable[bytes]) -> None:
    """These streams have changed. Bring along the fights and sheets that share their actions."""
    changed = list(stream_ids)
    characters = {id.hex() for id in changed}
    theirs = (each.id for each in listed(repo) if characters.intersection(each.summary.characters))
    for history in filter(None, map(transaction.held, dict.fromkeys((*changed, *theirs)))):
        now = fight_of(history) if history.stream.kind == FIGHT else None
        if now and (sheets := _sheets(now)):
            sheets.catch_up(transaction, history.stream.id)


def _bring_up_to_date(transaction: Transaction, fight_id: bytes) -> OpenFight[Any, Any]:
    if sheets := _sheets(read(transaction.held, fight_id)):
        sheets.catch_up(transaction, fight_id)
        now = read(transaction.held, fight_id)
        if edits := record.record(
            now.game, now.fight, Move(sheets.mirrored(transaction.held, now))
        ):
            transaction.write(fight_id, [*edits, record.Synced()])
    return read(transaction.held, fight_id)


async def bring_up_to_date(repo: Repository, fight_id: bytes) -> None:
    """Before it is handed on: the next device may know nothing else of its characters."""
    async with repo.transaction() as transaction:
        _bring_up_to_date(transaction, fight_id)


async def open_fight(repo: Repository, game: Game[S, T], name: str, table: T) -> bytes:
    if house := device_house(repo, game, table):
        table = msgspec.structs.replace(table, house=house)
    async with repo.transaction() as transaction:
        fight_id = transaction.found(FIGHT)
        transaction.write(fight_id, [record.opening(game, name[:MAX_NAME], table)])
    return fight_id


async def new(repo: Repository, game: str) -> bytes:
    """Named Fight 1, or else the first such name that is free."""
    taken = {each.summary.name for each in listed(repo)}
    name = next(name for n in range(1, len(taken) + 2) if (name := f"Fight {n}") not in taken)
    tracker = GAMES[game].tracker
    return await open_fight(repo, tracker, name, tracker.table())


async def play(repo: Repository, fight_id: bytes, rule: FightRule[S, T], dice: Dice) -> bytes:
    """Make a move on the fight as it is now, and give the action's id."""
    async with repo.transaction() as transaction:
        now = _bring_up_to_date(transaction, fight_id)
        fight = live(transaction.held, now, repo.now())
        facts: list[Fact] = []
        if house := _lent_house(repo, now):
            fight = fight.with_table(house=house)
            facts.append(record.house_adopted(house))
        result = rule(fight, dice)
        outcome = result if isinstance(result, Outcome) else Outcome(result)
        facts += record.record(now.game, fight, now.game.settle(outcome.move, dice))
        here = {id: charges for id, charges in outcome.sheets.items() if transaction.held(id)}
        # So that an undo finds those sheets too, on a device that has them.
        if elsewhere := tuple(id for id in outcome.sheets if id not in here):
            facts.append(Linked(elsewhere))
        action = transaction.write_all({fight_id: facts, **here}, outcome.action)
        if any(move.id == action for move in _readable(transaction.history(fight_id)).misfits):
            raise Refusal("A number there is out of range for this game. Nothing was changed.")
        return action


def new_fighter_id(repo: Repository) -> str:
    return repo.random.randbytes(3).hex()


def fighters_database(game: str) -> str:
    return f"fighters-{game}"


def saved_fighters(repo: Repository, game: Game[S, T]) -> dict[str, S]:
    return dict(sorted(repo.get_all(fighters_database(game.id), game.stats).items()))


async def save_fighter(repo: Repository, game: Game[S, T], name: str, stats: S | None) -> None:
    """Keep these numbers under a name, for later fights. None forgets them."""
    await repo.put(fighters_database(game.id), name, stats)


class FightSummary(Summary, frozen=True):
    game: str = ""
    round: int = 0
    fighters: int = 0
    result: str = ""
    characters: tuple[str, ...] = ()


def listed(repo: Repository) -> list[Listed[FightSummary]]:
    return repo.listed(FIGHT, FightSummary)


def _summarise(history: History) -> FightSummary:
    if (now := fight_of(history)) is None:
        return FightSummary("A fight from a newer Tabard")
    fight = now.fight
    return FightSummary(
        fight.name,
        now.game.id,
        fight.round,
        len(fight.participants),
        fight.result,
        now.game.characters(fight),
    )


def _dependencies(history: History) -> FightDependencies:
    now = _readable(history)
    return FightDependencies(now.game, history, now.moves)


KIND = Kind(Vocabulary(*record.FACTS), _summarise, _dependencies)
