"""The end of a fight: one code, from which each player collects what happened to them."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from app.codes.errors import CodeError, Problem
from app.journal.action import Action
from app.journal.stream import Draft
from app.journal.vocabulary import Undone
from app.services import characters, corrections, fights, payloads
from app.services.bapa import BapaCode, fight_sync
from app.services.bapa.challenges import held
from app.services.bapa.fight_sync import Charges, Due
from app.services.character import Character, character_of
from app.services.errors import NotOurs
from app.services.fights import OpenFight
from app.services.repository import Repository
from app.services.transaction import Transaction
from rules.bapa.opposed import ActionId, Who
from rules.bapa.state import Charge, Stats, Table, charges_to
from rules.core.fact import Name


class FightResult(Struct, frozen=True, array_like=True):
    fight: Name
    charged: dict[Who, dict[ActionId, tuple[Charge, ...]]]  # by character
    fight_id: Annotated[bytes, Meta(max_length=16)] = b""
    undos: tuple[tuple[ActionId, ActionId], ...] = ()  # for a player who collected too soon
    runner: Name = ""  # of a duel: the opponent on whose phone it is played


async def code(repo: Repository, fight_id: bytes) -> bytes:
    await fights.bring_up_to_date(repo, fight_id)
    now: OpenFight[Stats, Table] = fights.get(repo, fight_id)
    charged = {who: charges_to(now.fight, who) for who in now.game.characters(now.fight)}
    return code_of(result_of(now, now.fight.name, charged))


def result_of(
    now: OpenFight[Stats, Table], name: str, charged: dict[str, Charges], runner: str = ""
) -> FightResult:
    undos = fight_sync.undos_of(now.history, fight_sync.charging_moves(now))
    return FightResult(name, charged, now.history.stream.id, tuple(undos), runner)


def code_of(result: FightResult) -> bytes:
    return payloads.encode(BapaCode.FIGHT_RESULT, result)


@dataclass(frozen=True)
class Share:
    """What a fight's result holds for one of this device's own characters."""

    due: Due
    after: Character  # once that is collected
    undone: list[Action]  # collected before, and undone on the sheet although the fight has them

    @property
    def anything_due(self) -> bool:
        return bool(self.due.charges or self.due.undos)


def read(body: bytes) -> FightResult:
    result = payloads.decode(body, FightResult)
    actions = (action for charges in result.charged.values() for action in charges.values())
    if not all(map(fight_sync.spends_only, actions)):
        raise CodeError(Problem.TAMPERED)
    return result


def shares(repo: Repository, result: FightResult) -> list[Share]:
    """Nothing is saved."""
    return _collect(repo, Transaction(repo), result)


def _collect(repo: Repository, transaction: Transaction, result: FightResult) -> list[Share]:
    found = []
    for who, charges in result.charged.items():
        if (character := held(repo, who)) and characters.owns(repo, character):
            due = fight_sync.due(transaction, character, result.fight_id, charges, result.undos)
            # A duel's blow can be undone in the duel, with no staff, so it is not witnessed.
            fight_sync.settle(transaction, due, result.fight_id, witnessed=not result.runner)
            if result.runner:
                _redo_own_undos(transaction, character.id, result.fight_id, charges)
            history = transaction.history(character.id)
            actions = (history.by_id[bytes.fromhex(id)] for id in charges)
            found.append(Share(due, character_of(history), [a for a in actions if a.undone_by]))
    if not found and result.runner:
        raise NotOurs(f"That is for {result.runner}'s opponent to scan. Nothing was changed.")
    if not found:
        raise NotOurs(f"None of your characters was in {result.fight}. Nothing was changed.")
    return found


def _redo_own_undos(
    transaction: Transaction, character_id: bytes, fight_id: bytes, standing: Charges
) -> None:
    """So that both phones agree. What staff undid, or a later result, stays undone."""
    redos = [
        Draft([Undone(undo.id)])
        for undo in transaction.history(character_id).actions
        if undo.counts and not undo.needs_staff and not fight_sync.links(undo, fight_id)
        if any(isinstance(fact, Undone) and fact.action.hex() in standing for fact in undo.facts)
    ]
    if redos:
        transaction.append(character_id, redos)


async def collect(repo: Repository, result: FightResult) -> None:
    async with repo.transaction() as transaction:
        _collect(repo, transaction, result)


async def put_back(repo: Repository, share: Share) -> None:
    for action in share.undone:
        await corrections.redo(repo, share.after.id, action.id)
