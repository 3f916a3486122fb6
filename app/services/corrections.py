"""What can be done to any stream: undo an action, and settle a flag."""

from collections.abc import Iterable, Sequence

from app.journal.action import Action, Flag
from app.journal.dependencies import Stranded, stranded
from app.journal.feed import SHORT
from app.journal.history import History
from app.journal.stream import Draft
from app.journal.vocabulary import Linked, Settled, TrustFact, Undone
from app.services import death_flags, fights
from app.services.errors import Refusal
from app.services.repository import Repository
from app.services.stream_kinds import kind_named
from app.services.transaction import Transaction
from rules.core.conditions import Timekeeping

Copies = dict[bytes, Action]  # one action, by the ids of the streams that hold it


class HasDependents(Refusal):
    """Later actions rest on the one to undo. Hand them to `undo` to take them back with it."""

    def __init__(self, later: Sequence[Stranded]) -> None:
        super().__init__(f"“{later[-1].headline}” depends on that. Undo it first, in the history.")
        self.later = later


def can_undo(history: History, action: Action) -> bool:
    """Not the action that began the stream, nor one that says who may write or keeps time."""
    founding = action is history.actions[0] and action.entry.key == history.stream.founder
    lasting = all(isinstance(fact, TrustFact | Timekeeping) for fact in action.facts)
    return history.by_id[action.id] is action and action.counts and not founding and not lasting


async def undo(
    repo: Repository, stream_id: bytes, action_id: bytes, along: Iterable[Stranded] = ()
) -> bytes:
    """Take an action back, in every stream here that it touched. Undo the undo to redo.

    Raises `HasDependents` if that would strand later actions which are not among `along`.
    """
    async with repo.transaction() as transaction:
        wanted = [_standing(_copies(transaction, stream_id, action_id))]
        if not wanted[0]:
            raise Refusal("That is already undone.")
        wanted += _twins(transaction, wanted[0])
        for each in wanted:
            if why := _barred(repo, transaction, each):
                raise Refusal(why)
        undos = _numbered(repo, wanted)
        undo_id = next(iter(undos))
        later: list[Stranded] = []
        # An action that goes may have touched other streams, and strand more there.
        while found := _take_back(transaction, undos):
            undos = _numbered(repo, (_along(repo, transaction, each) for each in found))
            later += found
        if not {each.action.id for each in later} <= {each.action.id for each in along}:
            raise HasDependents(later)
        fights.catch_up(repo, transaction, list(transaction.staged))
        return undo_id


async def redo(repo: Repository, stream_id: bytes, action_id: bytes) -> None:
    """Make the action count again, if it is undone."""
    history = repo.history(stream_id)
    if history and (undone_by := history.by_id[action_id].undone_by):
        await undo(repo, stream_id, undone_by.id)


def _copies(transaction: Transaction, stream_id: bytes, action_id: bytes) -> Copies:
    found: Copies = {}
    waiting = [stream_id]
    while waiting:
        id = waiting.pop()
        history = None if id in found else transaction.held(id)
        if action := history.by_id.get(action_id) if history else None:
            found[id] = action
            waiting += [
                s for fact in action.facts if isinstance(fact, Linked) for s in fact.streams
            ]
    return found


def _standing(copies: Copies) -> Copies:
    return {id: action for id, action in copies.items() if action.undone_by is None}


def _twins(transaction: Transaction, undo: Copies) -> list[Copies]:
    """Other devices' undos of what this undid. Any one of them would keep it undone."""
    stream_id, first = next(iter(undo.items()))
    twins: dict[bytes, Copies] = {}
    for fact in first.facts:
        if not isinstance(fact, Undone):
            continue
        for id in _copies(transaction, stream_id, fact.action):
            for other in transaction.history(id).actions:
                if other.counts and other.id != first.id and fact in other.facts:
                    twins.setdefault(other.id, {})[id] = other
    return list(twins.values())


def guards(history: History, action: Action) -> frozenset[bytes]:
    """The events whose staff must be the ones to undo it."""
    if not history.trust.events:
        return frozenset()
    return history.guards(action) | kind_named(history.stream.kind).approvers(history, action)


def _may_rule(
    repo: Repository, transaction: Transaction, history: History, events: frozenset[bytes]
) -> bool:
    """Whether this device may undo or settle what is for the staff of these events."""
    if not events:
        return True
    # An event of one's own making gives no say over one's own character at another.
    own = transaction.owner_seed(history) is not None
    return transaction.staff_key(history) is not None and (not own or events <= repo.known.events)


def _barred(repo: Repository, transaction: Transaction, copies: Copies) -> str:
    """Why this device may not undo the action, or nothing."""
    for id, action in copies.items():
        history = transaction.history(id)
        if not _may_rule(repo, transaction, history, guards(history, action)):
            if death_flags.is_death(action):
                return "Only staff can overrule a death. Show them your code."
            if history.guards(action):
                return "Staff or another player took part in that. Ask staff to undo it."
            return "That is a spend which staff approved. Ask staff to undo it."
        if _played_elsewhere(transaction, action) and not _may_rule(
            repo, transaction, history, action.events
        ):
            return "Undo that on the device where it was played and scan the result, or ask staff."
    return ""


def _played_elsewhere(transaction: Transaction, action: Action) -> bool:
    """At an event, in a fight that this device does not hold, such as a duel on another phone."""
    linked = [id for fact in action.facts if isinstance(fact, Linked) for id in fact.streams]
    return action.at_event and bool(linked) and not any(map(transaction.held, linked))


def _along(repo: Repository, transaction: Transaction, later: Stranded) -> Copies:
    if later.redone:
        raise Refusal(f"“{later.headline}” cannot come back. {later.reason}")
    copies = _standing(_copies(transaction, later.stream_id, later.action.id))
    if _barred(repo, transaction, copies):
        raise Refusal(f"“{later.headline}” depends on that, and only staff can undo it. Ask them.")
    return copies


def _numbered(repo: Repository, wanted: Iterable[Copies]) -> dict[bytes, Copies]:
    """Each action gets an undo of its own, so that it can be redone alone."""
    return {repo.random.randbytes(SHORT): copies for copies in wanted}


def _take_back(transaction: Transaction, undos: dict[bytes, Copies]) -> list[Stranded]:
    """Write these undos, and give what they strand."""
    drafts: dict[bytes, list[Draft]] = {}
    for undo_id, copies in undos.items():
        first, *rest = copies
        for id, action in copies.items():
            link = [Linked(tuple(rest) if id == first else (first,))] if rest else []
            drafts.setdefault(id, []).append(Draft([Undone(action.id), *link], action=undo_id))
    found: dict[bytes, Stranded] = {}
    for id, entries in drafts.items():
        before = transaction.history(id)
        guarded = any(guards(before, copies[id]) for copies in undos.values() if id in copies)
        transaction.append(id, entries, transaction.staff_key(before) if guarded else None)
        if dependencies := kind_named(before.stream.kind).dependencies:
            for each in stranded(before, transaction.history(id), dependencies):
                found.setdefault(each.action.id, each)
    return list(found.values())


def can_settle(repo: Repository, history: History, flag: Flag) -> bool:
    return _may_rule(repo, Transaction(repo), history, flag.events)


async def settle(repo: Repository, stream_id: bytes, flag: Flag) -> bytes:
    """Let a flagged thing stand. The other way to settle it is to undo one of its actions."""
    async with repo.transaction() as transaction:
        history = transaction.history(stream_id)
        if not _may_rule(repo, transaction, history, flag.events):
            raise Refusal("This happened at an event, so staff settle it. Show them your code.")
        staff_key = transaction.staff_key(history) if flag.needs_staff else None
        return transaction.write(stream_id, [Settled(flag.id)], staff_key=staff_key)
