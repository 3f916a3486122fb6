"""Starting points: who gets them, and putting them right when two desks differed."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from app.journal.action import Action, action_id
from app.journal.feed import SHORT, digest
from app.journal.history import History
from app.journal.vocabulary import Undone
from app.services import characters
from app.services.character import Character, character_of
from app.services.event.staff import Staff
from app.services.event.staff_records import Arrived, Person
from app.services.transaction import Transaction
from rules.core.sheet import STARTING_POINTS_REASON, Points


def approvals(character: Character, event_id: bytes) -> list[Action]:
    """Its check-ins there. The character carries them, so a desk that has not synced knows too."""
    role = character.history.trust.role
    return [action for action in character.approvals if role(action.entry.key, event_id)]


def _grant_id(event_id: bytes, character_id: bytes, taken_back: int) -> bytes:
    """An id counts once, so points that staff took back are granted anew under the next one."""
    again = b"%d" % taken_back if taken_back else b""
    return digest("tabard.start", event_id, character_id, again)[:SHORT]


def _grants(character: Character, event_id: bytes) -> list[Action]:
    """Those that the event's staff made, undone or not, the oldest first."""
    history, found = character.history, []
    for taken_back in count():
        grant = history.by_id.get(_grant_id(event_id, character.id, taken_back))
        if not grant or not history.trust.role(grant.entry.key, event_id):
            break
        found.append(grant)
    return found


def granted(character: Character, event_id: bytes) -> list[Action]:
    return [grant for grant in _grants(character, event_id) if not grant.undone_by]


def next_id(character: Character, event_id: bytes) -> bytes:
    return _grant_id(event_id, character.id, len(_grants(character, event_id)))


def is_returning(staff: Staff, character: Character) -> bool:
    """It played at an event that this one trusts, or still has another's starting points."""
    event, card = staff.event, character.history.stand_in
    if card and card.role and card.role.event in event.trusted and not card.checkpoint.due:
        return True
    return any(
        granted(character, other) or (other in event.trusted and approvals(character, other))
        for other in character.history.trust.events - {event.id}
    )


def on_offer(staff: Staff, person: Person | None) -> int:
    """What a new character of theirs gets."""
    own = person.details.points if person else None
    return staff.event.plan.house.starting_points if own is None else own


def due_on_card(staff: Staff, character: Character) -> int | None:
    """None unless it is known only by a card that this event printed before check-in."""
    card = character.history.stand_in
    return card.checkpoint.due if card and card.role and card.role.event == staff.event_id else None


def due(staff: Staff, character: Character, person: Person | None) -> int:
    if (printed := due_on_card(staff, character)) is not None:
        return printed  # the card does not show whether it has played before
    if is_returning(staff, character) and not staff.event.plan.points_for_returning:
        return 0
    return on_offer(staff, person)


def grant(staff: Staff, transaction: Transaction, character: Character, amount: int) -> bytes:
    id = next_id(character, staff.event_id)
    points = character.rules.points(amount, STARTING_POINTS_REASON)
    return staff.write(transaction, character.id, [points], id)


def regrant(staff: Staff, transaction: Transaction, character_id: bytes) -> None:
    """Replace them with what the check-ins that still stand are due."""
    character = character_of(transaction.history(character_id))
    person = staff.records_in(transaction.held(staff.records_id)).players.get(character_id)
    amount = due(staff, character, person) if approvals(character, staff.event_id) else 0
    held = granted(character, staff.event_id)
    right = [[character.rules.points(amount, STARTING_POINTS_REASON)]] if amount else []
    if [each.content for each in held] == right and not _disputed(character, held):
        return
    for each in held:
        # Every device that makes this correction gives it the same id.
        id = digest("tabard.restart", each.id)[:SHORT]
        staff.write(transaction, character_id, [Undone(each.id)], id)
    if amount:
        grant(staff, transaction, character, amount)


def _disputed(character: Character, grants: list[Action]) -> bool:
    """Whether two desks wrote different amounts under one of these ids."""
    amounts = {each.id: each.content for each in grants}
    return any(
        [fact for fact in entry.facts or () if isinstance(fact, Points)] != amounts[id]
        for entry in character.history.stream.entries
        if (id := action_id(entry)) in amounts and entry.key not in character.history.trust.owners
    )


async def reconcile(staff: Staff) -> None:
    """After a sync: correct the characters that two desks checked in, neither knowing."""
    if not staff.member.revoked and (records := staff.records_history):
        async with staff.repo.transaction() as transaction:
            for id in list(_wrong(staff, records)):
                regrant(staff, transaction, id)


def _wrong(staff: Staff, records: History) -> Iterator[bytes]:
    players = staff.records.players
    check_ins: dict[bytes, list[tuple[Action, Arrived]]] = defaultdict(list)
    for action in records.actions:
        for fact in action.facts:
            if isinstance(fact, Arrived):
                check_ins[fact.character].append((action, fact))
    for id, made in check_ins.items():
        # A check-in writes the grant, if it makes one, and then the approval.
        granting = sum(len(arrived.written) > 1 for _, arrived in made)
        nothing_due = id in players and players[id].details.points == 0
        undone = any(action.undone_by for action, _ in made)
        # Only these few are opened, since a sync must stay quick with a thousand characters.
        if len(made) > 1 and (granting > 1 or nothing_due or undone):
            character = characters.find(staff.repo, id)
            if character and _is_wrong(staff, character, nothing_due):
                yield id


def _is_wrong(staff: Staff, character: Character, nothing_due: bool) -> bool:
    """Only what two desks did apart: a later change of plan or roster reprices nothing."""
    history, grants = character.history, _grants(character, staff.event_id)
    standing, held = approvals(character, staff.event_id), granted(character, staff.event_id)
    if held:
        unaware = any(history.at_once(each, held[-1]) for each in standing)
        return not standing or _disputed(character, held) or (nothing_due and unaware)
    # A desk that thought itself alone undid its check-in, and with it the points that both gave.
    undo = grants[-1].undone_by if grants else None
    return undo is not None and any(history.at_once(each, undo) for each in standing)
