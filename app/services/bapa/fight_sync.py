"""Keeping a fight and the sheets of its fighters in step, whichever of them a device has.

An action has one id in the fight and on each sheet, and so has each undo of it. Whatever one of
them lacks is copied across under that id, and so counts once however the copies later meet.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from app.journal.action import Action
from app.journal.history import History
from app.journal.stream import Draft
from app.journal.vocabulary import Linked, Undone, Witnessed
from app.services import corrections, fights
from app.services.bapa import mirrors
from app.services.bapa.sheets import held_character
from app.services.character import Character
from app.services.fights import Held, OpenFight
from app.services.repository import Repository
from app.services.transaction import Transaction
from rules.bapa.combat import GAME
from rules.bapa.facts import Points
from rules.bapa.mirror import gear_of, with_gear, without_things
from rules.bapa.sheet import Sheet
from rules.bapa.state import Charge, Fight, Fighter, Stats, Table, charges_to, sheet_of
from rules.core import record
from rules.core.conditions import as_of

Undo = tuple[str, str]  # its own id, and that of the action which it undoes
Charges = dict[str, tuple[Charge, ...]]


@dataclass(frozen=True)
class Due:
    """What a fight holds for a character, less what their history already has."""

    character: Character
    charges: Charges
    undos: list[Undo]
    for_staff: list[Action]  # undone or redone in the fight, which only staff can do on the sheet


def _held_fighters(held: Held, fight: Fight) -> list[Character]:
    return list(filter(None, (held_character(held, who) for who in GAME.characters(fight))))


def links(action: Action, stream_id: bytes) -> bool:
    return any(isinstance(fact, Linked) and stream_id in fact.streams for fact in action.facts)


def undos_of(history: History, roots: Iterable[bytes]) -> list[Undo]:
    """The undos of these actions, the undos of those, and so on, oldest first."""
    reached, undos = set(roots), []
    for action in history.actions:
        for fact in () if action.void else action.facts:
            if isinstance(fact, Undone) and fact.action in reached:
                reached.add(action.id)
                undos.append((action.id.hex(), fact.action.hex()))
    return undos


def charging_moves(now: OpenFight[Stats, Table]) -> list[bytes]:
    """Undone ones too."""
    return [
        move.id
        for move in now.moves
        if any(edit.path[:2] == ("table", "ledger") for edit in record.edits(move.facts))
    ]


def spends_only(charges: Iterable[Charge]) -> bool:
    return not any(isinstance(fact, Points) and fact.amount > 0 for fact in charges)


def due(
    transaction: Transaction,
    character: Character,
    fight_id: bytes,
    charges: Charges,
    undos: Sequence[Undo],
) -> Due:
    history = character.history
    owner, staff = transaction.owner_seed(history), transaction.staff_key(history)

    def from_the_fight(action: Action) -> bool:
        # The first release did not say which fight a collected action came from.
        collected = Witnessed() in action.facts and Linked not in map(type, action.facts)
        return links(action, fight_id) or bool(collected and owner)

    ids = (bytes.fromhex(target) for _, target in undos)
    targets = (action for id in ids if (action := history.by_id.get(id)))
    reached = {action.id.hex(): action for action in targets if from_the_fight(action)}
    undoable: dict[str, Action | None] = dict(reached)
    new, for_staff = [], []
    for undo, target in undos:
        if target not in undoable:
            continue
        held, undone = history.by_id.get(bytes.fromhex(undo)), undoable[target]
        if held is None and undone and corrections.guards(history, undone) and not staff:
            for_staff.append(undone)
            continue
        undoable[undo] = held
        if held is None:
            new.append((undo, target))
    lacking = {id: each for id, each in charges.items() if bytes.fromhex(id) not in history.by_id}
    return Due(character, lacking, new, for_staff)


def settle(transaction: Transaction, owed: Due, fight_id: bytes, witnessed: bool = True) -> None:
    history = transaction.history(owed.character.id)
    link = [Linked((fight_id,))] if fight_id else []
    if owed.charges:
        charged, witness = owed.charges.items(), [Witnessed()] if witnessed else []
        drafts = [Draft([*f, *witness, *link], action=bytes.fromhex(id)) for id, f in charged]
        transaction.append(owed.character.id, drafts)
    if owed.undos:
        targets = (history.by_id.get(bytes.fromhex(target)) for _, target in owed.undos)
        guarded = any(target and corrections.guards(history, target) for target in targets)
        staff_key = transaction.staff_key(history) if guarded else None
        transaction.append(owed.character.id, _undo_drafts(owed.undos, link), staff_key)


def _undo_drafts(undos: Iterable[Undo], link: Sequence[Linked]) -> list[Draft]:
    return [
        Draft([Undone(bytes.fromhex(target)), *link], action=bytes.fromhex(undo))
        for undo, target in undos
    ]


class Sheets:
    """See `app.services.fights.Sheets`."""

    def catch_up(self, transaction: Transaction, fight_id: bytes) -> None:
        now = fights.read(transaction.held, fight_id)
        moves, here = charging_moves(now), _held_fighters(transaction.held, now.fight)
        for character in here:
            known = transaction.history(fight_id).by_id
            undos = undos_of(character.history, moves)
            if new := [undo for undo in undos if bytes.fromhex(undo[0]) not in known]:
                transaction.append(fight_id, _undo_drafts(new, [Linked((character.id,))]))
        now = fights.read(transaction.held, fight_id)
        undos = undos_of(now.history, moves)
        for character in here:
            # A card does not say which actions it stands for, so they might be charged twice.
            charges = (
                {} if character.history.stand_in else charges_to(now.fight, character.id.hex())
            )
            charges = {id: each for id, each in charges.items() if spends_only(each)}
            settle(transaction, due(transaction, character, fight_id, charges, undos), fight_id)

    def mirrored(self, held: Held, now: OpenFight[Stats, Table]) -> Fight:
        return _mirrored(held, now, now.fight, ahead=False)

    def live(self, held: Held, now: OpenFight[Stats, Table]) -> Fight:
        return _mirrored(held, now, _less_undone(held, now.fight), ahead=True)


SHEETS = Sheets()


def _less_undone(held: Held, fight: Fight) -> Fight:
    """Staff screens keep a scanned sheet without writing anything, so the fight can lag."""
    undone = {
        id
        for character in _held_fighters(held, fight)
        for id in charges_to(fight, character.id.hex())
        if (action := character.history.by_id.get(bytes.fromhex(id))) and action.undone_by
    }
    ledger = {id: each for id, each in fight.table.ledger.items() if id not in undone}
    return fight.with_table(ledger=ledger) if undone else fight


def _fought(history: History, character: Character, ahead: bool) -> set[bytes]:
    """The ids that belong to the fight. A sheet can be `ahead`, with moves of a later copy of
    it. They are shown but not mirrored, since it is for the fight to say if they still count.
    """
    fought = set(history.by_id)
    if not ahead:
        fought.update(a.id for a in character.history.actions if links(a, history.stream.id))
    return fought


def _mirrored(held: Held, now: OpenFight[Stats, Table], fight: Fight, ahead: bool) -> Fight:
    if fight.result:
        return fight
    for fighter in fight.participants:
        if (character := held_character(held, fighter.stats.character)) is None:
            continue
        mirror = fighter.stats.mirror
        if mirror is None and mirrors.has_been(character, fighter.stats.sheet):
            mirror = mirrors.begun(character, _fought(now.history, character, ahead=False))
        if mirror is not None:
            charged = charges_to(fight, fighter.stats.character)
            fought = _fought(now.history, character, ahead)
            mirror = mirrors.updated(mirror, character, fought, charged)
            fight = fight.with_fighters(fighter.with_stats(mirror=mirror))
    return fight


def stats_for(character: Character, now: OpenFight[Stats, Table]) -> Stats:
    """A stored character, about to join."""
    mirror = mirrors.begun(character, _fought(now.history, character, ahead=False))
    return Stats(character.sheet_as(Sheet).without_possessions(), character.id.hex(), mirror=mirror)


def is_outdated(repo: Repository, fight: Fight, fighter: Fighter) -> bool:
    """Whether this device's copy of their character lacks something that the fight knows."""
    character = None if fight.result else held_character(repo.history, fighter.stats.character)
    if character is None:
        return False
    sheet = as_of(replace(character.sheet_as(Sheet), name=fighter.name), fight.table.time)
    return with_gear(without_things(sheet), gear_of(sheet)) != sheet_of(fight, fighter)
