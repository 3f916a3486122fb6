"""Checking in and out, and making characters for those who bring none."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.journal.action import Action
from app.journal.feed import SHORT, digest
from app.journal.stream import Draft, Stream
from app.journal.vocabulary import Joined, Left, Settled, Undone
from app.services import characters
from app.services.character import Approved, Character, LedgerLine, character_of
from app.services.errors import Refusal
from app.services.event import inbox, people, starting_points, submissions
from app.services.event.audit import matters
from app.services.event.audit.gains import Unverified
from app.services.event.staff import Staff
from app.services.event.staff_records import Arrived, Departed, Details, Listed, Person
from app.services.repository import Repository
from app.services.stream_kinds import character_kind
from app.services.transaction import Transaction
from rules.core.fact import Fact

_Moves = list[tuple[bytes, Arrived | Departed]]  # one character's, each with its action id


@dataclass(frozen=True)
class DeskAction:
    """A check-in or a check-out that was just made: the actions that undoing it takes back."""

    character_id: bytes
    recorded: bytes  # in the staff-only stream
    written: tuple[bytes, ...]  # in the character's
    points: int = 0
    every_desk: bool = False  # its undo also takes back what other desks approved of this stay


def last_action(person: Person) -> DeskAction | None:
    for fact in person.moved.facts if person.moved else ():
        if person.moved and isinstance(fact, Arrived | Departed):
            return DeskAction(fact.character, person.moved.id, fact.written, every_desk=True)
    return None


def stands(staff: Staff, desk_action: DeskAction) -> bool:
    return (
        staff.records_history is not None
        and staff.records_history.by_id[desk_action.recorded].counts
    )


def player_of(staff: Staff, character: Character) -> Person | None:
    """Who checked it in before, or else who is down to play it."""
    records = staff.records
    known = records.players.get(character.id)
    return known or submissions.player_of(records, character.id, character.sheet.name)


def approvals(staff: Staff, character: Character) -> list[Action]:
    return starting_points.approvals(character, staff.event_id)


def is_in(staff: Staff, character: Character) -> bool:
    return bool(approvals(staff, character)) and _stay(staff, character) is not None


def only_on_card(staff: Staff, character: Character) -> bool:
    """Another desk checked it in and printed its card, and that is all that this device has."""
    card = character.history.stand_in
    ours = card and card.role and card.role.event == staff.event_id
    return bool(ours) and starting_points.due_on_card(staff, character) is None


def points_to_grant(staff: Staff, character: Character, person: Person | None) -> int:
    """What approving would grant now."""
    if only_on_card(staff, character) or starting_points.granted(character, staff.event_id):
        return 0
    return starting_points.due(staff, character, person)


async def check_in(
    staff: Staff, character_id: bytes, person: Person | Details | None
) -> DeskAction:
    """Approve the character as it stands. `Details`, or None, is someone not on the roster."""
    async with staff.repo.transaction() as transaction:
        return _check_in(staff, transaction, character_id, person)


def _check_in(
    staff: Staff, transaction: Transaction, character_id: bytes, who: Person | Details | None
) -> DeskAction:
    character = character_of(transaction.history(character_id))
    person = who if isinstance(who, Person) else None
    amount, written = points_to_grant(staff, character, person), []
    event = character.history.event
    joined = staff.event_id in character.history.trust.events
    away = event is None or event.organiser != staff.event.organiser
    if (joined and away) or _stay(staff, character) is None:
        staff.write(transaction, character_id, [staff.event.invitation.joining])
    if amount:
        written.append(starting_points.grant(staff, transaction, character, amount))
    approval = Approved.of(transaction.history(character_id))
    covered = (Settled(each.id) for each in matters.for_approval(staff, character_id))
    written.append(staff.write(transaction, character_id, [approval, *covered]))
    person_id = person.id if person else people.person_id(staff, character_id)
    arrived = Arrived(person_id, character_id, character.sheet.name, tuple(written))
    told, id = [arrived, *inbox.clearings(staff, character_id)], written[-1]
    if isinstance(who, Details) and who != Details():
        recorded = staff.record(transaction, *told, Listed(person_id), action=id, private=[who])
    else:
        recorded = staff.record(transaction, *told, action=id)
    return DeskAction(character_id, recorded, tuple(written), amount)


async def walk_in(staff: Staff, creation: Sequence[Fact], who: Person | Details) -> DeskAction:
    """Make a character and check it in. Nobody keeps its key: staff give it to a phone later."""
    repo = staff.repo
    async with repo.transaction() as transaction:
        seed = transaction.new_seed()
        drafts = [
            Draft([fact], max(0, int(repo.now())))
            for fact in (*creation, staff.event.invitation.joining)
        ]
        stream = Stream(character_kind(staff.event.plan.game), repo.crypto.public_key(seed))
        transaction.merge(stream.written_many(drafts, seed, b"", repo.crypto)[0])
        return _check_in(staff, transaction, stream.id, who)


async def strike(
    staff: Staff, character_id: bytes, lines: Sequence[LedgerLine | Unverified]
) -> bytes:
    """Undo these awards or gains, which no trusted staff answer for."""
    async with staff.repo.transaction() as transaction:
        ids = dict.fromkeys(line.action.id for line in lines if line.action)
        if not ids:
            raise Refusal("There is nothing unverified to strike off.")
        return staff.write(transaction, character_id, [Undone(id) for id in ids])


def closing_award(repo: Repository) -> int:
    """What this desk last gave at check-out, since it is the same for most."""
    return repo.get("device", "closing-award", int) or 0


async def set_closing_award(repo: Repository, award: int) -> None:
    await repo.put("device", "closing-award", award)


async def check_out(staff: Staff, character_id: bytes, award: int, reason: str) -> DeskAction:
    """Give the closing award and let the character go. It approves nothing by itself."""
    async with staff.repo.transaction() as transaction:
        character = characters.get(staff.repo, character_id)
        sheet, house, stay = character.sheet, staff.event.plan.house, _stay(staff, character)
        approved = tuple(action.id for action in approvals(staff, character))
        if stay is None or not approved:
            raise Refusal(f"{sheet.name} is not checked in, so there is no checking out.")
        written, amount = [], 0
        if award and not (house.points_cap and sheet.points >= house.points_cap):
            given = character.rules.points.award(sheet, award, reason, house)
            # One id for each stay, so that two desks checking them out award it once.
            id = digest("tabard.close", staff.event_id, character_id, b"%d" % stay)[:SHORT]
            written.append(staff.write(transaction, character_id, [given], id))
            amount = given.amount
        staff.write(transaction, character_id, [Left(staff.event.organiser)])
        if character_id not in staff.records.players:  # another desk checked them in
            person = player_of(staff, character)
            person_id = person.id if person else people.person_id(staff, character_id)
            staff.record(transaction, Arrived(person_id, character_id, sheet.name))
        recorded = staff.record(transaction, Departed(character_id, tuple(written), approved))
        return DeskAction(character_id, recorded, tuple(written), amount)


def _stay(staff: Staff, character: Character) -> int | None:
    """How often staff have let it back in after a check-out. None while it is checked out."""
    returns, gone = 0, False
    for entry, fact in character.history.trust_facts:
        ours = isinstance(fact, Joined | Left) and fact.organiser == staff.event.organiser
        if ours and character.history.trust.role(entry.key, staff.event_id):
            returns += gone and isinstance(fact, Joined)
            gone = isinstance(fact, Left)
    return None if gone else returns


async def undo(staff: Staff, desk_action: DeskAction) -> None:
    async with staff.repo.transaction() as transaction:
        records = transaction.history(staff.records_id)
        recorded = records.by_id[desk_action.recorded]
        if not recorded.counts:
            raise Refusal("That is already undone.")
        moves = [
            (action.id, fact)
            for action in records.actions
            for fact in (action.facts if action.counts else ())
            if isinstance(fact, Arrived | Departed) and fact.character == desk_action.character_id
        ]
        if left := next((fact for fact in recorded.facts if isinstance(fact, Departed)), None):
            _undo_check_out(staff, transaction, left, moves)
        else:
            _undo_check_in(staff, transaction, desk_action, moves)


def _undo_check_out(staff: Staff, transaction: Transaction, left: Departed, moves: _Moves) -> None:
    """With those that other desks made of the same stay."""
    same = {
        id: fact
        for id, fact in moves
        if isinstance(fact, Departed) and (fact is left or {*fact.approvals} & {*left.approvals})
    }
    awards = dict.fromkeys(id for fact in same.values() for id in fact.written)
    staff.write(transaction, left.character, [*map(Undone, awards), staff.event.invitation.joining])
    staff.record(transaction, *map(Undone, same))


def _undo_check_in(
    staff: Staff, transaction: Transaction, desk_action: DeskAction, moves: _Moves
) -> None:
    character = character_of(transaction.history(desk_action.character_id))
    ended = {id for _, fact in moves if isinstance(fact, Departed) for id in fact.approvals}
    standing = approvals(staff, character)
    present = [each for each in standing if each.id not in ended]
    going = [each for each in present if desk_action.every_desk or each.id in desk_action.written]
    staying = [each for each in standing if each not in going]

    undone: list[Fact] = [Undone(each.id) for each in going]
    if not staying:
        undone += [Undone(each.id) for each in starting_points.granted(character, staff.event_id)]
    elif ended and going == present:  # it had been let back in, so it is checked out again
        undone.append(Left(staff.event.organiser))
    if undone:
        staff.write(transaction, character.id, undone)

    # A check-in is recorded under its approval's id, so this reaches one that has yet to sync.
    recorded = [desk_action.recorded, *(each.id for each in going)]
    if desk_action.every_desk:
        arrivals = ((id, fact) for id, fact in moves if isinstance(fact, Arrived))
        recorded += [id for id, fact in arrivals if not ended or _is_open(fact, ended)]
    staff.record(transaction, *map(Undone, dict.fromkeys(recorded)))
    if any(character.history.at_once(one, other) for one in going for other in staying):
        starting_points.regrant(staff, transaction, character.id)


def _is_open(arrived: Arrived, ended: set[bytes]) -> bool:
    """One that wrote nothing was recorded by a check-out, and ended with it."""
    return bool(arrived.written) and ended.isdisjoint(arrived.written)
