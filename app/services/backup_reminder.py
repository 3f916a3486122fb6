"""When to ask for a backup. A device's clock may have been wrong at any time."""

from app.journal.feed import digest
from app.services import preferences
from app.services.core import Core

DUE_AFTER = 7 * 86400


def mark(core: Core) -> bytes:
    """Differs once any stream has changed, whichever way the clock has moved meanwhile."""
    times = (b"%b%d," % (id, row.touched) for id, row in sorted(core.rows.items()))
    return digest("tabard.backup", *times)


async def note_backup(core: Core, made_at: bytes) -> None:
    """`made_at` is the `mark` from when the backup was made."""
    await preferences.update(core, last_backup=int(core.now()), backup_mark=made_at)


def is_due(core: Core) -> bool:
    """Something has changed since a backup that is over a week old, or of unknown age."""
    chosen = preferences.current(core)
    age = core.now() - chosen.last_backup
    if not core.rows or 0 <= age < DUE_AFTER:
        return False
    if chosen.backup_mark:
        return chosen.backup_mark != mark(core)
    # The first release noted only the time.
    return age < 0 or any(row.touched > chosen.last_backup for row in core.rows.values())
