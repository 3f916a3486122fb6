"""A duel between two phones: a fight that one of them runs, with the other's character as guest.

The runner's sheet changes with every blow, as in any fight. The guest's changes only when their own
phone accepts the fight's result.
"""

from collections.abc import Iterable

from msgspec import Struct

from app.journal.stream import Draft
from app.journal.vocabulary import Linked, Witnessed
from app.services import characters, fights, payloads
from app.services.bapa import CHALLENGES, BapaCode, Exchange, fight_results, fight_sync, sheets
from app.services.bapa.fight_results import FightResult
from app.services.character import Character, character_of
from app.services.errors import Refusal
from app.services.fights import OpenFight
from app.services.repository import Repository
from app.services.stream_kinds import FIGHT
from app.services.transaction import Transaction
from rules.bapa import initiative
from rules.bapa.combat import GAME
from rules.bapa.duel import Duellist
from rules.bapa.facts import Noted
from rules.bapa.sheet import Sheet
from rules.bapa.state import Fight, Fighter, Move, Stats, Table, charges_of, charges_to, guest_of
from rules.core import record
from rules.core.dice import ScriptedDice
from rules.core.fact import MAX_NAME

DUELS = "bapa-duels"


class _Kept(Struct, frozen=True, array_like=True):
    guest: bytes
    shown: tuple[str, ...] = ()  # the ids of their actions, as of the last result shown


def code(character: Character) -> bytes:
    sheet = character.sheet_as(Sheet)
    if reason := unfit(sheet):
        raise Refusal(reason)
    return payloads.encode(BapaCode.DUELLIST, Duellist.of(character.id, sheet))


def read(body: bytes) -> Duellist:
    return payloads.decode(body, Duellist)


def unfit(*duellists: Sheet) -> str:
    """Why they cannot begin. Empty if they can."""
    down = next((sheet.name for sheet in duellists if sheet.incapacitated), "")
    return down and f"{down} is incapacitated, and cannot duel until revived."


def unfinished(repo: Repository, guest_id: bytes) -> bytes | None:
    """A duel with this character that is still on, or has something that they were not shown."""
    theirs = (id for id, kept in repo.get_all(DUELS, _Kept).items() if kept.guest == guest_id)
    for fight_id in filter(repo.rows.__contains__, map(bytes.fromhex, theirs)):
        if not fights.get(repo, fight_id).fight.result or is_unsettled(repo, fight_id):
            return fight_id
    return None


def is_unsettled(repo: Repository, fight_id: bytes) -> bool:
    """Whether a blow was struck or undone since the guest was last shown the result."""
    fight, kept = fights.get(repo, fight_id).fight, repo.get(DUELS, fight_id.hex(), _Kept)
    guest, shown = guest_of(fight), set(kept.shown if kept else ())
    return guest is not None and charges_of(fight, guest.id).keys() != shown


async def begin(repo: Repository, runner_id: bytes, guest: Duellist) -> bytes:
    """Gives the fight's id. It is in round 1, unless the two are tied for initiative."""
    earlier = unfinished(repo, guest.id)
    async with repo.transaction() as transaction:
        runner, theirs = character_of(transaction.history(runner_id)), guest.sheet
        if reason := unfit(runner.sheet_as(Sheet), theirs):
            raise Refusal(reason)
        if earlier:
            old = fights.read(transaction.held, earlier).fight
            if is_unsettled(repo, earlier):
                raise Refusal(f"Settle up the last duel with {theirs.name} first.")
            _play(transaction, earlier, old, GAME.end(old))
        fight_id = transaction.found(FIGHT)
        table = Table(house=sheets.house_of(repo, runner_id.hex()))
        transaction.write(fight_id, [record.opening(GAME, _name(theirs.name), table)])
        now = fights.read(transaction.held, fight_id)
        both = (fight_sync.stats_for(runner, now), Stats(theirs, guest=guest.id.hex()))
        mine = runner.sheet.name
        names = (mine, f"{mine[: MAX_NAME - 2]} 2" if theirs.name == mine else theirs.name)
        pair = [
            Fighter(fights.new_fighter_id(repo), *each) for each in zip(names, both, strict=True)
        ]
        fight = _play(transaction, fight_id, now.fight, GAME.join(now.fight, pair, ScriptedDice()))
        if not initiative.rank(fight, pair, ()).tied:
            _play(transaction, fight_id, fight, GAME.begin(fight, ScriptedDice()))
        _keep(repo, transaction, fight_id, fight, pair[1])
    return fight_id


def _name(opponent: str) -> str:
    return f"Duel with {opponent}"[:MAX_NAME]


def _play(transaction: Transaction, fight_id: bytes, fight: Fight, move: Move) -> Fight:
    transaction.write(fight_id, record.record(GAME, fight, move))
    return move.fight


def _runner_of(fight: Fight) -> Fighter:
    """The first to have joined."""
    return next(iter(fight.fighters.values()))


def _keep(
    repo: Repository, transaction: Transaction, fight_id: bytes, fight: Fight, guest: Fighter
) -> None:
    kept = _Kept(bytes.fromhex(guest.stats.guest), tuple(charges_of(fight, guest.id)))
    transaction.put(DUELS, fight_id.hex(), kept)
    who = _runner_of(fight).stats.character
    newest = Exchange(fight_id.hex(), who, int(repo.now()), guest.name, duel=True)
    transaction.put(CHALLENGES, "newest", newest)


async def settle_up(repo: Repository, fight_id: bytes, guest: Fighter) -> FightResult:
    """The result so far. It holds the whole duel, so it does not matter which others they took."""
    await fights.bring_up_to_date(repo, fight_id)
    async with repo.transaction() as transaction:
        now: OpenFight[Stats, Table] = fights.read(transaction.held, fight_id)
        runner, blows = _runner_of(now.fight), charges_of(now.fight, guest.id)
        charged = {who: charges_to(now.fight, who) for who in GAME.characters(now.fight)}
        # The duel may have been handed on, and then the runner has to collect too.
        if own := owned(repo, runner.stats.character):
            del charged[own.id.hex()]
            _witness(transaction, own, fight_id, blows)
        _keep(repo, transaction, fight_id, now.fight, guest)
    charged[guest.stats.guest] = blows
    return fight_results.result_of(now, _name(runner.name), charged, runner.name)


def owned(repo: Repository, who: str) -> Character | None:
    character = sheets.held_character(repo.history, who)
    return character if character and characters.owns(repo, character) else None


def _witness(
    transaction: Transaction, runner: Character, fight_id: bytes, blows: Iterable[str]
) -> None:
    """At an event, a blow that cost the runner something now takes staff to undo.

    Otherwise they could take it back once their opponent had gone. It is recorded again under its
    own id, so it still counts once.
    """
    shown = (runner.history.by_id.get(bytes.fromhex(id)) for id in blows)
    drafts = [
        Draft([*blow.content, Witnessed(), Linked((fight_id,))], action=blow.id)
        for blow in shown
        if blow and blow.counts and blow.at_event and not blow.needs_staff
        if not all(isinstance(fact, Noted) for fact in blow.content)
    ]
    if drafts:
        transaction.append(runner.id, drafts)
