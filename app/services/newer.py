"""What a newer Tabard made and this one cannot open. It is kept, and passed on."""

from collections.abc import Iterable

from app.journal.history import History
from app.journal.papers import EVENT, STAFF
from app.services import fights
from app.services.change import Change
from app.services.core import Core
from app.services.kinds import CHARACTER, FIGHT, is_known

KEPT_VALUES = "newer-values"  # from backups: {name: value} by the shelf that they belong on
_FROM_STAFF = "staff-carried"  # the event's id, by the id of each stream that its sync brought


def is_whole(history: History) -> bool:
    """Whether this release reads all of it."""
    kind = history.stream.kind
    opens = fights.fight_of(history) is not None if kind == FIGHT else is_known(kind)
    return opens and all(action.readable for action in history.actions)


def unopened(core: Core) -> list[bytes]:
    """The streams that no other list shows, less those that are for staff alone."""
    unknown = [id for id, row in core.rows.items() if not is_known(row.kind)]
    games = [each.id for each in fights.listed(core) if not each.summary.game]
    return games + [id for id in unknown if not is_for_staff(core, id)]


def is_for_staff(core: Core, stream_id: bytes) -> bool:
    """What came by a staff sync and cannot be read may hold personal details."""
    if (row := core.rows.get(stream_id)) is None or is_known(row.kind):
        return row is not None and row.kind == STAFF
    return core.get(_FROM_STAFF, stream_id.hex(), bytes) is not None


def carry(change: Change, event_id: bytes, histories: Iterable[History]) -> None:
    """Note what a staff sync brought that this release would not think to pass on."""
    for history in histories:
        kind = history.stream.kind
        if kind not in (EVENT, STAFF) and not (kind == CHARACTER and is_whole(history)):
            change.put(_FROM_STAFF, history.stream.id.hex(), event_id)


def carried(core: Core, event_id: bytes) -> list[bytes]:
    noted = core.shelf(_FROM_STAFF, bytes)
    return sorted(bytes.fromhex(name) for name, event in noted.items() if event == event_id)


def drop_carried(core: Core, change: Change, event_id: bytes) -> None:
    for stream_id in carried(core, event_id):
        change.put(_FROM_STAFF, stream_id.hex(), None)
        if is_for_staff(core, stream_id):
            change.remove(stream_id)


async def catch_up(core: Core) -> None:
    """At each start: after an update, save the rebuilt index and take up what was only kept."""
    await core.mend_index()
    if core.store.database(KEPT_VALUES).all():
        from app.services import backup

        await backup.take_up_kept(core)
