"""What a newer Tabard made and this one cannot open. It is kept, and passed on."""

from collections.abc import Iterable

from app.journal.documents import EVENT, STAFF
from app.journal.history import History
from app.services import fights
from app.services.repository import Repository
from app.services.stream_kinds import FIGHT, is_character, is_known
from app.services.transaction import Transaction

KEPT_VALUES = "newer-values"  # from backups: {name: value} by the database that they belong in
_FROM_STAFF = "staff-carried"  # the event's id, by the id of each stream that its sync brought


def is_whole(history: History) -> bool:
    """Whether this release reads all of it."""
    kind = history.stream.kind
    opens = fights.fight_of(history) is not None if kind == FIGHT else is_known(kind)
    return opens and history.readable


def unopened(repo: Repository) -> list[bytes]:
    """The streams that no other list shows, less those that are for staff alone."""
    unknown = [id for id, row in repo.rows.items() if not is_known(row.kind)]
    games = [each.id for each in fights.listed(repo) if not each.summary.game]
    return games + [id for id in unknown if not is_for_staff(repo, id)]


def is_for_staff(repo: Repository, stream_id: bytes) -> bool:
    """What came by a staff sync and cannot be read may hold personal details."""
    if (row := repo.rows.get(stream_id)) is None or is_known(row.kind):
        return row is not None and row.kind == STAFF
    return repo.get(_FROM_STAFF, stream_id.hex(), bytes) is not None


def carry(transaction: Transaction, event_id: bytes, histories: Iterable[History]) -> None:
    """Note what a staff sync brought that this release would not think to pass on."""
    for history in histories:
        kind = history.stream.kind
        if kind not in (EVENT, STAFF) and not (is_character(kind) and is_whole(history)):
            transaction.put(_FROM_STAFF, history.stream.id.hex(), event_id)


def carried(repo: Repository, event_id: bytes) -> list[bytes]:
    noted = repo.get_all(_FROM_STAFF, bytes)
    return sorted(bytes.fromhex(name) for name, event in noted.items() if event == event_id)


def drop_carried(repo: Repository, transaction: Transaction, event_id: bytes) -> None:
    for stream_id in carried(repo, event_id):
        transaction.put(_FROM_STAFF, stream_id.hex(), None)
        if is_for_staff(repo, stream_id):
            transaction.remove(stream_id)
